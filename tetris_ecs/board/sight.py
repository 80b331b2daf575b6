"""The one module that adds, moves and removes blocks, and so keeps `Neighbours` true.

Sight is mended at the moment of each change, never in a sweep, so an idle tick costs the same on
any board. The caller has selected the board's world, and has checked its cells.
"""

from collections.abc import Iterable, Sequence

from tetris_ecs.board.blocks import WALL, Block, Falling, Neighbours, Position, Seen
from tetris_ecs.board.body import Body
from tetris_ecs.ecs.store import Store
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.limits import MAX_SIDE

_FALLING = Falling()

# Every Position, by row and then column. They never change, so all boards share them.
_POSITIONS: list[list[Position]] = []


class Sight:
    """The index from cell to settled block, and every change to it."""

    def __init__(self, store: Store, width: int) -> None:
        self.store = store
        self.tables = store.tables
        self.width = width
        self.ceiling = 0  # No settled block is in this row or above it.
        self.count = 0  # Settled blocks.
        self.bodies: list[Body] = []  # The pieces in play, oldest first.
        self.touched: set[int] = set()  # Rows that may have become full.
        # A row's stamp changes whenever its blocks do, so that a watcher redraws only that row.
        self.stamps: list[int] = []
        self.revision = 0
        # Each row ends in one WALL, which is found at x = width and at x = -1 alike.
        self._rows: list[list[Seen]] = []
        self._empty: list[Seen] = [*[None] * width, WALL]

    # Looking further than a block can.

    def at(self, x: int, y: int) -> Seen:
        """The settled block in a cell, `WALL` outside the board, or `None`."""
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

    def room_below(self, cells: Cells) -> int:
        """How many rows a piece in these cells can drop."""
        rows, room, ceiling = self._rows, len(self._rows), self.ceiling
        for column, start in cells:
            end, lowest = start - 1, start - room if start > room else 0
            if end > ceiling:
                end = ceiling if ceiling >= lowest else lowest - 1
            while end >= lowest and rows[end][column] is None:
                end -= 1
            room = start - 1 - end
        return room

    # Pieces in play.

    def add_body(self, body: Body, blocks: Sequence[Entity]) -> None:
        """Start to keep these falling blocks where their `Piece` says that they are."""
        body.blocks = tuple(blocks)
        body.block_tables = tables = [self.tables[entity] for entity in blocks]
        body.sights = [table[Neighbours] for table in tables]
        self.bodies.append(body)
        self.bodies.sort(key=lambda each: each.entity)
        self.follow(body)

    def add_falling(self, block: Block) -> Entity:
        """A block for `add_body`, which gives it its place."""
        sees = Neighbours()
        return self.store.create(
            {Block: block, Neighbours: sees, Falling: _FALLING, Position: None}
        )

    def follow(self, body: Body) -> None:
        """Bring a piece's blocks to where it now is. Every move runs this, so it calls nothing."""
        rows, piece, places = self._rows, body.piece, []
        x, y, below_top = piece.x, piece.y, len(rows) - 1
        cells = body.form.states[piece.rotation]
        for (column, row), table, sees in zip(cells, body.block_tables, body.sights):  # noqa: B905
            column += x
            row += y
            if row >= below_top:
                self._reach(row)
            table[Position] = place = _POSITIONS[row][column]
            places.append(place)
            line = rows[row]
            sees.left = line[column - 1]
            sees.right = line[column + 1]
            sees.up = rows[row + 1][column]
            sees.down = rows[row - 1][column] if row else WALL
        body.cells = tuple(places)
        self.store.changed(Position)

    def remove_body(self, body: Body) -> None:
        """Delete a piece's blocks."""
        for entity in self._let_go(body):
            self.store.delete(entity)

    def settle_body(self, body: Body) -> None:
        """A piece's blocks join the stack. One that overlaps an older block replaces it."""
        for entity, (x, y) in zip(self._let_go(body), body.cells, strict=True):
            self.store.take(entity, Falling)
            if (older := self._rows[y][x]) is not None and older is not WALL:
                self.remove(older)
            self._put(entity, x, y)
        self._refresh_falling()

    def _let_go(self, body: Body) -> tuple[Entity, ...]:
        self.bodies.remove(body)
        blocks, body.blocks, body.block_tables, body.sights = body.blocks, (), (), ()
        return blocks

    # Single settled blocks.

    def add(self, x: int, y: int, block: Block) -> Entity:
        """Make a settled block."""
        entity = self._create(x, y, block)
        self._refresh_falling(y)
        return entity

    def remove(self, entity: Entity) -> None:
        """Delete a settled block."""
        y = self._take(entity).y
        self.store.delete(entity)
        self._refresh_falling(y)

    def move(self, entities: Sequence[Entity], dx: int, dy: int) -> None:
        """Move blocks as one, so that each may take the cell that another leaves."""
        highest = 0
        for entity, (x, y) in [(entity, self._take(entity)) for entity in entities]:
            self._put(entity, x + dx, y + dy)
            self.tables[entity][Position] = _POSITIONS[y + dy][x + dx]
            highest = max(highest, y, y + dy)
        self.store.changed(Position)
        self._refresh_falling(highest)

    def step(self, entity: Entity, x: int, y: int) -> None:
        """A quicker `move` for one block, to another cell. A mod may move thousands in a tick."""
        table, rows = self.tables[entity], self._rows
        old_x, old_y = table[Position]
        self._show(self._look(entity, old_x, old_y), None)
        rows[old_y][old_x] = None
        self._show(self._look(entity, x, y), entity)
        rows[y][x], table[Position] = entity, _POSITIONS[y][x]
        self.touched.add(y)
        self.stamps[old_y] = self.revision + 1
        self.stamps[y] = self.revision = self.revision + 2
        if y >= self.ceiling:
            self.ceiling = y + 1
        self.store.changed(Position)
        self._refresh_falling(y if y > old_y else old_y)

    def restamp(self, y: int) -> None:
        """Tell watchers that this row looks different."""
        self.revision += 1
        self.stamps[y] = self.revision

    # Whole rows. Those that move together keep their links, and only the seams are mended.

    def remove_rows(self, ys: Sequence[int]) -> None:
        """Delete rows, given from the bottom up, and bring down the rest."""
        self._reach(ys[-1] + len(ys))
        for y in reversed(ys):
            for entity in self.row(y):
                self.store.delete(entity)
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
                    self._create(x, y, block)
        self._refresh_falling()

    def _renumber(self, lowest: int) -> None:
        tables = self.tables
        for y in range(lowest, self.top()):
            for seen, position in zip(self._rows[y][:-1], _POSITIONS[y], strict=False):
                if seen is not None:
                    tables[seen][Position] = position  # type: ignore[index]
        self.store.changed(Position)

    def _mend_seam(self, y: int) -> None:
        """Let row y and the one under it see each other."""
        under: Iterable[Seen] = self._rows[y - 1] if y else [WALL] * (self.width + 1)
        for below, above in zip(under, self._rows[y], strict=True):
            if above is not None and above is not WALL:
                self.tables[above][Neighbours].down = below
            if below is not None and below is not WALL:
                self.tables[below][Neighbours].up = above
        self.restamp(y)

    def _cut_seam(self, y: int) -> None:
        for entity in self.row(y):
            block = self.tables[entity][Block]
            if block.piece and not block.cut:
                self.store.put(entity, block._replace(cut=True))

    # The steps that all of the above share.

    def _reach(self, y: int) -> None:
        """Make sure that row y and the one above it exist."""
        for row in range(len(_POSITIONS), y + 2):
            _POSITIONS.append([Position(x, row) for x in range(MAX_SIDE)])
        for _ in range(len(self._rows), y + 2):
            self._rows.append(self._empty.copy())
            self.stamps.append(0)

    def _create(self, x: int, y: int, block: Block) -> Entity:
        self._reach(y)
        table = {Block: block, Neighbours: Neighbours(), Position: _POSITIONS[y][x]}
        entity = self.store.create(table)
        self._put(entity, x, y)
        return entity

    def _look(self, entity: Entity, x: int, y: int) -> Neighbours:
        """Let a block see what is round its cell."""
        rows = self._rows
        if len(rows) < y + 2:
            self._reach(y)
        row = rows[y]
        sees: Neighbours = self.tables[entity][Neighbours]
        sees.left, sees.right = row[x - 1], row[x + 1]
        sees.up, sees.down = rows[y + 1][x], rows[y - 1][x] if y else WALL
        return sees

    def _show(self, sees: Neighbours, entity: Entity | None) -> None:
        """Tell the blocks round a cell what is in it now."""
        tables = self.tables
        if sees.left is not None and sees.left is not WALL:
            tables[sees.left][Neighbours].right = entity
        if sees.right is not None and sees.right is not WALL:
            tables[sees.right][Neighbours].left = entity
        if sees.up is not None and sees.up is not WALL:
            tables[sees.up][Neighbours].down = entity
        if sees.down is not None and sees.down is not WALL:
            tables[sees.down][Neighbours].up = entity

    def _put(self, entity: Entity, x: int, y: int) -> None:
        self._show(self._look(entity, x, y), entity)
        self._rows[y][x] = entity
        self.count += 1
        if y >= self.ceiling:
            self.ceiling = y + 1
        self.touched.add(y)
        self.stamps[y] = self.revision = self.revision + 1

    def _take(self, entity: Entity) -> Position:
        position: Position = self.tables[entity][Position]
        x, y = position
        self._show(self._look(entity, x, y), None)
        self._rows[y][x] = None
        self.count -= 1
        self.restamp(y)
        return position

    def _refresh_falling(self, highest: int | None = None) -> None:
        """`highest` is the highest row that has changed. A piece well above it sees no change."""
        for body in self.bodies:
            if highest is not None and highest + 1 < body.piece.y + body.form.lowest:
                continue
            for entity, (x, y) in zip(body.blocks, body.cells, strict=True):
                self._look(entity, x, y)
