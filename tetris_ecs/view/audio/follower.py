"""Keeps a tune in step with a game's clock, by watching that clock and nothing else.

So a countdown, a pause, a question, an undo and a stall need no code of their own.
"""

import enum
import math

STILL_SECONDS = 0.15  # A clock that rests for this long has stopped. The slowest tick takes 0.1.
JUMP_SECONDS = 0.25  # A gap that is closed at once.
DRIFT_SECONDS = 0.04  # A gap that is closed if it lasts for `PATIENCE_SECONDS`.
PATIENCE_SECONDS = 0.4  # A seek can be heard, and uneven frames make gaps that close themselves.


class Correction(enum.Enum):
    """What a tune must do to be in step."""

    NONE = enum.auto()
    WAIT = enum.auto()
    SEEK = enum.auto()


class ClockFollower:
    """Compares a game's time with a tune's, once a frame."""

    def __init__(self) -> None:
        self._game_time = math.inf
        self._still_for = STILL_SECONDS
        self._adrift_for = 0.0

    def correction(self, game_time: float, tune_time: float | None, passed: float) -> Correction:
        """All three are in seconds. A tune that is not playing has no time."""
        # A jump is no sign that the clock runs: it may be to a game that is being counted in.
        has_ticked = 0 < game_time - self._game_time < JUMP_SECONDS
        self._still_for = 0 if has_ticked else self._still_for + passed
        self._game_time = game_time
        if not game_time or self._still_for >= STILL_SECONDS:
            return Correction.WAIT
        gap = JUMP_SECONDS if tune_time is None else abs(game_time - tune_time)
        self._adrift_for = self._adrift_for + passed if gap > DRIFT_SECONDS else 0
        if gap < JUMP_SECONDS and self._adrift_for < PATIENCE_SECONDS:
            return Correction.NONE
        self._adrift_for = 0
        return Correction.SEEK
