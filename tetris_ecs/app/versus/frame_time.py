"""Keeps the frames of a match even: the bots' share of each, and no pause for the collector."""

import gc

# The bots together think for what a frame leaves of its allowance, but within these bounds.
FRAME_SECONDS, LEAST_SECONDS, MOST_SECONDS = 0.005, 0.0005, 0.0022
# Python looks at its oldest objects once in so many looks at younger ones. Seldom is minutes.
_USUAL, _SELDOM = gc.get_threshold()[2], 1000


class FrameTime:
    """The screen tells it what the last frame took to draw."""

    def __init__(self) -> None:
        self.drawing_seconds = 0.0
        self._pieces, self._sat_out = 0, False

    def for_thinking(self, ticking_seconds: float, pieces: int) -> float:
        """`pieces` is the count of locks on all the boards.

        A lock is dear both to tick and to draw, so the bots sit that frame out, and any other with
        a slow tick. They never sit out two in a row, or quick ones would have no time at all.
        """
        is_busy = pieces > self._pieces or 2 * ticking_seconds > FRAME_SECONDS
        self._pieces, self._sat_out = pieces, is_busy and not self._sat_out
        if self._sat_out:
            return 0.0
        left = FRAME_SECONDS - self.drawing_seconds - ticking_seconds
        return min(MOST_SECONDS, max(LEAST_SECONDS, left))


def put_off_full_collections(is_playing: bool) -> None:
    """One over eight boards takes a whole frame, so it waits for the end of the round."""
    gc.set_threshold(*gc.get_threshold()[:2], _SELDOM if is_playing else _USUAL)
