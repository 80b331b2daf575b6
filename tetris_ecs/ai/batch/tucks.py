"""Tucks and spins, as in `envs/choices.py`, `Reach.rests` and `Reach.path`.

The search tries every key from every place, nearest first. A place is one number, made of the
rotation, x and y. Of equally short paths it takes the one that `Reach` does, since a row of soft
drop and a row of hard drop may score differently.
"""

from tetris_ecs.ai.batch.drops import HELD_WAYS, nearest_allowed, start_of
from tetris_ecs.ai.batch.fitting import (
    find_kick,
    has_landed,
    is_free,
    landing_row,
    obstacles_of,
    spin_of,
    turned,
)
from tetris_ecs.ai.batch.records import (
    FIRM_DROP,
    FULL_SPIN,
    LEFT,
    MINI_SPIN,
    MOST_PRESSES,
    NO_PIECE,
    NO_SPIN,
    RIGHT,
    SHOW,
    SOFT_DROP,
    TURN_180,
    TURN_CW,
    WAIT,
    Array,
    Board,
    Memory,
    Tables,
    entry,
    inlined,
    inner,
    share_of,
    signed,
)
from tetris_ecs.ai.lab.compiling import bit_length

# Of two ways into a place, the lower rank wins. A firm drop's is its row, and a turn's is higher.
_SOFT_RANK, _LEFT_RANK, _RIGHT_RANK, _TURN_RANK = 64, 65, 66, 128
_KICKS_IN_A_TURN = 1024


@inlined
def _place(rotation: int, x: int, y: int) -> int:
    return rotation << 11 | x << 6 | y


@inlined
def _parts(place: int) -> tuple[int, int, int]:
    return place >> 11, place >> 6 & 31, place & 63


@inlined
def _arrive(scratch: Array, count: int, parent: int, place: int, key: int, rank: int) -> int:
    """Record one way into a place. Returns how many places have been reached."""
    rotation, x, y = _parts(place)
    presses = scratch.presses[parent] + 1
    if not scratch.reached[rotation, x] >> y & 1:
        scratch.reached[rotation, x] |= 1 << y
        scratch.waiting[count], scratch.presses[place] = place, presses
        count += 1
    elif scratch.presses[place] < presses or scratch.ranks[place] <= rank:
        return count
    scratch.parents[place], scratch.keys[place], scratch.ranks[place] = parent, key, rank
    return count


@inner
def _search(board: Board, tables: Tables, scratch: Array, start: int, x: int, y: int) -> int:
    """Fill `waiting` with every place that can be reached, and `spun` with the resting places."""
    shape, keys = start & ~3, tables.keys
    for rotation in range(4):
        for column in range(tables.width):
            scratch.obstacles[rotation, column] = obstacles_of(
                board, tables, shape + rotation, column
            )
            scratch.reached[rotation, column] = scratch.listed[rotation, column] = 0
            for spin in range(3):
                scratch.spun[spin, rotation, column] = 0
    scratch.waiting[0] = place = _place(start & 3, x, y)
    scratch.reached[start & 3, x], scratch.presses[place], count, done = 1 << y, 0, 1, 0
    while done < count and scratch.presses[scratch.waiting[done]] < MOST_PRESSES - 2:
        place, done = signed(scratch.waiting[done]), done + 1
        rotation, x, y = _parts(place)
        row = scratch.obstacles[rotation]
        lowest = landing_row(row[x], y)
        scratch.spun[NO_SPIN, rotation, x] |= 1 << lowest
        if lowest < y and keys >> FIRM_DROP & 1:
            count = _arrive(scratch, count, place, _place(rotation, x, lowest), FIRM_DROP, y)
        if lowest < y and keys >> SOFT_DROP & 1:
            count = _arrive(scratch, count, place, place - 1, SOFT_DROP, _SOFT_RANK)
        if x > 0 and keys >> LEFT & 1 and is_free(row[x - 1], y):
            count = _arrive(scratch, count, place, _place(rotation, x - 1, y), LEFT, _LEFT_RANK)
        if x + 1 < tables.width and keys >> RIGHT & 1 and is_free(row[x + 1], y):
            count = _arrive(scratch, count, place, _place(rotation, x + 1, y), RIGHT, _RIGHT_RANK)
        for key in range(TURN_CW, TURN_180 + 1):
            end, rank, spin = _try_turn(board, tables, scratch, shape, place, key)
            if end >= 0:
                count = _arrive(scratch, count, place, end, key, rank)
                if spin != NO_SPIN:
                    to, to_x, to_y = _parts(end)
                    scratch.spun[spin, to, to_x] |= 1 << to_y
    return done


