"""Writes a mode's instructions on the board, behind its first few pieces or seconds."""

import esper

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.shown import has_pieces
from tetris_ecs.view.render.components import Hidden, HowToPlay, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.painter import Painter

_FIRST_PIECES = 3
_FIRST_SECONDS = 10  # In a game that has no pieces.


class HowToPlaySystem(esper.Processor):
    """Draws the instructions of each board that is marked `HowToPlay`."""

    def process(self, frame: Frame) -> None:
        for entity, (viewport, _) in esper.get_components(Viewport, HowToPlay):
            board = viewport.board
            words = board.setup.mode.how_to_play
            is_due = words and _is_beginning(board) and not board.over
            if is_due and not esper.has_component(entity, Hidden):
                frame.painter.use_layer(entity, viewport.layout.zoom)
                _draw_words(frame.painter, viewport, words)


def _is_beginning(board: Board) -> bool:
    if has_pieces(board):
        return board[Tally].pieces < _FIRST_PIECES
    return board.ticks < _FIRST_SECONDS * board.ticks_per_second


def _draw_words(painter: Painter, viewport: Viewport, words: str) -> None:
    board, well = viewport.board, viewport.layout.well
    lines = painter.wrap(words, min(420, well.width - 24))[:8]
    stack = well.bottom - (world_of(board).cells.top() + 2) * viewport.layout.cell
    # Under the countdown if it fits there, and otherwise over the stack and a ghost on it.
    top = max(well.y + 20, min(well.mid_y + 80, stack - 20 * len(lines)))
    for index, line in enumerate(lines):
        painter.text(line, well.mid_x, top + 20 * index, painter.skin.quiet, align="centre")
