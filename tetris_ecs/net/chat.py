"""A room's chat: the limit on its rate, and the lines that are remembered."""

from collections import deque
from collections.abc import Callable, Iterator

from tetris_ecs.net import messages as wire
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr

MOST_LINES, RATE_SECONDS = 5, 10  # From one member.
MOST_WAITING = 30  # More than an honest guest can save up in an outage.
MOST_REMEMBERED = 100


class ChatRate:
    """The times of one member's last few lines."""

    def __init__(self) -> None:
        self._times: deque[float] = deque(maxlen=MOST_LINES)

    def seconds_to_wait(self, now: float) -> float:
        """How long it is until there may be another line."""
        return max(0, self._times[0] + RATE_SECONDS - now) if len(self._times) == MOST_LINES else 0

    def count(self, now: float) -> None:
        self._times.append(now)


class ChatQueue:
    """The lines from one member that the host has yet to pass on. A new name counts as a line.

    Those that come too fast wait their turn, since a slow network can bunch up honest ones.
    """

    def __init__(self) -> None:
        self._waiting: deque[wire.Say | wire.NewName] = deque()
        self._rate = ChatRate()

    def add(self, message: wire.Say | wire.NewName) -> None:
        if len(self._waiting) >= MOST_WAITING:
            raise TetrisError(tr("Too many lines of chat were sent."))
        self._waiting.append(message)

    def take_due(self, now: float) -> Iterator[wire.Say | wire.NewName]:
        while self._waiting and not self._rate.seconds_to_wait(now):
            self._rate.count(now)
            yield self._waiting.popleft()


class ChatLog:
    """The latest lines of a room's chat, the oldest first. `on_line` is called with each."""

    def __init__(self) -> None:
        self.lines: deque[wire.Said] = deque(maxlen=MOST_REMEMBERED)
        self.on_line: Callable[[wire.Said], object] = lambda line: None

    def add(self, line: wire.Said) -> None:
        self.lines.append(line)
        self.on_line(line)
