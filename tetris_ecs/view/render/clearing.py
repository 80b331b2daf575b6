"""Draws cleared rows, which have gone from the game but linger through the rules' delay."""

import math

import esper

from tetris_ecs.view.render.components import ClearingRows, Hidden, OwnPicture, Viewport
from tetris_ecs.view.render.effects import clear_ticks_of
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded

FLASHES_A_SECOND = 2.5  # Never more than three.


class ClearingSystem(esper.Processor):
    """Flashes and wipes the rows of each board that has `ClearingRows`."""

    def process(self, frame: Frame) -> None:
        for entity, (viewport, clearing) in esper.get_components(Viewport, ClearingRows):
            if not (esper.has_component(entity, Hidden) or esper.has_component(entity, OwnPicture)):
                frame.painter.use_layer(entity, viewport.layout.zoom, viewport.layout.swing)
                _draw_rows(frame.painter, viewport, clearing, frame.calm)


def _draw_rows(painter: Painter, viewport: Viewport, clearing: ClearingRows, calm: bool) -> None:
    board, layout = viewport.board, viewport.layout
    ticks = board.ticks - clearing.tick
    length = max(1, clear_ticks_of(board))
    beat = math.cos(ticks / board.ticks_per_second * FLASHES_A_SECOND * math.tau)
    middle = (board.width - 1) / 2
    for (x, y), block in clearing.event.vanished:
        # They are wiped from the middle outwards, over the last third of a second.
        if (ticks - length) / min(length, 20) + 1 < (abs(x - middle) + 0.5) / (middle + 0.5):
            color, pattern = painter.skin.block_look(block, board.setup.pack)
            box = layout.cell_box(x, y)
            opacity = 0.6 if calm else 0.62 + 0.38 * beat
            painter.block(box.x, box.y, layout.cell, faded(color, opacity), pattern)
