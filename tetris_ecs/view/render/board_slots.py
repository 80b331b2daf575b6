"""Gives each board its layout for the frame."""

import esper

from tetris_ecs.engine.board.piece import InPlay
from tetris_ecs.view.render.components import BoardSlot, Bump, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.layout import with_headroom

HEADROOM_A_SECOND = 1  # Rows given back a second. It is slow, so that the board cannot flutter.


class LayoutSystem(esper.Processor):
    """Shrinks a board that has a piece high above it, and moves one that has been bumped."""

    def process(self, frame: Frame) -> None:
        painter = frame.painter
        for _, (viewport, placement, bump) in esper.get_components(Viewport, BoardSlot, Bump):
            # A blocked entry or a kick can lift a piece past the room that a layout has for it.
            board, above = viewport.board, 0
            for piece, _ in board.query(InPlay):
                for _, y in board.piece_cells(piece):
                    if y >= board.height + above:
                        above = y + 1 - board.height
            placement.headroom = max(above, placement.headroom - HEADROOM_A_SECOND * frame.seconds)
            layout = with_headroom(placement.layout, board.height, placement.headroom)
            if abs(bump.depth) > 0.1:
                with painter.zoomed(layout.zoom):
                    well = layout.well._replace(y=layout.well.y + painter.snap(bump.depth))
                layout = layout._replace(well=well)
            viewport.layout = layout
