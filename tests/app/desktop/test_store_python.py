"""The Microsoft Store's Python, whose new files in AppData are put in a private folder.

The redirection is a stand-in, made from Microsoft's account of it. It has not been seen on Windows.
"""

from pathlib import Path
from types import SimpleNamespace

import pytest

from tetris_ecs.app.desktop import shortcut
from tetris_ecs.content.files import folders


@pytest.fixture
def private(tmp_path, monkeypatch):
    """Where what is written to AppData really goes. `resolve` tells of it only for what exists."""
    named, private = tmp_path / "AppData", tmp_path / "Packages" / "Python" / "LocalCache"
    private.mkdir(parents=True)
    resolve = Path.resolve

    def resolve_if_there(path, strict=False):
        return resolve(path) if path.exists() else path

    try:
        named.symlink_to(private, target_is_directory=True)
        is_linked = named.is_dir()
    except OSError:
        is_linked = False
    if not is_linked:
        pytest.skip("needs symbolic links")
    monkeypatch.setattr(Path, "resolve", resolve_if_there)
    monkeypatch.setattr("platformdirs.user_data_path", lambda *app, **_: named.joinpath(*app))
    for module in (folders, shortcut):
        monkeypatch.setattr(module, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.delenv("TETRIS_ECS_HOME")
    return private


def test_a_new_user_is_told_the_folder_that_explorer_has(cli, private):
    assert f"Your files: {private / 'tetris-ecs'}\n" in cli("list").out
    assert Path(cli("new", "puzzle", "first").out.strip()).is_relative_to(private)


def test_files_that_were_redirected_before_are_still_found(cli, private, write):
    write(private / "tetris-ecs/puzzles/older.toml", 'queue = "T"')
    assert (folders.home() / "puzzles/older.toml").is_relative_to(private)
    assert "older" in cli("list").out


def test_a_link_that_the_start_menu_will_not_show_is_named_with_its_real_icon(
    cli, private, monkeypatch
):
    monkeypatch.setattr(shortcut, "_shell_link", bytes)
    words = cli("shortcut", status=1).err
    [link] = private.rglob("*.lnk")
    assert f"move {link} to " in words
    assert link.read_bytes() == bytes(private / "tetris-ecs" / "icon.ico")
