"""The dialog for failures. Stand-ins take the place of the desktops' own programs."""

import json
import os
import subprocess
import sys
from types import SimpleNamespace

import pytest
from PIL import ImageGrab

from tests.ai.fakes import wait_until
from tetris_ecs.app.desktop import dialog

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the stand-ins are scripts")
TEXT = '-x <b>Zoë</b> & "$(date)" C:\\new\nline two'


@pytest.fixture
def installed(write, tmp_path, monkeypatch):
    """Makes programs that end with these statuses, and returns how each is then called."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(dialog, "_REFUSAL_SECONDS", 60)

    def installed(statuses):
        for name, status in statuses.items():
            code = "import json, sys; json.dump(sys.argv[1:], open(sys.argv[0] + '.json', 'w'))"
            write(f"bin/{name}", f"#!{sys.executable}\n{code}; exit({status})").chmod(0o755)
        dialog.show_error("Title", TEXT)
        return {path.stem: json.loads(path.read_text()) for path in tmp_path.glob("bin/*.json")}

    return installed


def test_only_the_first_program_that_works_is_used_and_text_stays_text(installed):
    calls = installed({"zenity": 0, "kdialog": 0})
    assert list(calls) == ["zenity"]
    assert {"--no-markup", f"--text={TEXT}"} <= set(calls["zenity"])


def test_one_that_fails_gives_way_to_the_next(installed):
    calls = installed({"zenity": 1, "kdialog": 1, "notify-send": 0})
    escaped = "-x &lt;b&gt;Zoë&lt;/b&gt; &amp; &quot;$(date)&quot; C:&#92;new"
    assert calls["kdialog"][-1] == f"<qt>{escaped}<br>line two</qt>"
    assert calls["notify-send"][-3:] == ["--", "Title", f"{escaped}\nline two"]


def test_a_dialog_that_is_closed_with_esc_is_not_followed_by_another(installed, monkeypatch):
    monkeypatch.setattr(dialog, "_REFUSAL_SECONDS", 0)
    assert list(installed({"zenity": 1, "kdialog": 0})) == ["zenity"]


def test_on_a_mac_the_text_is_no_part_of_the_script(installed, monkeypatch):
    monkeypatch.setattr(dialog, "sys", SimpleNamespace(platform="darwin"))
    *script, title, text = installed({"osascript": 0})["osascript"]
    assert (title, text) == ("Title", TEXT)
    assert "Zoë" not in "".join(script)


@pytest.mark.window
def test_with_no_such_program_a_bare_window_shows_it_until_a_click(desktop, tmp_path):
    code = (
        f"import runpy; runpy.run_path({dialog.__file__!r})['show_error']('Tetris ECS', {TEXT!r})"
    )
    env = desktop.env | {"PATH": str(tmp_path)}
    desktop.process = subprocess.Popen([sys.executable, "-c", code], env=env)
    desktop.find_window()
    x, y, width, height = desktop.place()
    inside = x + 5, y + 5, x + width - 5, y + height - 5
    wait_until(lambda: len(ImageGrab.grab(inside, xdisplay=desktop.display).getcolors()) == 2)
    desktop.click_at(9, 9)
    assert desktop.process.wait(30) == 0


@pytest.mark.parametrize(
    ("arguments", "terminal", "has_none"),
    [
        ([], None, True),
        ([], "/dev/pts/3", False),
        ([], "/dev/tty1", True),
        (["simulate"], None, False),
    ],
)
def test_only_a_start_from_the_desktop_has_no_terminal(monkeypatch, arguments, terminal, has_none):
    monkeypatch.setattr(os, "isatty", lambda handle: terminal is not None)
    monkeypatch.setattr(os, "ttyname", lambda handle: terminal)
    assert dialog.has_no_terminal(arguments) == has_none


def test_a_windowed_program_has_no_terminal_whatever_its_command(monkeypatch):
    monkeypatch.setattr(sys, "__stderr__", None)
    assert dialog.has_no_terminal(["play"])
