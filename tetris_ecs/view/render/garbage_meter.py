"""Draws the garbage that is on its way to a board."""

import esper

from tetris_ecs.engine.board.state import Incoming
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded


class GarbageMeterSystem(esper.Processor):
    """Draws a meter to the left of each board that is under attack."""

    def process(self, frame: Frame) -> None:
        for entity, viewport in esper.get_component(Viewport):
            if viewport.board[Incoming].attacks:
                frame.painter.use_layer(entity, viewport.layout.zoom)
                _draw_meter(frame.painter, viewport)


def _draw_meter(painter: Painter, viewport: Viewport) -> None:
    """Draw a bar as tall as the incoming rows. Those that are not yet ready to rise are dimmer."""
    board, layout = viewport.board, viewport.layout
    floor = layout.well.bottom
    for attack in board[Incoming].attacks:
        height = min(attack.rows * layout.cell, floor - layout.well.y)
        if height > 2:
            color = faded(painter.skin.danger, 1 if attack.ready_on <= board.ticks else 0.5)
            x, width = layout.well.x - (10 if layout.compact else 17), 4 if layout.compact else 7
            painter.panel(Box(x, floor - height + 2, width, height - 2), color, 3.5)
        floor -= height
