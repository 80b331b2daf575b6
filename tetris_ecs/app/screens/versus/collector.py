"""Keeps a match's frames even, by limiting the garbage collector."""

import gc

# The collector's thresholds for generations 1 and 2. In play, generation 1 is collected little and
# often, and generation 2 once in some minutes.
_USUAL_THRESHOLDS, _THRESHOLDS_IN_PLAY = gc.get_threshold()[1:], (1, 10_000)


def put_off_full_collections(is_playing: bool) -> None:
    """Delay full garbage collections during play. With eight boards, one takes a whole frame."""
    gc.set_threshold(
        gc.get_threshold()[0], *(_THRESHOLDS_IN_PLAY if is_playing else _USUAL_THRESHOLDS)
    )
