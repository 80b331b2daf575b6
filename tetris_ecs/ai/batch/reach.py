"""Everywhere that a piece can get to, and the keys that take it there, as in `search/reach.py`.

A set of places has an integer for each column, with a bit for each row. So a key is tried from all
the places of a column at once, and in `Lanes` from several columns.
"""

from typing import Any

from tetris_ecs.ai.batch.fitting import find_kick, landing_row, obstacles_of, spin_of, turned
from tetris_ecs.ai.batch.records import (
    FIRM_DROP,
    LEFT,
    MARGIN,
    MOST_PRESSES,
    MOST_ROWS,
    NO_SPIN,
    RIGHT,
    SOFT_DROP,
    STACK,
    TURN_180,
    TURN_CCW,
    TURN_CW,
    WAIT,
    Array,
    Board,
    Tables,
    unsigned,
)
from tetris_ecs.ai.lab.compiling import bit_length, inlined, inner
from tetris_ecs.ai.lab.features import fallen
from tetris_ecs.ai.lab.lanes import WORD_LANES, has_any, load, repeated, store

_KEYS_BY_QUARTERS = WAIT, TURN_CW, TURN_180, TURN_CCW


@inlined
def _has_key(tables: Tables, key: int) -> bool:
    return bool(tables.keys >> key & 1)


@inlined
def _raised(places: Any, rows: int) -> Any:
    """The places moved up by so many rows, or down."""
    return places << min(max(rows, 0), 63) >> min(max(-rows, 0), 63)


@inlined
def _under(row: int) -> int:
    """A bit for each row below this one."""
    return (1 << min(max(row, 0), MOST_ROWS)) - 1


@inlined
def landed(places: Any, free: Any) -> Any:
    """The places where pieces at these places would come to rest."""
    return fallen(places, free) & (free << 1 ^ -1)


@inner
def _begin(board: Board, tables: Tables, scratch: Array, start: int, x: int, y: int) -> None:
    """Find where each rotation fits, and make the start the only place that has been reached."""
    for column in range(tables.width):
        scratch.empty[MARGIN + column] = ~board.columns[STACK, column]
    for rotation in range(4):
        pose = tables.poses[(start & ~3 | rotation) & 255]
        for at in range(0, tables.width, WORD_LANES):
            free = repeated(_under(MOST_ROWS - pose.height + 1))
            for cell in range(pose.cell_count):
                free &= load(scratch.empty, MARGIN + at + pose.xs[cell]) >> pose.ys[cell]
            store(scratch.free[rotation], MARGIN + at, free)
            store(scratch.reached[rotation], MARGIN + at, repeated(0))
            store(scratch.seen[rotation], at, repeated(0))
    scratch.reached[start & 3, MARGIN + x] = 1 << y


@inner
def flood(board: Board, tables: Tables, scratch: Array, start: int, x: int, y: int) -> None:
    """Fill `seen` with every place that can be reached from this pose at x and y."""
    _begin(board, tables, scratch, start, x, y)
    waiting, rotation = 1 << (start & 3), start & 3  # A bit for each rotation with new places.
    while waiting:
        if waiting >> rotation & 1:
            waiting ^= 1 << rotation
            _slide_and_fall(tables, scratch.reached[rotation], scratch.free[rotation])
            for at in range(0, tables.width, WORD_LANES):
                reached = load(scratch.reached[rotation], MARGIN + at)
                new = reached ^ load(scratch.seen[rotation], at)
                store(scratch.seen[rotation], at, reached)
                waiting |= _turn_all(tables, scratch, start & ~3 | rotation, at, new)
        rotation = rotation + 1 & 3


