"""Render: draws each board that the scene shows."""

import math

import esper

from tetris_ecs.board.blocks import Block, Look
from tetris_ecs.board.board import Board
from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.piece import InPlay, LockTimer, Piece
from tetris_ecs.board.state import Incoming, Result
from tetris_ecs.ecs.world import Entity
from tetris_ecs.render.banners import draw_game_over
from tetris_ecs.render.components import Viewport
from tetris_ecs.render.frame import Frame
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.hud import draw_hud, shape_look
from tetris_ecs.render.marks import draw_glyph, draw_marks, draw_problem
from tetris_ecs.render.painter import Painter
from tetris_ecs.render.skin import faded, join_masks, mixed
from tetris_ecs.render.stack import ROWS_ABOVE
from tetris_ecs.rules.cells import Cells

FLASHES_A_SECOND = 2.5  # Never more than three.


class RenderSystem(esper.Processor):
    """Every stack first, and then all else in one batch. What has not changed is not redone."""

    def process(self, frame: Frame) -> None:
        painter, usual = frame.painter, frame.painter.scale
        for draw in (_stack, _board):
            for _, viewport in esper.get_component(Viewport):
                painter.scale = usual * viewport.layout.zoom
                try:
                    draw(painter, viewport, frame.calm)
                finally:
                    painter.scale = usual


def _stack(painter: Painter, viewport: Viewport, calm: bool) -> None:
    board, layout, scale = viewport.board, viewport.layout, painter.scale
    if abs(viewport.bump) > 0.1:
        knocked = layout.well._replace(y=layout.well.y + painter.snap(viewport.bump))
        viewport.layout = layout = layout._replace(well=knocked)
    gaps = viewport.clearing.rows if viewport.clearing else ()
    viewport.picture.update(painter.skin, gaps, viewport.hidden)
    (x, y, width, height), above = layout.well, ROWS_ABOVE * layout.cell
    pixels = (
        round(x * scale),
        round((y - above) * scale),
        round(width * scale),
        round((height + above) * scale),
    )
    grey = 0 if board[Result].won else min(1, viewport.over_for / 0.4)
    painter.stack(viewport.picture.texture, pixels, board.height, grey)


def _board(painter: Painter, viewport: Viewport, calm: bool) -> None:
    board, layout, sight = viewport.board, viewport.layout, engine_of(viewport.board).sight
    draw_hud(painter, viewport)
    painter.keep((viewport, "frame"), (layout, round(viewport.alarm, 2)), _frame, painter, viewport)
    shown = layout, viewport.hidden, viewport.waiting, viewport.clearing, board.over
    pieces = [(body, body.cells, _rested_ticks(board, body.entity)) for body in sight.bodies]
    painter.keep(viewport, (shown, pieces, sight.revision), _inside, painter, viewport)
    if not viewport.hidden:
        _clearing(painter, viewport, calm)
        draw_marks(painter, viewport)
    if board[Incoming].attacks:
        _meter(painter, viewport)
    if board.over and viewport.banner:
        facts = layout, min(1, viewport.over_for)
        painter.keep((viewport, "over"), facts, draw_game_over, painter, viewport)
    if viewport.problem:
        draw_problem(painter, viewport)


def _frame(painter: Painter, viewport: Viewport) -> None:
    skin, well = painter.skin, viewport.layout.well
    painter.outline(well.inset(-4), skin.well, 8, 4.5)
    painter.outline(well.inset(-5), mixed(skin.line, skin.danger, viewport.alarm), 9)
    if viewport.alarm > 0.02:
        painter.fade(well._replace(height=well.height / 4), skin.danger, 0.22 * viewport.alarm, 0)


def _inside(painter: Painter, viewport: Viewport) -> None:
    for x, y, look in viewport.picture.glyphs:
        draw_glyph(painter, viewport.layout.cell_box(x, y), look)
    if viewport.hidden or viewport.waiting:
        return
    pieces = [piece for piece, _ in viewport.board.query(InPlay)]
    if viewport.board.rules.board.ghost and not viewport.board.over:
        for piece in pieces:  # All the ghosts first, so that none is drawn over a piece.
            _ghost(painter, viewport, piece)
    for piece in pieces:
        _piece(painter, viewport, piece)


