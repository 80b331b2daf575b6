"""Finished games, in SQLite. Each has a replay, and the best ten of each kind are high scores."""

import json
import sqlite3
from collections.abc import Callable, Sequence

from tetris_ecs.content.files.saving import discard, disk_errors, is_there, save
from tetris_ecs.content.files.toml_reader import read_bytes
from tetris_ecs.play.stored import history
from tetris_ecs.play.stored.records import Record, replays_folder
from tetris_ecs.play.stored.score_database import reading, writing
from tetris_ecs.play.stored.score_schema import RANKING, TABLE_SIZE
from tetris_ecs.rules.errors import DiskError, NewerRelease, TetrisError

MOST_LOOSE_REPLAYS = 100  # Games that are neither high scores nor pinned. Older ones are pruned.
_NOTE_SUFFIX = ".unscored"
# The column of each field of a `Record`. The stored format calls `pinned` "kept".
_COLUMNS = ", ".join("kept" if field == "pinned" else field for field in Record._fields)
_NEWEST = (1 << 63) - 1


def _select(database: sqlite3.Connection, clauses: str, *values: object) -> list[Record]:
    query = f"SELECT {_COLUMNS} FROM games {clauses}"
    found = [Record(*row) for row in database.execute(query, values)]
    if not all(each.is_sound for each in found):
        raise sqlite3.DatabaseError("a row holds a value of the wrong kind")
    return found


def _read(clauses: str, *values: object) -> list[Record]:
    with reading() as database:
        return [] if database is None else _select(database, clauses, *values)


def records() -> list[Record]:
    """Every stored game, the latest first. Screens use the narrower queries below."""
    return _read("ORDER BY id DESC")


def tables(found: list[Record]) -> dict[str, list[Record]]:
    """A table of high scores for each kind among these records, best first.

    The kinds are in the order in which they first appear.
    """
    kinds: dict[str, list[Record]] = {record.kind: [] for record in found}
    for record in sorted(found, key=lambda record: record.rank):
        if record.rank:
            kinds[record.kind].append(record)
    return {kind: table for kind, table in kinds.items() if table}


def latest(count: int, before: int = _NEWEST) -> list[Record]:
    """The last `count` games before the one with the id `before`, the latest first."""
    return _read("WHERE id < ? ORDER BY id DESC LIMIT ?", before, count)


def latest_matches(count: int) -> list[Record]:
    """The profile's own rounds against others, the latest first."""
    return _read("WHERE rivals != '' AND counts ORDER BY id DESC LIMIT ?", count)


def with_replays(names: Sequence[str]) -> list[Record]:
    """The games whose replays have these file names."""
    return _read(f"WHERE replay IN ({', '.join('?' * len(names))})", *names)


def table(kind: str) -> list[Record]:
    """The high scores of one kind, best first."""
    return _read("WHERE kind = ? AND rank > 0 ORDER BY rank", kind)


def best_of(*kinds: str) -> Record | None:
    """The best game of these kinds, which rank in the same way."""
    marks = ", ".join("?" * len(kinds))
    found = _read(f"WHERE kind IN ({marks}) AND rank > 0 AND rank = 1 ORDER BY {RANKING}", *kinds)
    return found[0] if found else None


def latest_tables(count: int, places: int = TABLE_SIZE) -> list[list[Record]]:
    """The first `places` high scores of each of the `count` kinds that were played last."""
    clauses = """JOIN (SELECT * FROM kinds ORDER BY latest DESC LIMIT ?) USING (kind)
        WHERE rank > 0 AND rank <= ? ORDER BY latest DESC, rank"""
    return list(tables(_read(clauses, count, places)).values())


