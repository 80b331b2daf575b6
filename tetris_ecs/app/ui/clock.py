"""Turns the time between frames into whole ticks."""

import math
from collections.abc import Sequence
from typing import TypeVar

from tetris_ecs.view.audio.speaker import Speaker

# After a stall the game goes on from where it was, instead of racing to catch up.
MOST_SECONDS = 0.1

Speed = TypeVar("Speed", bound=float)


class Clock:
    """It carries the part of a tick that is left over, and does not catch up after a long stall."""

    def __init__(self, ticks_per_second: float) -> None:
        self.ticks_per_second = ticks_per_second
        self._owed = 0.0

    def due(self, seconds: float, *, speed: float = 1, eager: bool = False) -> int:
        """The ticks to run now. `eager` borrows one from the future, to show a press at once."""
        self._owed += min(seconds, MOST_SECONDS) * self.ticks_per_second * speed
        ticks = max(math.floor(self._owed + 0.5), int(eager and self._owed >= -0.5))
        self._owed -= ticks
        return ticks


class Countdown:
    """Three beats, however long it is."""

    def __init__(self, seconds: float, speaker: Speaker) -> None:
        self.seconds, self.speaker = seconds, speaker
        self.left = float(seconds > 0)  # The share of it.

    def is_over(self, passed: float) -> bool:
        if (before := self.left) > 0:
            self.left -= min(passed, MOST_SECONDS) / self.seconds
            if self.left > 0 and (before == 1 or math.ceil(3 * before) != math.ceil(3 * self.left)):
                self.speaker.play("count")
        return self.left <= 0


def next_speed(speeds: Sequence[Speed], speed: Speed, by: int, *, wrap: bool = False) -> Speed:
    """The speed that is so many places further along. It stops at either end, or wraps round."""
    index = speeds.index(speed) + by
    return speeds[index % len(speeds) if wrap else max(0, min(len(speeds) - 1, index))]
