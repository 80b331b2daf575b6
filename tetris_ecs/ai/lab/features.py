"""The features of `ai/landing.py`, compiled, for many landings at once.

The lab and the batches both use them. A column is an integer, with a bit for each row. Each landing
on one stack has a lane in a record of `LANDINGS`: the caller writes its piece there, and then
`measure` works on all the lanes together.
"""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tetris_ecs.ai.lab.compiling import fields, in_cache_lines, inlined, inner, source_field
from tetris_ecs.ai.lab.lanes import (
    LANES_BYTES,
    WORD_LANES,
    bit_counts,
    bit_lengths,
    has_any,
    highest,
    load,
    lowest,
    repeated,
    store,
)
from tetris_ecs.ai.landing import FEATURES
from tetris_ecs.rules.cells import Cells, extent, normalised
from tetris_ecs.rules.limits import MAX_SHAPE_BOX

Landings = Any  # A record of `LANDINGS`.

MOST_LANDINGS = LANES_BYTES  # So that one column's heights, a byte each, are one `Lanes`.
MOST_COLUMNS = 56
_UNROLLED_FEET = 4  # A narrower outline repeats its feet, so that no loop is needed for these.
_WALL_ROWS = 62  # A stack may stand above the visible rows, but never above these.
_WALL = (1 << _WALL_ROWS) - 1

# The rows of `Landings.features`, in the order of `FEATURES`.
LANDING_HEIGHT, ERODED_CELLS, ROW_TRANSITIONS, COLUMN_TRANSITIONS, HOLES = range(5)
WELLS, DEEP_WELLS, HOLE_DEPTH, ROWS_WITH_HOLES, DIVERSITY = range(5, 10)
MAX_HEIGHT, BUMPINESS, TALLNESS, MISFITS, HIGH_MISFITS, DOOMED = range(10, len(FEATURES))
# The features that are worked out together, with a bit for each.
_OF_TRANSITIONS = 1 << ROW_TRANSITIONS | 1 << COLUMN_TRANSITIONS
_OF_HOLES = 1 << HOLES | 1 << HOLE_DEPTH | 1 << ROWS_WITH_HOLES
_OF_SURFACE = 1 << DIVERSITY | 1 << BUMPINESS | 1 << TALLNESS
_OF_SHAPES = 1 << MISFITS | 1 << HIGH_MISFITS | 1 << DOOMED

SOURCES = [Path(__file__).with_name(f"{name}.py") for name in ("compiling", "features", "lanes")]

LANDINGS = in_cache_lines(
    [
        # By column and lane: the piece's cells, which `measure` erases, and the stack afterwards.
        *fields(np.int64, "pieces columns", MOST_COLUMNS, MOST_LANDINGS),
        *fields(np.int8, "tops", MOST_COLUMNS, MOST_LANDINGS),
        *fields(np.int64, "word_tops", MOST_COLUMNS, WORD_LANES),  # Of the lanes in hand.
        *fields(np.float32, "features", len(FEATURES), MOST_LANDINGS),
        *fields(np.int8, "lines", MOST_LANDINGS),
        *source_field(SOURCES),
    ]
)

# One way up of a shape that is dealt. A foot is the lowest cell of a column.
OUTLINE = np.dtype(
    [
        *fields(np.int8, "width height foot_count"),
        *fields(np.bool_, "is_last"),  # Of its shape's outlines.
        *fields(np.int8, "foot_xs foot_ys", MAX_SHAPE_BOX),
    ]
)


def outlines_of(shapes: Iterable[Sequence[Cells]]) -> Any:
    """An array of `OUTLINE`, for shapes that are each given as the cells of their rotations."""
    rows = []
    for rotations in shapes:
        distinct = list(dict.fromkeys(map(normalised, rotations)))
        for cells in distinct:
            feet = dict(sorted(cells, reverse=True))
            xs, ys = (np.resize(list(each), MAX_SHAPE_BOX) for each in (feet, feet.values()))
            rows.append((*extent(cells), len(feet), cells == distinct[-1], xs, ys))
    return np.array(rows, OUTLINE)


