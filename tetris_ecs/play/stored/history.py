"""A profile's progress over all its games: totals, trends, rivals and daily deals."""

import datetime
import itertools
import sqlite3
from dataclasses import astuple
from typing import Any, NamedTuple

from tetris_ecs.play.stored.records import IN_TRENDS, NOBODY, Record
from tetris_ecs.play.stored.score_database import reading
from tetris_ecs.rules.performance import Performance

MOST_POINTS = 40  # Of a graph.
LATEST_GAMES = 100  # That the coach judges a player by.
# An achievement that says whether a profile is shown figures such as PPS before they are explained.
FIGURES, ONCE_EXPLAINED, ALL_FIGURES = "figures", 1, 2


class Totals(NamedTuple):
    """The sums over a stretch of games. Rates use only the `paced` games: those played unaided."""

    games: int = 0
    seconds: float = 0.0
    lines: int = 0
    pieces: int = 0
    paced_seconds: float = 0.0
    paced_pieces: int = 0
    presses: int = 0
    attack: int = 0
    faults: int = 0

    @property
    def performance(self) -> Performance:
        paced = self.paced_seconds, self.paced_pieces
        return Performance(*paced, self.presses, self.attack, self.faults)

    def since(self, before: "Totals") -> "Totals":
        return Totals._make(now - then for now, then in zip(self, before, strict=True))

    def plus(self, more: "Totals") -> "Totals":
        return Totals._make(one + other for one, other in zip(self, more, strict=True))


class Rival(NamedTuple):
    """An opponent, with the rounds won and lost against them."""

    name: str
    won: int
    lost: int


_TOTALS = f"SELECT {', '.join(Totals._fields)} FROM history"


def totals_of(record: Record) -> Totals:
    """The amounts that one game adds to the totals."""
    paced = record.performance if record.counts == IN_TRENDS else Performance()
    return Totals(1, record.seconds, record.lines, record.pieces, *astuple(paced))


def is_first_ending(database: sqlite3.Connection, record: Record) -> bool:
    """Mark a record's game as counted, and return whether it had not been before.

    This is part of the transaction that stores the record.
    """
    mark = "INSERT OR IGNORE INTO counted VALUES (?)"
    return not record.game_id or database.execute(mark, (record.game_id,)).rowcount > 0


def is_counted(game_id: str) -> bool:
    """Whether this game has ended before, and is in the totals."""
    return bool(_read("n", "SELECT 1 FROM counted WHERE game_id = ?", game_id))


def note_game(database: sqlite3.Connection, record: Record) -> None:
    """Add a game to the history, as part of the transaction that stores its record."""
    before = _latest(database)
    # Whoever has games and no such achievement played them in a release that showed every figure.
    figures = ALL_FIGURES if before.games else ONCE_EXPLAINED
    database.execute("INSERT OR IGNORE INTO achievements VALUES (?, ?)", (FIGURES, figures))
    now = before.plus(totals_of(record))
    database.execute(
        f"INSERT INTO history (kind, played, value, {', '.join(now._fields)}) "
        f"VALUES (?, ?, ?{', ?' * len(now)})",
        (record.kind, record.played, record.value if record.rank_by else None, *now),
    )
    if record.daily:
        database.execute("INSERT OR IGNORE INTO dailies VALUES (?)", (record.daily,))


def note_winner(database: sqlite3.Connection, record: Record) -> None:
    """Count a round's result: a win against every rival in it, or a loss against its winner."""
    if record.winner == record.name:
        changes = [(name, 1, 0) for name in record.rivals.split("\n")]
    else:
        changes = [] if record.winner in ("", NOBODY) else [(record.winner, 0, 1)]
    database.executemany(
        "INSERT INTO rivals VALUES (?, ?, ?) ON CONFLICT (name) "
        "DO UPDATE SET won = won + excluded.won, lost = lost + excluded.lost",
        changes,
    )


def _rows(database: sqlite3.Connection, kinds: str, query: str, *values: object) -> list[Any]:
    """The rows of a query, checked against `kinds`: "n" for each number and "t" for each text."""
    rows = database.execute(query, values).fetchall()
    for row in rows:
        if not all(map(isinstance, row, (str if each == "t" else int | float for each in kinds))):
            raise sqlite3.DatabaseError("a row holds a value of the wrong kind")
    return rows


def _read(kinds: str, query: str, *values: object) -> list[Any]:
    """The rows of one query on the profile's scores. There are none before its first game."""
    with reading() as database:
        return [] if database is None else _rows(database, kinds, query, *values)


def _latest(database: sqlite3.Connection) -> Totals:
    rows = _rows(database, "n" * len(Totals._fields), f"{_TOTALS} ORDER BY games DESC LIMIT 1")
    return Totals(*rows[0]) if rows else Totals()


def totals() -> Totals:
    """The totals of every game that the profile has finished."""
    with reading() as database:
        return Totals() if database is None else _latest(database)


def latest_games() -> list[Totals]:
    """The amounts of each of the profile's latest games, the latest first."""
    query = f"{_TOTALS} ORDER BY games DESC LIMIT ?"
    rows = _read("n" * len(Totals._fields), query, LATEST_GAMES + 1)
    running = [*(Totals(*row) for row in rows), Totals()]
    return [now.since(before) for now, before in itertools.pairwise(running)][:LATEST_GAMES]


def trend() -> list[Totals]:
    """The totals of up to 40 equal stretches of all the games, except any with no paced game."""
    with reading() as database:
        if database is None:
            return []
        count = _latest(database).games
        ends = {count * step // MOST_POINTS for step in range(1, MOST_POINTS + 1)}
        query = f"{_TOTALS} WHERE games IN ({', '.join('?' * len(ends))}) ORDER BY games"
        found = [Totals(*row) for row in _rows(database, "n" * len(Totals._fields), query, *ends)]
    stretches = (now.since(before) for before, now in itertools.pairwise([Totals(), *found]))
    return [each for each in stretches if each.paced_pieces]


def results_of(kind: str) -> list[float]:
    """The values by which the latest games of one kind were ranked, the earliest first."""
    query = "SELECT value FROM history WHERE kind = ? AND value IS NOT NULL ORDER BY games DESC"
    return [value for (value,) in reversed(_read("n", f"{query} LIMIT ?", kind, MOST_POINTS))]


def rivals() -> list[Rival]:
    """The profile's opponents, the most played first."""
    query = "SELECT name, won, lost FROM rivals ORDER BY won + lost DESC, name LIMIT ?"
    return [Rival(*row) for row in _read("tnn", query, MOST_POINTS)]


def days_running(today: datetime.date) -> int:
    """How many daily deals in a row have been finished. Today's may still be to come."""
    count = 0
    query = "SELECT day FROM dailies WHERE day <= ? ORDER BY day DESC"
    for (day,) in _read("t", query, str(today)):
        if not count and day != str(today):
            today -= datetime.timedelta(days=1)
        if day != str(today - datetime.timedelta(days=count)):
            break
        count += 1
    return count
