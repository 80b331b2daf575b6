"""Bitboards: a stack as one integer, with a bit for each cell. They are never game state.

The cell (x, y) is bit `y * stride + x`. Each row is followed by spare bits that are never set, so
that a shift sideways cannot wrap round into the next row. A board that wraps has a
`RingGrid`, which brings such bits round to the start of their own row.
"""

import functools
from collections.abc import Iterable, Iterator

from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.cells import BLOCKED, GARBAGE, Cell, Cells


def places_in(bits: int) -> Iterator[int]:
    """The numbers of the bits that are set, from the lowest."""
    while bits:
        lowest = bits & -bits
        yield lowest.bit_length() - 1
        bits ^= lowest


def shifted(bits: int, by: int) -> int:
    """The bits shifted towards the high end, or towards the low end if `by` is negative."""
    return bits << by if by >= 0 else bits >> -by


class BitGrid:
    """The layout of bitboards of one size, with the masks and operations that work on them."""

    def __init__(self, width: int, rows: int, spare: int) -> None:
        self.width, self.rows, self.stride = width, rows, width + spare
        self.row = (1 << width) - 1
        self.left = sum(1 << y * self.stride for y in range(rows))  # The first column.
        self.inside = self.left * self.row
        self._past_right = self.left << width
        self._before_last = self.inside & self.inside >> 1  # The cells with another on their right.
        # Steps that between them add up to any distance, up or down.
        self.doublings = [self.stride << power for power in range((rows - 1).bit_length())]

    def offset(self, dx: int, dy: int) -> int:
        """The change in a bit's number that stands for this move."""
        return dy * self.stride + dx

    def place_after(self, place: int, offset: int) -> int:
        """The number of the bit that an `offset` moves this one to."""
        row, column = divmod(place + offset, self.stride)
        return self.offset(column, row)

    def moved(self, bits: int, offset: int) -> int:
        """The bits, each moved by an `offset`."""
        return shifted(bits, offset)

    def moved_back(self, bits: int, offset: int) -> int:
        """The bits that this `offset` would move to these."""
        return bits >> offset if offset >= 0 else bits << -offset

    def beside(self, cells: int) -> int:
        """The cells that are directly to the left or the right of any of these."""
        return (cells << 1 | cells >> 1) & self.inside

    def steps_between(self, stack: int) -> int:
        """The cells that differ from the cell on their right. A wall is no cell."""
        return (stack ^ stack >> 1) & self._before_last

    def well_cells(self, stack: int) -> int:
        """The empty cells with a block or a wall on both sides."""
        empty = self.inside ^ stack
        return empty ^ empty & (empty << 1 | empty >> 1)

    def pack(self, cells: Iterable[Cell]) -> int:
        return sum(1 << y * self.stride + x for x, y in cells)

    def cells(self, bits: int) -> Cells:
        return tuple(sorted((at % self.stride, at // self.stride) for at in places_in(bits)))

    def top(self, stack: int) -> int:
        return -(-stack.bit_length() // self.stride)

    def full_rows(self, stack: int) -> int:
        """The first cell of each full row. Adding one carries all the way along such a row."""
        return ((stack + self.left) & self._past_right) >> self.width

    def without(self, bits: int, rows: int) -> int:
        """The bitboard less the rows that `full_rows` returned, with the rest brought down."""
        while rows:
            start = rows.bit_length() - 1
            rows ^= 1 << start
            bits = bits >> start + self.stride << start | bits & (1 << start) - 1
        return bits

    def with_rows(self, bits: int, rows: int) -> int:
        """The bitboard with these rows put back, empty. It undoes `without`."""
        for start in places_in(rows):
            bits = bits >> start << start + self.stride | bits & (1 << start) - 1
        return bits

    def under(self, stack: int) -> int:
        """The stack, and every cell that is somewhere below a block of it."""
        for step in self.doublings:
            stack |= stack >> step
        return stack

    def over(self, cells: int) -> int:
        """The given cells, and every cell that is somewhere above one of them."""
        for step in self.doublings:
            cells |= cells << step
        return cells & self.inside

    def rows_with(self, cells: int) -> int:
        """The first cell of each row that has any of these."""
        return ((cells + self.inside) & self._past_right) >> self.width


class RingGrid(BitGrid):
    """The layout of bitboards on a ring, where each row has as many spare bits as cells.

    An offset always goes to the right, by less than one lap. So a bit that is moved over the seam
    lands among its own row's spare bits, exactly `width` from where it belongs.
    """

    def __init__(self, width: int, rows: int) -> None:
        super().__init__(width, rows, spare=width)

    def offset(self, dx: int, dy: int) -> int:
        return dy * self.stride + dx % self.width

    def moved(self, bits: int, offset: int) -> int:
        return self.folded(shifted(bits, offset))

    def moved_back(self, bits: int, offset: int) -> int:
        return shifted(self.repeated(bits), -offset) & self.inside

    def beside(self, cells: int) -> int:
        return self.moved(cells, 1) | self.moved_back(cells, 1)

    def steps_between(self, stack: int) -> int:
        return stack ^ self.moved_back(stack, 1)

    def well_cells(self, stack: int) -> int:
        return ~stack & self.moved(stack, 1) & self.moved_back(stack, 1)

    def folded(self, bits: int) -> int:
        """The bits, with those that have gone over the seam brought round."""
        return (bits | bits >> self.width) & self.inside

    def repeated(self, bits: int) -> int:
        """The bits with each row again in its spare bits, so that a shift sees over the seam."""
        return bits | bits << self.width


grid_for = functools.lru_cache(maxsize=64)(BitGrid)


class StackReader:
    """Reads a board's stack as bits. A row is read again only when it has changed."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._rows: dict[int, tuple[int, int, int]] = {}
        self._direct_writes = 0

    def read(self, stride: int) -> tuple[int, int, int]:
        """Three bitboards: all settled blocks, those of blocked rows, and those of garbage."""
        world = world_of(self.board)
        if self._direct_writes != world.direct_writes:  # Those change no row's stamp.
            self._direct_writes, self._rows = world.direct_writes, {}
        index, known, rows = world.cells, self._rows, {}
        stack = blocked = garbage = 0
        for y, stamp in enumerate(index.stamps[: index.top()]):
            row = rows[stamp] = known.get(stamp) or self._read_row(y)
            stack |= row[0] << y * stride
            if row[1] or row[2]:
                blocked |= row[1] << y * stride
                garbage |= row[2] << y * stride
        self._rows = rows
        return stack, blocked, garbage

    def _read_row(self, y: int) -> tuple[int, int, int]:
        stack = blocked = garbage = 0
        for x, entity in world_of(self.board).cells.columns(y):
            symbol = self.board.get(entity, Block).symbol
            stack |= 1 << x
            if symbol == BLOCKED:
                blocked |= 1 << x
            elif symbol == GARBAGE:
                garbage |= 1 << x
        return stack, blocked, garbage
