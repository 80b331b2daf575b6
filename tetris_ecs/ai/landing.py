"""`Landing`: the board after one piece has landed. `docs/bots/own-bot.md` defines each feature."""

import functools

from tetris_ecs.play.search.grid import RingGrid
from tetris_ecs.play.search.moves import Moves
from tetris_ecs.play.search.reach import Rest
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.scores import Spin

FEATURES = (
    *("landing_height", "eroded_cells", "row_transitions", "column_transitions", "holes"),
    *("wells", "deep_wells", "hole_depth", "rows_with_holes", "diversity"),
    *("max_height", "bumpiness", "tallness", "misfits", "high_misfits", "doomed"),
)


class Landing:
    """The board as it would be after one placement, with the features that a bot judges it by.

    Features are measured after rows have cleared, unless they say otherwise. On a board that wraps,
    the first column and the last are neighbours.
    """

    def __init__(self, moves: Moves, stack: int, blocked: int, rest: Rest) -> None:
        self._moves, self._rest = moves, rest
        self._grid = grid = moves.grid
        stack |= rest.bits
        self._full = grid.full_rows(stack & ~blocked)
        self._stack = grid.without(stack, self._full)
        self._skyline = grid.under(self._stack)
        self._holes = self._skyline ^ self._stack
        self.width, self.height = grid.width, moves.height
        self.lines = self._full.bit_count()
        self.spin: Spin = rest.spin
        self.incoming = 0  # The rows of waiting garbage that this placement leaves uncancelled.

    @property
    def cells(self) -> Cells:
        """The cells of the piece, before rows clear."""
        return self._grid.cells(self._rest.bits)

    @property
    def heights(self) -> list[int]:
        """The height of each column, from the left, up to its highest block."""
        return [(self._skyline >> x & self._grid.left).bit_count() for x in range(self.width)]

    @property
    def landing_height(self) -> float:
        """The height of the middle of the piece, before rows clear."""
        grid, rest = self._grid, self._rest
        return (rest.place // grid.stride + grid.top(rest.bits) - 1) / 2

    @property
    def eroded_cells(self) -> int:
        """The rows cleared, times the piece's cells in them."""
        return self.lines * (self._rest.bits & self._full * self._grid.row).bit_count()

    @property
    def row_transitions(self) -> int:
        """The changes between filled and empty along the rows. The walls count as filled."""
        grid = self._grid
        if isinstance(grid, RingGrid):
            return grid.steps_between(self._stack).bit_count()
        past_wall = grid.left << self.width
        changes = (self._stack | past_wall) ^ (self._stack << 1 | grid.left)
        return changes.bit_count() - 2 * (grid.rows - self.height)

    @property
    def column_transitions(self) -> int:
        """The changes between filled and empty up the columns. The floor counts as filled."""
        return (self._stack ^ (self._stack << self._grid.stride | self._grid.row)).bit_count()

    @property
    def holes(self) -> int:
        """The number of empty cells with a block somewhere above."""
        return self._holes.bit_count()

    @property
    def wells(self) -> int:
        """The depth of the wells, summed over each empty cell that has both sides filled.

        Each counts 1, plus the unbroken empty cells below it.
        """
        return self._depths(self._grid.well_cells(self._stack))

    @property
    def deep_wells(self) -> int:
        """The sum in `wells`, with the empty cells below a well cell counted as well cells too."""
        cells, empty = self._grid.well_cells(self._stack), ~self._stack
        while (lower := cells | cells >> self._grid.stride & empty) != cells:
            cells = lower
        return self._depths(cells)

    def _depths(self, cells: int) -> int:
        """The number of these cells, plus the unbroken empty cells below each."""
        total, empty = 0, ~self._stack
        while cells:
            total += cells.bit_count()
            cells = cells >> self._grid.stride & empty
        return total

    @property
    def hole_depth(self) -> int:
        """The number of blocks with a hole somewhere below."""
        return self._holes and (self._grid.over(self._holes) & self._stack).bit_count()

    @property
    def rows_with_holes(self) -> int:
        """The number of rows that have at least one hole."""
        return self._grid.rows_with(self._holes).bit_count()

    @property
    def _surface(self) -> int:
        """The first free cell above each column."""
        return (self._skyline << self._grid.stride | self._grid.row) ^ self._skyline

    @property
    def diversity(self) -> int:
        """The number of different steps from -2 to 2 that occur between neighbouring columns."""
        surface, grid = self._surface, self._grid
        beside = (grid.moved(surface, grid.offset(1, step)) for step in range(-2, 3))
        return sum(bool(surface & each) for each in beside)

    @property
    def max_height(self) -> int:
        """The height of the highest column, in rows."""
        return self._grid.top(self._stack)

    @property
    def bumpiness(self) -> int:
        """The sum of the steps between neighbouring columns."""
        return self._grid.steps_between(self._skyline).bit_count()

    @property
    def tallness(self) -> int:
        """The sum of the columns' h (h + 1) / 2, so that a high block counts for more."""
        return sum(height * (height + 1) // 2 for height in self.heights)

    @functools.cached_property
    def _shapes_without_room(self) -> tuple[int, int]:
        """Count the shapes that could not be dropped without a hole, and those not at all."""
        sky = self._grid.inside & (1 << self.height * self._grid.stride) - 1 & ~self._skyline
        surface, misfits, doomed = self._surface, 0, 0
        if ring := self._moves.ring:
            sky, surface = ring.repeated(sky), ring.repeated(surface)
        for outlines in _outlines(self._moves):
            fits = flush = 0
            for offsets, feet in outlines:
                places = self._grid.inside
                for offset in offsets:
                    places &= sky >> offset
                fits |= places
                for offset in feet:
                    places &= surface >> offset
                if flush := places:
                    break
            if not flush:
                misfits += 1
            if not fits:
                doomed += 1
        return misfits, doomed

    @property
    def misfits(self) -> int:
        """The number of shapes that could not be dropped without making a hole."""
        return self._shapes_without_room[0]

    @property
    def high_misfits(self) -> int:
        """`misfits` times `max_height`."""
        return self.misfits * self.max_height

    @property
    def doomed(self) -> int:
        """The number of shapes that could not be dropped without sticking out of the top."""
        return self._shapes_without_room[1]


@functools.lru_cache(maxsize=16)
def _outlines(moves: Moves) -> list[list[tuple[tuple[int, ...], list[int]]]]:
    """The cells, and the lowest of each column, for each rotation of each shape that is dealt."""
    stride, shapes = moves.grid.stride, []
    for name in dict.fromkeys(moves.shape_set.pool):
        poses = [pose for turn, pose in enumerate(moves.poses(name)) if pose.outline == turn]
        feet = [{at % stride: at for at in sorted(pose.offsets, reverse=True)} for pose in poses]
        shapes.append([(p.offsets, [*f.values()]) for p, f in zip(poses, feet, strict=True)])
    return shapes
