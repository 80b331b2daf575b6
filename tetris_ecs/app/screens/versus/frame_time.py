"""Keeps the frames of a match even: the bots' share of each, and no pause for the collector."""

import gc

# The bots together think for what a frame leaves of its allowance, but within these bounds.
FRAME_SECONDS, LEAST_SECONDS, MOST_SECONDS = 0.005, 0.0005, 0.002
# Python looks at its middling objects once in so many looks at the youngest, and likewise at its
# oldest. In play, the first is little and often, and the second comes once in some minutes.
_USUAL_LOOKS, _LOOKS_IN_PLAY = gc.get_threshold()[1:], (1, 10_000)


class FrameTime:
    """The screen tells it what the last frame took to draw."""

    def __init__(self) -> None:
        self.drawing_seconds = 0.0
        self._pieces = self._sat_out = 0

    def for_thinking(self, ticking_seconds: float, pieces: int) -> float:
        """`pieces` is the count of locks on all the boards.

        A lock is dear both to tick and to draw, so the bots sit that frame out, and any other with
        a slow tick. They never sit out three in a row, or quick ones would have no time at all.
        """
        is_busy = pieces > self._pieces or 2 * ticking_seconds > FRAME_SECONDS
        self._pieces, self._sat_out = pieces, (self._sat_out + 1) % 3 if is_busy else 0
        if self._sat_out:
            return 0.0
        left = FRAME_SECONDS - self.drawing_seconds - ticking_seconds
        return min(MOST_SECONDS, max(LEAST_SECONDS, left))


def put_off_full_collections(is_playing: bool) -> None:
    """One over eight boards takes a whole frame, so it waits for the end of the round."""
    gc.set_threshold(gc.get_threshold()[0], *(_LOOKS_IN_PLAY if is_playing else _USUAL_LOOKS))
