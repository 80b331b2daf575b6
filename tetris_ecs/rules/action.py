"""The actions that a player's keys stand for."""

from enum import StrEnum


class Action(StrEnum):
    """A key of the game. One that the rules lack does nothing."""

    LEFT = "left"
    RIGHT = "right"
    SOFT_DROP = "soft_drop"
    FIRM_DROP = "firm_drop"  # All the way down, without locking.
    HARD_DROP = "hard_drop"
    ROTATE_CW = "rotate_cw"
    ROTATE_CCW = "rotate_ccw"
    ROTATE_180 = "rotate_180"
    HOLD = "hold"