@inlined
def note_height(landings: Landings, lane: int, y: int, rows: int) -> None:
    """Write the landing height of a piece that is `rows` high, and rests at row `y`."""
    landings.features[LANDING_HEIGHT, lane] = y + (rows - 1) / 2


@inner
def measure(
    landings: Landings,
    count: int,
    stack: Any,
    blocked_rows: int,
    height: int,
    outlines: Any,
    wanted: int,
) -> None:
    """Land the pieces of the first `count` lanes on `stack`, and work out their features.

    `wanted` has a bit for each feature. The others may be left as they were, except for
    `eroded_cells` and `max_height`. `columns` and `lines` are always filled in.
    """
    width = len(stack)
    for at in range(0, count, WORD_LANES):
        _land(landings, at, stack, blocked_rows)
        _measure_tops(landings, at, width)
        if wanted & _OF_TRANSITIONS:
            _count_transitions(landings, at, width, height)
        if wanted & _OF_HOLES:
            _count_holes(landings, at, width)
        for feature in range(WELLS, DEEP_WELLS + 1):
            if wanted >> feature & 1:
                _measure_wells(landings, at, width, feature)
        if wanted & _OF_SURFACE:
            _measure_surface(landings, at, width)
    if wanted & _OF_SHAPES:
        _count_misfits(landings, width, height, outlines)


@inlined
def _land(landings: Landings, at: int, stack: Any, blocked_rows: int) -> None:
    """Put the pieces into the stack, and clear the full rows."""
    full, eroded = repeated(~blocked_rows), repeated(0)
    for x in range(len(stack)):
        full &= load(landings.pieces[x], at) | stack[x]
    for x in range(len(stack) if has_any(full) else 0):
        eroded += bit_counts(load(landings.pieces[x], at) & full)
    for x in range(len(stack)):
        store(landings.columns[x], at, load(landings.pieces[x], at) | stack[x])
        store(landings.pieces[x], at, repeated(0))
    store(landings.lines, at, bit_counts(full))
    store(landings.features[ERODED_CELLS], at, eroded * bit_counts(full))
    while has_any(full):
        above = full | 0 - full  # The lowest full row, and all over it. With no full row, nothing.
        full = full >> 1 & above
        for x in range(len(stack)):
            column = load(landings.columns[x], at)
            store(landings.columns[x], at, column ^ (column ^ column >> 1) & above)


@inlined
def _measure_tops(landings: Landings, at: int, width: int) -> None:
    most = repeated(0)
    for x in range(width):
        top = bit_lengths(load(landings.columns[x], at))
        store(landings.tops[x], at, top)
        store(landings.word_tops[x], 0, top)
        most = highest(most, top)
    store(landings.features[MAX_HEIGHT], at, most)


@inlined
def _count_transitions(landings: Landings, at: int, width: int, height: int) -> None:
    left, across, down = repeated(_WALL), repeated(0), repeated(0)
    for x in range(width):
        column = load(landings.columns[x], at)
        across += bit_counts(column ^ left)
        down += bit_counts(column ^ (column << 1 | 1))
        left = column
    # Each empty row above the visible ones has added two.
    across += bit_counts(left ^ _WALL) - 2 * (_WALL_ROWS - height)
    store(landings.features[ROW_TRANSITIONS], at, across)
    store(landings.features[COLUMN_TRANSITIONS], at, down)


@inlined
def _count_holes(landings: Landings, at: int, width: int) -> None:
    holes = depth = rows = repeated(0)
    for x in range(width):
        column = load(landings.columns[x], at)
        gaps = (1 << load(landings.word_tops[x], 0)) - 1 ^ column
        holes, rows = holes + bit_counts(gaps), rows | gaps
        depth += bit_counts(column & (gaps | 0 - gaps))
    store(landings.features[HOLES], at, holes)
    store(landings.features[HOLE_DEPTH], at, depth)
    store(landings.features[ROWS_WITH_HOLES], at, bit_counts(rows))


