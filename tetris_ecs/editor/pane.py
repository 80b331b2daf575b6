"""What the editor's two tabs share: a grid to paint on, between two menus."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.editor.model.document import Document
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.layout import Layout
from tetris_ecs.render.skin import faded
from tetris_ecs.rules.cells import Cell
from tetris_ecs.ui.keys import NAV, STEPS
from tetris_ecs.ui.legend import Entry
from tetris_ecs.ui.menu import Menu
from tetris_ecs.ui.stage import Spot, Stage

_PAINT_KEYS = ("space", "pad:a")


def cells_between(start: Cell, end: Cell) -> set[Cell]:
    """A fast drag reports only a few of the cells that it crosses."""
    steps = max(1, abs(end[0] - start[0]), abs(end[1] - start[1]))
    return {
        (
            round(start[0] + (end[0] - start[0]) * n / steps),
            round(start[1] + (end[1] - start[1]) * n / steps),
        )
        for n in range(steps + 1)
    }


class Pane:
    """The base of a tab. It follows the cursor and the strokes, and a subclass paints and draws."""

    left_width = 208

    def __init__(self, stage: Stage, document: Document) -> None:
        self.stage, self.painter, self.document = stage, stage.painter, document
        self.left, self.right = Menu(stage), Menu(stage)
        self.cursor: Cell = (2, 2)
        self.erasing: bool | None = None  # None between strokes.
        self.keys: dict[str, Callable[[], object]] = {}

    @property
    def size(self) -> Cell:
        raise NotImplementedError

    def fill(self) -> None:
        """Bring the menus up to date with the document."""
        raise NotImplementedError

    def draw(self, area: Box, *, focused: bool) -> None:
        """Draw what is between the menus."""
        raise NotImplementedError

    def would_erase(self, cell: Cell) -> bool:
        """A stroke that starts on what the brush would paint erases instead."""
        raise NotImplementedError

    def paint(self, cells: set[Cell], *, erase: bool) -> None:
        raise NotImplementedError

    def legend(self) -> list[Entry]:
        return []

    def begin(self, *, erase: bool = False) -> None:
        self.document.seal()
        self.erasing = erase or self.would_erase(self.cursor)
        self.paint({self.cursor}, erase=self.erasing)

    def move_to(self, x: int, y: int) -> None:
        start = self.cursor
        self.cursor = max(0, min(self.size[0] - 1, x)), max(0, min(self.size[1] - 1, y))
        if self.erasing is not None and self.cursor != start:
            self.paint(cells_between(start, self.cursor), erase=self.erasing)

    def end(self) -> None:
        self.erasing = None
        self.document.seal()

    def press(self, key: str) -> None:
        """A key while the grid has the focus. Space paints for as long as it is held."""
        if key in _PAINT_KEYS:
            self.begin()
        elif (nav := NAV.get(key)) in STEPS and nav is not None:
            self.move_to(self.cursor[0] + STEPS[nav][0], self.cursor[1] + STEPS[nav][1])

    def release(self, key: str) -> None:
        if key in _PAINT_KEYS:
            self.end()

    def offer_grid(self, layout: Layout, *, focused: bool) -> None:
        """Draw the cursor, and take the pointer."""
        self.layout, skin = layout, self.painter.skin
        self.cursor = min(self.cursor[0], self.size[0] - 1), min(self.cursor[1], self.size[1] - 1)
        lit = focused or layout.well.holds(*self.stage.pointer)
        self.painter.outline(
            layout.cell_box(*self.cursor), faded(skin.text, 0.9 if lit else 0.25), 6
        )
        follow, erase = self._follow, partial(self.begin, erase=True)
        self.stage.spots.append(
            Spot(layout.well, "grid", self.click, follow, follow, self.end, erase)
        )

    def click(self) -> None:
        self.begin()

    def _follow(self) -> None:
        self.move_to(*self.layout.cell_at(*self.stage.pointer))
