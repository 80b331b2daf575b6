"""Finished games, in SQLite. Each has a replay, and the best ten of each kind are high scores."""

import json
import sqlite3
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple, get_type_hints

from tetris_ecs.ecs.errors import DiskError, NewerRelease, TetrisError
from tetris_ecs.files.folders import home
from tetris_ecs.files.saving import discard, disk_errors, is_there, save
from tetris_ecs.files.stored.score_database import reading, writing
from tetris_ecs.files.toml_reader import read_bytes
from tetris_ecs.rules.words import clock_text

TABLE_SIZE = 10
MOST_LOOSE_REPLAYS = 100

_NOTE_SUFFIX = ".unscored"
# Only games that rank by a mod's figure need this table, so it is made when the first is stored.
# A release that knows nothing of it can still open the scores.
_FIGURES = "figures (game INTEGER PRIMARY KEY, value REAL NOT NULL, text TEXT NOT NULL)"
_NO_FIGURES = "WITH figures (game, value, text) AS (VALUES (NULL, NULL, NULL))"
_SELECT = f"""
SELECT kind, title, rules, mode, name, score, lines, ticks, ticks_per_second, rank_by, played,
    replay, kept, id, CASE WHEN rank_by != '' AND place <= {TABLE_SIZE} THEN place ELSE 0 END,
    coalesce(value, 0.0), coalesce(text, '')
FROM (
    SELECT *, row_number() OVER (
        PARTITION BY kind, rank_by ORDER BY
            CASE rank_by
                WHEN 'time' THEN ticks WHEN 'lowest' THEN value WHEN 'highest' THEN -value
            END,
            CASE rank_by WHEN 'time' THEN 0 ELSE -score END, id
    ) AS place FROM games LEFT JOIN figures ON game = id
) ORDER BY id DESC
"""


class Record(NamedTuple):
    """One finished game. It is ranked only against those of the same `kind`."""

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
    figure: float = 0.0  # A mod's own, where `rank_by` is "highest" or "lowest".
    figure_text: str = ""

    @property
    def time(self) -> str:
        return clock_text(self.ticks, self.ticks_per_second)

    @property
    def merit(self) -> str:
        """The figure that it ranks by."""
        return self.figure_text or (self.time if self.rank_by == "time" else f"{self.score:,}")

    @property
    def replay_path(self) -> Path:
        return replays_folder() / Path(self.replay).name


_FIELD_KINDS = [int if kind is bool else kind for kind in get_type_hints(Record).values()]


def replays_folder() -> Path:
    """Where the replays of finished games go. It may not exist yet."""
    return home() / "replays"


def records() -> list[Record]:
    """Every game that is remembered, the latest first."""
    with reading() as database:
        return [] if database is None else _select(database)


def tables(found: list[Record]) -> dict[str, list[Record]]:
    """The high scores of each kind, best first. The kind that was played last comes first."""
    kinds: dict[str, list[Record]] = {record.kind: [] for record in found}
    for record in sorted(found, key=lambda record: record.rank):
        if record.rank:
            kinds[record.kind].append(record)
    return {kind: table for kind, table in kinds.items() if table}


def store(
    played: Sequence[Record], write_replay: Callable[[], object], news: list[str]
) -> list[Record]:
    """Store the results of one game, and its replay. It is safe to repeat.

    The replay and the scores are two files, so a note of the scores is written ahead of both. If
    the game is killed between them, `finish_interrupted` goes by the note.
    """
    note = played[0].replay_path.with_name(f".{played[0].replay}{_NOTE_SUFFIX}")
    save(note, json.dumps(played).encode())
    write_replay()
    stored = [add(record, news) for record in played]
    discard(note)
    return stored


def add(record: Record, news: list[str]) -> Record:
    """Add a score, and prune. Gives it back with its id and rank."""
    with writing(news, records) as database:
        added = _insert(database, record)
        found = _select(database)
        loose = [each for each in found if not each.rank and not each.kept][MOST_LOOSE_REPLAYS:]
        database.executemany("DELETE FROM games WHERE id = ?", [(each.id,) for each in loose])
        database.commit()
    # Only now, so that a kill cannot leave a score without its replay. Boards share a match's.
    for path in {e.replay_path for e in loose} - {e.replay_path for e in {*found} - {*loose}}:
        discard(path)
    return next(each for each in found if each.id == added)


def _insert(database: sqlite3.Connection, record: Record) -> int | None:
    """Gives its id. If an earlier try has stored it, that one's."""
    columns = Record._fields[: Record._fields.index("id")]
    values, same = record[: len(columns)], " AND ".join(f"{each} = ?" for each in columns[:-1])
    if row := database.execute(f"SELECT id FROM games WHERE {same}", values[:-1]).fetchone():
        return int(row[0])
    insert = f"INSERT INTO games ({', '.join(columns)}) VALUES ({', '.join('?' * len(columns))})"
    added = database.execute(insert, values).lastrowid
    if record.figure_text:
        database.execute(f"CREATE TABLE IF NOT EXISTS {_FIGURES}")
        database.execute("DELETE FROM figures WHERE game NOT IN (SELECT id FROM games)")
        figure = added, record.figure, record.figure_text
        database.execute("INSERT INTO figures VALUES (?, ?, ?)", figure)
    return added


def finish_interrupted() -> None:
    """Store the scores of games whose replays were written just before a kill."""
    with disk_errors(replays_folder(), "read"):
        notes = sorted(replays_folder().glob(f".*{_NOTE_SUFFIX}"))
    for note in notes:
        try:
            for row in json.loads(read_bytes(note, 1 << 20)):
                if _is_sound(record := Record(*row)) and is_there(record.replay_path):
                    add(record, [])
        except (DiskError, NewerRelease):
            continue  # It stays for the next start.
        except (TetrisError, ValueError, TypeError):
            pass
        discard(note)


def update(record: Record) -> None:
    """Store a new name, or the choice to keep its replay."""
    with writing([], records) as database:
        change = "UPDATE games SET name = ?, kept = ? WHERE id = ? AND replay = ?"
        database.execute(change, (record.name, record.kept, record.id, record.replay))
        database.commit()


def _select(database: sqlite3.Connection) -> list[Record]:
    has_figures = database.execute("SELECT 1 FROM sqlite_master WHERE name = 'figures'").fetchone()
    query = _SELECT if has_figures else _NO_FIGURES + _SELECT
    found = [Record(*row) for row in database.execute(query)]
    if not all(map(_is_sound, found)):
        raise sqlite3.DatabaseError("a row holds a value of the wrong kind")
    return found


def _is_sound(record: Record) -> bool:
    return all(map(isinstance, record, _FIELD_KINDS)) and record.ticks_per_second > 0
