"""Time on a screen: ticks from frames, the countdown, and speeds."""

import math
from collections.abc import Sequence
from typing import TypeVar

from tetris_ecs.view.audio.speaker import Speaker

# After a stall the game goes on from where it was, instead of racing to catch up.
MOST_SECONDS = 0.1

Speed = TypeVar("Speed", bound=float)


class Clock:
    """Turns the time between frames into whole ticks, and carries the remainder over."""

    def __init__(self, ticks_per_second: float) -> None:
        self.ticks_per_second = ticks_per_second
        self._owed = 0.0

    def due(self, seconds: float, *, speed: float = 1, eager: bool = False) -> int:
        """The ticks to run now. `eager` borrows one from the future, to show a press at once."""
        self._owed += min(seconds, MOST_SECONDS) * self.ticks_per_second * speed
        ticks = max(math.floor(self._owed + 0.5), int(eager and self._owed >= -0.5))
        self._owed -= ticks
        return ticks

    def until_tick(self) -> float:
        """The time until the next tick is due, in ticks. It is over 1 if the last was borrowed."""
        return 0.5 - self._owed


class Countdown:
    """The 3, 2, 1 before play. It has three beats, however long it lasts."""

    def __init__(self, seconds: float, speaker: Speaker) -> None:
        self.seconds, self.speaker = seconds, speaker
        self.left = float(seconds > 0)  # The share that is left, from 1 to 0.

    def advance(self, passed: float) -> bool:
        """Let some seconds pass, and sound any beat. Returns whether the countdown is over."""
        if (before := self.left) > 0:
            self.left -= min(passed, MOST_SECONDS) / self.seconds
            if self.left > 0 and (before == 1 or math.ceil(3 * before) != math.ceil(3 * self.left)):
                self.speaker.play("count")
        return self.left <= 0


def next_speed(speeds: Sequence[Speed], speed: Speed, by: int, *, wrap: bool = False) -> Speed:
    """The speed that is so many places further along. It stops at either end, or wraps round."""
    index = speeds.index(speed) + by
    return speeds[index % len(speeds) if wrap else max(0, min(len(speeds) - 1, index))]
