"""Keeps a match's frames even, by limiting the bots' thinking and the garbage collector."""

import gc

# The bots together think for what a frame leaves of its allowance, but within these bounds.
FRAME_SECONDS, LEAST_SECONDS, MOST_SECONDS = 0.005, 0.0005, 0.0025
# The collector's thresholds for generations 1 and 2. In play, generation 1 is collected little and
# often, and generation 2 once in some minutes.
_USUAL_THRESHOLDS, _THRESHOLDS_IN_PLAY = gc.get_threshold()[1:], (1, 10_000)


class FrameTime:
    """The time that each frame leaves for the bots. The screen sets `drawing_seconds`."""

    def __init__(self) -> None:
        self.drawing_seconds = 0.0
        self._pieces = self._sat_out = 0

    def for_thinking(self, ticking_seconds: float, pieces: int) -> float:
        """The seconds for which the bots may think. `pieces` counts the locks on all the boards.

        A lock is slow both to tick and to draw, so the bots sit that frame out, and any other with
        a slow tick. They never sit out three in a row, or quick ones would have no time at all.
        """
        is_busy = pieces > self._pieces or 2 * ticking_seconds > FRAME_SECONDS
        self._pieces, self._sat_out = pieces, (self._sat_out + 1) % 3 if is_busy else 0
        if self._sat_out:
            return 0.0
        left = FRAME_SECONDS - self.drawing_seconds - ticking_seconds
        return min(MOST_SECONDS, max(LEAST_SECONDS, left))


def put_off_full_collections(is_playing: bool) -> None:
    """Delay full garbage collections during play. With eight boards, one takes a whole frame."""
    gc.set_threshold(
        gc.get_threshold()[0], *(_THRESHOLDS_IN_PLAY if is_playing else _USUAL_THRESHOLDS)
    )
