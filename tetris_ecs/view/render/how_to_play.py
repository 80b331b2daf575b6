"""Writes on the board, behind the pieces: a presentation's title, or a mode's instructions."""

import esper

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.shown import has_pieces
from tetris_ecs.view.render.components import Hidden, HowToPlay, OwnPicture, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.hud import fitting_size
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded

_FIRST_PIECES = 3
_FIRST_SECONDS = 10  # In a game that has no pieces.
_TITLE_SECONDS = 6  # It stays twice as long where there is no corner to repeat it.
_FADE_SECONDS = 0.8
_MOST_LINES = 11


class HowToPlaySystem(esper.Processor):
    """Draws each new title, and the instructions of each board that is marked `HowToPlay`."""

    def process(self, frame: Frame) -> None:
        for entity, viewport in esper.get_component(Viewport):
            board = viewport.board
            if board.over or viewport.layout.compact or esper.has_component(entity, Hidden):
                continue
            has_no_corner = esper.has_component(entity, HowToPlay)
            if board[Presenting].number:
                # A mod that hides the board may have words of its own to put there next.
                lingers = has_no_corner and not esper.has_component(entity, OwnPicture)
                seconds = _TITLE_SECONDS * (1 + lingers)
                if (opacity := _title_opacity(board, seconds)) > 0:
                    frame.painter.use_layer(entity, viewport.layout.zoom)
                    _draw_title(frame.painter, viewport, opacity)
            elif has_no_corner and board.setup.mode.how_to_play and _is_beginning(board):
                frame.painter.use_layer(entity, viewport.layout.zoom)
                _draw_words(frame.painter, viewport, board.setup.mode.how_to_play)


def _title_opacity(board: Board, seconds: float) -> float:
    age = (board.ticks - board[Presenting].since) / board.ticks_per_second
    return min(1, age / _FADE_SECONDS, (seconds - age) / _FADE_SECONDS)


def _draw_title(painter: Painter, viewport: Viewport, opacity: float) -> None:
    facts = viewport.layout.well, viewport.layout.zoom, viewport.presentation, opacity
    painter.cached((viewport, "title"), facts, _title, painter, viewport, opacity)


def _title(painter: Painter, viewport: Viewport, opacity: float) -> None:
    well, skin, shown = viewport.layout.well, painter.skin, viewport.presentation
    room, y = min(420, well.width - 24), well.y + 0.36 * well.height
    color, size = faded(skin.accent, opacity), fitting_size(painter, shown.title, room)
    painter.text(shown.title, well.mid_x, y, color, size, bold=True, align="centre", room=room)
    for index, line in enumerate(painter.wrap(shown.about, room)[:_MOST_LINES]):
        painter.text(
            line, well.mid_x, y + 40 + 22 * index, faded(skin.text, opacity), align="centre"
        )


def _is_beginning(board: Board) -> bool:
    if has_pieces(board):
        return board[Tally].pieces < _FIRST_PIECES
    return board.ticks < _FIRST_SECONDS * board.ticks_per_second


def _draw_words(painter: Painter, viewport: Viewport, words: str) -> None:
    board, well = viewport.board, viewport.layout.well
    lines = painter.wrap(words, min(420, well.width - 24))[:_MOST_LINES]
    stack = well.bottom - (world_of(board).cells.top() + 2) * viewport.layout.cell
    # Under the countdown if it fits there, and otherwise over the stack and a ghost on it.
    top = max(well.y + 20, min(well.mid_y + 80, stack - 20 * len(lines)))
    for index, line in enumerate(lines):
        painter.text(line, well.mid_x, top + 20 * index, painter.skin.quiet, align="centre")
