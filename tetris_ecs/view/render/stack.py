"""Draws the settled blocks from a data texture. Only rows that have changed are read again.

A texture cannot hold a glyph, a picture or an offset, so a block that has one is a quad of its own.
"""

import functools
from collections.abc import Sequence
from typing import NamedTuple

import arcade.gl
import esper

from tetris_ecs.engine.board.blocks import WALL, Block, Look, Neighbours, Seen
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.state import Ending
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.index import Tables
from tetris_ecs.view.render.blocks import (
    NO_LOOK,
    boxes_of,
    can_join,
    draw_block,
    draw_glyph,
    inside_walls,
    report_damaged_pictures,
)
from tetris_ecs.view.render.components import (
    ClearingRows,
    Hidden,
    LooseBlock,
    OwnPicture,
    Stopwatch,
    Viewport,
)
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.mod_renders import has_renders, run_renders
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import CORNERS, DOWN, LEFT, RIGHT, UP, Rgba, Skin
from tetris_ecs.view.render.turning import TURNED_MASKS

ROWS_ABOVE = 2  # Hidden rows that are drawn all the same, so that a top-out can be seen.
_CELL_BYTES = 8
_MOST_LOOKS = 4096
_HIDDEN_ROW_OPACITY, _MOST_FADED = 0.55, 0.72  # As in stack.frag.


class StackSystem(esper.Processor):
    """Draws each board's well and stack, with its mods' `under` render systems between the two."""

    def process(self, frame: Frame) -> None:
        painter, boards = frame.painter, esper.get_components(Viewport, StackPicture, Stopwatch)
        for entity, (viewport, picture, stopwatch) in boards:
            board, layout = viewport.board, viewport.layout
            clearing = esper.try_component(entity, ClearingRows)
            gaps = clearing.event.rows if clearing else ()
            own_picture = esper.has_component(entity, OwnPicture)
            hidden = own_picture or esper.has_component(entity, Hidden)
            picture.update(painter.skin, gaps, hidden, layout.turns)
            grey = 0 if board[Ending].won else min(1, stopwatch.over_for / 0.4)
            painter.use_layer(entity, layout.zoom, layout.swing)
            if has_backdrop := has_renders(entity, board, under=True):
                if not own_picture:
                    painter.panel(layout.well, painter.skin.well, 0)
                run_renders(frame, entity, viewport, under=True)
            if own_picture:
                continue
            given = picture.texture, _pixels(layout, painter.scale), board.height, grey
            painter.stack(*given, on_paper=not has_backdrop, turns=layout.turns)
            if any(picture.loose):
                with painter.clipped(inside_walls(layout)):
                    facts = layout, picture.shown, grey
                    painter.cached(
                        (viewport, "loose"), facts, _loose, painter, layout, picture, grey
                    )
                report_damaged_pictures(painter, entity)


@functools.lru_cache(maxsize=64)
def _pixels(layout: Layout, scale: float) -> tuple[int, ...]:
    """The rectangle of the well in pixels, with the rows that are drawn above it."""
    columns, rows = layout.size
    return tuple([round(each * scale) for each in layout.box(0, 0, columns, rows + ROWS_ABOVE)])


def _loose(painter: Painter, layout: Layout, picture: "StackPicture", grey: float) -> None:
    """Draw what the texture leaves out: blocks with a picture or an offset, and then glyphs."""
    height, with_glyphs = picture.board.height, []
    for y, row in enumerate(picture.loose):
        opacity = (1 - _MOST_FADED * grey) * (1 if y < height else _HIDDEN_ROW_OPACITY)
        for x, color, pattern, mask, look in row:
            for box in boxes_of(layout, x, y, look):
                block = LooseBlock(box, color, pattern, mask, look)
                if _leaves_texture(look):
                    draw_block(painter, block, layout.turns, opacity)
                if look.glyph:
                    with_glyphs.append(block)
    for block in with_glyphs:
        draw_glyph(painter, block)


def _leaves_texture(look: Look) -> bool:
    return look.image is not None or look.offset != (0, 0)


# The x, colour, pattern, join mask and `Look` of each block of a row that needs a quad.
LooseRow = list[tuple[int, Rgba, int, int, Look]]


class TextureRow(NamedTuple):
    """One row of the stack's texture, and what is drawn over it."""

    texels: bytes
    loose: LooseRow


