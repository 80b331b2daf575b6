"""The mod, and the states and events that its other modules share."""

from dataclasses import dataclass
from typing import NamedTuple

from tetris_ecs import Board, Mod, tr, tr_context

mod = Mod()


class Way(NamedTuple):
    """One of the three difficulties."""

    title: str
    about: str
    stamp: str  # On the postcard of a place that has been finished this way.
    stars: int  # For each place. The twists grow with it too.
    lines: int  # To get through a place.
    slowest: float  # In rows a second, at the start of the first place.
    fastest: float  # At the end of the last.


WAYS = STROLL, HIKE, CLIMB = (
    Way(
        tr_context("a way to travel", "Stroll"),
        tr("Slow and gentle, and you cannot lose. Up to one star a place."),
        tr("You have finished it on a Stroll."),
        stars=1,
        lines=12,
        slowest=0.6,
        fastest=1.4,
    ),
    Way(
        tr_context("a way to travel", "Hike"),
        tr("It quickens as the night goes on. Two stars a place."),
        tr("You have finished it on a Hike."),
        stars=2,
        lines=36,
        slowest=1.1,
        fastest=6,
    ),
    Way(
        tr_context("a way to travel", "Climb"),
        tr("Fast from the start, with fierce twists. Three stars a place."),
        tr("You have finished it on a Climb."),
        stars=3,
        lines=64,
        slowest=4,
        fastest=30,
    ),
)


@mod.state
class Trip:
    """One game."""

    way: int = 0  # An index of `WAYS`.
    place: int = 0  # An index of `PLACES`.
    lines_to_go: int = 0
    lines_given: int = 0  # Those of this place that a rescue has let the player off.
    arrived_on: int = 0  # The tick, and the score, as this place began.
    score_on_arrival: int = 0
    diary: list[tuple[int, int, int, int]] = []  # Each finished place: its ticks, points and stars.


@mod.state(saved=True)
class Passport:
    """What outlasts a game."""

    furthest: int = 0
    stamps: list[tuple[int, int]] = []  # Each place that has been finished, and on which way.
    last_way: int = 0
    last_place: int = 0


@dataclass(frozen=True)
class Departed:
    """A place has been finished. Its twist tidies up after itself."""


def way_of(board: Board) -> Way:
    return WAYS[board[Trip].way]


def share_done(board: Board) -> float:
    """How much of this place is behind the player, from 0 to 1."""
    return 1 - board[Trip].lines_to_go / way_of(board).lines


def go_on(board: Board, lines: int) -> None:
    """Bring the end of this place nearer."""
    board[Trip].lines_to_go = max(0, board[Trip].lines_to_go - lines)
