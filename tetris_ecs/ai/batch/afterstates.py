"""The stack and the features after each allowed placement, as in `ai/landing.py`."""

from tetris_ecs.ai.batch.drops import start_of
from tetris_ecs.ai.batch.fitting import landing_row, obstacles_of, spin_of
from tetris_ecs.ai.batch.locking import full_rows, put_cells, remove_rows, rows_with
from tetris_ecs.ai.batch.records import (
    BLOCKED,
    MOST_ROWS,
    NO_SPIN,
    STACK,
    TURN_CW,
    Array,
    Board,
    Memory,
    Tables,
    entry,
    inlined,
    inner,
    share_of,
)
from tetris_ecs.ai.batch.scoring import attack_for
from tetris_ecs.ai.batch.showing import draw_stack, spread
from tetris_ecs.ai.lab.compiling import bit_count
from tetris_ecs.ai.lab.kernel import stack_features
from tetris_ecs.ai.landing import FEATURES

_LANDING_HEIGHT, _ERODED_CELLS, _ROW_TRANSITIONS, _MAX_HEIGHT, _MISFITS, _HIGH_MISFITS, _DOOMED = (
    FEATURES.index(name)
    for name in (
        *("landing_height", "eroded_cells", "row_transitions", "max_height"),
        *("misfits", "high_misfits", "doomed"),
    )
)
_LINES, _SPIN, _ATTACK = range(len(FEATURES), len(FEATURES) + 3)


@entry
def show_afterstates(memory: Memory, stacks: Array, features: Array, part: int) -> None:
    """Fill in the rows of allowed actions. Of `stacks` and `features`, one may have no columns."""
    scratch = memory.scratch[part]
    for index in share_of(memory, part):
        board, mask = memory.boards[index], memory.masks[index]
        tables = memory.tables[board.tables]
        for action in range(0 if board.over else len(mask)):
            if not mask[action]:
                continue
            pose, x, y, spin = _rest_of(board, tables, action, memory.rests[index, action])
            cleared = _land(board, tables, scratch.after, pose, x, y)
            if stacks.shape[2]:
                picture = scratch.words[: memory.pictures.shape[1]]
                draw_stack(tables, picture, scratch.after)
                spread(picture, stacks[index, action])
            if features.shape[2]:
                _measure(board, tables, scratch, features[index, action], pose, y, spin, cleared)


@inlined
def _rest_of(board: Board, tables: Tables, action: int, rest: int) -> tuple[int, int, int, int]:
    """The pose, x, y and spin in which an allowed action ends."""
    way, x = divmod(action % tables.drop_count, tables.width)
    pose = start_of(board, tables, way & ~3)[0] & ~3 | way & 3
    if action >= tables.drop_count:
        return pose, x, rest >> 2, rest & 3
    y = landing_row(obstacles_of(board, tables, pose, x), board.way_y[way])
    if board.way_turns[way] and x == board.way_x[way] and y == board.way_y[way]:
        key = TURN_CW - 1 + (board.way_turns[way] & 3)
        return pose, x, y, spin_of(board, tables, pose, x, y, key, board.way_kick[way])
    return pose, x, y, NO_SPIN


@inlined
def _land(board: Board, tables: Tables, after: Array, pose: int, x: int, y: int) -> int:
    """Make `after` the stack with this piece in it. Returns a bit for each row that has cleared."""
    for column in range(tables.width):
        after[column] = board.columns[STACK, column]
    put_cells(after, tables.poses[pose], x, y)
    full = full_rows(after, tables.width)
    if full:
        full &= ~rows_with(board, tables, BLOCKED)
        remove_rows(after, tables.width, full)
    return full


@inlined
def _measure(
    board: Board,
    tables: Tables,
    scratch: Array,
    out: Array,
    pose: int,
    y: int,
    spin: int,
    cleared: int,
) -> None:
    shape, lines, eroded = tables.poses[pose], bit_count(cleared), 0
    for cell in range(shape.cell_count if cleared else 0):
        eroded += cleared >> y + shape.ys[cell] & 1
    out[_LANDING_HEIGHT], out[_ERODED_CELLS] = y + (shape.height - 1) / 2, lines * eroded
    # The stack may stand above the visible rows. Each empty row up there adds two transitions.
    stack_features(scratch.after[: tables.width], scratch.tops, MOST_ROWS, out)
    out[_ROW_TRANSITIONS] -= 2 * (MOST_ROWS - tables.height)
    out[_MISFITS], out[_DOOMED] = _shapes_without_room(tables, scratch.tops)
    out[_HIGH_MISFITS] = out[_MISFITS] * out[_MAX_HEIGHT]
    is_perfect = 1 if lines and not out[_MAX_HEIGHT] else 0
    out[_LINES], out[_SPIN] = lines, spin
    out[_ATTACK] = attack_for(board, tables, lines, spin, is_perfect)


@inner
def _shapes_without_room(tables: Tables, tops: Array) -> tuple[int, int]:
    """Count the shapes that could not be dropped without making a hole, and those not at all."""
    misfits = doomed = 0
    for first in range(0, 4 * tables.shape_count, 4):
        fits = is_flush = not tables.poses[first].is_dealt
        for rotation in range(4):
            shape = tables.poses[first + rotation]
            if is_flush or shape.outline != rotation:
                continue
            for x in range(tables.width - shape.width + 1):
                # The row at which each column's lowest cell would rest on the stack.
                lowest, highest = MOST_ROWS, 0
                for cell in range(shape.foot_count):
                    row = tops[x + shape.foot_xs[cell]] - shape.foot_ys[cell]
                    lowest, highest = min(lowest, row), max(highest, row)
                has_room = highest + shape.height <= tables.height
                fits |= has_room
                is_flush |= has_room & (lowest == highest)
        misfits, doomed = misfits + (not is_flush), doomed + (not fits)
    return misfits, doomed
