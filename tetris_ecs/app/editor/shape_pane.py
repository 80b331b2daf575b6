"""The editor's tab for a pack of shapes, or for a puzzle's own."""

from collections.abc import Callable, Sized
from functools import partial

from tetris_ecs.app.editor.grid_pane import GridPane
from tetris_ecs.app.editor.model import shapes
from tetris_ecs.app.editor.model.chosen_shape import LEAST_SIDE, ChosenShape
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.library import titles_of
from tetris_ecs.app.editor.model.project import TypedTables
from tetris_ecs.app.editor.model.saving import saved_pack
from tetris_ecs.app.editor.model.shape_uses import users_by_shape
from tetris_ecs.app.editor.model.try_out import TryOut
from tetris_ecs.app.editor.pane import EditorShell, fill
from tetris_ecs.app.editor.shape_tools import (
    FACINGS,
    BlockTool,
    ColorTool,
    CornerTool,
    KickTool,
    ShapeTool,
    looks_of,
)
from tetris_ecs.app.editor.try_out_view import TryOutView
from tetris_ecs.app.ui.fields import Note, Segments
from tetris_ecs.app.ui.inputs import Choice, Slider, TextField, Toggle
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.setup_ranges import board_sides
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Button, Heading, Widget, draw_button
from tetris_ecs.content.files.tables import Place, Tables
from tetris_ecs.content.references import NO_PACK
from tetris_ecs.rules.cells import Cell, corner, extent, moved
from tetris_ecs.rules.limits import MAX_SHAPE_BOX
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_number, tr_plural
from tetris_ecs.view.render.diagram import draw_well
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import draw_shape
from tetris_ecs.view.render.painter import MEDIUM

_TURNS = tuple(FACINGS.values())
_USUAL_PACK = "tetrominoes"


class ShapeRow(Button):
    """A shape in the pack's list, with a small picture of it."""

    height = 64

    def __init__(
        self, index: int, shape: Tables, note: str, act: Callable[[], object], users: Sized
    ) -> None:
        super().__init__(shapes.name_of(shape), act, note=note)
        self.index, self.shape = index, shape
        self.used_by = tr("Used by {number}", number=tr_number(len(users))) if users else ""
        self.height += 18 if users else 0

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, x, room = stage.painter, stage.painter.skin, box.x + 72, box.width - 78
        if cells := shapes.cells_of(self.shape):
            looks = looks_of(self.shape, self.index)
            draw_shape(painter, cells, Box(box.x + 14, box.mid_y - 24, 48, 48), 14, *looks)
        color = skin.accent if self.is_marked else skin.text
        painter.text(self.label, x, box.y + 22, color, MEDIUM, bold=True, room=room)
        painter.text(self.note, x, box.y + 45, skin.quiet, room=room)
        painter.text(self.used_by, x, box.y + 64, skin.quiet, room=room)


