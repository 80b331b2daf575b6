"""Tucks and spins, as in `envs/choices.py`, `Reach.rests` and `Reach.path`.

The search tries every key from every place, nearest first. A place is one number, made of the
rotation, x and y. Of equally short paths it takes the one that `Reach` does, since a row of soft
drop and a row of hard drop may score differently.
"""

from tetris_ecs.batch.drops import start_of
from tetris_ecs.batch.fitting import (
    find_kick,
    has_landed,
    is_free,
    landing_row,
    obstacles_of,
    spin_of,
    turned,
)
from tetris_ecs.batch.records import (
    FIRM_DROP,
    FULL_SPIN,
    LEFT,
    NO_PIECE,
    NO_SPIN,
    RIGHT,
    SOFT_DROP,
    TURN_180,
    TURN_CW,
    Array,
    Board,
    Tables,
    inlined,
    inner,
)
from tetris_ecs.batch.ticks import tap_apart
from tetris_ecs.lab.compiling import bit_length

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
    """Note one way into a place. Gives back how many places have been reached."""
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
            scratch.reached[rotation, column] = 0
            for spin in range(3):
                scratch.spun[spin, rotation, column] = 0
    scratch.waiting[0] = place = _place(start & 3, x, y)
    scratch.reached[start & 3, x], scratch.presses[place], count, done = 1 << y, 0, 1, 0
    while done < count:
        place, done = scratch.waiting[done], done + 1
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
    return count


@inlined
def _try_turn(
    board: Board, tables: Tables, scratch: Array, shape: int, place: int, key: int
) -> tuple[int, int, int]:
    """Where a turn ends (or -1), its rank, and the spin that a lock there would be."""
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


@inner
def list_tucks(
    board: Board, tables: Tables, scratch: Array, first_way: int, mask: Array, rests: Array
) -> None:
    """Allow the resting places that no plain drop gives, each with the best spin that it can have.

    `rests` says for each such action where it ends, as `4 * y + spin`.
    """
    start, x, y = start_of(board, tables, first_way)
    if start == NO_PIECE:
        return
    _search(board, tables, scratch, start, x, y)
    shape, width = start & ~3, tables.width
    for rotation in range(4):
        for x in range(width):
            scratch.listed[rotation, x] = 0
    # The same cells are listed once, under the best spin and then the first rotation.
    for spin in range(FULL_SPIN, -1, -1):
        for rotation in range(4 if spin == NO_SPIN else 0):
            way, outline = first_way + rotation, tables.poses[shape + rotation].outline
            for x in range(width):
                if mask[way * width + x]:
                    y = landing_row(scratch.obstacles[rotation, x], board.way_y[way])
                    scratch.listed[outline, x] |= 1 << y
        for rotation in range(4):
            outline = tables.poses[shape + rotation].outline
            for x in range(width):
                scratch.spun[spin, rotation, x] &= ~scratch.listed[outline, x]
                scratch.listed[outline, x] |= scratch.spun[spin, rotation, x]
    for rotation in range(4):
        for x in range(width):
            spun, action = scratch.spun[:, rotation, x], (first_way + rotation) * width + x
            rows = spun[0] | spun[1] | spun[2]
            for tuck in range(action + tables.drop_count, len(mask), tables.drop_count):
                if rows:
                    y, rows = bit_length(rows & -rows) - 1, rows & rows - 1
                    spin = (spun[1] >> y & 1) + FULL_SPIN * (spun[FULL_SPIN] >> y & 1)
                    mask[tuck], rests[tuck] = 1, 4 * y + spin


@inner
def steer_to_tuck(
    board: Board, tables: Tables, scratch: Array, goal_rotation: int, goal_x: int, rest: int
) -> None:
    """Tap the fewest keys after which the piece only has to fall. Any hold has been made."""
    count = _search(board, tables, scratch, board.pose, board.x, board.y)
    shape, best, least, last_key = board.pose & ~3, -1, 0, 0
    goal_y, spin = rest >> 2, rest & 3
    goal = _place(goal_rotation, goal_x, goal_y)
    for index in range(count):
        place = scratch.waiting[index]
        if best >= 0 and scratch.presses[place] > scratch.presses[best]:
            break
        rotation, x, y = _parts(place)
        if spin != NO_SPIN:
            for key in range(TURN_CW, TURN_180 + 1):
                end, rank, made = _try_turn(board, tables, scratch, shape, place, key)
                if end == goal and made >= spin and (best < 0 or rank < least):
                    best, least, last_key = place, rank, key
        elif (
            x == goal_x
            and tables.poses[shape + rotation].outline
            == tables.poses[shape + goal_rotation].outline
            and landing_row(scratch.obstacles[rotation, x], y) == goal_y
        ):
            rank = 64 * rotation - y
            if best < 0 or rank < least:
                best, least = place, rank
    presses = scratch.presses[best]
    for press in range(presses - 1, -1, -1):
        scratch.path[press], best = scratch.keys[best], scratch.parents[best]
    for press in range(presses):
        tap_apart(board, tables, scratch.path[press])
    tap_apart(board, tables, last_key)
