"""Works out where boards and their panels go on the screen."""

import functools
import math
from typing import NamedTuple

from tetris_ecs.rules.cells import Cell, Cells
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import join_masks
from tetris_ecs.view.render.turning import AXES, SKY_SIDES, TURNED_MASKS, Swing

PANEL_WIDTH = 136
GUTTER = 28
TOP_MARGIN = 40
BOTTOM_MARGIN = 56  # The legend of the keys is here.
LARGEST_CELL = 64
LEAST_ZOOM = 0.6  # Below this the figures could not be read.
CAPTION_HEIGHT = 28
NARROW_PANEL, NARROW_HEIGHT = 64, 240
_STACKED_GAP = 64  # Between boards one over another, since a stack can rise above its own.


class Layout(NamedTuple):
    """The boxes of one board and its panels, and the way from the board's cells to the screen.

    The boxes are the screen's. The methods take the board's x and y, whichever side its floor is.
    """

    area: Box
    well: Box  # Exactly the visible cells.
    cell: float
    left: Box
    right: Box
    zoom: float = 1  # Everything here is in units this much smaller than the painter's.
    compact: bool = False  # There is no room for panels, but only for a line under the board.
    person: bool = False  # It keeps a column for the previews, even if it is compact.
    turns: int = 0  # Quarters by which the board is turned clockwise. At 1 its floor is the left.
    ring: int = 0  # The board's width, if its sides are joined.
    swing: Swing | None = None  # Only for a moment, after its floor has changed.
    headroom: float = 1  # The rows past its top that an entering piece needs.

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows that the well holds."""
        across, down = round(self.well.width / self.cell), round(self.well.height / self.cell)
        return (down, across) if self.turns % 2 else (across, down)

    @property
    def caption_y(self) -> float:
        """The middle of the line under the board: below an entering piece, or the garbage meter."""
        below = 0, 0, self.headroom * self.cell, 0 if self.compact else 10
        return self.well.bottom + 22 + below[self.turns]

    def step(self, dx: float, dy: float) -> tuple[float, float]:
        """A step along the board's x and y, as one across and down the screen."""
        xx, xy, yx, yy = AXES[self.turns]
        return dx * xx + dy * yx, dx * xy + dy * yy

    def board_step(self, across: int, up: int) -> Cell:
        """A step to the right and up the screen, as one along the board's x and y."""
        xx, xy, yx, yy = AXES[self.turns]
        return across * xx - up * xy, across * yx - up * yy

    def point(self, x: float, y: float) -> tuple[float, float]:
        """Where a point of the board is. (0, 0) is the corner of its left wall and its floor."""
        (left, top, width, height), turns = self.well, self.turns
        across, down = self.step(x * self.cell, y * self.cell)
        return left + width * (turns > 1) + across, top + height * (turns in (0, 3)) + down

    def box(self, x: float, y: float, width: float, height: float) -> Box:
        """The box of a rectangle of the board."""
        left, top = self.point(x, y)
        across, down = self.step(width * self.cell, height * self.cell)
        return Box(min(left, left + across), min(top, top + down), abs(across), abs(down))

    def cell_box(self, x: float, y: float) -> Box:
        if self.turns:
            return self.box(x, y, 1, 1)
        cell = self.cell
        return Box(self.well.x + x * cell, self.well.bottom - (y + 1) * cell, cell, cell)

    def cell_at(self, x: float, y: float, size: tuple[int, int] | None = None) -> Cell:
        """The cell under a point, on a grid of this size over the well. It may be outside that."""
        well, (columns, rows) = self.well, size or self.size
        wide, high = _on_screen(columns, rows, self.turns)
        across = math.floor((x / self.zoom - well.x) * wide / well.width)
        down = math.floor((y / self.zoom - well.y) * high / well.height)
        return (
            (across, rows - 1 - down),
            (down, across),
            (columns - 1 - across, down),
            (columns - 1 - down, rows - 1 - across),
        )[self.turns]

    def joins(self, cells: Cells) -> bytes:
        """The `join_mask` of each cell of one piece, as the screen has it."""
        return bytes(join_masks(cells, self.ring)).translate(TURNED_MASKS[self.turns])

    def with_rows(self, rows: int) -> "Layout":
        """The layout with only the lowest rows of its well. The rest is room for pieces."""
        spare = (self.size[1] - rows) * self.cell
        return self._replace(well=self.well.trimmed(**{SKY_SIDES[self.turns]: spare}))


def lay_out(area: Box, columns: int, rows: int, scale: float, turns: int = 0) -> Layout:
    """The layout with the largest square cells that leaves room for a panel on each side."""
    height = area.height - TOP_MARGIN - BOTTOM_MARGIN
    width = area.width - 2 * (PANEL_WIDTH + GUTTER + 16)
    # A new piece reaches one row above the board. Upright, that row may use the top margin.
    across, down = _on_screen(columns, rows + bool(turns), turns)
    cell = min(
        LARGEST_CELL,
        width / across,
        height / down,
        (height + TOP_MARGIN - 4) / (down + 1 - bool(turns)),
    )
    if cell * scale >= 10:  # Whole pixels keep the grid even, but would waste room on tiny cells.
        cell = math.floor(cell * scale + 1e-6) / scale
    top = (
        area.y + TOP_MARGIN + max((height - down * cell) / 2, 0 if turns else cell - TOP_MARGIN + 4)
    )
    x, y = round((area.mid_x - across * cell / 2) * scale) / scale, round(top * scale) / scale
    well = Box(x, y, across * cell, down * cell)
    column = Box(0, area.y + TOP_MARGIN, PANEL_WIDTH, height)
    if height > (tall := max(well.height, 624)) + 40:
        column = column.centred(PANEL_WIDTH, tall)
    left, right = (
        column._replace(x=x - GUTTER - PANEL_WIDTH),
        column._replace(x=well.right + GUTTER),
    )
    layout = Layout(area, well, cell, left, right, turns=turns)
    return layout.with_rows(rows) if turns else layout


