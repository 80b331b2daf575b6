"""`ScreenPart`: the figures, results and menu items that a game may do without."""

from enum import StrEnum, auto


class ScreenPart(StrEnum):
    """Something that the screens show of most games, but not of all."""

    # Beside the board, and in the results.
    NEXT = auto()
    HOLD = auto()
    SCORE = auto()
    LINES = auto()
    LEVEL = auto()
    TIME = auto()
    PIECES = auto()
    PPS = auto()
    APM = auto()
    KEYS = auto()
    FINESSE = auto()
    PACE = auto()
    CLEARS = auto()
    SEED = auto()

    # Help for the player, and the pause menu.
    HINT = auto()
    COACH = auto()
    REVIEW = auto()
    PRACTICE = auto()
    NEW_SHAPE = auto()
