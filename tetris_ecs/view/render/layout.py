"""Works out where boards and their panels go on the screen."""

import functools
import math
from typing import NamedTuple

from tetris_ecs.rules.cells import Cell
from tetris_ecs.view.render.geometry import Box

PANEL_WIDTH = 136
GUTTER = 28
TOP_MARGIN = 40
BOTTOM_MARGIN = 56  # The legend of the keys is here.
LARGEST_CELL = 64
LEAST_ZOOM = 0.6  # Below this the figures could not be read.
CAPTION_HEIGHT = 28
NARROW_PANEL = 64


class Layout(NamedTuple):
    """The boxes of one board and its panels."""

    area: Box
    well: Box  # Exactly the visible cells.
    cell: float
    left: Box
    right: Box
    zoom: float = 1  # Everything here is in units this much smaller than the painter's.
    compact: bool = False  # There is no room for panels, but only for a line under the board.

    def cell_box(self, x: float, y: float) -> Box:
        cell = self.cell
        return Box(self.well.x + x * cell, self.well.bottom - (y + 1) * cell, cell, cell)

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell under a point. It may be outside the board."""
        x, y = x / self.zoom, y / self.zoom
        column, row = (x - self.well.x) / self.cell, (self.well.bottom - y) / self.cell
        return math.floor(column), math.ceil(row) - 1


def lay_out(area: Box, columns: int, rows: int, scale: float) -> Layout:
    """The layout with the largest square cells that leaves room for a panel on each side."""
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
    if height > (tall := max(well.height, 624)) + 40:
        column = column.centred(PANEL_WIDTH, tall)
    left, right = well.x - GUTTER - PANEL_WIDTH, well.right + GUTTER
    return Layout(area, well, cell, column._replace(x=left), column._replace(x=right))


def fit(area: Box, columns: int, rows: int, scale: float, *, person: bool = False) -> Layout:
    """A layout for an area that may be small. The panels shrink with it, or are left out.

    A person always keeps one narrow column, for their previews and hold.
    """
    well_width = min(624 * columns / rows, 600)
    zoom = min(1, area.height / 720, area.width / (well_width + 2 * (PANEL_WIDTH + GUTTER + 16)))
    if zoom >= LEAST_ZOOM:
        return lay_out(area.scaled(1 / zoom), columns, rows, scale * zoom)._replace(zoom=zoom)
    room = area.inset(10)._replace(height=area.height - 20 - CAPTION_HEIGHT)
    side = min(NARROW_PANEL, room.width / 4) * person
    cell = max(0.1, min((room.width - side) / (columns + 1), room.height / (rows + 2)))
    well = room._replace(y=room.y + cell, x=room.x - side / 2).centred(columns * cell, rows * cell)
    column = Box(well.right + 8, well.y, max(0, side - 8), well.height)
    return Layout(area, well, cell, well, column, compact=True)


def with_headroom(layout: Layout, rows: int, rows_above: float) -> Layout:
    """The layout, shrunk towards its floor if it must be, to show so many rows above its top."""
    well = layout.well
    cell = (well.bottom - layout.area.y - 2) / (rows + rows_above)
    if cell >= layout.cell:
        return layout
    width, height = well.width * cell / layout.cell, rows * cell
    return layout._replace(
        well=Box(well.mid_x - width / 2, well.bottom - height, width, height), cell=cell
    )


def _worth(layout: Layout) -> float:
    """A score for choosing between layouts: the size of a cell, with a large bonus for panels."""
    return layout.cell * layout.zoom * (1 if layout.compact else 1.4)


@functools.lru_cache(maxsize=64)
def tile(
    area: Box, count: int, columns: int, rows: int, scale: float, footer: float = 0
) -> tuple[Layout, ...]:
    """Layouts for `count` boards, in the grid that suits them best.

    People's boards have a `footer` under them.
    """

    def grid(across: int) -> tuple[Layout, ...]:
        down = math.ceil(count / across)
        width, height = area.width / across, area.height / down
        layouts = []
        for row, column in (divmod(index, across) for index in range(count)):
            indent = max(0, (row + 1) * across - count) / 2
            box = Box(area.x + (column + indent) * width, area.y + row * height, width, height)
            box = box.trimmed(bottom=min(footer, height / 4))
            layouts.append(fit(box, columns, rows, scale, person=bool(footer)))
        return tuple(layouts)

    return max(map(grid, range(1, count + 1)), key=lambda layouts: _worth(layouts[0]))


@functools.lru_cache(maxsize=16)
def arrange(
    area: Box, people: int, bots: int, columns: int, rows: int, scale: float, footer: float
) -> tuple[Layout, ...]:
    """Layouts for a match, with people's larger boards on the left and then the bots'.

    One against one get boards of the same size.
    """
    if not people or not bots or people + bots == 2:
        return tile(area, people + bots, columns, rows, scale, footer * bool(people))

    def split(percent: int) -> tuple[Layout, ...]:
        width = area.width * percent / 100
        large = tile(area._replace(width=width), people, columns, rows, scale, footer)
        rest = area.trimmed(left=width)
        while (small := tile(rest, bots, columns, rows, scale))[0].cell * small[0].zoom > max(
            1, 0.85 * large[0].cell * large[0].zoom
        ):
            rest = rest.centred(rest.width, rest.height * 0.95)
        return large + small

    return max(
        map(split, range(30, 95, 5)), key=lambda each: _worth(each[0]) ** 2 * _worth(each[-1])
    )
