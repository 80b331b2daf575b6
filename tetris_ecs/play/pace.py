"""A game's course, piece by piece, for splits, graphs and the race against a personal best."""

import bisect
import itertools
import json
from collections.abc import Sequence
from typing import NamedTuple

from tetris_ecs.play.game import Game
from tetris_ecs.play.stored.records import Record
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.mode import Mode

MOST_POINTS = 300
SPLITS = 4
_GRAPH_POINTS = 40
_SMOOTHING_PIECES = 10


class Point(NamedTuple):
    """A game's tick and counts, just after one piece had scored."""

    tick: int = 0
    pieces: int = 0
    rows: int = 0  # Lines or, in a dig, rows of garbage.
    score: int = 0


Course = Sequence[Point]


class Split(NamedTuple):
    """The time in seconds or the score at one mark of a game, beside that of the best game."""

    mark: int  # Rows or, in a game against the clock, seconds.
    own: float
    best: float | None


def course_of(game: Game) -> list[Point]:
    """A game's course: a point for its start and for each piece. It must keep a journal."""
    digs = game.board.setup.mode.goal.garbage
    points = [
        Point(each.tick, count, each.garbage_lines if digs else each.lines, int(each.score))
        for count, each in enumerate(entries_of(game), 1)
    ]
    return [Point(), *points]


def packed(course: Course) -> str:
    """A course as the JSON that a record stores. A long one loses its uneventful pieces first."""
    if len(course) > MOST_POINTS:
        clears = [now for before, now in itertools.pairwise(course) if now.rows != before.rows]
        course = [course[0], *clears[:: len(clears) // MOST_POINTS + 1], course[-1]]
    return json.dumps(course, separators=(",", ":"))


def course_in(record: Record) -> list[Point]:
    """The course that a record stores, which is empty if the record has none."""
    try:
        return [Point(*map(int, each)) for each in json.loads(record.pace)]
    except (ValueError, TypeError, OverflowError, RecursionError):
        return []


def course_to_race(record: Record, mode: Mode) -> list[Point]:
    """The course to race against: a record's own, or else an even pace to its result."""
    if course := course_in(record):
        return course
    total = mode.goal.garbage or record.lines
    rows = max(1, min(MOST_POINTS, total))
    return [
        Point(record.ticks * n // rows, 0, total * n // rows, record.score * n // rows)
        for n in range(rows + 1)
    ]


def at_rows(course: Course, rows: int) -> Point | None:
    """The first point at which so many rows had been cleared, or None if they never were."""
    place = bisect.bisect_left(course, rows, key=lambda point: point.rows)
    return course[place] if place < len(course) else None


def at_tick(course: Course, tick: float) -> Point:
    """The last point at or before a tick."""
    return course[max(0, bisect.bisect_right(course, tick, key=lambda point: point.tick) - 1)]


def lead_over(best: Course, now: Point, mode: Mode, ticks_per_second: float) -> float | None:
    """How far `now` is ahead of the best game, in seconds for a race and otherwise in points.

    It is None if the two cannot be compared.
    """
    if mode.goal.seconds:
        return now.score - at_tick(best, now.tick).score
    if not now.rows or (then := at_rows(best, now.rows)) is None:
        return None
    if mode.rank_by == "time":
        return (then.tick - now.tick) / ticks_per_second
    return now.score - then.score


def splits_of(game: Game, course: Course, best: Course) -> list[Split]:
    """A split for each quarter of the goal that was reached or, with no goal, of the whole game."""
    mode, rate = game.board.setup.mode, game.board.ticks_per_second
    whole = mode.goal.seconds or mode.goal.garbage or mode.goal.lines or course[-1].rows
    marks = sorted({round(whole * part / SPLITS) for part in range(1, SPLITS + 1)} - {0})

    def figure(of: Course, mark: int) -> float | None:
        if mode.goal.seconds:
            return at_tick(of, round(mark * rate)).score if of else None
        if (point := at_rows(of, mark)) is None:
            return None
        return point.tick / rate if mode.rank_by == "time" else point.score

    reached = [mark for mark in marks if not mode.goal.seconds or round(mark * rate) <= game.ticks]
    found = [(mark, figure(course, mark)) for mark in reached]
    return [Split(mark, own, figure(best, mark)) for mark, own in found if own is not None]


def speeds_of(course: Course, ticks_per_second: float) -> list[tuple[float, float]]:
    """The points of a graph of speed: seconds played, and pieces a second over the last few."""
    speeds = []
    for point in course[:: -(len(course) // _GRAPH_POINTS + 1)][::-1]:
        wanted = point.pieces - _SMOOTHING_PIECES
        before = course[max(0, bisect.bisect_right(course, wanted, key=lambda e: e.pieces) - 1)]
        if (ticks := point.tick - before.tick) > 0 and point.pieces > 1:
            speed = (point.pieces - before.pieces) * ticks_per_second / ticks
            speeds.append((point.tick / ticks_per_second, speed))
    return speeds
