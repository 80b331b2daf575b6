"""The SQLite file that holds the scores: opening it, and replacing one that is damaged."""

import contextlib
import os
import sqlite3
import urllib.parse
from collections.abc import Callable, Iterator
from pathlib import Path

from tetris_ecs.ecs.errors import DiskError, NewerRelease, TetrisError
from tetris_ecs.files.folders import home
from tetris_ecs.files.saving import is_there, locked, save, save_keeping_old, wait_seconds

SCORES_FORMAT = 1

_SCHEMA = f"""
CREATE TABLE games (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,     -- Games compete only with others of their kind.
    title TEXT NOT NULL,    -- The kind, in words.
    rules TEXT NOT NULL,
    mode TEXT NOT NULL,
    name TEXT NOT NULL,
    score INTEGER NOT NULL,
    lines INTEGER NOT NULL,
    ticks INTEGER NOT NULL,
    ticks_per_second REAL NOT NULL,
    rank_by TEXT NOT NULL,  -- 'score', 'time', 'highest', 'lowest', or '' if it cannot rank.
    played TEXT NOT NULL,   -- ISO 8601, with its offset.
    replay TEXT NOT NULL,   -- A file's name in the replays folder.
    kept INTEGER NOT NULL
);
PRAGMA user_version = {SCORES_FORMAT};
"""


class _Damaged(TetrisError):
    pass


def _path() -> Path:
    return home() / "scores.db"


def address_of(path: os.PathLike[str]) -> str:
    """Opens it without making it. Slashes are escaped, or SQLite takes a share for a web host."""
    return f"file:{urllib.parse.quote(os.fsencode(path), safe='')}?mode=rw"


@contextlib.contextmanager
def reading() -> Iterator[sqlite3.Connection | None]:
    """The database, once it is known to be sound, or None if there is none yet."""
    path = _path()
    try:
        if not is_there(path):
            yield None
            return
        with contextlib.closing(
            sqlite3.connect(address_of(path), timeout=wait_seconds(), uri=True)
        ) as database:
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > SCORES_FORMAT:
                raise NewerRelease(
                    f"{path}: the scores are from a newer release. Update Tetris ECS to open them."
                )
            if version < 1 or database.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError("it is empty or cut short")
            yield database
    except (sqlite3.Error, OSError, UnicodeError) as error:
        # A busy, full or read-only disk is no fault of the file. A missing table is.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        faults = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_ERROR)
        if code in faults and not isinstance(error, OSError):
            remedy = "The next game will set it aside and start a new one."
            raise _Damaged(f"{path}: the scores are damaged ({error}). {remedy}") from None
        raise DiskError(f"{path}: the scores cannot be used just now ({error}).") from None


@contextlib.contextmanager
def writing(news: list[str], check: Callable[[], object]) -> Iterator[sqlite3.Connection]:
    """The database, locked against other copies. A new one is made if `check` finds damage."""
    path = _path()
    with locked(path):
        try:
            check()
        except _Damaged:
            aside = save_keeping_old(path, _empty_database(), "damaged")
            news.append(f"The damaged scores are kept as {aside}.")
        if not is_there(path):
            save(path, _empty_database())
        with reading() as database:
            assert database is not None
            yield database


def _empty_database() -> bytes:
    """It is made whole, so that an empty file is always a damaged one."""
    with contextlib.closing(sqlite3.connect(":memory:")) as fresh:
        fresh.executescript(_SCHEMA)
        return fresh.serialize()