@inlined
def fallen(cells: Any, free: Any) -> Any:
    """These cells of some columns, and all that they can fall through."""
    for doubling in range(6):
        cells |= cells >> (1 << doubling) & free
        free &= free >> (1 << doubling)
    return cells


@inlined
def _measure_wells(landings: Landings, at: int, width: int, feature: int) -> None:
    """Work out `wells` or `deep_wells`."""
    total, left, column = repeated(0), repeated(_WALL), load(landings.columns[0], at)
    for x in range(width):
        right = load(landings.columns[x + 1], at) if x + 1 < width else repeated(_WALL)
        empty = column ^ _WALL
        cells = left & right & empty
        if feature == DEEP_WELLS and has_any(cells):
            cells = fallen(cells, empty)
        while has_any(cells):
            for _ in range(2):  # The processor cannot foresee the loop's end, so it tests seldom.
                # Of three rows, the bits that are set once or thrice, and twice or more.
                second = cells >> 1 & empty
                third = second >> 1 & empty
                odd, twice = cells ^ second ^ third, cells & second | (cells ^ second) & third
                total += bit_counts(odd) + (bit_counts(twice) << 1)
                cells = third >> 1 & empty
        left, column = column, right
    store(landings.features[feature], at, total)


@inlined
def _measure_surface(landings: Landings, at: int, width: int) -> None:
    left = load(landings.word_tops[0], 0)
    steps, bumps, tall = repeated(0), repeated(0), left * (left + 1)
    for x in range(1, width):
        top = load(landings.word_tops[x], 0) & 63  # Known to be small, it multiplies faster.
        bumps += highest(top - left, left - top)
        steps |= 1 << lowest(highest(top - left + 3, 0), 6)  # Bits 1 to 5 are the steps -2 to 2.
        tall, left = tall + top * (top + 1), top
    store(landings.features[DIVERSITY], at, bit_counts(steps & 0b111110))
    store(landings.features[BUMPINESS], at, bumps)
    store(landings.features[TALLNESS], at, tall >> 1)


@inlined
def _resting_row(landings: Landings, outline: Any, foot: int, x: int) -> Any:
    """The row of an outline at column `x`, if this foot were to rest on the stack."""
    return load(landings.tops[np.uint64(x + outline.foot_xs[foot])], 0) - outline.foot_ys[foot]


@inlined
def _count_misfits(landings: Landings, width: int, height: int, outlines: Any) -> None:
    """Count the shapes that could not be dropped without making a hole, and those not at all."""
    misfits = doomed = fits = is_flush = none = repeated(np.int8(0))
    for index in range(len(outlines)):
        outline = outlines[index]
        for x in range(width - outline.width + 1):
            least, most = none + _WALL_ROWS, none
            for foot in range(_UNROLLED_FEET):
                row = _resting_row(landings, outline, foot, x)
                least, most = lowest(least, row), highest(most, row)
            for foot in range(_UNROLLED_FEET, outline.foot_count):
                row = _resting_row(landings, outline, foot, x)
                least, most = lowest(least, row), highest(most, row)
            has_room = most <= height - outline.height
            fits, is_flush = fits | has_room, is_flush | has_room & (least == most)
        if outline.is_last:
            misfits, doomed = misfits + (is_flush ^ 1), doomed + (fits ^ 1)
            fits = is_flush = none
    features = landings.features
    store(features[MISFITS], 0, misfits)
    store(features[DOOMED], 0, doomed)
    for lane in range(MOST_LANDINGS):
        features[HIGH_MISFITS, lane] = features[MISFITS, lane] * features[MAX_HEIGHT, lane]
