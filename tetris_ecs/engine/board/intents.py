"""Intents: the moves that the player, gravity or a mod asks for. Collision decides on each."""

from enum import StrEnum
from typing import NamedTuple

FAR = 1_000  # More cells than any board has: all the way.


class Move(StrEnum):
    """The kind of move that an intent asks for."""

    SHIFT = "shift"  # `amount` cells to the right, or to the left if negative.
    TURN = "turn"  # `amount` quarters clockwise, or anticlockwise if negative.
    FALL = "fall"  # `amount` rows, for no points.
    SOFT_DROP = "soft_drop"  # `amount` rows.
    FIRM_DROP = "firm_drop"
    HARD_DROP = "hard_drop"
    HOLD = "hold"


class Source(StrEnum):
    """The origin of an intent: a press, a held key, gravity or a mod."""

    PRESS = "press"
    REPEAT = "repeat"  # A key that is being held.
    GRAVITY = "gravity"
    MOD = "mod"


class Intent(NamedTuple):
    """A move that has been asked for, and not yet made."""

    move: Move
    amount: int = 1
    source: Source = Source.MOD
