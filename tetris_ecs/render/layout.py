"""Where a board and its panels go."""

import math
from typing import NamedTuple

from tetris_ecs.render.geometry import Box
from tetris_ecs.rules.art import Cell

PANEL_WIDTH = 136
GUTTER = 28
TOP_MARGIN = 40
BOTTOM_MARGIN = 56  # The legend of the keys is here.
LARGEST_CELL = 64


class Layout(NamedTuple):
    area: Box
    well: Box  # Exactly the visible cells.
    cell: float
    left: Box
    right: Box

    def cell_box(self, x: float, y: float) -> Box:
        cell = self.cell
        return Box(self.well.x + x * cell, self.well.bottom - (y + 1) * cell, cell, cell)

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell under a point. It may be outside the board."""
        column, row = (x - self.well.x) / self.cell, (self.well.bottom - y) / self.cell
        return math.floor(column), math.ceil(row) - 1


def lay_out(area: Box, columns: int, rows: int, scale: float) -> Layout:
    """The largest board with square cells that leaves room for a panel on each side."""
    height = area.height - TOP_MARGIN - BOTTOM_MARGIN
    width = area.width - 2 * (PANEL_WIDTH + GUTTER + 16)
    # A new piece reaches one row above the board, and that row may use the top margin.
    cell = min(LARGEST_CELL, width / columns, height / rows, (height + TOP_MARGIN - 4) / (rows + 1))
    if cell * scale >= 10:  # Whole pixels keep the grid even, but would waste room on tiny cells.
        cell = math.floor(cell * scale + 1e-6) / scale
    top = area.y + TOP_MARGIN + max((height - rows * cell) / 2, cell - TOP_MARGIN + 4)
    x, y = round((area.mid_x - columns * cell / 2) * scale) / scale, round(top * scale) / scale
    well = Box(x, y, columns * cell, rows * cell)
    column = Box(0, area.y + TOP_MARGIN, PANEL_WIDTH, height)
    left, right = well.x - GUTTER - PANEL_WIDTH, well.right + GUTTER
    return Layout(area, well, cell, column._replace(x=left), column._replace(x=right))
