"""What every system of the scene is given."""

from typing import NamedTuple

from tetris_ecs.view.render.painter import Painter


class Frame(NamedTuple):
    """What each system of the scene is given."""

    painter: Painter
    seconds: float  # Since the frame before; 0 while the game is paused.
    calm: bool  # No shaking and no flashing.
