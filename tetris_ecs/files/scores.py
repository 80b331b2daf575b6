"""Finished games, in SQLite. Each has a replay, and the best ten of each kind are high scores."""

import contextlib
import sqlite3
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.ecs.errors import NewerRelease, TetrisError
from tetris_ecs.files.places import home
from tetris_ecs.files.saving import disk_errors, locked, save, set_aside
from tetris_ecs.rules.words import clock_text

SCORES_FORMAT = 1
TABLE_SIZE = 10
MOST_LOOSE_REPLAYS = 100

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
    rank_by TEXT NOT NULL,  -- 'score', 'time', or '' for a game that cannot rank.
    played TEXT NOT NULL,   -- ISO 8601, with its offset.
    replay TEXT NOT NULL,   -- A file's name in the replays folder.
    kept INTEGER NOT NULL
);
PRAGMA user_version = {SCORES_FORMAT};
"""
_SELECT = f"""
SELECT kind, title, rules, mode, name, score, lines, ticks, ticks_per_second, rank_by, played,
    replay, kept, id, CASE WHEN rank_by != '' AND place <= {TABLE_SIZE} THEN place ELSE 0 END
FROM (
    SELECT *, row_number() OVER (
        PARTITION BY kind, rank_by ORDER BY CASE rank_by WHEN 'time' THEN ticks ELSE -score END, id
    ) AS place FROM games
) ORDER BY id DESC
"""


class Record(NamedTuple):
    kind: str
    title: str
    rules: str
    mode: str
    name: str
    score: int
    lines: int
    ticks: int
    ticks_per_second: float
    rank_by: str
    played: str
    replay: str
    kept: bool = False
    id: int = 0
    rank: int = 0  # From 1, or 0 if it is no high score.

    @property
    def time(self) -> str:
        return clock_text(self.ticks, self.ticks_per_second)

    @property
    def merit(self) -> str:
        """The figure that it ranks by."""
        return self.time if self.rank_by == "time" else f"{self.score:,}"

    @property
    def replay_path(self) -> Path:
        return replays_folder() / Path(self.replay).name


class _Damaged(TetrisError):
    pass


def replays_folder() -> Path:
    return home() / "replays"


def _path() -> Path:
    return home() / "scores.db"


def records() -> list[Record]:
    """Every game that is remembered, the latest first."""
    with _reading() as database:
        return [] if database is None else _select(database)


def tables(found: list[Record]) -> dict[str, list[Record]]:
    """The high scores of each kind, best first. The kind that was played last comes first."""
    kinds: dict[str, list[Record]] = {record.kind: [] for record in found}
    for record in sorted(found, key=lambda record: record.rank):
        if record.rank:
            kinds[record.kind].append(record)
    return {kind: table for kind, table in kinds.items() if table}


def add(record: Record, news: list[str]) -> Record:
    """Store a game, and prune. Gives it back with its id and rank."""
    with _writing(news) as database:
        columns = Record._fields[:-2]
        marks = ", ".join("?" * len(columns))
        insert = f"INSERT INTO games ({', '.join(columns)}) VALUES ({marks})"
        added = database.execute(insert, record[:-2]).lastrowid
        found = _select(database)
        loose = [each for each in found if not each.rank and not each.kept][MOST_LOOSE_REPLAYS:]
        database.executemany("DELETE FROM games WHERE id = ?", [(each.id,) for each in loose])
        database.commit()
        # Only now, so that a kill cannot leave a score without its replay. Boards share a match's.
        for path in {e.replay_path for e in loose} - {e.replay_path for e in {*found} - {*loose}}:
            with contextlib.suppress(OSError):
                path.unlink()
    return next(each for each in found if each.id == added)


def update(record: Record) -> None:
    """Store a new name, or the choice to keep its replay."""
    with _writing([]) as database:
        change = "UPDATE games SET name = ?, kept = ? WHERE id = ? AND replay = ?"
        database.execute(change, (record.name, record.kept, record.id, record.replay))
        database.commit()


def _select(database: sqlite3.Connection) -> list[Record]:
    found = [Record(*row) for row in database.execute(_SELECT)]
    kinds = [int if kind is bool else kind for kind in Record.__annotations__.values()]
    if not all(
        all(map(isinstance, record, kinds)) and record.ticks_per_second > 0 for record in found
    ):
        raise sqlite3.DatabaseError("a row holds a value of the wrong kind")
    return found


@contextlib.contextmanager
def _reading() -> Iterator[sqlite3.Connection | None]:
    """The database, once it is known to be sound, or None if there is none yet."""
    path = _path()
    try:
        if not path.exists():
            yield None
            return
        with contextlib.closing(
            sqlite3.connect(f"{path.as_uri()}?mode=rw", 5, uri=True)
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
        raise TetrisError(f"{path}: the scores cannot be used just now ({error}).") from None


@contextlib.contextmanager
def _writing(news: list[str]) -> Iterator[sqlite3.Connection]:
    path = _path()
    with locked(path):
        try:
            records()
        except _Damaged:
            news.append(f"The damaged scores are kept as {set_aside(path)}.")
        with disk_errors(path):
            if not path.exists():  # Made whole, so that an empty file is always a damaged one.
                with contextlib.closing(sqlite3.connect(":memory:")) as fresh:
                    fresh.executescript(_SCHEMA)
                    save(path, fresh.serialize())
        with _reading() as database:
            assert database is not None
            yield database