class StackPicture:
    """The component that holds one board's texture, kept up to date by `update`."""

    def __init__(self, context: arcade.gl.Context, board: Board) -> None:
        self.board = board
        self.texture = context.texture((2 * board.width, board.height + ROWS_ABOVE), components=4)
        self.top = 0
        self.shown: tuple[object, ...] = ()  # It changes whenever the picture may have.
        self._texels = b""
        self._read_with: tuple[Skin, int, int] | None = None
        self._looks: dict[tuple[object, ...], tuple[bytes, Rgba, int]] = {}
        # A row's joins depend on the rows beside it, so the three stamps together are its key.
        self._rows: dict[tuple[int, ...], TextureRow] = {}
        self.loose: list[LooseRow] = []  # From the floor up.

    def update(
        self, skin: Skin, gaps: Sequence[int] = (), hidden: bool = False, turns: int = 0
    ) -> None:
        """Bring the texture up to date. `gaps` are cleared rows that are still shown as open."""
        world = world_of(self.board)
        if self.shown == (shown := (world.appearance, skin, gaps, hidden, turns)):
            return
        self.shown, sight = shown, world.cells
        # A write through esper changes no row's stamp, so after one every row is read again.
        if self._read_with != (read_with := (skin, turns, world.direct_writes)):
            self._read_with, self._looks, self._rows = read_with, {}, {}
        self.top = sight.top()
        known, self._rows = self._rows, {}
        stamps, rows = [0, *sight.stamps, 0], []
        for y in range(0 if hidden else min(self.top, self.texture.height)):
            key = tuple(stamps[y : y + 3])
            row = known.get(key) or self._read_row(y, skin, turns)
            rows.append(self._rows.setdefault(key, row))
        row_bytes = self.board.width * _CELL_BYTES
        for y in gaps:
            rows.insert(y, TextureRow(bytes(row_bytes), []))
        self.loose = [row.loose for row in rows]
        size = row_bytes * self.texture.height
        texels = b"".join([row.texels for row in rows]).ljust(size, b"\0")[:size]
        if texels != self._texels:
            self._texels = texels
            self.texture.write(texels)

    def _read_row(self, y: int, skin: Skin, turns: int) -> TextureRow:
        row, loose = bytearray(self.board.width * _CELL_BYTES), []
        world, masks = world_of(self.board), TURNED_MASKS[turns]
        for x, entity in world.cells.columns(y):
            table = world.tables[entity]
            block, look = table[Block], table.get(Look, NO_LOOK)
            key = block[0], block[1], look.color, look.opacity
            if key not in self._looks:
                if len(self._looks) > _MOST_LOOKS:
                    self._looks.clear()
                color, pattern = skin.block_look(block, self.board.setup.pack, look)
                self._looks[key] = bytes(round(255 * part) for part in color), color, pattern
            texel, color, pattern = self._looks[key]
            is_joined = block.piece and look.image is None
            mask = masks[settled_mask(world.tables, entity)] if is_joined else 0
            is_apart = look is not NO_LOOK and _leaves_texture(look)
            if is_apart or look.glyph:
                loose.append((x, color, pattern, mask, look))
            if not is_apart:
                start = x * _CELL_BYTES
                row[start : start + 4], row[start + 4], row[start + 5] = texel, mask, pattern
        return TextureRow(bytes(row), loose)


def _joined(tables: Tables, entity: Entity, seen: Seen, side: int) -> Entity | None:
    """The block that this one sees on that side, if the two are still one piece."""
    if seen is None or seen is WALL:
        return None
    own, other = tables[entity][Block], tables[seen][Block]
    if own.piece != other.piece or (side == DOWN and own.cut) or (side == UP and other.cut):
        return None
    return seen if can_join(tables[entity].get(Look), tables[seen].get(Look)) else None


def settled_mask(tables: Tables, entity: Entity) -> int:
    """A settled block's `join_mask`, found by following its neighbours."""
    sees = tables[entity][Neighbours]
    left = _joined(tables, entity, sees.left, LEFT)
    right = _joined(tables, entity, sees.right, RIGHT)
    mask = (0 if left is None else LEFT) | (0 if right is None else RIGHT)
    mask |= 0 if _joined(tables, entity, sees.up, UP) is None else UP
    mask |= 0 if _joined(tables, entity, sees.down, DOWN) is None else DOWN
    for dx, dy, bit in CORNERS:
        across, along = left if dx < 0 else right, UP if dy > 0 else DOWN
        if across is not None and mask & along:
            beyond = tables[across][Neighbours]
            if _joined(tables, across, beyond.up if dy > 0 else beyond.down, along) is not None:
                mask |= bit
    return mask