def kind_beside(kind: str, by: int) -> str:
    """The kind that was last played before this one or, with `by` at -1, after it.

    The order wraps round at either end.
    """
    sign, order = ("<", "DESC") if by > 0 else (">", "ASC")
    own = "(SELECT latest FROM kinds WHERE kind = ?)"
    with reading() as database:
        for where, values in ((f"WHERE latest {sign} {own}", [kind]), ("", [])):
            query = f"SELECT kind FROM kinds {where} ORDER BY latest {order} LIMIT 1"
            if database and (row := database.execute(query, values).fetchone()):
                return str(row[0])
    return kind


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
    """Add a record, and prune the old ones. Returns it with its id and rank."""
    with writing(news, records) as database:
        [added] = _select(database, "WHERE id = ?", _insert(database, record))
        clauses = "WHERE rank = 0 AND kept = 0 ORDER BY id DESC LIMIT -1 OFFSET ?"
        loose = _select(database, clauses, MOST_LOOSE_REPLAYS)
        database.executemany("DELETE FROM games WHERE id = ?", [(each.id,) for each in loose])
        # The boards of a match share one replay.
        unused = [each for each in loose if not _select(database, "WHERE replay = ?", each.replay)]
        database.commit()
    if added.replay != record.replay:  # The game had been stored, with a replay of its own.
        unused.append(record)
    for each in unused:  # Only now, so that a kill cannot leave a score without its replay.
        discard(each.replay_path)
    return added


def _insert(database: sqlite3.Connection, record: Record) -> int | None:
    """Insert a record and return its id, or that of the same result if it is stored already."""
    same = Record._fields.index("pinned")
    for stored in _select(database, "WHERE replay = ?", record.replay):
        if stored[:same] == record[:same]:
            _name_winner(database, stored, record.winner)
            return stored.id
    for stored in _select(database, "WHERE game_id != '' AND game_id = ?", record.game_id):
        if stored.result == record.result:
            return stored.id
    if record.counts and not history.is_first_ending(database, record):
        record = record._replace(counts=0)
    fields = record._asdict() | {"id": None, "rank": TABLE_SIZE + 1 if record.rank_by else 0}
    insert = f"INSERT INTO games ({_COLUMNS}) VALUES ({', '.join('?' * len(fields))})"
    added = database.execute(insert, [*fields.values()]).lastrowid
    _rank_again(database, record, added)
    if record.counts:
        history.note_game(database, record)
        history.note_winner(database, record)
    return added


def _name_winner(database: sqlite3.Connection, stored: Record, winner: str) -> None:
    """Fill in a record's winner. A player who goes out early is stored before there is one."""
    if winner and not stored.winner:
        database.execute("UPDATE games SET winner = ? WHERE id = ?", (winner, stored.id))
        if stored.counts:
            history.note_winner(database, stored._replace(winner=winner))


def _rank_again(database: sqlite3.Connection, new: Record, added: int | None) -> None:
    """Rank the table of a new game again. Only its old entries and that game can be in it.

    A game that has ended more than once has one place, for its best result.
    """
    clauses = f"WHERE kind = ? AND rank > 0 AND rank_by = ? ORDER BY {RANKING}"
    ranked = _select(database, clauses, new.kind, new.rank_by)
    best = {each.game_id or each.id: each.id for each in reversed(ranked)}
    places = [each.id for each in ranked if each.id in best.values()]
    for each in ranked:
        rank = places.index(each.id) + 1 if each.id in places else 0
        if rank != each.rank or each.id == added:
            values = rank if rank <= TABLE_SIZE else 0, each.pace if rank == 1 else "", each.id
            database.execute("UPDATE games SET rank = ?, pace = ? WHERE id = ?", values)
    if ranked:
        database.execute("INSERT OR REPLACE INTO kinds VALUES (?, ?)", (new.kind, added))


def finish_interrupted() -> None:
    """Store the scores of games whose replays were written just before a kill."""
    with disk_errors(replays_folder(), "read"):
        notes = sorted(replays_folder().glob(f".*{_NOTE_SUFFIX}"))
    for note in notes:
        try:
            for row in json.loads(read_bytes(note, 1 << 20)):
                if (record := Record(*row)).is_sound and is_there(record.replay_path):
                    add(record, [])
        except (DiskError, NewerRelease):
            continue  # It stays for the next start.
        except (TetrisError, ValueError, TypeError, OverflowError):
            pass
        discard(note)


def update(record: Record) -> None:
    """Store a record's new name, or whether its replay is pinned."""
    with writing([], records) as database:
        change = "UPDATE games SET name = ?, kept = ? WHERE id = ? AND replay = ?"
        database.execute(change, (record.name, record.pinned, record.id, record.replay))
        database.commit()