def _on_screen(columns: int, rows: int, turns: int) -> tuple[int, int]:
    """How many cells a board has across the screen, and down it."""
    return (rows, columns) if turns % 2 else (columns, rows)


def fit(
    area: Box, columns: int, rows: int, scale: float, *, person: bool = False, turns: int = 0
) -> Layout:
    """A layout for an area that may be small. The panels shrink with it, or are left out.

    A person always keeps one narrow column, for their previews and hold.
    """
    across, down = _on_screen(columns, rows, turns)
    well_width = min(624 * across / down, 600)
    zoom = min(1, area.height / 720, area.width / (well_width + 2 * (PANEL_WIDTH + GUTTER + 16)))
    if zoom >= LEAST_ZOOM:
        layout = lay_out(area.scaled(1 / zoom), columns, rows, scale * zoom, turns)
        return layout._replace(zoom=zoom, person=person)
    room = area.inset(10)._replace(height=area.height - 20 - CAPTION_HEIGHT)
    side = min(NARROW_PANEL, room.width / 4) * person
    # There is half a cell to spare at each wall, and two rows over the top.
    wanted = _on_screen(columns + 1, rows + 2, turns)
    cell = max(0.1, min((room.width - side) / wanted[0], room.height / wanted[1]))
    up_x, up_y = AXES[turns][2:]
    room = room._replace(x=room.x - side / 2 - up_x * cell, y=room.y - up_y * cell)
    well = room.centred(across * cell, down * cell)
    column = Box(well.right + 8 + cell * (turns == 1), well.y, max(0, side - 8), well.height)
    if turns % 2:  # Beside a board on its side, that would be too short for the previews.
        column = column.centred(column.width, max(well.height, min(room.height, NARROW_HEIGHT)))
    return Layout(area, well, cell, well, column, compact=True, person=person, turns=turns)


def with_headroom(layout: Layout, rows: int, rows_above: float) -> Layout:
    """The layout, shrunk towards its floor if it must be, to show so many rows above its top."""
    layout = layout._replace(headroom=max(1, rows_above))
    well, area, turns = layout.well, layout.area, layout.turns
    if turns == 0:
        room = well.bottom - area.y
    elif turns == 1:
        room = (layout.right.x if layout.right.width else area.right) - well.x
    elif turns == 2:
        room = area.bottom - CAPTION_HEIGHT - well.y
    else:
        room = well.right - (area.x if layout.compact else layout.left.right)
    cell = max(0.1, (room - 2) / (rows + rows_above))
    if cell >= layout.cell:
        return layout
    share = cell / layout.cell
    # The middle of the floor stays where it is.
    across, down = layout.step(0, rows * (cell - layout.cell) / 2)
    well = well._replace(x=well.x + across, y=well.y + down)
    return layout._replace(well=well.centred(well.width * share, well.height * share), cell=cell)


def _worth(layout: Layout) -> float:
    """A score for choosing between layouts: the size of a cell, with a large bonus for panels."""
    return layout.cell * layout.zoom * (1 if layout.compact else 1.4)


@functools.lru_cache(maxsize=64)
def tile(
    area: Box, count: int, columns: int, rows: int, scale: float, footer: float = 0, turns: int = 0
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
            layouts.append(fit(box, columns, rows, scale, person=bool(footer), turns=turns))
        return tuple(layouts)

    return max(map(grid, range(1, count + 1)), key=lambda layouts: _worth(layouts[0]))


@functools.lru_cache(maxsize=16)
def arrange(
    area: Box,
    people: int,
    bots: int,
    columns: int,
    rows: int,
    scale: float,
    footer: float,
    turns: int = 0,
) -> tuple[Layout, ...]:
    """Layouts for a match, with people's larger boards on the left and then the bots'.

    One against one get boards of the same size. In portrait, where that would halve a person's
    board, the bots' are smaller however few they are, and may stand over the people's.
    """
    if not people or not bots or (people + bots == 2 and not area.is_portrait):
        return tile(area, people + bots, columns, rows, scale, footer * bool(people), turns)

    def split(percent: int, is_stacked: bool) -> tuple[Layout, ...]:
        if is_stacked:
            rest = area._replace(height=area.height * (100 - percent) / 100)
            own = area.trimmed(top=rest.height + _STACKED_GAP)
        else:
            own = area._replace(width=area.width * percent / 100)
            rest = area.trimmed(left=own.width)
        large = tile(own, people, columns, rows, scale, footer, turns)
        most_cell = max(1, 0.85 * large[0].cell * large[0].zoom)
        while True:
            small = tile(rest, bots, columns, rows, scale, 0, turns)
            if small[0].cell * small[0].zoom <= most_cell:
                return large + small
            rest = rest.centred(rest.width, rest.height * 0.95)

    ways = (False, True) if area.is_portrait else (False,)
    splits = (split(percent, is_stacked) for is_stacked in ways for percent in range(30, 95, 5))
    return max(splits, key=lambda each: _worth(each[0]) ** 2 * _worth(each[-1]))
