import os
import sqlite3
from contextlib import closing
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote, urlsplit

import pytest

from tetris_ecs import TetrisError
from tetris_ecs.content.files import saving
from tetris_ecs.play.stored.score_database import address_of


@pytest.mark.skipif(os.name != "posix", reason="Windows has no such modes")
@pytest.mark.parametrize("mode", [0o600, 0o664, 0o444])
def test_a_file_and_its_copy_keep_its_permissions(write, mode):
    (path := write("secret.toml", "old")).chmod(mode)
    aside = saving.save_keeping_old(path, b"new", "other")
    assert [each.stat().st_mode & 0o777 for each in (path, aside)] == [mode, mode]
    assert (path.read_text(), aside.read_text()) == ("new", "old")


def busy_for(monkeypatch, tries):
    """As Windows is while another program reads the file."""
    replace, refusals = os.replace, iter(range(tries))

    def busy(*paths):
        if next(refusals, None) is None:
            return replace(*paths)
        error = PermissionError(13, "Access is denied")
        error.winerror = 5
        raise error

    monkeypatch.setattr(os, "replace", busy)
    monkeypatch.setattr(saving.time, "sleep", lambda seconds: None)


def test_a_save_waits_for_a_program_that_is_reading_the_file(write, monkeypatch):
    busy_for(monkeypatch, 3)
    saving.save(path := write("a.toml", "old"), b"new")
    assert path.read_text() == "new"


def test_a_file_that_stays_open_is_not_blamed_on_the_disk(write, monkeypatch):
    busy_for(monkeypatch, 99)
    with pytest.raises(TetrisError, match="Close any program that has it open"):
        saving.save(path := write("a.toml", "old"), b"new")
    assert [*path.parent.iterdir()] == [path]


def test_the_scores_on_a_network_share_have_an_address_with_no_host():
    path = PureWindowsPath("//server/home/Zoë/scores.db")
    address = urlsplit(address_of(path))
    assert (address.netloc, unquote(address.path)) == ("", str(path))


def test_the_scores_open_in_a_folder_of_any_name(write):
    path = write("50% #1 é/scores.db", "")
    with closing(sqlite3.connect(address_of(path), uri=True)) as database:
        assert Path(database.execute("PRAGMA database_list").fetchone()[2]).samefile(path)
