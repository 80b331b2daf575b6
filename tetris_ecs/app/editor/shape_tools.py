"""The four tools of the Shapes tab. Each has rows in the menu, and marks on the grid."""

from functools import partial

from tetris_ecs.app.editor.grid_pane import Tool, cells_between
from tetris_ecs.app.editor.model import shapes
from tetris_ecs.app.editor.model.chosen_shape import ChosenShape
from tetris_ecs.app.editor.shape_marks import Look, draw_badge, draw_corners, draw_pivot
from tetris_ecs.app.ui.color_picker import SWATCHES, ColorPicker
from tetris_ecs.app.ui.fields import Note, TallField
from tetris_ecs.app.ui.inputs import Choice
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.rules.cells import Cell, Cells, corner, moved
from tetris_ecs.rules.shape import TURN_NAMES
from tetris_ecs.rules.table import fold_word
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.diagram import draw_blocks
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import MEDIUM, Painter
from tetris_ecs.view.render.skin import faded, rgba

_CUSTOM = " custom"  # No kick table's name starts with a space.
FACINGS = {
    "0": tr_context("rotation of a shape", "spawn"),
    "R": tr_context("rotation of a shape", "right"),
    "2": tr_context("rotation of a shape", "half"),
    "L": tr_context("rotation of a shape", "left"),
}


def looks_of(shape: Tables, index: int) -> list[Look]:
    """The look of each of a shape's blocks, in its own colours whatever the theme."""
    return [(rgba(color), index) for color in shapes.colors_of(shape, index).values()]


class ShapeTool(Tool):
    """The base of the tools that change the chosen shape. It draws the shape as it is."""

    about = ""
    has_try_out = False

    def __init__(self, chosen: ChosenShape) -> None:
        self.chosen = chosen

    @property
    def side(self) -> int:
        return self.chosen.side

    def rows(self) -> list[Widget]:
        return []

    def draw(self, painter: Painter, layout: Layout, cursor: Cell | None) -> None:
        chosen = self.chosen
        if not (cells := chosen.cells):
            x, y = layout.well.mid_x, layout.well.mid_y
            words, room = tr("Drag here to draw"), layout.well.width
            painter.text(words, x, y - 22, painter.skin.quiet, MEDIUM, align="centre", room=room)
            return
        draw_blocks(painter, layout, cells, looks_of(chosen.shape, chosen.index))
        (left, bottom), (x, y) = corner(chosen.form.states[0]), chosen.form.doubled_pivot
        draw_pivot(
            painter, layout, x / 2 - left + chosen.origin[0], y / 2 - bottom + chosen.origin[1]
        )


class BlockTool(ShapeTool):
    """The tool that draws blocks.

    A stroke that starts on a block erases. Its picker colours the whole shape.
    """

    verb = tr("draw or erase")

    def __init__(self, chosen: ChosenShape) -> None:
        super().__init__(chosen)
        self.picker = ColorPicker(self.pick)
        self.is_erasing = False

    def pick(self, color: str) -> None:
        self.chosen.change(partial(shapes.in_one_color, color=color), "color")

    def rows(self) -> list[Widget]:
        return self.picker.widgets(shapes.color_of(self.chosen.shape, self.chosen.index))

    def begin(self, cell: Cell, *, erase: bool) -> None:
        self.is_erasing = erase or cell in self.chosen.cells
        self.drag(cell, cell)

    def drag(self, start: Cell, end: Cell) -> None:
        if self.is_erasing:
            self.chosen.erase(cells_between(start, end))
        else:
            self.chosen.draw(cells_between(start, end))


class ColorTool(BlockTool):
    """The tool that paints single blocks in the colour that its picker has."""

    verb = tr_context("drawing tool", "colour")
    about = tr("Pick a colour, and drag over the blocks that are to have it.")
    color = SWATCHES[2]

    def pick(self, color: str) -> None:
        self.color = color

    def rows(self) -> list[Widget]:
        whole = Button(tr("Colour the whole shape"), partial(super().pick, self.color))
        return [*self.picker.widgets(self.color), whole]

    def begin(self, cell: Cell, *, erase: bool) -> None:
        self.is_erasing = erase
        self.drag(cell, cell)

    def drag(self, start: Cell, end: Cell) -> None:
        if self.is_erasing:
            super().drag(start, end)
        else:
            self.chosen.draw(cells_between(start, end), self.color)


class CornerTool(ShapeTool):
    """The tool that marks the cells which decide a spin."""

    verb = tr("front, back or none")
    about = tr("Click a cell to make it a front corner, and again for a back one.")
    has_try_out = True

    def begin(self, cell: Cell, *, erase: bool) -> None:
        chosen, (x, y) = self.chosen, self.chosen.origin
        if chosen.cells and cell not in chosen.cells:
            at = cell[0] - x, cell[1] - y
            chosen.change(partial(shapes.with_corner_stepped, cell=at, erase=erase))

    def rows(self) -> list[Widget]:
        words = tr(
            "A turn is a spin if it leaves three corners filled. It is a full one if those "
            "include all the front ones, and otherwise a mini."
        )
        return [
            Note(words, 4),
            Button(tr("Remove them all"), partial(self.chosen.set, "corners", None)),
        ]

    def draw(self, painter: Painter, layout: Layout, cursor: Cell | None) -> None:
        super().draw(painter, layout, cursor)
        front, back = shapes.corners_of(self.chosen.shape)
        draw_corners(painter, layout, *(moved(each, *self.chosen.origin) for each in (front, back)))


