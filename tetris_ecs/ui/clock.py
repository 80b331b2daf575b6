"""Turns the time between frames into whole ticks."""

import math

# After a stall the game goes on from where it was, instead of racing to catch up.
MOST_SECONDS = 0.1


class Clock:
    def __init__(self, ticks_per_second: float) -> None:
        self.ticks_per_second = ticks_per_second
        self._owed = 0.0

    def due(self, seconds: float, *, speed: float = 1, eager: bool = False) -> int:
        """The ticks to run now. `eager` borrows one from the future, to show a press at once."""
        self._owed += min(seconds, MOST_SECONDS) * self.ticks_per_second * speed
        ticks = max(math.floor(self._owed + 0.5), int(eager and self._owed >= -0.5))
        self._owed -= ticks
        return ticks
