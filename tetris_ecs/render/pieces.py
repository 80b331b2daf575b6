"""Draws each piece in play, with its ghost and its glow."""

from tetris_ecs.board.blocks import Block, Look
from tetris_ecs.board.piece import InPlay, LockTimer, NoGhost, Piece
from tetris_ecs.board.world import world_of
from tetris_ecs.render.components import FallingBlock, Viewport
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.marks import draw_glyph
from tetris_ecs.render.painter import Painter
from tetris_ecs.render.skin import faded, join_masks, mixed

MOST_PALE = 0.45  # A resting piece pales as its lock draws near.


def draw_pieces(painter: Painter, viewport: Viewport) -> None:
    """In two layers, since a resting piece changes colour on every tick and nothing else does."""
    board, sight = viewport.board, world_of(viewport.board).cells
    places = [
        (each, board.piece_cells(each), board.has(each, NoGhost)) for each, _ in board.query(InPlay)
    ]
    facts = viewport.layout, board.over, viewport.ghosts, sight.revision, places
    painter.keep((viewport, "ghosts"), facts, _ghosts_and_glows, painter, viewport)
    rested = [timer.ticks for _, (timer,) in board.query(LockTimer)]
    painter.keep((viewport, "pieces"), (facts, rested), _blocks, painter, viewport)


def _ghosts_and_glows(painter: Painter, viewport: Viewport) -> None:
    """It also works out `viewport.falling`, for the layer over it."""
    board, layout, skin = viewport.board, viewport.layout, painter.skin
    cell, forms = layout.cell, world_of(board).shape_set.forms
    shows_ghosts = board.rules.board.ghost and skin.ghost != "off" and not board.over
    viewport.falling = {}
    for piece, (state, in_play) in board.query(Piece, InPlay):
        cells, origin = forms[state.name].states[state.rotation], layout.cell_box(state.x, state.y)
        has_ghost = shows_ghosts and not board.has(piece, NoGhost)
        drop = board.room_below(piece) if has_ghost and viewport.ghosts else 0
        viewport.falling[piece] = blocks = []
        for block, (x, y), mask in zip(in_play.blocks, cells, join_masks(cells), strict=True):
            look = board.get(block, Look) if board.has(block, Look) else None
            color, pattern = skin.block_look(board.get(block, Block), board.setup.pack, look)
            box = Box(origin.x + x * cell, origin.y - y * cell, cell, cell)
            blocks.append(FallingBlock(box, color, pattern, mask, look))
        for box, color, _, mask, _ in blocks if drop else ():
            painter.ghost(box.x, box.y + drop * cell, cell, color, mask)
        for box, color, *_ in blocks:
            painter.glow(box.inset(-0.8 * cell), faded(color, 0 if board.over else 0.3))


def _blocks(painter: Painter, viewport: Viewport) -> None:
    board, flash, over = viewport.board, painter.skin.flash, viewport.board.over
    for piece, blocks in viewport.falling.items():
        rested = board.get(piece, LockTimer).ticks if board.has(piece, LockTimer) else 0
        pale = MOST_PALE * rested / max(1, board.lock_delay())
        for box, color, pattern, mask, _ in blocks:
            shown = faded(color, 0.4) if over else mixed(color, faded(flash, color[3]), pale)
            painter.block(box.x, box.y, box.width, shown, pattern, mask)
        for block in blocks:
            if block.look is not None:
                draw_glyph(painter, block.box, block.look)