class KickTool(ShapeTool):
    """The tool that edits kicks. Each is a numbered offset from the middle of the grid."""

    verb = tr("add or remove a kick")
    about = tr("The turn tries each number in order. Click a cell to add a kick, or to remove one.")
    has_try_out = True
    turn = TURN_NAMES[0]

    def __init__(self, chosen: ChosenShape) -> None:
        super().__init__(chosen)
        # Each shape's own kicks, by its name, so that stepping past them loses nothing.
        self._own: dict[str, object] = {}

    def _choose_source(self, source: str) -> None:
        chosen, kicks = self.chosen, self.chosen.shape.get("kicks", "auto")
        name = shapes.name_of(chosen.shape)
        if not isinstance(kicks, str):
            self._own[name] = kicks
        own = self._own.get(name) or shapes.kicks_of(chosen.form)
        chosen.set("kicks", own if source == _CUSTOM else source)

    @property
    def offsets(self) -> Cells:
        return self.chosen.form.kicks[shapes.rotations_of(self.turn)]

    @property
    def side(self) -> int:
        """The size of the grid. It is the same for every turn, and has room for a kick of three."""
        form = self.chosen.form
        furthest = max(abs(n) for turn in shapes.kicks_of(form).values() for to in turn for n in to)
        return 2 * max(3, furthest, form.box // 2 + 2) + 1

    def _offset_at(self, cell: Cell) -> Cell:
        return cell[0] - self.side // 2, cell[1] - self.side // 2

    def begin(self, cell: Cell, *, erase: bool) -> None:
        offset, old = self._offset_at(cell), self.offsets
        others = [each for each in old if each != offset]
        self._set_offsets(others if erase or offset in old else [*old, offset])

    def _set_offsets(self, offsets: list[Cell] | list[list[int]]) -> None:
        """Set the kicks of this turn, or of all if the shape has one list for every turn."""
        if self.chosen.cells and [*map(tuple, offsets)] != [*self.offsets]:
            listed = [*map(list, offsets or [(0, 0)])]
            by_turn = shapes.kicks_of(self.chosen.form) | {self.turn.lower(): listed}
            self.chosen.set("kicks", listed if self._is_one_list else by_turn)

    @property
    def _is_one_list(self) -> bool:
        return isinstance(self.chosen.shape.get("kicks"), list)

    def rows(self) -> list[Widget]:
        chosen, kicks = self.chosen, self.chosen.shape.get("kicks", "auto")
        tables = {"auto": tr("Automatic"), "none": tr("None")}
        tables |= {each: each.capitalize() for each in chosen.document.tables.get("kicks", ())}
        turns = {
            each: tr(
                "{turn}, {start} to {end}", turn=each, start=FACINGS[each[0]], end=FACINGS[each[-1]]
            )
            for each in TURN_NAMES
        }
        turn = Choice(
            tr_context("change of rotation", "Turn"),
            turns,
            self.turn,
            partial(setattr, self, "turn"),
        )
        source = Choice(
            tr("Kicks"),
            tables | {_CUSTOM: tr("Its own")},
            fold_word(kicks) if isinstance(kicks, str) else _CUSTOM,
            self._choose_source,
        )
        words = shapes.kick_words([*self.offsets])
        typed = TallField(
            tr_context("the kicks that a turn tries", "Try"),
            words,
            lambda text: self._set_offsets(shapes.parse_kicks(text)),
            most=600,
        )
        source.share = turn.share = typed.share = 0.72
        if not self._is_one_list:
            return [source, turn, typed]
        split = partial(chosen.set, "kicks", shapes.kicks_of(chosen.form))
        return [source, turn, typed, Button(tr("Give each turn a list of its own"), split)]

    def draw(self, painter: Painter, layout: Layout, cursor: Cell | None) -> None:
        """Draw the piece before the turn as an outline, and after it at the cursor's kick."""
        if not self.chosen.cells:
            super().draw(painter, layout, cursor)
            return
        form, side, well = self.chosen.form, self.side, layout.well
        middle = side // 2

        def is_on_grid(cell: Cell) -> bool:
            return min(cell) >= 0 and max(cell) < side

        x, y = (middle - doubled // 2 for doubled in form.doubled_pivot)
        before, after = (moved(form.states[n], x, y) for n in shapes.rotations_of(self.turn))
        after = moved(after, *self._offset_at(cursor)) if cursor else after
        looks = looks_of(self.chosen.shape, self.chosen.index)
        shown = [(at, look) for at, look in zip(after, looks, strict=False) if is_on_grid(at)]
        dim = ((faded(color, 0.6), pattern) for _, (color, pattern) in shown)
        draw_blocks(painter, layout, tuple(at for at, _ in shown), dim)
        outline = tuple(filter(is_on_grid, before))
        painter.blocks(outline, well.x, well.bottom, layout.cell, painter.skin.text, ghost=True)
        for number, cell in reversed([*enumerate(moved(self.offsets, middle, middle), 1)]):
            draw_badge(painter, layout, cell, str(number), painter.skin.accent)