@inlined
def _slide_and_fall(tables: Tables, places: Array, free: Array) -> None:
    """Add all the places that shifts and drops lead to."""
    first, last, has_grown = MARGIN, MARGIN + tables.width - 1, True
    while has_grown:
        moving = 0
        for x in range(first, last + 1 if _has_key(tables, RIGHT) else 0):
            places[unsigned(x)] = moving = places[unsigned(x)] | moving & free[unsigned(x)]
        moving = 0
        for x in range(last, first - 1 if _has_key(tables, LEFT) else last, -1):
            places[unsigned(x)] = moving = places[unsigned(x)] | moving & free[unsigned(x)]
        has_grown = False
        for at in range(first, last + 1, WORD_LANES):
            before = after = load(places, at)
            if _has_key(tables, SOFT_DROP):
                after = fallen(before, load(free, at))
            elif _has_key(tables, FIRM_DROP):
                after = before | landed(before, load(free, at))
            store(places, at, after)
            has_grown |= has_any(before ^ after)


@inlined
def _turn_all(tables: Tables, scratch: Array, pose: int, at: int, places: Any) -> int:
    """Add to `reached` where each turn leads from these places, in the columns from `at` on.

    Returns a bit for each rotation that has gained a place.
    """
    shape, gained = tables.poses[pose & 255], 0
    for key in range(TURN_CW, TURN_180 + 1 if has_any(places) else 0):
        if not _has_key(tables, key):
            continue
        to, first, unturned = turned(pose, key), shape.first_kick[key - TURN_CW], places
        free, reached = scratch.free[to & 3], scratch.reached[to & 3]
        for index in range(first, first + shape.kick_count[key - TURN_CW]):
            kick = tables.kicks[unsigned(index)]
            unturned &= _under(MOST_ROWS - tables.poses[to & 255].height - kick.dy + 1)
            if not has_any(unturned):
                break
            if abs(kick.dx) >= tables.width:
                continue
            target = MARGIN + at + kick.dx
            able = unturned & _raised(load(free, target), -kick.dy)
            if kick.direction:
                able &= _kicks_away(tables, scratch, to, at, tables.kicks[first], kick.direction)
            ends, before = _raised(able, kick.dy), load(reached, target)
            unturned ^= able
            if has_any(ends & before ^ ends):
                store(reached, target, before | ends)
                gained |= 1 << (to & 3)
    return gained


@inlined
def _kicks_away(
    tables: Tables, scratch: Array, to: int, at: int, in_place: Any, direction: int
) -> Any:
    """The places from which only cells on the far side of the pivot would be in a turn's way."""
    pose, clear = tables.poses[to & 255], repeated(-1)
    for cell in range(pose.cell_count):
        if pose.sides[cell] != -direction:
            empty = load(scratch.empty, MARGIN + at + in_place.dx + pose.xs[cell])
            clear &= _raised(empty, -in_place.dy - pose.ys[cell])
    return clear


@inner
def turn_into(
    board: Board, tables: Tables, places: Array, pose: int, x: int, y: int, spin: int
) -> tuple[int, int, int, int]:
    """The first of `places` from which a turn ends at this place, with at least this spin.

    Returns the key, or `WAIT` if there is none, and then the pose, x and y before it.
    """
    for before in range(pose & ~3, (pose & ~3) + 4):
        key = _KEYS_BY_QUARTERS[pose - before & 3]
        if key == WAIT or not _has_key(tables, key):
            continue
        first = tables.poses[before].first_kick[key - TURN_CW]
        for index in range(first, first + tables.poses[before].kick_count[key - TURN_CW]):
            kick = tables.kicks[index]
            from_x, from_y = x - kick.dx, y - kick.dy
            if (
                0 <= from_x < tables.width
                and 0 <= from_y < MOST_ROWS
                and places[before & 3, from_x] >> from_y & 1
                and find_kick(board, tables, before, from_x, from_y, key) == index
                and (
                    spin == NO_SPIN or spin_of(board, tables, pose, x, y, key, kick.number) >= spin
                )
            ):
                return key, before, from_x, from_y
    return WAIT, pose, x, y


