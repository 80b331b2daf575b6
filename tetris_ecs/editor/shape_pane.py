"""The Shapes tab."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tetris_ecs.editor.model import shapes
from tetris_ecs.editor.model.document import Document
from tetris_ecs.editor.model.shapes import Table
from tetris_ecs.editor.pane import Pane
from tetris_ecs.render.diagram import draw_well
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.hud import draw_shape
from tetris_ecs.render.layout import Layout
from tetris_ecs.render.painter import MEDIUM
from tetris_ecs.render.skin import Rgba, faded, rgba
from tetris_ecs.rules.cells import Cell, Cells, corner, extent, moved
from tetris_ecs.rules.limits import MAX_SHAPE_BOX, MIN_SIDE
from tetris_ecs.rules.table import fold_word
from tetris_ecs.rules.words import counted
from tetris_ecs.ui.color_picker import ColorPicker
from tetris_ecs.ui.inputs import Choice, Slider, TextField
from tetris_ecs.ui.legend import Entry
from tetris_ecs.ui.stage import Spot, Stage
from tetris_ecs.ui.widgets import Button, Heading, Widget, draw_button

LEAST_SIDE = 6
_TURNS = ("spawn", "right", "half", "left")
_CUSTOM = " custom"  # No kick table's name starts with a space.


class ShapeRow(Button):
    """A shape in the pack's list, with a small picture of it."""

    height = 64

    def __init__(self, pane: "ShapePane", index: int, shape: Table, note: str) -> None:
        super().__init__(shapes.name_of(shape), partial(pane.select, index), note=note)
        self.cells, self.look = shapes.cells_of(shape), pane.look(index)
        self.chosen = index == pane.index

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, x, room = stage.painter, stage.painter.skin, box.x + 72, box.width - 78
        if self.chosen:
            painter.panel(Box(box.x, box.y + 8, 4, box.height - 16), skin.accent, 2)
        if self.cells:
            draw_shape(painter, self.cells, Box(box.x + 14, box.y + 8, 48, 48), 14, self.look)
        color = skin.accent if self.chosen else skin.text
        painter.text(self.label, x, box.y + 22, color, MEDIUM, bold=True, room=room)
        painter.text(self.note, x, box.y + 45, skin.quiet, room=room)


