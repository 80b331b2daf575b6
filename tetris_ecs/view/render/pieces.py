"""Draws each piece in play, with its ghost and its glow."""

import esper

from tetris_ecs.engine.board.blocks import Block, Look
from tetris_ecs.engine.board.piece import InPlay, LockTimer, NoGhost, Piece
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.view.render.blocks import (
    boxes_of,
    draw_block,
    draw_glyph,
    inside_walls,
    piece_joins,
    report_damaged_pictures,
)
from tetris_ecs.view.render.components import (
    FallingBlocks,
    Hidden,
    LooseBlock,
    NoGhosts,
    OwnPicture,
    Viewport,
    Waiting,
)
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded, join_masks
from tetris_ecs.view.render.turning import TURNED_MASKS

MOST_PALE = 0.45  # A resting piece pales as its lock draws near.
GHOST_PICTURE_OPACITY = 0.3


class PieceSystem(esper.Processor):
    """Draws the pieces in play on each board that is neither hidden nor waiting to start."""

    def process(self, frame: Frame) -> None:
        for entity, (viewport, falling) in esper.get_components(Viewport, FallingBlocks):
            if esper.has_component(entity, Hidden) or esper.has_component(entity, Waiting):
                continue
            if esper.has_component(entity, OwnPicture):
                continue
            ghosts = not esper.has_component(entity, NoGhosts)
            frame.painter.use_layer(entity, viewport.layout.zoom, viewport.layout.swing)
            _draw_pieces(frame.painter, viewport, falling, ghosts)
            report_damaged_pictures(frame.painter, entity)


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
    given = (viewport, "pieces"), (facts, rested), _blocks, painter, viewport, falling
    if falling.any_offset:
        with painter.clipped(inside_walls(viewport.layout)):
            painter.cached(*given)
    else:
        painter.cached(*given)


def _ghosts_and_glows(
    painter: Painter, viewport: Viewport, falling: FallingBlocks, ghosts: bool
) -> None:
    """Draw the ghosts and glows, and fill in `falling` for the blocks that are drawn over them."""
    board, layout, skin = viewport.board, viewport.layout, painter.skin
    cell, forms = layout.cell, world_of(board).shape_set.forms
    shows_ghosts = ghosts and board.rules.board.ghost and skin.ghost != "off" and not board.over
    falling.by_piece, falling.any_offset = {}, False
    turned = TURNED_MASKS[layout.turns]
    for piece, (state, in_play) in board.query(Piece, InPlay):
        # Joins go by the shape, and not by the cells, which may be at both sides of a ring.
        shape, cells = forms[state.name].states[state.rotation], board.piece_cells(piece)
        looks = [world_of(board).tables[block].get(Look) for block in in_play.blocks]
        falling.any_offset |= any(look and any(look.offset) for look in looks)
        has_ghost = shows_ghosts and not board.has(piece, NoGhost)
        drop = board.room_below(piece) if has_ghost else 0
        falling.by_piece[piece] = blocks = []
        parts = in_play.blocks, cells, looks, piece_joins(shape, looks), join_masks(shape)
        for block, (x, y), look, mask, ghost_mask in zip(*parts, strict=True):
            color, pattern = skin.block_look(board.get(block, Block), board.setup.pack, look)
            for box in boxes_of(layout, x, y, look):
                blocks.append(LooseBlock(box, color, pattern, turned[mask], look))
            if drop:  # A ghost shows cells, so it has no offset.
                box = layout.cell_box(x, y - drop)
                if look is not None and look.image is not None:
                    opacity = GHOST_PICTURE_OPACITY * look.opacity
                    painter.tile(look.image.path, box.inset(cell / 8), layout.turns, opacity)
                painter.ghost(box.x, box.y, cell, color, turned[ghost_mask])
        for box, color, *_ in blocks:
            painter.glow(box.inset(-0.8 * cell), faded(color, 0 if board.over else 0.3))


def _blocks(painter: Painter, viewport: Viewport, falling: FallingBlocks) -> None:
    board, turns = viewport.board, viewport.layout.turns
    for piece, blocks in falling.by_piece.items():
        rested = board.get(piece, LockTimer).ticks if board.has(piece, LockTimer) else 0
        pale = MOST_PALE * rested / max(1, board.lock_delay())
        opacity, pale = (0.4, 0.0) if board.over else (1, pale)
        for block in blocks:
            draw_block(painter, block, turns, opacity, pale)
        for block in blocks:
            draw_glyph(painter, block)
