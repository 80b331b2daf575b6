"""Where a piece can rest: the same places, in the same order, as `play/search/reach.py` lists."""

from tetris_ecs.ai.lab.compiling import bit_length, inlined, inner
from tetris_ecs.ai.lab.duels.cells import (
    Cells,
    beside,
    cells_at,
    columns_with,
    moved,
    others,
    put_cells,
    rows_with,
    sideways,
    top_of,
    under,
    whole_columns,
    whole_rows,
)
from tetris_ecs.ai.lab.duels.records import (
    FULL_SPIN,
    HEIGHT,
    LOW_ROWS,
    MINI_SPIN,
    NO_SPIN,
    SPINNER,
    DuelMemory,
    Record,
)


@inlined
def lowest_bit(bits: int) -> int:
    """The number of the lowest bit that is set."""
    return bit_length(bits & -bits) - 1


@inlined
def piece_cells(tables: Record, pose: int, x: int, y: int) -> Cells:
    """The cells of a pose at this place."""
    return sideways(cells_at(tables.pose_cells, pose), x) << y


@inlined
def entry_row(tables: Record, stack: Cells, shape: int) -> int:
    """The row at which a new piece begins to fall, or -1 if it is shut out."""
    piece = piece_cells(tables, 4 * shape, tables.entry_x[shape], HEIGHT)
    if columns_with(stack & piece):
        return -1
    return HEIGHT if columns_with(stack & piece >> 1) else HEIGHT - 1


@inlined
def _fitting(tables: Record, empty: Cells, pose: int) -> Cells:
    places = whole_rows(-1)
    for cell in range(4):
        places &= sideways(empty, -tables.cell_x[pose, cell]) >> tables.cell_y[pose, cell]
    return places


@inlined
def _landed(places: Cells, free: Cells) -> Cells:
    return places & others(free << 1)


@inlined
def _slid_and_fallen(places: Cells, free: Cells) -> Cells:
    while True:
        new = (places >> 1 | beside(places)) & free & others(places)
        if not columns_with(new):
            return places
        places |= new


@inlined
def _add(array: Record, at: int, cells: Cells) -> None:
    put_cells(array, at, cells_at(array, at) | cells)


@inlined
def _find_corners(tables: Record, scratch: Record, empty: Cells) -> None:
    """Note where a resting T would have three corners filled, and where both of its front ones."""
    for rotation in range(4):
        xs, ys, free = tables.corner_x, tables.corner_y, cells_at(scratch.free, rotation)
        a = others(moved(empty, -xs[rotation, 0], -ys[rotation, 0]))
        b = others(moved(empty, -xs[rotation, 1], -ys[rotation, 1]))
        c = others(moved(empty, -xs[rotation, 2], -ys[rotation, 2]))
        d = others(moved(empty, -xs[rotation, 3], -ys[rotation, 3]))
        put_cells(
            scratch.tight, rotation, _landed(free, free) & (a & b & (c | d) | c & d & (a | b))
        )
        put_cells(scratch.pointed, rotation, a & b)


@inlined
def _turn(tables: Record, scratch: Record, pose: int, way: int, places: Cells) -> None:
    """Turn a piece from all these places, and note where it ends, and any spins."""
    to = tables.turn_to[pose, way]
    free = cells_at(scratch.free, to)
    for kick in range(tables.kick_count[pose, way]):
        dx, dy = tables.kick_x[pose, way, kick], tables.kick_y[pose, way, kick]
        able = places & moved(free, -dx, -dy)
        if not columns_with(able):
            continue
        ends = moved(able, dx, dy)
        _add(scratch.unexplored, to, ends)
        if pose >> 2 == SPINNER:
            spins = ends & cells_at(scratch.tight, to)
            _add(scratch.spins, to, spins)
            is_far = kick == tables.far_kick[pose, way]
            _add(scratch.full_spins, to, spins if is_far else spins & cells_at(scratch.pointed, to))
        places &= others(able)


@inner
def _flood(tables: Record, scratch: Record, shape: int) -> None:
    has_grown = True
    while has_grown:
        has_grown = False
        for rotation in range(4):
            reached = cells_at(scratch.reached, rotation)
            new = cells_at(scratch.unexplored, rotation) & others(reached)
            if columns_with(new):
                has_grown = True
                new = _slid_and_fallen(new, cells_at(scratch.free, rotation)) & others(reached)
                put_cells(scratch.reached, rotation, reached | new)
                for way in range(3):
                    _turn(tables, scratch, 4 * shape + rotation, way, new)


@inner
def _list(memory: DuelMemory, shape: int, found: Record, spin: int, count: int) -> int:
    tables, scratch = memory.tables[0], memory.scratch[0]
    for rotation in range(4):
        pose = 4 * shape + rotation
        places = _landed(cells_at(found, rotation), cells_at(scratch.free, rotation))
        places &= others(cells_at(scratch.listed, tables.outline[pose]))
        _add(scratch.listed, tables.outline[pose], places)
        rows = rows_with(places)
        while rows:
            columns = columns_with(places & whole_rows(rows & -rows))
            while columns:
                rest = memory.branches[count]
                rest.pose, rest.spin, rest.x, rest.y = (
                    pose,
                    spin,
                    lowest_bit(columns),
                    lowest_bit(rows),
                )
                count, columns = count + 1, columns & columns - 1
            rows &= rows - 1
    return count


@inner
def list_rests(memory: DuelMemory, stack: Cells, shape: int, tucks: bool) -> int:
    """Write a new piece's resting places into the `branches`, and return their number.

    Without `tucks`, the stack must be so low that the piece can turn and slide over all of it.
    """
    tables, scratch = memory.tables[0], memory.scratch[0]
    y = entry_row(tables, stack, shape)
    if y < 0:
        return 0
    sky, nothing = others(under(stack)), whole_rows(0)
    empty, is_low = others(stack) if tucks else sky, top_of(stack) <= LOW_ROWS
    for rotation in range(4):
        free = _fitting(tables, empty, 4 * shape + rotation)
        put_cells(scratch.free, rotation, free)
        put_cells(scratch.reached, rotation, nothing if tucks else free)
        # Over a low stack it can get anywhere in the sky, which saves most of the flood.
        open_air = _fitting(tables, sky, 4 * shape + rotation) if tucks and is_low else nothing
        put_cells(scratch.unexplored, rotation, open_air)
        put_cells(scratch.listed, rotation, nothing)
        put_cells(scratch.spins, rotation, nothing)
        put_cells(scratch.full_spins, rotation, nothing)
    count = 0
    if tucks:
        if shape == SPINNER:
            _find_corners(tables, scratch, empty)
        _add(scratch.unexplored, 0, whole_columns(1 << tables.entry_x[shape]) & whole_rows(1 << y))
        _flood(tables, scratch, shape)
        if shape == SPINNER:
            count = _list(memory, shape, scratch.full_spins, FULL_SPIN, count)
            count = _list(memory, shape, scratch.spins, MINI_SPIN, count)
    return _list(memory, shape, scratch.reached, NO_SPIN, count)