class ShapePane(Pane):
    """A grid to draw the chosen shape on, between the pack's list and the shape's properties."""

    def __init__(self, stage: Stage, document: Document) -> None:
        super().__init__(stage, document)
        self.index, self.side, self.origin = 0, LEAST_SIDE, (0, 0)
        self.picking = False  # The next click on the grid places the pivot.
        self.picker = ColorPicker(lambda color: self._set("color", color, merge="color"))
        self._placed: Cells | None = None  # The cells that `origin` is for.
        self.keys = {
            "n": self.add,
            "r": partial(self._change, shapes.turned),
            "f": partial(self._change, shapes.mirrored),
            "p": self._pivot_at_cursor,
            "c": self.duplicate,
            "delete": self.delete,
            "pageup": lambda: self.select(self.index - 1),
            "pagedown": lambda: self.select(self.index + 1),
        }

    @property
    def size(self) -> Cell:
        return self.side, self.side

    @property
    def shape(self) -> Table:
        """An undo may have taken the chosen one away, and a puzzle may have none of its own."""
        found = self.document.shapes
        self.index = max(0, min(self.index, len(found) - 1))
        return found[self.index] if found else {"name": "", "cells": ""}

    def look(self, index: int) -> tuple[Rgba, int]:
        """In its own colour, whatever the theme."""
        return rgba(shapes.color_of(self.document.shapes[index], index)), index

    def select(self, index: int) -> None:
        self.index, self.picking, self._placed = index, False, None
        self.fill()
        self.left.fill(self.left.widgets, self.index)

    def add(self) -> None:
        self.select(self.document.add_shape())

    def duplicate(self) -> None:
        if self.document.shapes:
            self.select(self.document.add_shape(self.shape))

    def delete(self) -> None:
        if self.shape["name"]:
            self.document.delete_shape(self.index)

    def _change(self, edit: Callable[[Table], Table], merge: str = "") -> None:
        if self.document.shapes:
            shape = edit(self.shape)
            self.document.set_shape(self.index, shape, merge)

    def _set(self, key: str, value: Any, merge: str = "") -> None:
        self._change(lambda shape: shapes.changed(shape, **{key: value}), merge)

    # The grid.

    def would_erase(self, cell: Cell) -> bool:
        return cell in moved(shapes.cells_of(self.shape), *self.origin)

    def paint(self, cells: set[Cell], *, erase: bool) -> None:
        if not self.document.shapes:
            self.add()
        old, (x, y) = set(moved(shapes.cells_of(self.shape), *self.origin)), self.origin
        new = old - cells if erase else old | cells
        if new != old:
            self._change(lambda shape: shapes.with_cells(shape, moved(new, -x, -y)), "stroke")
            self.origin, self._placed = corner(new) if new else (0, 0), shapes.cells_of(self.shape)

    def _frame(self) -> None:
        """Keep a free cell all round the shape. The grid moves only when it has to."""
        cells = shapes.cells_of(self.shape)
        (width, height), (x, y) = extent(cells) if cells else (0, 0), self.origin
        side = min(MAX_SHAPE_BOX, max(LEAST_SIDE, width + 2, height + 2))
        if cells != self._placed:
            self.side, self.origin = side, ((side - width) // 2, (side - height) // 2)
        elif cells and self.erasing is None:
            self.side = side = max(side, self.side)
            self.origin = (
                max(0, min(max(1, x), side - width - 1)),
                max(0, min(max(1, y), side - height - 1)),
            )
            self.move_to(self.cursor[0] + self.origin[0] - x, self.cursor[1] + self.origin[1] - y)
        self._placed = cells

    def click(self) -> None:
        if not self.picking:
            super().click()
            return
        (across, down), layout = self.stage.pointer, self.layout
        x = (across - layout.well.x) / layout.cell - 0.5 - self.origin[0]
        y = (layout.well.bottom - down) / layout.cell - 0.5 - self.origin[1]
        middle, angle = (round(x), round(y)), (x // 1 + 0.5, y // 1 + 0.5)
        self._set_pivot(min(middle, angle, key=lambda at: abs(at[0] - x) + abs(at[1] - y)))

    def _pivot_at_cursor(self) -> None:
        """The cell's middle, and on a second press its top right corner."""
        x, y = self.cursor[0] - self.origin[0], self.cursor[1] - self.origin[1]
        self._set_pivot((x + 0.5, y + 0.5) if shapes.pivot_of(self.shape) == (x, y) else (x, y))

    def _set_pivot(self, pivot: tuple[float, float]) -> None:
        self.picking = False
        nearest = -0.5 if pivot[0] % 1 else -1
        self._set("pivot", [max(nearest, each) for each in pivot])

    # The menus.

    def fill(self) -> None:
        document, shape = self.document, self.shape
        weights = {each.name: each.weight for each in document.recipe.setup.pack.shapes}
        rows: list[Widget] = []
        for index, each in enumerate(document.shapes):
            share = weights.get(shapes.name_of(each), 0) / sum(weights.values())
            note = f"{counted(len(shapes.cells_of(each)), 'block')} · {share:.0%}"
            rows.append(ShapeRow(self, index, each, note))
        self.left.fill([*rows, Button("+  New shape", self.add)])
        widgets = self._properties(shape, weights) if rows else []
        if document.kind == "shapes":
            title = TextField("Title", document.name, lambda text: document.set(name=text), most=60)
            widgets += [Heading("The pack"), title]
        self.right.fill(widgets)

    def _properties(self, shape: Table, weights: dict[str, int]) -> list[Widget]:
        name, kicks = shapes.name_of(shape), shape.get("kicks", "auto")
        tables = {"auto": "Automatic", "none": "None"}
        tables |= {each: each.capitalize() for each in self.document.tables.get("kicks", ())}
        weigh = partial(self._set, "weight", merge="weight")
        pivots = {False: "Automatic", True: "Click the grid" if self.picking else "Picked"}
        widgets: list[Widget] = [
            TextField("Name", name, partial(self._set, "name"), most=60),
            *self.picker.widgets(shapes.color_of(shape, self.index)),
            Slider(
                "How often", range(11), weights[name], weigh, lambda n: f"×{n}" if n else "Never"
            ),
            Choice("Pivot", pivots, self.picking or "pivot" in shape, self._choose_pivot),
            Choice(
                "Kicks",
                tables | {_CUSTOM: "Custom"},
                fold_word(kicks) if isinstance(kicks, str) else _CUSTOM,
                lambda key: self._set(
                    "kicks", [[0, 0], [-1, 0], [1, 0]] if key == _CUSTOM else key
                ),
            ),
        ]
        if not isinstance(kicks, str):
            words = shapes.kick_words(kicks)
            widgets.append(TextField("Try", words, self._type_kicks, empty="By turn", most=400))
        return widgets

    def _type_kicks(self, text: str) -> None:
        self._set("kicks", shapes.parse_kicks(text))

    def _choose_pivot(self, picked: bool) -> None:
        self.picking = picked
        if not picked:
            self._set("pivot", None)

    # Drawing.

    def draw(self, area: Box, *, focused: bool) -> None:
        self._frame()
        painter, stage = self.painter, self.stage
        column = area.centred(min(area.width, 400), area.height)
        grid = column._replace(height=min(column.width, area.height - 200)).inset(5)
        layout = draw_well(painter, grid, self.side, self.side)
        if cells := moved(shapes.cells_of(self.shape), *self.origin):
            painter.blocks(
                cells, layout.well.x, layout.well.bottom, layout.cell, *self.look(self.index)
            )
            self._draw_pivot(layout)
        else:
            x, y = layout.well.mid_x, layout.well.mid_y
            painter.text("Drag here to draw", x, y - 32, painter.skin.quiet, MEDIUM, align="centre")
        self.offer_grid(layout, focused=focused)
        pitch, y = (column.width + 8) / 4, grid.bottom + 16
        buttons = {"Turn": "r", "Mirror": "f", "Duplicate": "c", "Delete": "delete"}
        for index, (label, key) in enumerate(buttons.items()):
            box = Box(column.x + index * pitch, y, pitch - 8, 32)
            draw_button(stage, box, label, self.keys[key] if self.document.shapes else None)
            self._draw_turn(box._replace(y=y + 40, height=96), index)
        span = max(MIN_SIDE, self.document.recipe.setup.shape_set.span)
        notes = shapes.notes_on(self.document.shapes, self.index) if self.document.shapes else []
        words = " ".join([*notes, f"These shapes need a board of {span}×{span} or more."])
        painter.paragraph(words, column.trimmed(top=y + 142 - column.y), painter.skin.quiet)

    def _draw_pivot(self, layout: Layout) -> None:
        form = self.document.recipe.setup.shape_set.forms[shapes.name_of(self.shape)]
        left, bottom = corner(form.states[0])
        x, y = (form.doubled_pivot[n] / 2 - (left, bottom)[n] + self.origin[n] for n in (0, 1))
        ring = layout.cell_box(x, y).centred(18, 18)
        self.painter.outline(ring.inset(-2), faded(self.painter.skin.well, 0.6), 11, 7)
        self.painter.outline(ring, self.painter.skin.text, 9, 3)

    def _draw_turn(self, box: Box, rotation: int) -> None:
        """As the game has it, inside the box that holds all four, so that any wobble shows."""
        painter, skin = self.painter, self.painter.skin
        painter.card(box, 8)
        color = skin.quiet if rotation else skin.accent
        painter.text(_TURNS[rotation], box.mid_x, box.bottom - 13, color, align="centre")
        if not shapes.cells_of(self.shape):
            return
        states = self.document.recipe.setup.shape_set.forms[shapes.name_of(self.shape)].states
        swept, room = sum(states, ()), box.inset(8).trimmed(bottom=16)
        (left, bottom), (width, height) = corner(swept), extent(swept)
        cell = min(16, room.width / width, room.height / height)
        x, floor = room.mid_x - (left + width / 2) * cell, room.mid_y + (bottom + height / 2) * cell
        painter.blocks(states[rotation], x, floor, cell, *self.look(self.index))
        spawn_so = partial(self._change, partial(shapes.turned, quarters=rotation))
        self.stage.spots.append(Spot(box, _TURNS[rotation], spawn_so))

    def legend(self) -> list[Entry]:
        words = {"r": "turn", "f": "mirror", "p": "pivot", "n": "new", "c": "copy"}
        return [Entry(key.upper(), word, self.keys[key]) for key, word in words.items()]
