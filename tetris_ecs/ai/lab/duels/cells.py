"""`Cells`: a set of a 10-wide board's cells, which the kernel holds in one `Lanes`.

A lane is a column, with a bit for each of 32 rows. So `&`, `|` and `^` work as on any set of bits,
and `<<` and `>>` move the cells up and down. The lanes past the board are always empty.
"""

from typing import Any, TypeAlias

import numpy as np

from tetris_ecs.ai.lab.compiling import bit_length, inlined
from tetris_ecs.ai.lab.lanes import (
    LANES_BYTES,
    all_bits,
    bit_counts,
    load,
    only_lanes,
    repeated,
    rotated,
    store,
    total,
    used_lanes,
)

WIDTH, ROWS = 10, 32
LANES = 8 * LANES_BYTES // ROWS
_ALL_COLUMNS = (1 << WIDTH) - 1

Cells: TypeAlias = Any


@inlined
def whole_rows(rows: int) -> Cells:
    """Every cell of some rows, given as a bit for each."""
    return only_lanes(repeated(np.int32(rows)), _ALL_COLUMNS)


@inlined
def whole_columns(columns: int) -> Cells:
    """Every cell of some columns, given as a bit for each."""
    return only_lanes(whole_rows(-1), columns)


@inlined
def rows_with(cells: Cells) -> int:
    """A bit for each row that has any of the cells."""
    return all_bits(cells)


@inlined
def columns_with(cells: Cells) -> int:
    """A bit for each column that has any of the cells."""
    return used_lanes(cells)


@inlined
def count(cells: Cells) -> int:
    """The number of cells."""
    return total(bit_counts(cells))


@inlined
def top_of(stack: Cells) -> int:
    """The height of the highest column."""
    return bit_length(rows_with(stack))


@inlined
def others(cells: Cells) -> Cells:
    """The cells of the board that are not among these."""
    return cells ^ whole_rows(-1)


@inlined
def under(cells: Cells) -> Cells:
    """The cells, and every cell that is somewhere below one of them."""
    for power in range(5):
        cells |= cells >> (1 << power)
    return cells


@inlined
def over(cells: Cells) -> Cells:
    """The cells, and every cell that is somewhere above one of them."""
    return cells | 0 - cells


@inlined
def sideways(cells: Cells, dx: int) -> Cells:
    """The cells moved to the right, or left if `dx` is negative. Any that pass a wall are lost."""
    return only_lanes(rotated(cells, dx), _ALL_COLUMNS)


@inlined
def moved(cells: Cells, dx: int, dy: int) -> Cells:
    """The cells, each moved by so many columns and rows."""
    return sideways(cells, dx) << max(0, dy) >> max(0, -dy)


@inlined
def beside(cells: Cells) -> Cells:
    """The cells that are directly to the left or the right of any of these."""
    return sideways(cells, -1) | sideways(cells, 1)


@inlined
def cells_at(array: Any, at: int = 0) -> Cells:
    """The cells in one row of an array that is `LANES` wide."""
    return load(array, at * LANES)


@inlined
def put_cells(array: Any, at: int, cells: Cells) -> None:
    """Write cells into one row of such an array."""
    store(array, at * LANES, cells)
