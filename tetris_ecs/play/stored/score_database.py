"""The SQLite file that holds the scores: opening, upgrading, and replacing one that is damaged."""

import contextlib
import os
import sqlite3
import tempfile
import urllib.parse
from collections.abc import Callable, Iterator
from pathlib import Path

from tetris_ecs.content.files.saving import (
    discard,
    disk_errors,
    is_there,
    locked,
    save,
    save_keeping_old,
    wait_seconds,
)
from tetris_ecs.play.stored.profiles import profile_folder
from tetris_ecs.play.stored.score_schema import (
    SCORES_FORMAT,
    achievements_in,
    add_achievements,
    check_old_rows,
    upgraded,
)
from tetris_ecs.rules.errors import DiskError, NewerRelease, TetrisError, located
from tetris_ecs.rules.translatable import tr

_FAULTS = (
    sqlite3.SQLITE_CORRUPT,
    sqlite3.SQLITE_NOTADB,
    sqlite3.SQLITE_ERROR,
    sqlite3.SQLITE_CONSTRAINT,
)


class DamagedScores(TetrisError):
    """`scores.db` cannot be read. The next save sets it aside, and starts a new one."""


def _path() -> Path:
    return profile_folder() / "scores.db"


def address_of(path: os.PathLike[str]) -> str:
    """The SQLite URI that opens a file without creating it.

    Slashes are escaped, or SQLite would take a network share for a web host.
    """
    return f"file:{urllib.parse.quote(os.fsencode(path), safe='')}?mode=rw"


@contextlib.contextmanager
def _opened() -> Iterator[tuple[sqlite3.Connection, int]]:
    """Open the file as it is, and yield the connection and the file's format number."""
    path = _path()
    try:
        with contextlib.closing(
            sqlite3.connect(address_of(path), timeout=wait_seconds(), uri=True)
        ) as database:
            [version] = database.execute("PRAGMA user_version").fetchone()
            if version > SCORES_FORMAT:
                problem = tr("the scores are from a newer release. Update Tetris ECS to open them.")
                raise NewerRelease(located(path, problem))
            if version < 1:
                raise sqlite3.DatabaseError(tr("it is empty or cut short"))
            yield database, version
    except (sqlite3.Error, OSError, UnicodeError) as error:
        # A busy, full or read-only disk is no fault of the file. A missing table is.
        code = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_CORRUPT) & 0xFF
        if code in _FAULTS and not isinstance(error, OSError):
            discard(_marker_of(path))
            problem = tr(
                "the scores are damaged ({reason}). "
                "The next game will set it aside and start a new one.",
                reason=error,
            )
            raise DamagedScores(located(path, problem)) from None
        problem = tr("the scores cannot be used just now ({reason}).", reason=error)
        raise DiskError(located(path, problem)) from None


@contextlib.contextmanager
def reading() -> Iterator[sqlite3.Connection | None]:
    """Open the database to read, or yield None if there is none yet.

    An older format is read through an upgraded copy.
    """
    if not is_there(_path()):
        yield None
        return
    with _opened() as (database, version):
        if version == SCORES_FORMAT:
            yield database
            return
        _check_pages(database)
        with _upgraded_copy(database) as copy:
            yield copy


@contextlib.contextmanager
def writing(news: list[str], check: Callable[[], object]) -> Iterator[sqlite3.Connection]:
    """Open the database to write, locked against other running copies of the game.

    If `check` finds damage, the file is set aside, a new one is made, and `news` says so.
    """
    path = _path()
    with locked(path):
        if not is_there(path):
            save(path, _new_database({}))
        elif not _is_known_sound(path):
            try:
                check()
                _upgrade()
            except DamagedScores:
                aside = save_keeping_old(path, _new_database(_rescued_achievements()), "damaged")
                news.append(tr("The damaged scores are kept as {path}.", path=aside))
        with _opened() as (database, _):
            yield database
        with contextlib.suppress(OSError):  # The work is done, and must not be told as failed.
            _marker_of(path).write_bytes(_fingerprint_of(path))


def has_old_format() -> bool:
    """Whether there is a file of scores, and it is in an earlier release's format."""
    if not is_there(_path()):
        return False
    with _opened() as (_, version):
        return version < SCORES_FORMAT


def upgrade_scores() -> None:
    """Bring a file of an older format up to date, so that it need not be copied to be read."""
    if has_old_format():
        with locked(_path()):
            _upgrade()


def _upgrade() -> None:
    """Upgrade the file to the present format in memory, and then replace it whole."""
    with _opened() as (database, version):
        _check_pages(database)
        if version == SCORES_FORMAT:
            return
        with _upgraded_copy(database) as copy:
            data = _as_bytes(copy)
    save(_path(), data)


def _upgraded_copy(old: sqlite3.Connection) -> contextlib.closing[sqlite3.Connection]:
    check_old_rows(old)
    try:
        return contextlib.closing(upgraded(old))
    except sqlite3.Error as error:
        problem = tr(
            "the scores cannot be brought up to date ({reason}), and are left as they are.",
            reason=error,
        )
        raise DiskError(located(_path(), problem)) from None


def _check_pages(database: sqlite3.Connection) -> None:
    if database.execute("PRAGMA quick_check").fetchone() != ("ok",):
        raise sqlite3.DatabaseError(tr("its pages do not agree"))


def _marker_of(path: Path) -> Path:
    """The file that records the state in which the game last left the database.

    Checking every row takes a while, so that is done only if something else has changed the
    database since, or if a read has found damage.
    """
    return path.with_name(f".{path.name}.sound")


def _is_known_sound(path: Path) -> bool:
    try:
        return _marker_of(path).read_bytes() == _fingerprint_of(path)
    except OSError:
        return False


def _fingerprint_of(path: Path) -> bytes:
    status = path.stat()
    return f"{SCORES_FORMAT} {status.st_ino} {status.st_size} {status.st_mtime_ns}".encode()


def _rescued_achievements() -> dict[str, int]:
    """The achievements in a damaged database. Damage seldom reaches this one small table."""
    try:
        with _opened() as (database, _):
            return achievements_in(database)
    except DamagedScores:
        return {}


def _new_database(achievements: dict[str, int]) -> bytes:
    """The bytes of a new database. It is saved whole, so an empty file is always a damaged one."""
    with _errors_of_a_copy(), contextlib.closing(upgraded(None)) as fresh:
        add_achievements(fresh, achievements)
        fresh.commit()
        return _as_bytes(fresh)


def _as_bytes(database: sqlite3.Connection) -> bytes:
    """A database's bytes, by way of a file, since some Pythons lack `Connection.serialize`."""
    with _errors_of_a_copy(), tempfile.TemporaryDirectory() as scratch:
        with contextlib.closing(sqlite3.connect(file := Path(scratch, "copy.db"))) as copy:
            database.backup(copy)
        return file.read_bytes()


@contextlib.contextmanager
def _errors_of_a_copy() -> Iterator[None]:
    """Report SQLite's errors on a copy as disk errors, so that the stored file is not set aside."""
    with disk_errors(_path()):
        try:
            yield
        except sqlite3.Error as error:
            raise OSError(str(error)) from None
