"""The stack and the features after each allowed placement, as in `envs/choices.py`."""

from tetris_ecs.ai.batch.drops import start_of, way_count
from tetris_ecs.ai.batch.fitting import landing_row, obstacles_of, spin_of
from tetris_ecs.ai.batch.locking import put_cells, rows_with
from tetris_ecs.ai.batch.records import (
    BLOCKED,
    NO_SPIN,
    STACK,
    TURN_CW,
    Array,
    Board,
    Memory,
    Tables,
    share_of,
    unsigned,
)
from tetris_ecs.ai.batch.scoring import attack_for
from tetris_ecs.ai.batch.showing import draw_stack, spread
from tetris_ecs.ai.lab.compiling import entry, inlined, inner
from tetris_ecs.ai.lab.features import MAX_HEIGHT, MOST_LANDINGS, measure, note_height
from tetris_ecs.ai.landing import FEATURES

# The features that an environment adds to a landing's.
_LINES, _SPIN, _ATTACK = range(len(FEATURES), len(FEATURES) + 3)


@entry
def show_afterstates(
    memory: Memory, chosen: Array, stacks: Array, features: Array, part: int
) -> None:
    """Fill in the `chosen` features of every action, and the stacks of the allowed ones.

    Of `stacks` and `features`, one may have no columns.
    """
    scratch, wanted = memory.scratch[part], 0
    for place in range(len(chosen)):
        wanted |= 1 << chosen[place]
    for index in share_of(memory, part):
        board, mask, out = memory.boards[index], memory.masks[index], features[index]
        tables = memory.tables[board.tables]
        for at in range(out.size):
            out.flat[at] = 0
        stack, outlines = (
            board.columns[STACK][: tables.width],
            tables.outlines[: tables.outline_count],
        )
        blocked_rows = rows_with(board, tables, BLOCKED)
        first = 0 if way_count(board, tables) else len(mask)
        while first < len(mask):
            first, count = _put_pieces(board, tables, scratch, mask, memory.rests[index], first)
            measure(scratch.landings, count, stack, blocked_rows, tables.height, outlines, wanted)
            _copy_features(board, tables, scratch, count, chosen, out)
            for lane in range(count if stacks.shape[2] else 0):
                picture = scratch.words[: memory.pictures.shape[1]]
                draw_stack(tables, picture, scratch.landings.columns[:, lane])
                spread(picture, stacks[index, scratch.lane_actions[lane]])


@inner
def _put_pieces(
    board: Board, tables: Tables, scratch: Array, mask: Array, rests: Array, first: int
) -> tuple[int, int]:
    """Give a lane to each allowed action from `first` on, for as long as there are lanes.

    Returns the action to go on from, and the number of lanes.
    """
    count, width = 0, tables.width
    while first < len(mask) and count + width <= MOST_LANDINGS:
        way = first % tables.drop_count // width
        if way < way_count(board, tables):
            pose = start_of(board, tables, way & ~3)[0] & ~3 | way & 3
            shape = tables.poses[pose & 255]
            for x in range(width):
                if not mask[unsigned(first + x)]:
                    continue
                if first < tables.drop_count:
                    y, spin = _rest_of_drop(board, tables, pose, way, x)
                else:
                    y, spin = rests[first + x] >> 2, rests[first + x] & 3
                lane = unsigned(count)
                put_cells(scratch.landings.pieces[:, lane], shape, x, y)
                note_height(scratch.landings, lane, y, shape.height)
                scratch.lane_actions[lane], scratch.lane_spins[lane] = first + x, spin
                count += 1
        first += width
    return first, count


@inlined
def _rest_of_drop(board: Board, tables: Tables, pose: int, way: int, x: int) -> tuple[int, int]:
    """The y and the spin in which a plain drop ends."""
    y = landing_row(obstacles_of(board, tables, pose, x), board.way_y[way])
    if y == board.way_y[way] and x == board.way_x[way] and board.way_turns[way]:
        key = TURN_CW - 1 + (board.way_turns[way] & 3)
        return y, spin_of(board, tables, pose, x, y, key, board.way_kick[way])
    return y, NO_SPIN


@inlined
def _copy_features(
    board: Board, tables: Tables, scratch: Array, count: int, chosen: Array, out: Array
) -> None:
    """Write the chosen features of each lane into the row of its action."""
    landings, actions = scratch.landings, scratch.lane_actions
    for place in range(len(chosen)):
        feature = chosen[place]
        if feature < _LINES:
            for lane in range(count):
                out[unsigned(actions[lane]), place] = landings.features[unsigned(feature), lane]
            continue
        for lane in range(count):
            lines, spin = landings.lines[lane], scratch.lane_spins[lane]
            value = lines if feature == _LINES else spin
            if feature == _ATTACK:
                is_perfect = 0 if landings.features[MAX_HEIGHT, lane] else 1
                value = attack_for(board, tables, lines, spin, is_perfect)
            out[unsigned(actions[lane]), place] = value
