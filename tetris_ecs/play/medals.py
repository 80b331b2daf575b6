"""The medals of a campaign's levels: what a game earns, and what a player holds."""

from typing import NamedTuple

from tetris_ecs.content.campaigns import Level
from tetris_ecs.content.offers import MEDALS
from tetris_ecs.play.stored.achievements import UNSOLVED, WITH_HELP
from tetris_ecs.play.stored.records import Record
from tetris_ecs.rules.translatable import tr, tr_plural

NOT_WON = -1  # A level can be won with no medal, and that is 0.


class Award(NamedTuple):
    """The medals that a level holds after a game, and what the next one takes."""

    medals: int
    is_new: bool
    next_medal: str  # Such as "Gold at 5 pieces".


def amount_words(level: Level, amount: float) -> str:
    """An amount of what a level is judged by, in words, such as "5 pieces"."""
    return {
        "pieces": tr_plural("{count} piece", "{count} pieces", amount),
        "seconds": tr_plural("{count} second", "{count} seconds", amount),
        "presses": tr_plural("{count} press", "{count} presses", amount),
    }[level.by]


def mark_words(level: Level, medal: str, mark: float) -> str:
    """What one of the `MEDALS` takes, such as "Gold at 5 pieces"."""
    if level.by == "pieces":
        return tr_plural("{medal} at {count} piece", "{medal} at {count} pieces", mark, medal=medal)
    if level.by == "seconds":
        return tr_plural(
            "{medal} at {count} second", "{medal} at {count} seconds", mark, medal=medal
        )
    return tr_plural("{medal} at {count} press", "{medal} at {count} presses", mark, medal=medal)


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
        return mark_words(level, MEDALS[held], level.medals[held])
    if held == 1:
        return tr("{medal} for a win with no help", medal=MEDALS[1 if level.par else 2])
    return mark_words(level, MEDALS[2], level.par) if level.par else ""


def medals_held(level: Level, solved: int, earned: int) -> int:
    """The number of medals that a player holds for a level, or NOT_WON.

    A win of the same puzzle outside any campaign is worth the least that any win earns.
    """
    if solved == UNSOLVED:
        return NOT_WON
    return min(len(MEDALS), max(earned, medals_for(level, None, had_help=solved == WITH_HELP)))
