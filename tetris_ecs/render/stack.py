"""The settled blocks as a data texture. Only rows that have changed are read again."""

from collections.abc import Sequence

import arcade.gl
from esper import component_for_entity as component

from tetris_ecs.board.blocks import WALL, Block, Neighbours, Position, Seen
from tetris_ecs.board.board import Board
from tetris_ecs.ecs.world import Entity
from tetris_ecs.render.skin import CORNERS, DOWN, LEFT, RIGHT, UP, Skin

ROWS_ABOVE = 2  # Hidden rows that are drawn all the same, so that a top-out can be seen.
_CELL_BYTES = 8
_SIDES = (("left", LEFT), ("right", RIGHT), ("up", UP), ("down", DOWN))


class StackPicture:
    def __init__(self, context: arcade.gl.Context, board: Board) -> None:
        self.board = board
        self.texture = context.texture((2 * board.width, board.height + ROWS_ABOVE), components=4)
        self.top = 0
        self._shown: tuple[object, ...] = ()
        self._skin: Skin | None = None
        self._looks: dict[tuple[str, str], tuple[bytes, int]] = {}
        # A row's joins depend on the rows beside it, so the three stamps together are its key.
        self._rows: dict[tuple[int, ...], bytes] = {}

    def update(self, skin: Skin, gaps: Sequence[int] = (), hidden: bool = False) -> None:
        """`gaps` are rows that have been cleared, but are still held open for the eye."""
        sight = self.board.sight
        if self._shown == (sight.revision, skin, gaps, hidden):
            return
        self._shown = sight.revision, skin, gaps, hidden
        if skin is not self._skin:
            self._skin, self._looks, self._rows = skin, {}, {}
        self.top = sight.top()
        known, self._rows = self._rows, {}
        stamps, rows = [0, *sight.stamps, 0], []
        with self.board.world:
            for y in range(0 if hidden else min(self.top, self.texture.height)):
                key = tuple(stamps[y : y + 3])
                rows.append(self._rows.setdefault(key, known.get(key) or self._read_row(y, skin)))
        row_bytes = self.board.width * _CELL_BYTES
        for y in gaps:
            rows.insert(y, bytes(row_bytes))
        size = row_bytes * self.texture.height
        self.texture.write(b"".join(rows).ljust(size, b"\0")[:size])

    def _read_row(self, y: int, skin: Skin) -> bytes:
        row = bytearray(self.board.width * _CELL_BYTES)
        for entity in self.board.sight.row(y):
            block = component(entity, Block)
            look = self._looks.get(block[:2])
            if look is None:
                color, pattern = skin.block_look(block, self.board.setup.pack)
                look = self._looks[block[:2]] = bytes(round(255 * part) for part in color), pattern
            start = component(entity, Position).x * _CELL_BYTES
            row[start : start + 4] = look[0]
            row[start + 4] = settled_mask(entity) if block.piece else 0
            row[start + 5] = look[1]
        return bytes(row)


def _joined(entity: Entity | None, side: str) -> Entity | None:
    """The block that this one sees on that side, if the two are still one piece."""
    if entity is None:
        return None
    seen: Seen = getattr(component(entity, Neighbours), side)
    if seen is None or seen is WALL:
        return None
    own, other = component(entity, Block), component(seen, Block)
    parted = (side == "down" and own.cut) or (side == "up" and other.cut)
    return seen if own.piece == other.piece and not parted else None


def settled_mask(entity: Entity) -> int:
    """A settled block's joins, found by following its neighbours."""
    near = {side: _joined(entity, side) for side, _ in _SIDES}
    mask = sum(bit for side, bit in _SIDES if near[side] is not None)
    for dx, dy, bit in CORNERS:
        across, along = near["left" if dx < 0 else "right"], "up" if dy > 0 else "down"
        if near[along] is not None and _joined(across, along) is not None:
            mask |= bit
    return mask
