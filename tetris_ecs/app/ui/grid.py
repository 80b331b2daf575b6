"""The scrolling grid of widgets that every long list is built on. A list has one column.

Keys, the wheel and the scroll bar all move the focus, and the view follows the focus. Only the rows
in view are laid out, and a `LazyButton` is loaded only when asked, so the cost of a frame does not
grow with the number of widgets.
"""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate, takewhile

from tetris_ecs.app.ui.keys import STEPS, Nav
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.view.render.geometry import Box

Placed = dict[Widget, Box]
GAP = 4
PAGE_KEYS = {"pageup": -1, "pagedown": 1}
LOADING_SECONDS = 0.008  # In one frame.
_ROUNDING_ERROR = 1e-6  # Rows that share out a height must not seem to overflow it.


class LazyButton(Button):
    """A button with slow work to do, such as reading a file. It can be drawn before that."""

    is_loaded = False

    def load(self) -> None:
        """Do the slow work. To go on with it in the next frame, set `is_loaded` back to False."""


def load_some(widgets: Iterable[Widget]) -> None:
    """Load the lazy buttons among these, in order, until this frame's time for it is used up."""
    deadline = time.perf_counter() + LOADING_SECONDS
    for widget in widgets:
        if isinstance(widget, LazyButton) and not widget.is_loaded:
            widget.is_loaded = True
            widget.load()
            if time.perf_counter() > deadline:
                return


