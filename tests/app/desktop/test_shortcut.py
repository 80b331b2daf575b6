import configparser
import os
import plistlib
import shlex
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PIL import Image

from tests.fake_builds import run_as
from tetris_ecs.app.desktop import shortcut

PYTHON = '/opt/Zoë\'s $games/100% "new"/python'


@pytest.fixture
def own(monkeypatch, tmp_path):
    """The user's folders."""
    monkeypatch.setattr(Path, "home", lambda: tmp_path)
    monkeypatch.setattr(shortcut.platformdirs, "user_data_path", lambda *_, **__: tmp_path / "data")
    return tmp_path


def pretend(monkeypatch, system):
    monkeypatch.setattr(shortcut, "sys", SimpleNamespace(platform=system, executable=PYTHON))


def test_it_is_added_and_removed_without_a_trace(cli, own):
    for _ in range(2):
        assert Path(cli("shortcut").out.partition(": ")[2].strip()).is_file()
    assert "Removed" in cli("shortcut", "--remove").out
    assert [path for path in own.rglob("*") if path.is_file()] == []
    assert "was not in" in cli("shortcut", "--remove").out


def test_linux_gets_a_desktop_entry(own, monkeypatch):
    pretend(monkeypatch, "linux")
    file = configparser.RawConfigParser()
    file.read(shortcut.add_shortcut(), "utf-8")
    entry = file["Desktop Entry"]
    program = r'''"/opt/Zoë's \\$games/100%% \\"new\\"/python"'''
    assert entry["Exec"] == f"{program} -P -m tetris_ecs"
    with Image.open(entry["Icon"].replace("\\\\", "\\")) as icon:
        assert icon.size == (256, 256)


def test_an_archive_s_entry_starts_its_program_with_no_arguments(own, monkeypatch):
    run_as(monkeypatch, "/games/tetris-ecs")
    monkeypatch.setattr(
        shortcut, "sys", SimpleNamespace(platform="linux", executable=sys.executable)
    )
    assert 'Exec="/games/tetris-ecs"\n' in shortcut.add_shortcut().read_text("utf-8")


def test_macos_gets_an_application(own, monkeypatch):
    pretend(monkeypatch, "darwin")
    contents = shortcut.add_shortcut().parent
    facts = plistlib.loads((contents / "Info.plist").read_bytes())
    program = contents / "MacOS" / facts["CFBundleExecutable"]
    assert shlex.split(program.read_text("utf-8"), comments=True)[:2] == ["exec", PYTHON]
    assert os.access(program, os.X_OK)
    assert (contents / "Resources" / facts["CFBundleIconFile"]).read_bytes()[:4] == b"icns"
    shortcut.remove_shortcut()
    assert [*(own / "Applications").iterdir()] == []


@pytest.mark.parametrize("machine", ["arm64", "x86_64"])
def test_macos_starts_it_in_the_architecture_of_this_python(own, monkeypatch, machine):
    pretend(monkeypatch, "darwin")
    monkeypatch.setattr("platform.machine", lambda: machine)
    facts = plistlib.loads(shortcut.add_shortcut().read_bytes())
    assert facts["LSArchitecturePriority"] == [machine]


@pytest.mark.skipif(sys.platform != "win32", reason="Windows writes the link")
def test_windows_gets_a_link(own):
    link = shortcut.add_shortcut().read_bytes()
    assert "-P -m tetris_ecs".encode("utf-16-le") in link
    assert b"python" in link


@pytest.mark.parametrize("options", [[], ["--remove"]])
def test_a_real_app_of_the_same_name_is_left_alone(cli, own, write, monkeypatch, options):
    pretend(monkeypatch, "darwin")
    write("Applications/Tetris ECS.app/Contents/Frameworks/Python", "")
    facts = write("Applications/Tetris ECS.app/Contents/Info.plist", "real")
    assert "is the game itself" in cli("shortcut", *options, status=1).err
    assert facts.read_text() == "real"
