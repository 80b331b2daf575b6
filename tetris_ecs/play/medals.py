"""The medals of a campaign's levels: what a game earns, and what a player holds."""

from typing import NamedTuple

from tetris_ecs.content.campaigns import Level
from tetris_ecs.content.offers import MEDALS
from tetris_ecs.play.stored.achievements import UNSOLVED, WITH_HELP
from tetris_ecs.play.stored.records import Record

NOT_WON = -1  # A level can be won with no medal, and that is 0.
_ONE = {"pieces": "piece", "seconds": "second", "presses": "press"}


class Award(NamedTuple):
    """The medals that a level holds after a game, and what the next one takes."""

    medals: int
    is_new: bool
    next_medal: str  # Such as "Gold at 5 pieces".


def amount_words(level: Level, amount: float) -> str:
    """An amount of what a level is judged by, in words, such as "5 pieces"."""
    return f"{amount:,.10g} {_ONE[level.by] if amount == 1 else level.by}"


def medals_for(level: Level, record: Record | None, *, had_help: bool) -> int:
    """The number of medals that a win earns. With no record, the least that any win earns."""
    amount = getattr(record, level.by, float("inf"))
    if level.medals:
        medals = sum(amount <= mark for mark in level.medals)
    else:
        medals = len(MEDALS) - (bool(level.par) and amount > level.par)
    return min(1, medals) if had_help else medals


def next_medal_words(level: Level, held: int) -> str:
    """What the next medal takes, such as "Gold at 5 pieces", or "" once all have been won."""
    if (held := max(0, held)) == len(MEDALS):
        return ""
    if level.medals:
        return f"{MEDALS[held]} at {amount_words(level, level.medals[held])}"
    if held == 1:
        return f"{MEDALS[1 if level.par else 2]} for a win with no help"
    return f"{MEDALS[2]} at {amount_words(level, level.par)}" if level.par else ""


def medals_held(level: Level, solved: int, earned: int) -> int:
    """The number of medals that a player holds for a level, or NOT_WON.

    A win of the same puzzle outside any campaign is worth the least that any win earns.
    """
    if solved == UNSOLVED:
        return NOT_WON
    return min(len(MEDALS), max(earned, medals_for(level, None, had_help=solved == WITH_HELP)))