class ShapePane(GridPane):
    """The Shapes tab: a grid to draw the chosen shape on, between the pack's list and the tools."""

    left_width, right_width = 208, 304
    tool: ShapeTool

    def __init__(self, host: EditorShell, document: Document) -> None:
        super().__init__(host, document)
        self.chosen = chosen = ChosenShape(document)
        self.kicks = KickTool(chosen)
        self.tools = {
            BlockTool(chosen): tr_context("a tool for drawing them", "Blocks"),
            ColorTool(chosen): tr("Colours"),
            CornerTool(chosen): tr("Corners"),
            self.kicks: tr("Kicks"),
        }
        self.tool, self.cursor = next(iter(self.tools)), (2, 2)
        self.picking = False  # The next click on the grid places the pivot.
        self.try_out: TryOut | None = None
        self._users: dict[str, list[TypedTables]] | None = None
        self.keys = {
            "n": self.add,
            "r": partial(chosen.change, shapes.turned),
            "f": partial(chosen.change, shapes.mirrored),
            "p": self._pivot_at_cursor,
            "c": self.duplicate,
            "t": lambda: self._tool_choice().step(1),
            "delete": self.delete,
            "pageup": lambda: self.select(chosen.index - 1),
            "pagedown": lambda: self.select(chosen.index + 1),
        }
        chosen.select(0)

    @property
    def size(self) -> Cell:
        return self.tool.side, self.tool.side

    def select(self, index: int) -> None:
        self.chosen.select(index)
        self.picking = False
        self.fill()
        self.left.fill(self.left.widgets, self.chosen.index + len(self.holder_choice("shapes")))

    def add(self) -> None:
        self.tool = next(iter(self.tools))
        self.select(self.document.add_shape())

    def duplicate(self) -> None:
        if self.document.shapes:
            self.select(self.document.add_shape(self.chosen.shape))

    def delete(self) -> None:
        if self.document.shapes:
            name, users = shapes.name_of(self.chosen.shape), self.users_of(self.chosen.shape)
            self.document.delete_shape(self.chosen.index)
            if users:
                words = tr(
                    "“{name}” is used by {titles}. "
                    "When you save, each puzzle keeps a copy of its own.",
                    name=name,
                    titles=titles_of(users),
                )
                self.stage.notices.add(words, topic="editor")

    # What uses a shape.

    def files_changed(self) -> None:
        self._users = None

    def users_of(self, shape: Tables) -> list[TypedTables]:
        """The saved files that use a shape of a pack, under the name that its file has for it."""
        document, name = self.document, shapes.name_of(shape)
        if self._users is None:
            pack = (
                saved_pack(document.place) if document.kind == "shapes" and document.path else None
            )
            project = self.host.workspace.project
            self._users = users_by_shape(project, document.place, pack) if pack else {}
        is_let_go = name in document.saved_names.values()
        return self._users.get(document.saved_names.get(name, "" if is_let_go else name), [])

    @property
    def part(self) -> Place:
        return "shape", self.chosen.index

    def show_part(self, place: Place) -> None:
        if place[:1] == ("shape",) and isinstance(index := [*place, None][1], int):
            self.chosen.select(index)

    # The pivot.

    def click(self) -> None:
        if not self.picking:
            super().click()
            return
        (across, down), layout, origin = self.stage.pointer, self.layout, self.chosen.origin
        x = (across - layout.well.x) / layout.cell - 0.5 - origin[0]
        y = (layout.well.bottom - down) / layout.cell - 0.5 - origin[1]
        middle, angle = (round(x), round(y)), (x // 1 + 0.5, y // 1 + 0.5)
        self._set_pivot(min(middle, angle, key=lambda at: abs(at[0] - x) + abs(at[1] - y)))

    def _pivot_at_cursor(self) -> None:
        """Put the pivot at the middle of the cursor's cell, or if it is there, its top right."""
        if self.tool is not self.kicks:
            [(x, y)] = moved([self.cursor], *(-n for n in self.chosen.origin))
            is_there = shapes.pivot_of(self.chosen.shape) == (x, y)
            self._set_pivot((x + 0.5, y + 0.5) if is_there else (x, y))

    def _set_pivot(self, pivot: tuple[float, float]) -> None:
        self.picking = False
        nearest = -0.5 if pivot[0] % 1 else -1
        self.chosen.set("pivot", [max(nearest, each) for each in pivot])

    def _choose_pivot(self, picked: bool) -> None:
        self.picking = picked
        if not picked:
            self.chosen.set("pivot", None)

    # The menus.

    def fill(self) -> None:
        document, chosen = self.document, self.chosen
        weights = {each.name: each.weight for each in document.recipe.setup.pack.shapes}
        rows: list[Widget] = []
        for index, each in enumerate(document.shapes):
            share = weights.get(shapes.name_of(each), 0) / sum(weights.values())
            blocks = tr_plural("{count} block", "{count} blocks", len(shapes.cells_of(each)))
            note = tr_join(" · ", (blocks, f"{share:.0%}"))
            rows.append(
                ShapeRow(index, each, note, partial(self.select, index), self.users_of(each))
            )
            rows[-1].is_faulty = bool(document.faults_in(("shape", index)))
            rows[-1].is_marked = index == chosen.index
        fill(
            self.left, [*self.holder_choice("shapes"), *rows, Button(tr("+  New shape"), self.add)]
        )
        if not rows:
            pack = document.recipe.setup.pack.name
            words = tr("It is played with “{pack}”. What you draw here is added.", pack=pack)
            fill(self.right, [Note(words, 3)])
        elif self.tool.has_try_out:
            fill(self.right, [self._tool_choice(), *self.tool.rows(), *self._try_out_rows()])
        else:
            name = TextField(
                tr("Name"), shapes.name_of(chosen.shape), partial(chosen.set, "name"), most=60
            )
            faults = document.faults_in(self.part)
            if document.kind == "shapes":
                faults += [e for e in document.faults if e.place[0] != "shape" or not e.place[1:]]
            rows = [name, *self.tool.rows(), *self._properties()]
            fill(self.right, [self._tool_choice(), *self.with_faults(rows, faults)])

    def _tool_choice(self) -> Segments[ShapeTool]:
        def choose(tool: ShapeTool) -> None:
            self.tool, self.picking = tool, False

        return Segments("Tool", self.tools, self.tool, choose)

    def _try_out_rows(self) -> list[Widget]:
        chosen, setup = self.chosen, self.document.recipe.setup
        if not chosen.cells:
            return []
        try_out = self.try_out = self.try_out or TryOut(setup, shapes.name_of(chosen.shape))
        try_out.follow(setup, shapes.name_of(chosen.shape))

        def turned() -> None:
            self.kicks.turn = try_out.turn

        return [TryOutView(try_out, looks_of(chosen.shape, chosen.index), turned)]

    def _properties(self) -> list[Widget]:
        document, chosen = self.document, self.chosen
        weight, weigh = chosen.form.shape.weight, partial(chosen.set, "weight", merge="weight")
        pivots = {
            False: tr("Automatic"),
            True: tr("Click the grid") if self.picking else tr_context("the pivot", "Picked"),
        }
        sides = range(LEAST_SIDE, MAX_SHAPE_BOX + 1)
        rows: list[Widget] = [
            Slider(
                tr("How often"), range(11), weight, weigh, lambda n: f"×{n}" if n else tr("Never")
            ),
            Choice(
                tr("Pivot"), pivots, self.picking or "pivot" in chosen.shape, self._choose_pivot
            ),
            Slider(tr("Grid"), sides, chosen.side, chosen.resize, lambda n: f"{n}×{n}"),
        ]
        if document.kind == "shapes":
            title = TextField(
                tr("Title"), document.name, lambda text: document.set(name=text), most=60
            )
            is_mixed = "mix_with" in document.tables
            if users := self.users_of(chosen.shape):
                show = partial(self.host.file_menu.show_users, shapes.name_of(chosen.shape), users)
                note = tr_plural("{count} file", "{count} files", len(users))
                rows.append(Button(tr("Used by"), show, note=note))
            rows += [Heading(tr("The pack")), title]
        else:
            is_mixed = str(document.tables.get("shapes")).lower() != NO_PACK
        return [*rows, Toggle(tr("Mix with the usual pieces"), is_mixed, self._mix)]

    def _mix(self, on: bool) -> None:
        if self.document.kind == "shapes":
            self.document.set(mix_with=_USUAL_PACK if on else None)
        else:
            self.document.set(shapes=None if on else NO_PACK)

    # Drawing.

    def draw(self, seconds: float) -> None:
        super().draw(seconds)
        painter, stage, area, own = self.painter, self.stage, self.boxes[1], self.document.shapes
        column = area.centred(min(area.width, 400), area.height)
        grid = column._replace(height=min(column.width, area.height - 208)).inset(5)
        self.layout = layout = draw_well(painter, grid, *self.size)
        self.tool.draw(painter, layout, self.cursor if self.is_pointed_at else None)
        self.offer_grid(layout)
        pitch, y = (column.width + 8) / 4, grid.bottom + 16
        buttons = {
            tr_context("rotate a piece", "Turn"): "r",
            tr_context("flip a piece", "Mirror"): "f",
            tr("Duplicate"): "c",
            tr("Delete"): "delete",
        }
        for index, (label, key) in enumerate(buttons.items()):
            box = Box(column.x + index * pitch, y, pitch - 8, 32)
            draw_button(stage, box, label, self.keys[key] if own else None)
            self._draw_turn(box._replace(y=y + 40, height=96), index)
        span = board_sides(self.document.recipe.setup).start
        notes = shapes.notes_on(own, self.chosen.index) if own else []
        size = tr("These shapes need a board of {side}×{side} or more.", side=span)
        words = tr_join(" ", [*notes, size])
        under = column.trimmed(top=y + 142 - column.y)
        painter.paragraph(self.tool.about or words, under, painter.skin.quiet)

    def _draw_turn(self, box: Box, rotation: int) -> None:
        """Draw one rotation inside the box that holds all four, so that any wobble shows."""
        painter, skin, chosen = self.painter, self.painter.skin, self.chosen
        painter.card(box, 8)
        color = skin.quiet if rotation else skin.accent
        painter.text(
            _TURNS[rotation], box.mid_x, box.bottom - 13, color, align="centre", room=box.width - 8
        )
        if not chosen.cells:
            return
        states = chosen.form.states
        swept, room = sum(states, ()), box.inset(8).trimmed(bottom=16)
        (left, bottom), (width, height) = corner(swept), extent(swept)
        cell = min(16, room.width / width, room.height / height)
        well = room.centred(width * cell, height * cell)
        cells, looks = moved(states[rotation], -left, -bottom), looks_of(chosen.shape, chosen.index)
        painter.joined(cells, well.x, well.bottom, cell, looks)
        spawn_like_this = partial(chosen.change, partial(shapes.turned, quarters=rotation))
        self.stage.hit_areas.append(HitArea(box, _TURNS[rotation], spawn_like_this))

    def legend(self) -> list[LegendEntry]:
        if not self.has_own_keys:
            return []
        words = {
            "t": tr("tool"),
            "r": tr_context("rotate a piece", "turn"),
            "f": tr_context("flip a piece", "mirror"),
            "p": tr("pivot"),
            "n": tr("new"),
        }
        own = [LegendEntry(key.upper(), word, self.keys[key]) for key, word in words.items()]
        return [
            LegendEntry("Space", self.tool.verb),
            LegendEntry("Enter", tr("play"), self.host.test),
            *own,
        ]
