"""The host's measuring of round trips."""

from collections import deque

from tetris_ecs.net import messages as wire

PING_SECONDS = 1


class Pings:
    """The last few pings that the host has sent, with the time of each."""

    def __init__(self) -> None:
        self._sent = deque([(0, 0.0)], 8)

    def due(self, now: float) -> wire.Ping | None:
        """A new ping, if it is time for one."""
        number, sent_at = self._sent[-1]
        if now - sent_at < PING_SECONDS:
            return None
        self._sent.append((number := number % 1_000_000 + 1, now))
        return wire.Ping(number=number)

    def round_trip_ms(self, echo: wire.Ping, now: float) -> int | None:
        """How long a ping has taken to come back, or None if it is not a recent one of ours."""
        sent_at = dict(self._sent).get(echo.number)
        return None if sent_at is None else round(1000 * (now - sent_at))
