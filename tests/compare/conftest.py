import sys
from unittest.mock import patch

import pytest


@pytest.fixture(autouse=True)
def all_that_a_worker_changes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in ("path", "meta_path"):
        monkeypatch.setattr(sys, name, list(getattr(sys, name)))
    for name in ("argv", "stdin", "dont_write_bytecode"):
        monkeypatch.setattr(sys, name, getattr(sys, name))
    monkeypatch.setattr(sys, "path_importer_cache", {})
    with patch.dict(sys.modules):
        yield
