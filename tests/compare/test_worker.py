"""The program that scores one file, tried in this process."""

import ctypes
import json
import os
import sys
from pathlib import Path
from unittest.mock import Mock

import pytest
from programs import run_python
from pupils import HALVING, write_files

from guess.compare import worker
from guess.compare.result import Result
from guess.compare.windows_job import join_a_job_of_our_own

pytestmark = pytest.mark.usefixtures("all_that_a_worker_changes")


def test_a_worker_writes_its_result_and_exits_at_once(monkeypatch, capsys, tmp_path):
    write_files({"ada/s.py": "import os\nassert os.listdir() == ['s.py']\n" + HALVING})
    for name in ("os._exit", "faulthandler.dump_traceback_later"):
        monkeypatch.setattr(name, Mock())
    monkeypatch.setattr(worker, "join_a_job_of_our_own", Mock())
    worker.main("ada/s.py", "100", "60", str(tmp_path / "result"))
    assert Result(*json.loads(Path(tmp_path, "result").read_text())).average == 5.8
    os._exit.assert_called_once_with(0)


@pytest.mark.parametrize(("platform", "jobs"), [("win32", 1), ("linux", 0)])
def test_only_windows_gets_a_job(monkeypatch, platform, jobs):
    windows = Mock()
    with monkeypatch.context() as patch:
        patch.setattr(ctypes, "windll", Mock(kernel32=windows), raising=False)
        patch.setattr(sys, "platform", platform)
        join_a_job_of_our_own()
    assert windows.AssignProcessToJobObject.call_count == jobs
    for call in windows.SetInformationJobObject.call_args_list:
        _, _, limits, size = call.args
        assert limits._obj.flags & 0x2000
        assert size == 144 or sys.maxsize < 2**32


def test_a_worker_starts_on_a_python_without_ctypes():
    code = "import sys; sys.modules['ctypes'] = None; import guess.compare.worker; print('started')"
    assert run_python(code) == "started\n"