@inner
def write_tuck(
    board: Board,
    tables: Tables,
    scratch: Array,
    start: tuple[int, int, int],
    rest: tuple[int, int, int],
    spin: int,
    path: Array,
) -> bool:
    """Write the fewest keys after which the piece only has to fall, and then `WAIT`.

    `start` and `rest` are each a pose, x and y. Of equally short paths it takes the one that
    `Reach.path` does, since a row of soft drop and a row of hard drop may score differently.
    Returns False if the keys would be too many.
    """
    _begin(board, tables, scratch, *start)
    for depth in range(MOST_PRESSES - 1):
        layer = scratch.layers[depth]
        _take_new_places(tables, scratch, layer)
        if spin == NO_SPIN:
            key, (pose, x, y) = WAIT, _place_over(board, tables, layer, *rest)
            is_found = y >= 0
        else:
            key, pose, x, y = turn_into(board, tables, layer, rest[0], rest[1], rest[2], spin)
            is_found = key != WAIT
        if is_found:
            path[depth], path[depth + 1] = key, WAIT
            for press in range(depth - 1, -1, -1):
                key, pose, x, y = _press_into(board, tables, scratch.layers[press], pose, x, y)
                path[press] = key
            return True
        _press_every_key(tables, scratch, start[0] & ~3, layer)
    path[0] = WAIT
    return False


@inlined
def _take_new_places(tables: Tables, scratch: Array, layer: Array) -> None:
    """Make `layer` the places that have been reached since the last one."""
    for rotation in range(4):
        for at in range(0, tables.width, WORD_LANES):
            reached = load(scratch.reached[rotation], MARGIN + at)
            store(layer[rotation], at, reached ^ load(scratch.seen[rotation], at))
            store(scratch.seen[rotation], at, reached)


@inlined
def _press_every_key(tables: Tables, scratch: Array, shape: int, layer: Array) -> None:
    """Add to `reached` where any one press leads from this layer."""
    for rotation in range(4):
        reached, free = scratch.reached[rotation], scratch.free[rotation]
        for at in range(0, tables.width, WORD_LANES):
            places, here = load(layer[rotation], at), MARGIN + at
            if not has_any(places):
                continue
            lower = load(reached, here)
            if _has_key(tables, FIRM_DROP):
                lower |= landed(places, load(free, here))
            if _has_key(tables, SOFT_DROP):
                lower |= places >> 1 & load(free, here)
            store(reached, here, lower)
            for key, beside in (LEFT, here - 1), (RIGHT, here + 1):
                if _has_key(tables, key):
                    store(reached, beside, load(reached, beside) | places & load(free, beside))
            _turn_all(tables, scratch, shape + rotation, at, places)


@inlined
def _falling_to(board: Board, tables: Tables, layer: Array, pose: int, x: int, y: int) -> int:
    """A bit for each place of this layer from which the piece would come to rest at this one."""
    obstacles, rows, found = obstacles_of(board, tables, pose, x), layer[pose & 3, x], 0
    while rows:
        row = bit_length(rows) - 1
        found |= (landing_row(obstacles, row) == y) << row
        rows ^= 1 << row
    return found


@inlined
def _place_over(
    board: Board, tables: Tables, layer: Array, pose: int, x: int, y: int
) -> tuple[int, int, int]:
    """The highest place of a layer from which a fall fills these cells. With none, its y is -1."""
    for other in range(pose & ~3, (pose & ~3) + 4):
        if tables.poses[other].outline == tables.poses[pose].outline:
            rows = _falling_to(board, tables, layer, other, x, y)
            if rows:
                return other, x, bit_length(rows) - 1
    return pose, x, -1


@inlined
def _press_into(
    board: Board, tables: Tables, layer: Array, pose: int, x: int, y: int
) -> tuple[int, int, int, int]:
    """A key that leads from this layer to this place, and the pose, x and y before it."""
    places = layer[pose & 3]
    above = _falling_to(board, tables, layer, pose, x, y) if _has_key(tables, FIRM_DROP) else 0
    if above:
        return FIRM_DROP, pose, x, bit_length(above & -above) - 1
    if _has_key(tables, SOFT_DROP) and places[x] >> y + 1 & 1:
        return SOFT_DROP, pose, x, y + 1
    if _has_key(tables, LEFT) and x + 1 < tables.width and places[x + 1] >> y & 1:
        return LEFT, pose, x + 1, y
    if _has_key(tables, RIGHT) and x > 0 and places[x - 1] >> y & 1:
        return RIGHT, pose, x - 1, y
    return turn_into(board, tables, layer, pose, x, y, NO_SPIN)
