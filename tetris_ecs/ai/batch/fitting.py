"""Tests of where a pose fits. They only read the stack, so both moves and searches use them."""

from tetris_ecs.ai.batch.records import (
    FULL_SPIN,
    MINI_SPIN,
    MOST_ROWS,
    NO_SPIN,
    STACK,
    TURN_180,
    TURN_CW,
    UNROLLED_CELLS,
    Board,
    Tables,
    unsigned,
)
from tetris_ecs.ai.lab.compiling import bit_length, inlined, inner
from tetris_ecs.engine.systems.spin import CORNERS_NEEDED

REFUSED, TOO_HIGH = -1, -2  # In place of a kick.


@inlined
def obstacles_of(board: Board, tables: Tables, pose: int, x: int) -> int:
    """A bit for each row at which this pose would not fit, in this column."""
    shape, columns = tables.poses[pose & 255], board.columns[STACK]
    if x < 0 or x + shape.width > tables.width:
        return -1
    found = 0
    for cell in range(UNROLLED_CELLS):
        found |= columns[unsigned(x + shape.xs[cell])] >> shape.ys[cell]
    cell = UNROLLED_CELLS
    while cell < shape.cell_count:
        found |= columns[unsigned(x + shape.xs[cell])] >> shape.ys[cell]
        cell += 1
    return found


@inlined
def is_free(obstacles: int, y: int) -> bool:
    """Whether the piece fits at this row, which is on the board."""
    return not obstacles >> y & 1


@inlined
def has_landed(obstacles: int, y: int) -> bool:
    """Whether the piece cannot go a row lower. The floor is shifted in as one more obstacle."""
    return bool((obstacles << 1 | 1) >> y & 1)


@inlined
def landing_row(obstacles: int, y: int) -> int:
    """The row at which a piece at this row would come to rest."""
    return bit_length(obstacles & (1 << y) - 1)


@inlined
def turned(pose: int, key: int) -> int:
    """The pose that a turn key leads to: one quarter on, three, or two."""
    quarters = 0x231 >> 4 * (key - TURN_CW) & 3
    return pose & ~3 | pose + quarters & 3


@inlined
def find_kick(board: Board, tables: Tables, pose: int, x: int, y: int, key: int) -> int:
    """The first of a turn's kicks that fits, as its place in `tables.kicks`."""
    shape, to = tables.poses[pose & 255], turned(pose, key)
    first: int = shape.first_kick[key - TURN_CW & 3]
    for index in range(first, first + shape.kick_count[key - TURN_CW & 3]):
        kick = tables.kicks[unsigned(index)]
        if y + kick.dy + tables.poses[to & 255].height > MOST_ROWS:
            return TOO_HIGH
        if kick.direction:
            in_place = tables.kicks[first]
            if kick.direction != _way_out(board, tables, to, x + in_place.dx, y + in_place.dy):
                continue
        if y + kick.dy >= 0 and is_free(obstacles_of(board, tables, to, x + kick.dx), y + kick.dy):
            return index
    return REFUSED


@inlined
def _is_filled(board: Board, tables: Tables, x: int, y: int) -> bool:
    if y < 0 or x < 0 or x >= tables.width:
        return True
    return y < MOST_ROWS and bool(board.columns[STACK, x] >> y & 1)


@inner
def _way_out(board: Board, tables: Tables, pose: int, x: int, y: int) -> int:
    """The direction away from the obstacles, if all are to one side of the pivot. Otherwise 0."""
    shape, least, most = tables.poses[pose], 1, -1
    for cell in range(shape.cell_count):
        if _is_filled(board, tables, x + shape.xs[cell], y + shape.ys[cell]):
            least, most = min(least, shape.sides[cell]), max(most, shape.sides[cell])
    return -least if least == most else 0


@inner
def spin_of(board: Board, tables: Tables, pose: int, x: int, y: int, key: int, kick: int) -> int:
    """The spin of a piece that this key has turned to here, by the kick of this number."""
    shape, corners, in_front = tables.poses[pose], 0, 0
    for corner in range(shape.corner_count):
        if _is_filled(board, tables, x + shape.corner_xs[corner], y + shape.corner_ys[corner]):
            corners += 1
            in_front += corner < shape.front_count
    if corners < CORNERS_NEEDED:
        return NO_SPIN
    is_far_kick = key != TURN_180 and kick == tables.full_spin_kick
    return FULL_SPIN if in_front == shape.front_count or is_far_kick else MINI_SPIN


@inlined
def entry_of(board: Board, tables: Tables, pose: int) -> tuple[int, int, int]:
    """The x and y of a new piece, and its obstacles."""
    shape = tables.poses[pose & 255]
    x, y = shape.spawn_x, shape.spawn_y
    obstacles = obstacles_of(board, tables, pose, x)
    steps_down = tables.step_down & is_free(obstacles, y) & (not has_landed(obstacles, y))
    return x, y - steps_down, obstacles
