import sys

import pytest

from tetris_ecs.app.desktop.file_manager import open_folder

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="the launcher is Linux's")


@pytest.fixture
def launcher(write, tmp_path, monkeypatch):
    """Puts a script in the place of `xdg-open`."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    monkeypatch.setattr("tetris_ecs.app.desktop.file_manager._REFUSAL_SECONDS", 30)
    return lambda script: write("bin/xdg-open", f"#!/bin/sh\n{script}\n").chmod(0o755)


def test_a_folder_reaches_the_launcher_as_one_word(launcher, tmp_path):
    launcher(f'printf "%s|" "$@" > "{tmp_path}/given"')
    assert open_folder(folder := tmp_path / "a b; $HOME")
    assert (tmp_path / "given").read_text() == f"{folder}|"


def test_a_launcher_that_is_missing_or_refuses_is_noticed(launcher, tmp_path):
    assert not open_folder(tmp_path)
    launcher("exit 3")
    assert not open_folder(tmp_path)
