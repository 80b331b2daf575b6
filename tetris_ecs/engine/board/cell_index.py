"""The index from a cell to its settled block, for looking further than a block can see.

Only `sight.py` changes which block is in a cell.
"""

import functools

from tetris_ecs.engine.board.blocks import WALL, Position, Seen
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.rules.cells import Cells, moved
from tetris_ecs.rules.limits import MAX_SIDE
from tetris_ecs.rules.rotation import Rotations

# Every Position, by row and then column. They never change, so all boards share them.
_POSITIONS: list[list[Position]] = []


@functools.lru_cache(maxsize=8192)
def _placed(form: Rotations, rotation: int, x: int, y: int) -> tuple[Position, ...]:
    return tuple([_POSITIONS[row + y][column + x] for column, row in form.states[rotation]])


class CellIndex:
    """The settled blocks of one board, row by row from the floor."""

    def __init__(self, width: int) -> None:
        self.width = width
        # Each row ends in one WALL, which is found at x = width and at x = -1 alike.
        self.rows: list[list[Seen]] = []
        self.empty_row: list[Seen] = [*[None] * width, WALL]
        self.to_right = 1  # Added to x, this finds the next cell of a row.
        self.ceiling = 0  # No settled block is in this row or above it.
        self.count = 0  # Settled blocks.
        self.touched: set[int] = set()  # Rows that may have become full.
        # A row's stamp changes whenever its blocks do, so that a screen redraws only that row.
        self.stamps: list[int] = []
        self.revision = 0  # The latest stamp.

    def column(self, x: int) -> int:
        """The column that x stands for. Only on a ring is that ever another number."""
        return x

    def at(self, x: int, y: int) -> Seen:
        """The settled block in a cell, `WALL` outside the board, or `None`."""
        if y < 0 or not 0 <= x < self.width:
            return WALL
        return self.rows[y][x] if y < len(self.rows) else None

    def row(self, y: int) -> list[Entity]:
        """The settled blocks of a row, from the left."""
        cells = self.rows[y] if 0 <= y < len(self.rows) else ()
        return [seen for seen in cells if seen is not None and seen is not WALL]

    def columns(self, y: int) -> list[tuple[int, Entity]]:
        """The settled blocks of a row, each with its x."""
        cells = enumerate(self.rows[y])
        return [(x, seen) for x, seen in cells if seen is not None and seen is not WALL]

    def placed_in_row(self, y: int) -> list[tuple[Entity, Position]]:
        """The settled blocks of a row, each with the `Position` of its cell."""
        cells = zip(self.rows[y], _POSITIONS[y])
        return [(seen, cell) for seen, cell in cells if seen is not None and seen is not WALL]

    def filled(self, y: int) -> bytes:
        """A byte for each cell of a row: 1 for a block."""
        return bytes([seen is not None for seen in self.rows[y]])[: self.width]

    def top(self) -> int:
        """One more than the highest row with a settled block."""
        while self.ceiling and self.rows[self.ceiling - 1].count(None) == self.width:
            self.ceiling -= 1
        return self.ceiling

    def fits(self, cells: Cells, x: int, y: int) -> bool:
        """Whether the cells, moved by x and y, are all free."""
        for column, row in cells:
            column += x
            row += y
            if row < 0 or column < 0 or column >= self.width:
                return False
            if row < self.ceiling and self.rows[row][column] is not None:
                return False
        return True

    def room_below(self, cells: Cells, x: int = 0, y: int = 0) -> int:
        """The number of rows that a piece can drop from these cells, moved by x and y."""
        rows, room, ceiling = self.rows, len(self.rows), self.ceiling
        for column, start in cells:
            column += x
            start += y
            end, lowest = start - 1, start - room if start > room else 0
            if end > ceiling:
                end = ceiling if ceiling >= lowest else lowest - 1
            while end >= lowest and rows[end][column] is None:
                end -= 1
            room = start - 1 - end
        return room

    def is_covered(self, cells: Cells) -> bool:
        """Whether any other block lies somewhere over one of these cells."""
        for x, bottom in cells:
            for y in range(bottom + 1, self.ceiling):
                if self.rows[y][x] is not None and (x, y) not in cells:
                    return True
        return False

    def position(self, x: int, y: int) -> Position:
        """The `Position` of a cell. The index grows to hold it."""
        if y + 2 > len(self.rows):
            self.reach(y)
        return _POSITIONS[y][x]

    def positions(self, form: Rotations, rotation: int, x: int, y: int) -> tuple[Position, ...]:
        """The `Position` of each block of a shape whose box is at x, y. The index grows to fit."""
        if y + form.highest + 2 > len(self.rows):
            self.reach(y + form.highest)
        return _placed(form, rotation, x, y)

    def moved(self, cells: Cells, x: int, y: int) -> Cells:
        """The cells, moved by x and y. They need not be free, or even on the board."""
        return moved(cells, x, y)

    def reach(self, y: int) -> None:
        """Grow the index, if need be, so that row y and the one above it exist."""
        for row in range(len(_POSITIONS), y + 2):
            _POSITIONS.append([Position(x, row) for x in range(MAX_SIDE)])
        for _ in range(len(self.rows), y + 2):
            self.rows.append(self.empty_row.copy())
            self.stamps.append(0)

    def restamp(self, y: int) -> None:
        """Give a row a new stamp, to show that it looks different."""
        self.stamps[y] = self.revision = self.revision + 1


class RingIndex(CellIndex):
    """The index of a board that wraps. Any x is a column, counted on round the ring."""

    def __init__(self, width: int) -> None:
        super().__init__(width)
        # A row has no WALL, so x = -1 is its last cell. The step to the right counts back from the
        # row's end, which brings the last cell to the first.
        self.empty_row = [None] * width
        self.to_right = 1 - width

    def column(self, x: int) -> int:
        return x % self.width

    def at(self, x: int, y: int) -> Seen:
        return super().at(x % self.width, y)

    def fits(self, cells: Cells, x: int, y: int) -> bool:
        return super().fits(self.moved(cells, x, y), 0, 0)

    def room_below(self, cells: Cells, x: int = 0, y: int = 0) -> int:
        return super().room_below(self.moved(cells, x, y))

    def position(self, x: int, y: int) -> Position:
        return super().position(x % self.width, y)

    def positions(self, form: Rotations, rotation: int, x: int, y: int) -> tuple[Position, ...]:
        self.reach(y + form.highest)
        cells = self.moved(form.states[rotation], x, y)
        return tuple([_POSITIONS[row][column] for column, row in cells])

    def moved(self, cells: Cells, x: int, y: int) -> Cells:
        return tuple([((column + x) % self.width, row + y) for column, row in cells])
