"""The Puzzle tab."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.editor.model import boards
from tetris_ecs.editor.model.document import Document
from tetris_ecs.editor.pane import Pane
from tetris_ecs.editor.puzzle_form import PuzzleForm
from tetris_ecs.render.diagram import draw_start, draw_well
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.hud import draw_shape
from tetris_ecs.render.skin import rgba
from tetris_ecs.rules.cells import BLOCKED, GARBAGE, Cell
from tetris_ecs.rules.words import goal_words
from tetris_ecs.ui.color_picker import SWATCHES, ColorPicker
from tetris_ecs.ui.inputs import Choice, Toggle
from tetris_ecs.ui.legend import Entry
from tetris_ecs.ui.stage import Spot, Stage
from tetris_ecs.ui.widgets import Button, Widget

_COLOR = "color"
_BRUSHES = {GARBAGE: "Garbage", _COLOR: "Colour", BLOCKED: "Blocked"}
_SLOT = 40


class PuzzlePane(Pane):
    """The starting board to paint on, with its brushes and the puzzle's form."""

    left_width = 256

    def __init__(self, stage: Stage, document: Document, solve: Callable[[], None]) -> None:
        super().__init__(stage, document)
        self.solve = solve
        self.form = PuzzleForm(document)
        self.brush, self.color, self.fills = GARBAGE, SWATCHES[4], False
        self.picker = ColorPicker(self._pick)
        self.cursor = (0, 0)
        self.row = 0  # The one that was painted last, which the buttons work on.
        self.keys = {
            "f": lambda: self.pour(erase=False),
            "i": lambda: self.insert_row(self.cursor[1]),
            "insert": lambda: self.insert_row(self.cursor[1]),
            "delete": lambda: self.delete_row(self.cursor[1]),
            "f6": solve,
        }

    @property
    def size(self) -> Cell:
        return self.document.recipe.setup.width, self.document.recipe.setup.height

    @property
    def paints(self) -> boards.Paints:
        return boards.paints_of(self.document.recipe.setup)

    @property
    def loaded(self) -> str:
        """The paint that is on the brush."""
        return self.color if self.brush == _COLOR else self.brush

    def _pick(self, color: str) -> None:
        self.brush, self.color = _COLOR, color

    def would_erase(self, cell: Cell) -> bool:
        return self.paints.get(cell) == self.loaded

    def begin(self, *, erase: bool = False) -> None:
        if self.fills:
            self.pour(erase=erase)
        else:
            super().begin(erase=erase)

    def paint(self, cells: set[Cell], *, erase: bool) -> None:
        self.row = self.cursor[1]
        paints = boards.painted(self.paints, cells, None if erase else self.loaded)
        self.document.paint(paints, "stroke")

    def pour(self, *, erase: bool) -> None:
        self.document.seal()
        self.paint(boards.region(self.paints, self.cursor, *self.size), erase=erase)
        self.document.seal()

    def insert_row(self, row: int) -> None:
        self.document.paint(boards.with_row_inserted(self.paints, row, self.size[1]))

    def delete_row(self, row: int) -> None:
        self.document.paint(boards.with_row_deleted(self.paints, row))

    def fill(self) -> None:
        brush = Choice("Brush", _BRUSHES, self.brush, partial(setattr, self, "brush"))
        brush.share = 0.66
        tools: list[Widget] = [
            brush,
            *self.picker.widgets(self.color),
            Toggle("Fill", self.fills, partial(setattr, self, "fills")),
            Button("Insert a row", lambda: self.insert_row(self.row), note="at the mark"),
            Button("Delete a row", lambda: self.delete_row(self.row), note="at the mark"),
            Button("Empty the board", lambda: self.document.paint({})),
            Button("Solve", self.solve, note="F6"),
        ]
        self.left.fill(tools)
        self.right.fill(self.form.widgets())

    def draw(self, area: Box, *, focused: bool) -> None:
        painter, setup = self.painter, self.document.recipe.setup
        layout = draw_well(painter, area.trimmed(bottom=2 * _SLOT + 60).inset(8), *self.size)
        draw_start(painter, layout, setup)
        self.offer_grid(layout, focused=focused)
        self.row = min(self.row, setup.height - 1)
        mark = layout.cell_box(0, self.row)
        painter.text(
            "›", mark.x - 10, mark.mid_y - 2, painter.skin.accent, 20, bold=True, align="right"
        )
        under = area.trimmed(top=area.height - 2 * _SLOT - 52)
        queue, names = list(setup.queue), [shape.name for shape in setup.pack.shapes]
        self._draw_strip(under, "Queue", queue, lambda at: queue[:at] + queue[at + 1 :])
        self._draw_strip(under.trimmed(top=_SLOT + 4), "Add", names, lambda at: [*queue, names[at]])
        words = goal_words(setup.mode.goal) or "It has no goal yet."
        painter.paragraph(words, under.trimmed(top=2 * _SLOT + 12), painter.skin.text)

    def _draw_strip(
        self, box: Box, title: str, names: list[str], queue_after: Callable[[int], list[str]]
    ) -> None:
        """Pieces in a row, each of which changes the queue when it is clicked."""
        painter, forms = self.painter, self.document.recipe.setup.shape_set.forms
        painter.text(title, box.x, box.y + _SLOT / 2, painter.skin.quiet, bold=True)
        room = box.width - 56
        pitch = max(16, min(_SLOT, room / max(1, len(names))))
        for index, name in enumerate(names[: int(room / pitch + 0.01)]):
            slot, shape = (
                Box(box.x + 56 + index * pitch, box.y, pitch - 2, _SLOT),
                forms[name].shape,
            )
            painter.card(slot, 6)
            draw_shape(painter, shape.cells, slot.inset(3), 8, (rgba(shape.color), index))
            click = partial(self._set_queue, queue_after, index)
            self.stage.spots.append(Spot(slot, f"{title} {index + 1}", click))

    def _set_queue(self, queue_after: Callable[[int], list[str]], index: int) -> None:
        self.document.set(queue=queue_after(index) or None)

    def legend(self) -> list[Entry]:
        return [Entry("F", "fill"), Entry("I", "insert row"), Entry("Del", "delete row")]