@inner
def _try_turn(
    board: Board, tables: Tables, scratch: Array, shape: int, place: int, key: int
) -> tuple[int, int, int]:
    """The place where a turn ends (or -1), its rank, and the spin that a lock there would be."""
    rotation, x, y = _parts(place)
    pose = shape + rotation
    index = find_kick(board, tables, pose, x, y, key) if tables.keys >> key & 1 else -1
    if index < 0:
        return -1, 0, NO_SPIN
    kick, to, spin = tables.kicks[index], turned(pose, key), NO_SPIN
    x, y = x + kick.dx, y + kick.dy
    if tables.poses[shape].front_count and has_landed(scratch.obstacles[to & 3, x], y):
        spin = spin_of(board, tables, to, x, y, key, kick.number)
    tried = index - tables.poses[pose].first_kick[key - TURN_CW]
    return _place(to & 3, x, y), _TURN_RANK + _KICKS_IN_A_TURN * rotation + tried, spin


@entry
def list_tucks(memory: Memory, part: int) -> None:
    """Allow the resting places that no plain drop reaches. It is called after each step."""
    scratch = memory.scratch[part]
    for index in share_of(memory, part):
        board, mask = memory.boards[index], memory.masks[index]
        tables = memory.tables[board.tables]
        for first_way in range(0, 0 if board.over else 8 if tables.may_hold else 4, HELD_WAYS):
            start, x, y = start_of(board, tables, first_way)
            if start != NO_PIECE:
                _search(board, tables, scratch, start, x, y)
                _keep_best(board, tables, scratch, start & ~3, first_way, mask)
                _allow(tables, scratch, first_way, mask, memory.rests[index])


@inner
def _keep_best(
    board: Board, tables: Tables, scratch: Array, shape: int, first_way: int, mask: Array
) -> None:
    """Leave each set of cells in `spun` once: under its best spin, and then its first rotation."""
    for spin in range(FULL_SPIN, -1, -1):
        for rotation in range(4 if spin == NO_SPIN else 0):  # With no spin, a plain drop will do.
            way, outline = first_way + rotation, tables.poses[shape + rotation].outline
            for x in range(tables.width):
                if mask[way * tables.width + x]:
                    y = landing_row(scratch.obstacles[rotation, x], board.way_y[way])
                    scratch.listed[outline, x] |= 1 << y
        for rotation in range(4):
            outline = tables.poses[shape + rotation].outline
            for x in range(tables.width):
                scratch.spun[spin, rotation, x] &= ~scratch.listed[outline, x]
                scratch.listed[outline, x] |= scratch.spun[spin, rotation, x]


@inner
def _allow(tables: Tables, scratch: Array, first_way: int, mask: Array, rests: Array) -> None:
    for rotation in range(4):
        for x in range(tables.width):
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
        if board.over or action >= SHOW:
            continue
        action = nearest_allowed(memory.masks[index], action)
        if action >= tables.drop_count:
            way, column = divmod(action % tables.drop_count, tables.width)
            start, x, y = start_of(board, tables, way & ~3)
            count, rest = _search(board, tables, scratch, start, x, y), memory.rests[index, action]
            goal = _place(way & 3, column, rest >> 2)
            place, key = _last_step(board, tables, scratch, count, start & ~3, goal, rest & 3)
            presses, path = scratch.presses[place], memory.paths[index]
            path[presses], path[presses + 1] = key, WAIT
            for press in range(presses - 1, -1, -1):
                path[press], place = scratch.keys[place], scratch.parents[place]


@inner
def _last_step(
    board: Board, tables: Tables, scratch: Array, count: int, shape: int, goal: int, spin: int
) -> tuple[int, int]:
    """The nearest place from which the piece only has to fall, or to be spun by this key."""
    goal_rotation, goal_x, goal_y = _parts(goal)
    outline, best, least, last_key = tables.poses[shape + goal_rotation].outline, -1, 0, WAIT
    for index in range(count):
        place = signed(scratch.waiting[index])
        if best >= 0 and scratch.presses[place] > scratch.presses[best]:
            break
        rotation, x, y = _parts(place)
        if spin != NO_SPIN:
            for key in range(TURN_CW, TURN_180 + 1):
                end, rank, made = _try_turn(board, tables, scratch, shape, place, key)
                if end == goal and made >= spin and (best < 0 or rank < least):
                    best, least, last_key = place, rank, key
        elif x == goal_x and tables.poses[shape + rotation].outline == outline:
            rank, lowest = 64 * rotation - y, landing_row(scratch.obstacles[rotation, x], y)
            if lowest == goal_y and (best < 0 or rank < least):
                best, least = place, rank
    return best, last_key
