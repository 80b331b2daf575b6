"""The one module that adds, moves and removes blocks, and so keeps `Neighbours` true.

Sight is mended at the moment of each change, never in a sweep, so an idle tick costs the same on
any board. The caller has selected the board's world, and has checked its cells.
"""

import functools
from collections.abc import Callable, Iterable, Sequence

import esper
from esper import add_component
from esper import component_for_entity as component

from tetris_ecs.board.blocks import WALL, Block, Falling, Neighbours, Position, Seen
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.art import Cell, Cells

_FALLING = Falling()
# The same as `Position(*cell)` in a third of the time, which tells when a clear moves 10,000.
_position: Callable[[Cell], Position] = functools.partial(tuple.__new__, Position)


class Sight:
    """The index from cell to settled block, and every change to it."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.count = 0  # Settled blocks.
        self.falling: list[Entity] = []
        self.touched: set[int] = set()  # Rows that may have become full.
        # A row's stamp changes whenever its blocks do, so that a watcher redraws only that row.
        self.stamps: list[int] = []
        self.revision = 0
        # Each row ends in one WALL, which is found at x = width and at x = -1 alike.
        self._rows: list[list[Seen]] = []

    # Looking further than a block can.

    def at(self, x: int, y: int) -> Seen:
        if y < 0 or not 0 <= x < self.width:
            return WALL
        return self._rows[y][x] if y < len(self._rows) else None

    def row(self, y: int) -> list[Entity]:
        """The settled blocks of a row, from the left."""
        cells = self._rows[y] if 0 <= y < len(self._rows) else ()
        return [seen for seen in cells if seen is not None and seen is not WALL]

    def columns(self, y: int) -> list[tuple[int, Entity]]:
        """The same, each with its x."""
        cells = enumerate(self._rows[y])
        return [(x, seen) for x, seen in cells if seen is not None and seen is not WALL]

    def filled(self, y: int) -> bytes:
        """A byte for each cell of a row: 1 for a block."""
        return bytes([seen is not None for seen in self._rows[y]])[:-1]

    def top(self) -> int:
        """One more than the highest row with a settled block."""
        for y in range(len(self._rows), 0, -1):
            if self._rows[y - 1].count(None) < self.width:
                return y
        return 0

    def fits(self, cells: Cells, x: int, y: int) -> bool:
        """Whether the cells, moved by x and y, are all free."""
        at = self.at
        for dx, dy in cells:  # noqa: SIM110 (twice as fast as `all` over a generator)
            if at(x + dx, y + dy) is not None:
                return False
        return True

    def room_below(self, cells: Cells, x: int, y: int) -> int:
        """How many rows the falling cells can drop."""
        rows, room = self._rows, len(self._rows)
        for dx, dy in cells:
            column, start = x + dx, y + dy
            end = start
            lowest = max(0, start - room)
            while end > lowest and rows[end - 1][column] is None:
                end -= 1
            room = start - end
        return room

    # The falling piece.

    def add_falling(self, block: Block, cells: Cells, x: int, y: int) -> None:
        create = esper.create_entity
        self.falling = [Entity(create(block, Neighbours(), _FALLING)) for _ in cells]
        self.move_falling(cells, x, y)

    def move_falling(self, cells: Cells, x: int, y: int) -> None:
        for entity, (dx, dy) in zip(self.falling, cells, strict=True):
            add_component(entity, _position((x + dx, y + dy)))
            self._look(entity, x + dx, y + dy)

    def remove_falling(self) -> None:
        for entity in self.falling:
            esper.delete_entity(entity, immediate=True)
        self.falling = []

    def settle_falling(self) -> None:
        """The piece joins the stack. A block of it that overlaps an older one replaces it."""
        blocks, self.falling = self.falling, []
        for entity in blocks:
            esper.remove_component(entity, Falling)
            x, y = component(entity, Position)
            older = self._rows[y][x]
            if older is not None and older is not WALL:
                self.remove(older)
            self._put(entity, x, y)

    # Single settled blocks.

    def add(self, x: int, y: int, block: Block) -> Entity:
        entity = Entity(esper.create_entity(block, Neighbours(), _position((x, y))))
        self._put(entity, x, y)
        self._refresh_falling()
        return entity

    def restore_falling(self, x: int, y: int, block: Block) -> Entity:
        """Add one block to the piece, for a board that is being rebuilt in creation order."""
        entity = Entity(esper.create_entity(block, Neighbours(), _FALLING, _position((x, y))))
        self.falling.append(entity)
        self._look(entity, x, y)
        return entity

    def remove(self, entity: Entity) -> None:
        self._take(entity)
        esper.delete_entity(entity, immediate=True)
        self._refresh_falling()

    def move(self, entities: Sequence[Entity], dx: int, dy: int) -> None:
        """Move blocks as one, so that each may take the cell that another leaves."""
        for entity, (x, y) in [(entity, self._take(entity)) for entity in entities]:
            add_component(entity, _position((x + dx, y + dy)))
            self._put(entity, x + dx, y + dy)
        self._refresh_falling()

    def restamp(self, y: int) -> None:
        self.revision += 1
        self.stamps[y] = self.revision

    # Whole rows. Those that move together keep their links, and only the seams are mended.

    def remove_rows(self, ys: Sequence[int]) -> None:
        """Delete rows, given from the bottom up, and bring down the rest."""
        self._reach(ys[-1] + len(ys))
        for y in reversed(ys):
            for entity in self.row(y):
                esper.delete_entity(entity, immediate=True)
                self.count -= 1
            del self._rows[y], self.stamps[y]
        self.touched = {y - sum(gone < y for gone in ys) for y in self.touched.difference(ys)}
        self._renumber(ys[0])
        for seam in sorted({y - index for index, y in enumerate(ys)}):
            self._mend_seam(seam)
            self._cut_seam(seam)
        self._refresh_falling()

    def push_rows(self, rows: Sequence[Sequence[Block | None]]) -> None:
        """Raise the stack, and put these rows, given from the bottom up, under it."""
        self._rows[:0] = [self._empty_row() for _ in rows]
        self.stamps[:0] = [0] * len(rows)
        self.touched = {y + len(rows) for y in self.touched}
        self._reach(len(rows))
        self._renumber(len(rows))
        self._mend_seam(len(rows))
        for y, row in enumerate(rows):
            for x, block in enumerate(row):
                if block is not None:
                    created = esper.create_entity(block, Neighbours(), _position((x, y)))
                    self._put(Entity(created), x, y)
        self._refresh_falling()

    def _renumber(self, lowest: int) -> None:
        for y in range(lowest, len(self._rows)):
            for x, seen in enumerate(self._rows[y]):
                if seen is not None and seen is not WALL:
                    add_component(seen, _position((x, y)))

    def _mend_seam(self, y: int) -> None:
        """Let row y and the one under it see each other."""
        under: Iterable[Seen] = self._rows[y - 1] if y else [WALL] * (self.width + 1)
        for below, above in zip(under, self._rows[y], strict=True):
            if above is not None and above is not WALL:
                component(above, Neighbours).down = below
            if below is not None and below is not WALL:
                component(below, Neighbours).up = above
        self.restamp(y)

    def _cut_seam(self, y: int) -> None:
        for entity in self.row(y):
            block = component(entity, Block)
            if block.piece and not block.cut:
                add_component(entity, block._replace(cut=True))

    # The steps that all of the above share.

    def _empty_row(self) -> list[Seen]:
        row: list[Seen] = [None] * self.width
        row.append(WALL)
        return row

    def _reach(self, y: int) -> None:
        """Make sure that row y and the one above it exist."""
        while len(self._rows) < y + 2:
            self._rows.append(self._empty_row())
            self.stamps.append(0)

    def _look(self, entity: Entity, x: int, y: int) -> Neighbours:
        rows = self._rows
        if len(rows) < y + 2:
            self._reach(y)
        row, sees = rows[y], component(entity, Neighbours)
        sees.left, sees.right = row[x - 1], row[x + 1]
        sees.up, sees.down = rows[y + 1][x], rows[y - 1][x] if y else WALL
        return sees

    def _show(self, sees: Neighbours, seen: Entity | None) -> None:
        """Tell the blocks round a cell what is in it now."""
        if sees.left is not None and sees.left is not WALL:
            component(sees.left, Neighbours).right = seen
        if sees.right is not None and sees.right is not WALL:
            component(sees.right, Neighbours).left = seen
        if sees.up is not None and sees.up is not WALL:
            component(sees.up, Neighbours).down = seen
        if sees.down is not None and sees.down is not WALL:
            component(sees.down, Neighbours).up = seen

    def _put(self, entity: Entity, x: int, y: int) -> None:
        self._show(self._look(entity, x, y), entity)
        self._rows[y][x] = entity
        self.count += 1
        self.touched.add(y)
        self.restamp(y)

    def _take(self, entity: Entity) -> Position:
        x, y = position = component(entity, Position)
        self._show(self._look(entity, x, y), None)
        self._rows[y][x] = None
        self.count -= 1
        self.restamp(y)
        return position

    def _refresh_falling(self) -> None:
        for entity in self.falling:
            self._look(entity, *component(entity, Position))