class Grid:
    """Widgets in rows, of which one has the focus. It scrolls by whole rows."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.widgets: list[Widget] = []
        self.index = 0  # Of the widget that has the focus.
        self.columns = 1
        self.rows: int | None = None  # If set, so many rows share the height equally.
        self.gap: float = GAP
        self.on_move: Callable[[], object] = lambda: None  # Called when input moves the focus.
        self._first_row = 0
        self._area = Box(0, 0, 0, math.inf)  # Until it is laid out, everything is in view.

    def fill(self, widgets: Sequence[Widget], focus: str | int = "") -> None:
        """Replace the widgets. The focus goes to this label or index, or stays at its index."""
        self.widgets = list(widgets)
        labels = [widget.label for widget in widgets]
        if isinstance(focus, int):
            self.index = focus
        elif focus and focus in labels:
            self.index = labels.index(focus)
        self.index = max(0, min(self.index, len(labels) - 1))
        if not self.focused.can_focus:
            self.index = self._first_focusable(self._others(1))

    # The focus.

    @property
    def focused(self) -> Widget:
        return self.widgets[self.index] if self.widgets else Widget("")

    @property
    def row(self) -> int:
        """The row that the focus is in."""
        return self.index // self.columns

    def point_at(self, index: int) -> None:
        """Focus the widget that the pointer has come to, unless another is busy."""
        if not self.focused.busy:
            self._focus_first_of([index])

    def move_to(self, index: int) -> None:
        """Focus the widget at this index, or else the nearest that can take the focus."""
        index = max(0, min(index, len(self.widgets) - 1))
        way, end = (1, len(self.widgets)) if index > self.index else (-1, -1)
        self._focus_first_of([*range(index, end, way), *range(index, self.index, -way)])

    def cycle(self, way: int) -> None:
        """Focus the next widget, or with -1 the previous one. The last leads to the first."""
        self._focus_first_of(self._others(way))

    def follow_arrow(self, nav: Nav) -> None:
        """Move the focus as an arrow key does. A list wraps round, and a wider grid does not."""
        right, up = STEPS[nav]
        if self.columns == 1:
            self.cycle(right - up)
        else:
            self.move_to(self.index + right - up * self.columns)

    def scroll(self, steps: int) -> None:
        """Bring this many more rows into view, or move the focus if there are none that way."""
        rows = self._rows_in_view()
        edge = rows.stop - 1 if steps > 0 else rows.start
        row = edge if 0 < edge < self.row_count - 1 else self.row
        self.move_to(self._index_in_row(row + steps))

    def turn_page(self, way: int) -> None:
        """Move the focus by as many rows as are in view, if there are others to see."""
        if self.can_scroll:
            row = self.row + way * len(self._rows_in_view())
            self.move_to(self._index_in_row(row))

    def _index_in_row(self, row: int) -> int:
        """The index in this row, or in the nearest row, that is in line with the focus."""
        row = max(0, min(row, self.row_count - 1))
        return min(row * self.columns + self.index % self.columns, len(self.widgets) - 1)

    def _others(self, way: int) -> Iterable[int]:
        count = len(self.widgets)
        return ((self.index + way * distance) % count for distance in range(1, count))

    def _first_focusable(self, indexes: Iterable[int]) -> int:
        """The first of these indexes whose widget can take the focus, or else the present one."""
        present = (each for each in indexes if 0 <= each < len(self.widgets))
        return next((each for each in present if self.widgets[each].can_focus), self.index)

    def _focus_first_of(self, indexes: Iterable[int]) -> None:
        if (index := self._first_focusable(indexes)) != self.index:
            self.index = index
            self.on_move()

    # The view.

    @property
    def row_count(self) -> int:
        return math.ceil(len(self.widgets) / self.columns)

    @property
    def height(self) -> float:
        """The height of all the rows, in view or not."""
        return self._height_of(range(self.row_count))

    @property
    def in_view(self) -> range:
        """The indexes of the widgets that are in view."""
        rows = self._rows_in_view()
        return range(rows.start * self.columns, min(rows.stop * self.columns, len(self.widgets)))

    @property
    def can_scroll(self) -> bool:
        return len(self.in_view) < len(self.widgets)

    def lay_out(self, area: Box) -> Placed:
        """Fit the grid to an area, and return the box of each widget that is in view."""
        self._area = area
        placed, y, pitch = Placed(), area.y, (area.width + self.gap) / self.columns
        for row in self._rows_in_view():
            height, first = self._row_height(row), row * self.columns
            for column, widget in enumerate(self.widgets[first : first + self.columns]):
                placed[widget] = Box(area.x + column * pitch, y, pitch - self.gap, height)
            y += height + self.gap
        return placed

    def draw_scroll_bar(self) -> None:
        """Draw the bar to the right of the rows, unless they are all in view."""
        if not self.can_scroll:
            return
        stage, painter = self.stage, self.stage.painter
        rows, count = self._rows_in_view(), self.row_count
        track = Box(self._area.right + 8, self._area.y, 4, self._height_of(rows))
        row_pitch = track.height / count
        thumb = track._replace(y=track.y + row_pitch * rows.start, height=row_pitch * len(rows))
        painter.panel(track, painter.skin.panel, 2)
        painter.panel(thumb, painter.skin.quiet, 2)

        def drag() -> None:
            self.point_at(self._index_in_row(int((stage.pointer[1] - track.y) / row_pitch)))

        grip = track.centred(20, track.height)
        stage.hit_areas.append(HitArea(grip, "scroll bar", drag, drag=drag))

    def _row_height(self, row: int) -> float:
        if self.rows is None:
            return self.widgets[row * self.columns].height
        return (self._area.height + self.gap) / self.rows - self.gap

    def _height_of(self, rows: range) -> float:
        return sum(self._row_height(row) + self.gap for row in rows) - self.gap

    def _rows_in_view(self) -> range:
        """Scroll as little as shows the focus and leaves no room empty, and return the rows."""
        if not self.widgets:
            return range(0)
        row = self.row
        has_heading = row > 0 and not self.widgets[(row - 1) * self.columns].can_focus
        latest = min(row - 1 if has_heading else row, self._first_row_for(self.row_count - 1))
        self._first_row = first = max(min(self._first_row, latest), self._first_row_for(row))
        return range(first, first + self._count_fitting(range(first, self.row_count)))

    def _first_row_for(self, last_row: int) -> int:
        """The row that is at the top of the view when this one is at the bottom."""
        return last_row + 1 - max(1, self._count_fitting(range(last_row, -1, -1)))

    def _count_fitting(self, rows: range) -> int:
        """How many of these rows fit in the area, taken in order."""
        room = self._area.height + self.gap + _ROUNDING_ERROR
        ends = accumulate(self._row_height(row) + self.gap for row in rows)
        return len([*takewhile(lambda end: end <= room, ends)])
