"""Tucks and spins as actions, as in `envs/choices.py` and `Reach.rests`."""

from tetris_ecs.ai.batch.drops import (
    HELD_WAYS,
    nearest_allowed,
    start_of,
    way_and_column,
    way_count,
)
from tetris_ecs.ai.batch.fitting import landing_row, spin_of
from tetris_ecs.ai.batch.reach import flood, landed, turn_into, write_tuck
from tetris_ecs.ai.batch.records import (
    FULL_SPIN,
    MARGIN,
    MINI_SPIN,
    NO_PIECE,
    NO_SPIN,
    SHOW,
    TURN_180,
    WAIT,
    Array,
    Board,
    Memory,
    Tables,
    share_of,
    signed,
    unsigned,
)
from tetris_ecs.ai.lab.compiling import bit_length, entry, inlined, inner
from tetris_ecs.ai.lab.lanes import WORD_LANES, has_any, load, repeated, store


@entry
def list_tucks(memory: Memory, part: int) -> None:
    """Allow the resting places that no plain drop reaches. It is called after each step."""
    scratch = memory.scratch[part]
    for index in share_of(memory, part):
        board, mask = memory.boards[index], memory.masks[index]
        tables = memory.tables[board.tables]
        for first_way in range(0, way_count(board, tables), HELD_WAYS):
            start, x, y = start_of(board, tables, first_way)
            if start != NO_PIECE:
                flood(board, tables, scratch, start, x, y)
                _find_rests(board, tables, scratch, start & ~3)
                _keep_best(board, tables, scratch, start & ~3, first_way, mask)
                _allow(tables, scratch, first_way, mask, memory.rests[index])


@inner
def _find_rests(board: Board, tables: Tables, scratch: Array, shape: int) -> None:
    """Fill `spun` with the resting places, and with those that a turn can end in as each spin."""
    for rotation in range(4):
        for at in range(0, tables.width, WORD_LANES):
            places, free = (
                load(scratch.seen[rotation], at),
                load(scratch.free[rotation], MARGIN + at),
            )
            store(scratch.spun[NO_SPIN, rotation], at, landed(places, free))
            store(scratch.spun[MINI_SPIN, rotation], at, repeated(0))
            store(scratch.spun[FULL_SPIN, rotation], at, repeated(0))
            store(scratch.listed[rotation], at, repeated(0))
    for pose in range(shape, shape + 4 if tables.poses[shape].front_count else 0):
        for x in range(tables.width):
            rows = scratch.spun[NO_SPIN, pose & 3, x]
            while rows:
                y = bit_length(rows) - 1
                rows ^= 1 << y
                if spin_of(board, tables, pose, x, y, TURN_180, 0) == NO_SPIN:
                    continue  # Too few of its corners are filled, whatever the turn.
                for spin in range(MINI_SPIN, FULL_SPIN + 1):
                    if turn_into(board, tables, scratch.seen, pose, x, y, spin)[0] != WAIT:
                        scratch.spun[spin, pose & 3, x] |= 1 << y


@inlined
def _keep_best(
    board: Board, tables: Tables, scratch: Array, shape: int, first_way: int, mask: Array
) -> None:
    """Leave each set of cells in `spun` once: under its best spin, and then its first rotation."""
    for spin in range(FULL_SPIN if tables.poses[shape].front_count else NO_SPIN, -1, -1):
        for rotation in range(4 if spin == NO_SPIN else 0):  # With no spin, a plain drop will do.
            way, listed = (
                first_way + rotation,
                scratch.listed[tables.poses[shape + rotation].outline],
            )
            for x in range(tables.width):
                y = landing_row(~scratch.free[rotation, MARGIN + x], board.way_y[way])
                listed[x] |= mask[unsigned(way * tables.width + x)] << y
        for rotation in range(4):
            listed = scratch.listed[tables.poses[shape + rotation].outline]
            for at in range(0, tables.width, WORD_LANES):
                places, known = load(scratch.spun[spin, rotation], at), load(listed, at)
                store(scratch.spun[spin, rotation], at, places & (known ^ -1))
                store(listed, at, places | known)


@inlined
def _has_tucks(tables: Tables, scratch: Array, rotation: int) -> bool:
    places = repeated(0)
    for at in range(0, tables.width, WORD_LANES):
        for spin in range(FULL_SPIN + 1):
            places |= load(scratch.spun[spin, rotation], at)
    return has_any(places)


@inlined
def _allow(tables: Tables, scratch: Array, first_way: int, mask: Array, rests: Array) -> None:
    for rotation in range(4):
        for x in range(tables.width if _has_tucks(tables, scratch, rotation) else 0):
            mini, full = scratch.spun[MINI_SPIN, rotation, x], scratch.spun[FULL_SPIN, rotation, x]
            rows = scratch.spun[NO_SPIN, rotation, x] | mini | full
            action = tables.drop_count + (first_way + rotation) * tables.width + x
            while rows and action < len(mask):
                y = bit_length(rows & -rows) - 1
                spin = MINI_SPIN * (mini >> y & 1) + FULL_SPIN * (full >> y & 1)
                mask[action], rests[action] = 1, 4 * y + spin
                rows, action = rows & rows - 1, action + tables.drop_count


@entry
def plan_tucks(memory: Memory, actions: Array, part: int) -> None:
    """Write the path of each board whose action is a tuck. It is called before each step."""
    scratch = memory.scratch[part]
    for index in share_of(memory, part):
        board, action = memory.boards[index], signed(actions[index])
        tables = memory.tables[board.tables]
        if board.is_halted or action >= SHOW or not way_count(board, tables):
            continue
        action = nearest_allowed(memory.masks[index], action)
        if action >= tables.drop_count:
            way, column = way_and_column(tables, action)
            pose, x, y = start_of(board, tables, way & ~3)
            start, noted = (signed(pose), signed(x), signed(y)), memory.rests[index, action]
            rest = pose & ~3 | way & 3, column, noted >> 2
            if not write_tuck(board, tables, scratch, start, rest, noted & 3, memory.paths[index]):
                board.outgrown = True
