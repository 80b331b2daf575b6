"""The one module that adds, moves and removes blocks, and so keeps `Neighbours` true.

Sight is mended at the moment of each change, never in a sweep, so an idle tick costs the same on
any board. The caller has selected the board's world, and has checked its cells.
"""

from collections.abc import Iterable, Sequence
from typing import cast

import esper
from esper import add_component, clear_cache, remove_component
from esper import component_for_entity as component

from tetris_ecs.board.blocks import WALL, Block, Falling, Neighbours, Position, Seen
from tetris_ecs.ecs.world import Entity, component_tables
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.limits import MAX_SIDE

_FALLING, _NOWHERE = Falling(), Position(0, 0)


# Every Position, by row and then column. They never change, so all boards share them.
_POSITIONS: list[list[Position]] = []


class Sight:
    """The index from cell to settled block, and every change to it."""

    def __init__(self, width: int) -> None:
        self.width = width
        self.ceiling = 0  # No settled block is in this row or above it.
        self.count = 0  # Settled blocks.
        self.falling: list[Entity] = []
        self.falling_sees: list[Neighbours] = []  # Their components, held directly.
        self.cells: Cells = ()  # Theirs, or the last piece's.
        self.touched: set[int] = set()  # Rows that may have become full.
        # A row's stamp changes whenever its blocks do, so that a watcher redraws only that row.
        self.stamps: list[int] = []
        self.revision = 0
        # Each row ends in one WALL, which is found at x = width and at x = -1 alike.
        self._rows: list[list[Seen]] = []
        self._empty: list[Seen] = [*[None] * width, WALL]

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
        while self.ceiling and self._rows[self.ceiling - 1].count(None) == self.width:
            self.ceiling -= 1
        return self.ceiling

    def fits(self, cells: Cells, x: int, y: int) -> bool:
        """Whether the cells, moved by x and y, are all free."""
        rows, width = self._rows, self.width
        for column, row in cells:
            column += x
            row += y
            if row < 0 or column < 0 or column >= width:
                return False
            if row < self.ceiling and rows[row][column] is not None:
                return False
        return True

    def room_below(self) -> int:
        """How many rows the piece can drop."""
        rows, room, ceiling = self._rows, len(self._rows), self.ceiling
        for column, start in self.cells:
            end, lowest = start - 1, start - room if start > room else 0
            if end > ceiling:
                end = ceiling if ceiling >= lowest else lowest - 1
            while end >= lowest and rows[end][column] is None:
                end -= 1
            room = start - 1 - end
        return room

    # The falling piece.

    def add_falling(self, block: Block, cells: Cells, x: int, y: int) -> None:
        create, entities, sights = esper.create_entity, [], []
        for _ in cells:
            sights.append(sees := Neighbours())
            entities.append(create(block, sees, _FALLING, _NOWHERE))
        self.falling, self.falling_sees = cast(list[Entity], entities), sights
        self.move_falling(cells, x, y)

    def move_falling(self, cells: Cells, x: int, y: int) -> None:
        """The hottest code of the game, so `_look` is written out in it."""
        rows, entities, places, index = self._rows, self.falling, [], 0
        below_top, tables = len(rows) - 1, component_tables()
        for sees in self.falling_sees:
            column, row = cells[index]
            column += x
            row += y
            if row >= below_top:
                self._reach(row)
            tables[entities[index]][Position] = place = _POSITIONS[row][column]
            places.append(place)
            line = rows[row]
            sees.left, sees.right = line[column - 1], line[column + 1]
            sees.up, sees.down = rows[row + 1][column], rows[row - 1][column] if row else WALL
            index += 1  # noqa: SIM113 (`enumerate` is slower)
        self.cells = tuple(places)
        clear_cache()

    def remove_falling(self) -> None:
        for entity in self.falling:
            esper.delete_entity(entity, immediate=True)
        self.falling, self.falling_sees = [], []

    def settle_falling(self) -> None:
        """The piece joins the stack. A block of it that overlaps an older one replaces it."""
        blocks, sights, rows = self.falling, self.falling_sees, self._rows
        self.falling, self.falling_sees = [], []
        for index, (x, y) in enumerate(self.cells):
            entity, sees, line = blocks[index], sights[index], rows[y]
            remove_component(entity, Falling)
            if (older := line[x]) is not None and older is not WALL:
                self.remove(older)
            sees.left, sees.right = line[x - 1], line[x + 1]
            sees.up, sees.down = rows[y + 1][x], rows[y - 1][x] if y else WALL
            self._put(entity, sees, x, y)

    # Single settled blocks.

    def add(self, x: int, y: int, block: Block) -> Entity:
        self._reach(y)
        entity = Entity(esper.create_entity(block, Neighbours(), _POSITIONS[y][x]))
        self._put(entity, self._look(entity, x, y), x, y)
        self._refresh_falling()
        return entity

    def restore_falling(self, x: int, y: int, block: Block) -> Entity:
        """Add one block to the piece, for a board that is being rebuilt in creation order."""
        self._reach(y)
        entity = Entity(esper.create_entity(block, Neighbours(), _FALLING, _POSITIONS[y][x]))
        self.falling.append(entity)
        self.falling_sees.append(self._look(entity, x, y))
        return entity

    def remove(self, entity: Entity) -> None:
        self._take(entity)
        esper.delete_entity(entity, immediate=True)
        self._refresh_falling()

    def move(self, entities: Sequence[Entity], dx: int, dy: int) -> None:
        """Move blocks as one, so that each may take the cell that another leaves."""
        for entity, (x, y) in [(entity, self._take(entity)) for entity in entities]:
            self._reach(y + dy)
            add_component(entity, _POSITIONS[y + dy][x + dx])
            self._put(entity, self._look(entity, x + dx, y + dy), x + dx, y + dy)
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
            self.ceiling -= y < self.ceiling
        self.touched = {y - sum(gone < y for gone in ys) for y in self.touched.difference(ys)}
        self._renumber(ys[0])
        for seam in sorted({y - index for index, y in enumerate(ys)}):
            self._mend_seam(seam)
            self._cut_seam(seam)
        self._refresh_falling()

    def push_rows(self, rows: Sequence[Sequence[Block | None]]) -> None:
        """Raise the stack, and put these rows, given from the bottom up, under it."""
        self.ceiling += len(rows)
        self._rows[:0] = [self._empty.copy() for _ in rows]
        self.stamps[:0] = [0] * len(rows)
        self.touched = {y + len(rows) for y in self.touched}
        # Only `_reach` adds to the top, as it also makes the Positions of those rows.
        del self._rows[self.ceiling :], self.stamps[self.ceiling :]
        self._reach(self.ceiling)
        self._renumber(len(rows))
        self._mend_seam(len(rows))
        for y, row in enumerate(rows):
            for x, block in enumerate(row):
                if block is not None:
                    created = esper.create_entity(block, Neighbours(), _POSITIONS[y][x])
                    self._put(Entity(created), self._look(Entity(created), x, y), x, y)
        self._refresh_falling()

    def _renumber(self, lowest: int) -> None:
        tables = component_tables()
        for y in range(lowest, self.top()):
            for seen, position in zip(self._rows[y][:-1], _POSITIONS[y], strict=False):
                if seen is not None:
                    tables[seen][Position] = position  # type: ignore[index]
        clear_cache()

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

    def _reach(self, y: int) -> None:
        """Make sure that row y and the one above it exist."""
        for row in range(len(_POSITIONS), y + 2):
            _POSITIONS.append([Position(x, row) for x in range(MAX_SIDE)])
        for _ in range(len(self._rows), y + 2):
            self._rows.append(self._empty.copy())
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

    def _put(self, entity: Entity, sees: Neighbours, x: int, y: int) -> None:
        self._show(sees, entity)
        self._rows[y][x] = entity
        self.count += 1
        if y >= self.ceiling:
            self.ceiling = y + 1
        self.touched.add(y)
        self.stamps[y] = self.revision = self.revision + 1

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
