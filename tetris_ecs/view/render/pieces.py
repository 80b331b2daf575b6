"""Draws each piece in play, with its ghost and its glow."""

import esper

from tetris_ecs.engine.board.blocks import Block, Look
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.piece import InPlay, LockTimer, NoGhost, Piece
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.view.render.components import (
    FallingBlock,
    FallingBlocks,
    Hidden,
    NoGhosts,
    Viewport,
    Waiting,
)
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.marks import draw_glyph
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded, join_masks, mixed

MOST_PALE = 0.45  # A resting piece pales as its lock draws near.


class PieceSystem(esper.Processor):
    """Draws the pieces in play on each board that is neither hidden nor waiting to start."""

    def process(self, frame: Frame) -> None:
        for entity, (viewport, falling) in esper.get_components(Viewport, FallingBlocks):
            if esper.has_component(entity, Hidden) or esper.has_component(entity, Waiting):
                continue
            ghosts = not esper.has_component(entity, NoGhosts)
            frame.painter.use_layer(entity, viewport.layout.zoom)
            _draw_pieces(frame.painter, viewport, falling, ghosts)


def _draw_pieces(
    painter: Painter, viewport: Viewport, falling: FallingBlocks, ghosts: bool
) -> None:
    """Draw the pieces in play, with their ghosts and glows cached apart from their blocks.

    A resting piece changes colour on every tick, and nothing else does.
    """
    board = viewport.board
    places = [
        (in_play.blocks, board.piece_cells(piece), board.has(piece, NoGhost))
        for piece, (in_play,) in board.query(InPlay)
    ]
    facts = viewport.layout, board.over, ghosts, world_of(board).appearance, places
    painter.cached(
        (viewport, "ghosts"), facts, _ghosts_and_glows, painter, viewport, falling, ghosts
    )
    rested = [timer.ticks for _, (timer,) in board.query(LockTimer)]
    painter.cached((viewport, "pieces"), (facts, rested), _blocks, painter, board, falling)


def _ghosts_and_glows(
    painter: Painter, viewport: Viewport, falling: FallingBlocks, ghosts: bool
) -> None:
    """Draw the ghosts and glows, and fill in `falling` for the blocks that are drawn over them."""
    board, layout, skin = viewport.board, viewport.layout, painter.skin
    cell, forms = layout.cell, world_of(board).shape_set.forms
    shows_ghosts = ghosts and board.rules.board.ghost and skin.ghost != "off" and not board.over
    falling.by_piece = {}
    for piece, (state, in_play) in board.query(Piece, InPlay):
        cells, origin = forms[state.name].states[state.rotation], layout.cell_box(state.x, state.y)
        has_ghost = shows_ghosts and not board.has(piece, NoGhost)
        drop = board.room_below(piece) if has_ghost else 0
        falling.by_piece[piece] = blocks = []
        for block, (x, y), mask in zip(in_play.blocks, cells, join_masks(cells), strict=True):
            look = board.get(block, Look) if board.has(block, Look) else None
            color, pattern = skin.block_look(board.get(block, Block), board.setup.pack, look)
            box = Box(origin.x + x * cell, origin.y - y * cell, cell, cell)
            blocks.append(FallingBlock(box, color, pattern, mask, look))
        for box, color, _, mask, _ in blocks if drop else ():
            painter.ghost(box.x, box.y + drop * cell, cell, color, mask)
        for box, color, *_ in blocks:
            painter.glow(box.inset(-0.8 * cell), faded(color, 0 if board.over else 0.3))


def _blocks(painter: Painter, board: Board, falling: FallingBlocks) -> None:
    flash, over = painter.skin.flash, board.over
    for piece, blocks in falling.by_piece.items():
        rested = board.get(piece, LockTimer).ticks if board.has(piece, LockTimer) else 0
        pale = MOST_PALE * rested / max(1, board.lock_delay())
        for box, color, pattern, mask, _ in blocks:
            shown = faded(color, 0.4) if over else mixed(color, faded(flash, color[3]), pale)
            painter.block(box.x, box.y, box.width, shown, pattern, mask)
        for block in blocks:
            if block.look is not None:
                draw_glyph(painter, block.box, block.look)
