"""Tests how line editing is set up, with a mock of readline. test_terminal.py uses the real one."""

import sys
from unittest.mock import Mock

import pytest
from terminals import Shell

from guess.cli import main


@pytest.fixture
def readline(monkeypatch, tmp_path, at_a_terminal):
    """Return a mock of readline, which the game gets when it first imports that module."""
    (tmp_path / "readline.py").write_text("import sys; sys.modules[__name__] = sys.stand_in")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "readline", None)
    del sys.modules["readline"]
    monkeypatch.setattr(sys, "stand_in", Mock(__doc__="GNU readline"), raising=False)
    monkeypatch.setattr(sys, "stdin", Shell("\x1b5\n"))
    return sys.stand_in


def test_tab_completes_nothing_and_a_host_program_keeps_its_key_bindings(readline):
    main(["bite42"])
    on_starting, on_leaving = readline.set_completer.call_args_list
    (complete,) = on_starting.args
    assert complete("RE", 0) is None
    assert on_leaving.args == (readline.get_completer(),)
    assert readline.parse_and_bind.called
    readline.reset_mock()
    main(["bite42"])
    assert not readline.parse_and_bind.called


def test_libedit_is_not_used(readline, capsys):
    readline.__doc__ = "Command line editing using libedit readline."
    main(["bite42"])
    assert not readline.set_completer.called
    assert ": 5 is " in capsys.readouterr().out
    readline.reset_mock()
    main(["bite42"])  # now it is loaded already, as if by a host
    assert not readline.parse_and_bind.called
