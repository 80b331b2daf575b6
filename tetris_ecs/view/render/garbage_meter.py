"""Draws the garbage that is on its way to a board."""

import esper

from tetris_ecs.engine.board.state import Incoming
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded


class GarbageMeterSystem(esper.Processor):
    """Draws a meter beside the left wall of each board that is under attack."""

    def process(self, frame: Frame) -> None:
        for entity, viewport in esper.get_component(Viewport):
            if viewport.board[Incoming].attacks:
                frame.painter.use_layer(entity, viewport.layout.zoom, viewport.layout.swing)
                _draw_meter(frame.painter, viewport)


def _draw_meter(painter: Painter, viewport: Viewport) -> None:
    """Draw a bar as tall as the incoming rows. Those that are not yet ready to rise are dimmer."""
    board, layout = viewport.board, viewport.layout
    unit, below = 1 / layout.cell, 0  # A unit of the screen in cells, and the rows drawn so far.
    out, width = (10, 4) if layout.compact else (17, 7)
    for attack in board[Incoming].attacks:
        rows = min(attack.rows, layout.size[1] - below)
        if rows > 2 * unit:
            color = faded(painter.skin.danger, 1 if attack.ready_on <= board.ticks else 0.5)
            painter.panel(layout.box(-out * unit, below, width * unit, rows - 2 * unit), color, 3.5)
        below += rows
