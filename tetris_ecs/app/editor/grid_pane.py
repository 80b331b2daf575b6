"""A tab with a grid to paint on, between two menus."""

from functools import partial

from tetris_ecs.app.editor.pane import MIDDLE, Pane
from tetris_ecs.app.ui.keys import NAV, STEPS
from tetris_ecs.app.ui.stage import HitArea
from tetris_ecs.rules.cells import Cell
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.skin import faded

_PAINT_KEYS = ("space", "pad:a")


def cells_between(start: Cell, end: Cell) -> set[Cell]:
    """The cells on a line between two, since a fast drag reports only a few that it crosses."""
    steps = max(1, abs(end[0] - start[0]), abs(end[1] - start[1]))
    return {
        (
            round(start[0] + (end[0] - start[0]) * n / steps),
            round(start[1] + (end[1] - start[1]) * n / steps),
        )
        for n in range(steps + 1)
    }


class Tool:
    """The base of a tool, which decides what a press and a drag do on the grid."""

    verb = ""  # For the legend.

    def begin(self, cell: Cell, *, erase: bool) -> None:
        """Start a stroke at this cell. `erase` is true for the right button."""

    def drag(self, start: Cell, end: Cell) -> None:
        """Continue the stroke, as the cursor moves with the button still down."""


class GridPane(Pane):
    """The base of a tab with a grid. It tracks the cursor, and hands strokes to its `tool`."""

    cursor: Cell = (0, 0)
    tool: Tool
    _has_had_keys = False  # The cursor was last moved by keys, and not by the pointer.

    @property
    def size(self) -> Cell:
        raise NotImplementedError

    @property
    def has_own_keys(self) -> bool:
        return self.zone == MIDDLE

    @property
    def is_pointed_at(self) -> bool:
        """Whether the cursor is where the user is looking."""
        is_over = self.layout.well.holds(*self.stage.pointer)
        return is_over or (self.zone == MIDDLE and self._has_had_keys)

    def begin(self, *, erase: bool = False) -> None:
        self.document.seal()
        self.is_stroking = True
        self.tool.begin(self.cursor, erase=erase)

    def move_to(self, x: int, y: int) -> None:
        start = self.cursor
        self.cursor = max(0, min(self.size[0] - 1, x)), max(0, min(self.size[1] - 1, y))
        if self.is_stroking and self.cursor != start:
            self.tool.drag(start, self.cursor)

    def end(self) -> None:
        self.is_stroking = False
        super().end()

    def press(self, key: str) -> None:
        """Handle a key on the grid. Space paints for as long as it is held."""
        self._has_had_keys = True
        if key in _PAINT_KEYS:
            self.begin()
        elif key in ("enter", "num_enter"):
            self.host.test()
        elif (nav := NAV.get(key)) in STEPS and nav is not None:
            self.move_to(self.cursor[0] + STEPS[nav][0], self.cursor[1] + STEPS[nav][1])

    def release(self, key: str) -> None:
        if key in _PAINT_KEYS:
            self.end()

    def offer_grid(self, layout: Layout) -> None:
        """Draw the cursor, and make the grid a hit area."""
        self.layout, skin = layout, self.painter.skin
        self.cursor = min(self.cursor[0], self.size[0] - 1), min(self.cursor[1], self.size[1] - 1)
        lit = self.zone == MIDDLE or layout.well.holds(*self.stage.pointer)
        self.painter.outline(
            layout.cell_box(*self.cursor), faded(skin.text, 0.9 if lit else 0.25), 6
        )
        follow, erase = self._follow, partial(self.begin, erase=True)
        self.stage.hit_areas.append(
            HitArea(layout.well, "grid", self.click, follow, follow, self.end, erase)
        )

    def click(self) -> None:
        self.begin()

    def _follow(self) -> None:
        self._has_had_keys = False
        self.move_to(*self.layout.cell_at(*self.stage.pointer))
