"""`Frame`: the argument of every system of the scene."""

from typing import NamedTuple

from tetris_ecs.view.render.painter import Painter


class Frame(NamedTuple):
    """The painter and the timing for one frame."""

    painter: Painter
    seconds: float  # Since the frame before; 0 while the game is paused.
    calm: bool  # No shaking and no flashing.
