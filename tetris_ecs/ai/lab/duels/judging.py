"""The worth of a stack: the same as `ai/beam/judging.py` gives, for tetrominoes between walls."""

from tetris_ecs.ai.lab.compiling import bit_count, bit_length, inlined, inner
from tetris_ecs.ai.lab.duels.cells import (
    ROWS,
    WIDTH,
    Cells,
    beside,
    columns_with,
    count,
    others,
    over,
    rows_with,
    sideways,
    top_of,
    under,
    whole_columns,
    whole_rows,
)
from tetris_ecs.ai.lab.duels.records import BIG_CLEAR_ROWS, HEIGHT, SPINNER, Record
from tetris_ecs.ai.lab.duels.rests import lowest_bit, piece_cells

_MIDDLE, _BY_WALLS = 0b0001111000, 0b1000000001  # Columns.


@inlined
def full_rows(stack: Cells) -> int:
    """A bit for each row that is full."""
    return rows_with(others(stack)) ^ (1 << ROWS) - 1


@inlined
def without(stack: Cells, rows: int) -> Cells:
    """The stack less these rows, with the rest brought down."""
    while rows:
        below = (1 << bit_length(rows) - 1) - 1
        stack, rows = (
            stack >> 1 & others(whole_rows(below)) | stack & whole_rows(below),
            rows & below,
        )
    return stack


@inlined
def _lowest(places: Cells) -> tuple[int, int]:
    y = lowest_bit(rows_with(places))
    return lowest_bit(columns_with(places & whole_rows(1 << y))), y


@inlined
def _pointing_down(stack: Cells, sky: Cells) -> Cells:
    """The places where a T would point down between two blocks, with the sky over its stem."""
    empty = others(stack)
    wings = empty & sideways(empty, -2)
    return sideways(sky, -1) & stack & sideways(stack, -2) & wings >> 1


@inlined
def _filled(tables: Record, stack: Cells, places: Cells) -> tuple[Cells, int]:
    """The stack with a T pointing down at the lowest of these places, and the gaps in its rows."""
    x, y = _lowest(places)
    stack |= piece_cells(tables, 4 * SPINNER + 2, x, y)
    return stack, count(others(stack) & whole_rows(0b11 << y))


@inlined
def _holes_worth(weights: Record, stack: Cells, sky: Cells) -> int:
    holes = others(stack | sky)
    rows = rows_with(holes)
    if not rows:
        return 0
    highest = holes & whole_rows(1 << bit_length(rows) - 1)
    return int(
        weights.hole * count(holes)
        + weights.open_hole * count(holes & beside(sky))
        + weights.roof * count(stack & holes << 1)
        + weights.row_with_hole * bit_count(rows)
        + weights.cover * count(over(holes) & stack)
        + weights.top_cover * count(over(highest) & stack)
    )


@inlined
def _steps_between(stack: Cells) -> Cells:
    return (stack ^ sideways(stack, -1)) & whole_columns((1 << WIDTH - 1) - 1)


@inlined
def _surface_worth(weights: Record, stack: Cells, sky: Cells) -> int:
    x, _ = _lowest(sky)
    well = whole_columns(1 << x)
    ready = bit_count(full_rows(stack | well & sky))
    level = others(sky) | sky & others(beside(sky)) & well
    steps, narrow = _steps_between(level), others(level | beside(others(level)))
    transitions = count(_steps_between(stack)) - count(stack & whole_columns(_BY_WALLS))
    return int(
        weights.row_transition * transitions
        + weights.step * count(steps)
        + weights.cliff * count(steps & steps >> 1)
        + weights.narrow_well * count(narrow)
        + weights.deep_well * count(narrow & narrow >> 1)
        + weights.ready_row * min(BIG_CLEAR_ROWS, ready)
        + weights.extra_ready_row * max(0, ready - BIG_CLEAR_ROWS)
        + weights.well_at_wall * (min(x, WIDTH - 1 - x) == 0)
        + weights.well_by_wall * (min(x, WIDTH - 1 - x) == 1)
    )


@inner
def judge(tables: Record, weights: Record, stack: Cells) -> tuple[int, int, int, int]:
    """The fields of a stack's `Judgement`."""
    top, middle_top = top_of(stack), top_of(stack & whole_columns(_MIDDLE))
    worth, slot_rows, sky = 0, 0, others(under(stack))
    for number in range(2):
        roofs = stack & sideways(sky, -2) | sky & sideways(stack, -2)
        slots = _pointing_down(stack, sky) & roofs >> 2
        if not columns_with(slots):
            break
        stack, gaps = _filled(tables, stack, slots)
        full = full_rows(stack)
        rows, stack = bit_count(full), without(stack, full)
        if number:
            worth += weights.second_slot_row * rows
        else:
            by_rows = weights.empty_slot, weights.single_slot, weights.double_slot
            worth, slot_rows = by_rows[rows] + weights.slot_gap * gaps, rows
        sky = others(under(stack))
        if rows < 2:
            break
    notches = _pointing_down(stack, sky) & (sky & sideways(sky, -2)) >> 1
    if columns_with(notches):
        full = full_rows(_filled(tables, stack, notches)[0])
        worth += weights.notch + weights.notch_row * bit_count(full)
    worth += _holes_worth(weights, stack, sky) + _surface_worth(weights, stack, sky)
    return worth, top, middle_top, slot_rows


@inlined
def height_worth(weights: Record, top: int, middle_top: int) -> int:
    """What a stack's height is worth."""
    return int(
        weights.height * top
        + weights.over_quarter * max(0, top - HEIGHT // 4) ** 2
        + weights.over_half * max(0, top - HEIGHT // 2) ** 2
        + weights.middle_danger * max(0, middle_top - 3 * HEIGHT // 5) ** 2
    )
