"""Draws the settled blocks from a data texture. Only rows that have changed are read again."""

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
from tetris_ecs.view.render.components import ClearingRows, Hidden, Stopwatch, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.mod_renders import has_renders, run_renders
from tetris_ecs.view.render.skin import CORNERS, DOWN, LEFT, RIGHT, UP, Skin

ROWS_ABOVE = 2  # Hidden rows that are drawn all the same, so that a top-out can be seen.
_CELL_BYTES = 8
_MOST_LOOKS = 4096
_SIDES = (("left", LEFT), ("right", RIGHT), ("up", UP), ("down", DOWN))


class StackSystem(esper.Processor):
    """Draws each board's well and stack, with its mods' `under` render systems between the two."""

    def process(self, frame: Frame) -> None:
        painter, boards = frame.painter, esper.get_components(Viewport, StackPicture, Stopwatch)
        for entity, (viewport, picture, stopwatch) in boards:
            board, layout = viewport.board, viewport.layout
            clearing = esper.try_component(entity, ClearingRows)
            gaps = clearing.event.rows if clearing else ()
            picture.update(painter.skin, gaps, esper.has_component(entity, Hidden))
            grey = 0 if board[Ending].won else min(1, stopwatch.over_for / 0.4)
            painter.use_layer(entity, layout.zoom)
            if has_backdrop := has_renders(entity, board, under=True):
                painter.panel(layout.well, painter.skin.well, 0)
                run_renders(frame, entity, viewport, under=True)
            pixels = _pixels(layout, painter.scale)
            painter.stack(picture.texture, pixels, board.height, grey, on_paper=not has_backdrop)


def _pixels(layout: Layout, scale: float) -> tuple[int, ...]:
    """The rectangle of the well in pixels, with the rows that are drawn above it."""
    (x, y, width, height), above = layout.well, ROWS_ABOVE * layout.cell
    return (
        round(x * scale),
        round((y - above) * scale),
        round(width * scale),
        round((height + above) * scale),
    )


class TextureRow(NamedTuple):
    """One row of the stack's texture, and the glyphs on its blocks."""

    texels: bytes
    glyphs: list[tuple[int, Look]]


class StackPicture:
    """The component that holds one board's texture, kept up to date by `update`."""

    def __init__(self, context: arcade.gl.Context, board: Board) -> None:
        self.board = board
        self.texture = context.texture((2 * board.width, board.height + ROWS_ABOVE), components=4)
        self.top = 0
        self._shown: tuple[object, ...] = ()
        self._read_with: tuple[Skin, int] | None = None
        self._looks: dict[tuple[object, ...], tuple[bytes, int]] = {}
        # A row's joins depend on the rows beside it, so the three stamps together are its key.
        self._rows: dict[tuple[int, ...], TextureRow] = {}
        self.glyphs: list[tuple[int, int, Look]] = []  # With the cell that each is drawn in.

    def update(self, skin: Skin, gaps: Sequence[int] = (), hidden: bool = False) -> None:
        """Bring the texture up to date. `gaps` are cleared rows that are still shown as open."""
        world = world_of(self.board)
        if self._shown == (world.appearance, skin, gaps, hidden):
            return
        self._shown, sight = (world.appearance, skin, gaps, hidden), world.cells
        # A write through esper changes no row's stamp, so after one every row is read again.
        if self._read_with != (skin, world.direct_writes):
            self._read_with, self._looks, self._rows = (skin, world.direct_writes), {}, {}
        self.top = sight.top()
        known, self._rows = self._rows, {}
        stamps, rows = [0, *sight.stamps, 0], []
        for y in range(0 if hidden else min(self.top, self.texture.height)):
            key = tuple(stamps[y : y + 3])
            rows.append(self._rows.setdefault(key, known.get(key) or self._read_row(y, skin)))
        row_bytes = self.board.width * _CELL_BYTES
        for y in gaps:
            rows.insert(y, TextureRow(bytes(row_bytes), []))
        self.glyphs = [(x, y, look) for y, row in enumerate(rows) for x, look in row.glyphs]
        size = row_bytes * self.texture.height
        self.texture.write(b"".join([row.texels for row in rows]).ljust(size, b"\0")[:size])

    def _read_row(self, y: int, skin: Skin) -> TextureRow:
        row, glyphs = bytearray(self.board.width * _CELL_BYTES), []
        world = world_of(self.board)
        for x, entity in world.cells.columns(y):
            table = world.tables[entity]
            block, look = table[Block], table.get(Look)
            key = block[0], block[1], look
            if key not in self._looks:
                if len(self._looks) > _MOST_LOOKS:
                    self._looks.clear()
                color, pattern = skin.block_look(block, self.board.setup.pack, look)
                self._looks[key] = bytes(round(255 * part) for part in color), pattern
            start = x * _CELL_BYTES
            row[start : start + 4], row[start + 5] = self._looks[key]
            row[start + 4] = settled_mask(world.tables, entity) if block.piece else 0
            if look is not None and look.glyph:
                glyphs.append((x, look))
        return TextureRow(bytes(row), glyphs)


def _joined(tables: Tables, entity: Entity | None, side: str) -> Entity | None:
    """The block that this one sees on that side, if the two are still one piece."""
    if entity is None:
        return None
    seen: Seen = getattr(tables[entity][Neighbours], side)
    if seen is None or seen is WALL:
        return None
    own, other = tables[entity][Block], tables[seen][Block]
    parted = (side == "down" and own.cut) or (side == "up" and other.cut)
    return seen if own.piece == other.piece and not parted else None


def settled_mask(tables: Tables, entity: Entity) -> int:
    """A settled block's `join_mask`, found by following its neighbours."""
    near = {side: _joined(tables, entity, side) for side, _ in _SIDES}
    mask = sum(bit for side, bit in _SIDES if near[side] is not None)
    for dx, dy, bit in CORNERS:
        across, along = near["left" if dx < 0 else "right"], "up" if dy > 0 else "down"
        if near[along] is not None and _joined(tables, across, along) is not None:
            mask |= bit
    return mask
