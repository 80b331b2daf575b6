"""A game that was started with no terminal, and fails."""

import faulthandler
import sys
import tempfile

import pytest

from tests.support import python
from tetris_ecs import TetrisError, cli
from tetris_ecs.app.window import failure_log


@pytest.fixture
def fail_with(monkeypatch):
    """Starts the game as a desktop does, has it raise an error, and returns the dialog's text."""
    shown = []
    monkeypatch.setattr(cli, "has_no_terminal", lambda arguments: True)
    monkeypatch.setattr(failure_log, "show_error", lambda title, text: shown.append(text))
    monkeypatch.setattr(faulthandler, "is_enabled", lambda: True)

    def fail_with(error):
        def launch():
            print("A mod says hello.")
            raise error

        monkeypatch.setattr(cli, "launch", launch)
        with pytest.raises(SystemExit) as stop:
            cli.main([])
        assert stop.value.code == 1
        return shown.pop()

    return fail_with


def test_the_dialog_says_why_and_where_the_log_is(fail_with, home):
    text = fail_with(TetrisError("It needs OpenGL 3.3."))
    assert text == f"It needs OpenGL 3.3.\n\nThe details are in {home / 'log.txt'}"


def test_a_crash_is_logged_with_its_traceback_after_earlier_ones(fail_with, home):
    fail_with(KeyError("first"))
    assert fail_with(ValueError("a\0b")).startswith("ValueError: a\\x00b. This is a bug.\n")
    log = (home / "log.txt").read_text("utf-8")
    assert log.count("in launch\n    raise error") == 2
    assert "KeyError: 'first'" in log


def test_a_long_log_is_started_again(fail_with, write):
    log = write("home/log.txt", "old\n" * failure_log.MOST_LOG_BYTES)
    fail_with(KeyError("new"))
    assert "old\n" not in log.read_text("utf-8") and "new" in log.read_text("utf-8")


def test_the_log_goes_elsewhere_if_your_folder_cannot_be_made(fail_with, write, monkeypatch):
    folder = write("home", "A file is in the folder's way.").parent
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    text = fail_with(TetrisError("No."))
    [log] = folder.glob("tetris-ecs-*/log.txt")
    assert text.endswith(str(log))


def test_the_dialog_shows_even_if_no_log_can_be_made(fail_with, write, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(write("home", "In the way.")))
    assert fail_with(TetrisError("No.")) == "No."


def test_a_windowed_program_prints_to_the_log(fail_with, home, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", None)
        patch.setattr(sys, "stderr", None)
        fail_with(TetrisError("No."))
    assert "A mod says hello." in (home / "log.txt").read_text("utf-8")


def test_a_wrong_command_is_not_refused_in_silence(fail_with, monkeypatch):
    shown = []
    monkeypatch.setattr(failure_log, "show_error", lambda title, text: shown.append(text))
    for words in (["--version"], ["my game.zip"]):
        with pytest.raises(SystemExit):
            cli.main(words)
    [text] = shown
    assert "does not understand the command" in text


@pytest.mark.slow
@pytest.mark.skipif(sys.platform != "linux", reason="the other systems would offer to report it")
def test_a_crash_outside_python_is_logged(home, tmp_path):
    code = "import os; from tetris_ecs import cli; cli.launch = lambda: os.abort(); cli.main([])"
    no_core_file = "import resource; resource.setrlimit(resource.RLIMIT_CORE, (0, 0)); "
    assert python("-c", no_core_file + code).returncode < 0
    assert "Fatal Python error: Aborted" in (home / "log.txt").read_text("utf-8")