def _clearing(painter: Painter, viewport: Viewport, calm: bool) -> None:
    """The rows have already gone from the game. Here they linger through the rules' delay."""
    if viewport.clearing is None:
        return
    board, layout = viewport.board, viewport.layout
    ticks = board.ticks - viewport.cleared_on
    length = board.rules.delay.clear_steps * board.rules.delay.clear_step_ticks
    beat = math.cos(ticks / board.ticks_per_second * FLASHES_A_SECOND * math.tau)
    middle = (board.width - 1) / 2
    for (x, y), block in viewport.clearing.vanished:
        # They are wiped from the middle outwards, over the last third of a second.
        if (ticks - length) / min(length, 20) + 1 < (abs(x - middle) + 0.5) / (middle + 0.5):
            color, pattern = painter.skin.block_look(block, board.setup.pack)
            box = layout.cell_box(x, y)
            opacity = 0.6 if calm else 0.62 + 0.38 * beat
            painter.block(box.x, box.y, layout.cell, faded(color, opacity), pattern)


def _rested_ticks(board: Board, piece: Entity) -> int:
    return board.get(piece, LockTimer).ticks if board.has(piece, LockTimer) else 0


def _shape_of(viewport: Viewport, piece: Entity) -> tuple[Cells, Box]:
    """A piece's cells within its box, and where the box's bottom left cell is drawn."""
    state = viewport.board.get(piece, Piece)
    cells = engine_of(viewport.board).shape_set.forms[state.name].states[state.rotation]
    return cells, viewport.layout.cell_box(state.x, state.y)


def _ghost(painter: Painter, viewport: Viewport, piece: Entity) -> None:
    board, cell = viewport.board, viewport.layout.cell
    if drop := board.room_below(piece):
        cells, origin = _shape_of(viewport, piece)
        look = shape_look(painter.skin, board, board.get(piece, Piece).name)
        painter.blocks(cells, origin.x, origin.bottom + drop * cell, cell, *look, ghost=True)


def _piece(painter: Painter, viewport: Viewport, piece: Entity) -> None:
    board, cell, skin = viewport.board, viewport.layout.cell, painter.skin
    blocks, pack, over = board.get(piece, InPlay).blocks, board.setup.pack, board.over
    own = [board.get(block, Look) if board.has(block, Look) else None for block in blocks]
    looks = [
        skin.block_look(board.get(block, Block), pack, look)
        for block, look in zip(blocks, own, strict=True)
    ]
    cells, origin = _shape_of(viewport, piece)
    places = [(origin.x + x * cell, origin.y - y * cell) for x, y in cells]
    for (x, y), (color, _) in zip(places, looks, strict=True):
        painter.glow(Box(x, y, cell, cell).inset(-0.8 * cell), faded(color, 0 if over else 0.3))
    # A resting piece pales as its lock draws near.
    pale = 0.45 * _rested_ticks(board, piece) / max(1, board.rules.lock.delay_ticks)
    for (x, y), (color, pattern), mask in zip(places, looks, join_masks(cells), strict=True):
        shown = faded(color, 0.4) if over else mixed(color, faded(skin.flash, color[3]), pale)
        painter.block(x, y, cell, shown, pattern, mask)
    for (x, y), look in zip(places, own, strict=True):
        if look is not None:
            draw_glyph(painter, Box(x, y, cell, cell), look)


def _meter(painter: Painter, viewport: Viewport) -> None:
    """A bar as tall as the incoming rows. Those that are not yet ready to rise are dimmer."""
    board, layout = viewport.board, viewport.layout
    floor = layout.well.bottom
    for attack in board[Incoming].attacks:
        height = min(attack.rows * layout.cell, floor - layout.well.y)
        if height > 2:
            color = faded(painter.skin.danger, 1 if attack.ready_on <= board.ticks else 0.5)
            x, width = layout.well.x - (10 if layout.compact else 17), 4 if layout.compact else 7
            painter.panel(Box(x, floor - height + 2, width, height - 2), color, 3.5)
        floor -= height
