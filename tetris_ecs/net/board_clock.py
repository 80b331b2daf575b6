"""The clock of a client's own board, which stops while the host is out of reach."""

from tetris_ecs.net.referee import LEAD_SECONDS

HICCUP_SECONDS = 0.3  # A shorter stop is simply played through.
RESUME_SECONDS = 1.0  # The pause after a longer stop, for the player to find their piece again.


class BoardClock:
    """A clock that says how many ticks a client's own board should run.

    Time for which it has stopped is never caught up, so the board stays that far behind the others.
    """

    def __init__(self, ticks_per_second: float, starts_at: float, now: float) -> None:
        self._rate, self._tick_0_at, self._asked_at = ticks_per_second, starts_at, now
        self._stopped_at: float | None = None
        self._starts_at, self.resumes_at = starts_at, 0.0

    def is_away(self, now: float) -> bool:
        """Whether the clock has been stopped for long enough to tell the player."""
        return self._stopped_at is not None and now - self._stopped_at > HICCUP_SECONDS

    def is_running(self, now: float) -> bool:
        """Whether play is going on, as it is not in a countdown or while the host is away."""
        return now >= max(self._starts_at, self.resumes_at)

    def until_tick(self, done: int) -> float:
        """The time from the last `ticks_due` until the next tick is due, in ticks."""
        return done + 1 - (self._asked_at - self._tick_0_at) * self._rate

    def ticks_due(self, now: float, done: int, allowed: int, *, eager: bool) -> int:
        """The number of ticks to run now, for a board that has run `done` of `allowed`.

        An `eager` board borrows a tick from the future, so that a key shows in the next frame.
        """
        if done < allowed:
            self._stopped_at = None
        elif self._stopped_at is None:
            self._stopped_at = now
        has_stalled, self._asked_at = now - self._asked_at > LEAD_SECONDS, now
        if has_stalled or self.is_away(now):
            self.resumes_at = now + RESUME_SECONDS
        if self._stopped_at is not None or now < self.resumes_at:
            self._tick_0_at = max(self._tick_0_at, now - done / self._rate)
            return 0
        wanted = int((now - self._tick_0_at) * self._rate + (1 if eager else 0))
        return min(wanted, allowed) - done
