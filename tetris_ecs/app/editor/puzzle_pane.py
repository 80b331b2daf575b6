"""The editor's tab for a puzzle."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.editor.banner import Banner
from tetris_ecs.app.editor.board_tools import BoardTool, Brush, Bucket, Select, Stamp
from tetris_ecs.app.editor.form import HELP_HEIGHT
from tetris_ecs.app.editor.grid_pane import GridPane
from tetris_ecs.app.editor.model import boards, levels
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.linking import linked
from tetris_ecs.app.editor.model.project import TypedTables
from tetris_ecs.app.editor.pane import MIDDLE, RIGHT, EditorShell, Keys, fill
from tetris_ecs.app.editor.proving import LevelToProve, ProofScreen
from tetris_ecs.app.editor.puzzle_form import PuzzleForm
from tetris_ecs.app.editor.shape_marks import draw_seam
from tetris_ecs.app.ui.color_picker import SWATCHES, ColorPicker
from tetris_ecs.app.ui.fields import Note, Segments
from tetris_ecs.app.ui.inputs import Choice
from tetris_ecs.app.ui.keys import NAV, STEPS
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import HitArea
from tetris_ecs.app.ui.widgets import Button, Heading, Widget
from tetris_ecs.play.game import Game
from tetris_ecs.play.intended_solution import solution_lines
from tetris_ecs.rules.cells import BLOCKED, GARBAGE, Cell
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context, tr_plural
from tetris_ecs.rules.words import goal_words
from tetris_ecs.view.render.diagram import draw_piece, draw_start, draw_well
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import faded, rgba

_COLOR = "color"
_PAINTS = {
    GARBAGE: tr("Garbage"),
    _COLOR: tr("Colour"),
    BLOCKED: tr_context("kind of cell", "Blocked"),
}
_SLOT = 42


class PuzzlePane(GridPane):
    """The Puzzle tab: the starting board, between its tools and the puzzle's form."""

    tool: BoardTool

    def __init__(self, host: EditorShell, document: Document) -> None:
        super().__init__(host, document)
        self.form, self.picker = PuzzleForm(document), ColorPicker(self._pick)
        self.brush, self.stamp, self.select = Brush(document), Stamp(document), Select(document)
        self.bucket, self.color = Bucket(self.brush), SWATCHES[4]
        self.tools = {
            self.brush: tr_context("drawing tool", "Paint"),
            self.bucket: tr_context("drawing tool", "Fill"),
            self.stamp: tr_context("drawing tool", "Stamp"),
            self.select: tr_context("drawing tool", "Select"),
        }
        self.tool = self.brush
        self.row = 0  # The one that was painted last, which the buttons work on.
        self.keys = {
            "t": lambda: self._tool_choice().step(1),
            "f": lambda: self.bucket.begin(self.cursor, erase=False),
            "r": self.stamp.turn,
            "i": lambda: self.insert_row(self.cursor[1]),
            "insert": lambda: self.insert_row(self.cursor[1]),
            "delete": self._delete,
            "f6": host.solve,
        }

    @property
    def size(self) -> Cell:
        return self.brush.size

    def files_changed(self) -> None:
        self.form.forget_files()

    def banner(self) -> Banner | None:
        document, game = self.document, self.host.won_trial(self.document)
        if game is not None:
            words = tr_plural(
                "You won it with {count} piece.", "You won it with {count} pieces.", game.pieces
            )
            return Banner(words, tr("Keep as the solution"), partial(self.keep_solution, game))
        pack = self.host.workspace.named_by(document, "shapes") if document.shapes else None
        if pack is None or self.is_stroking:
            return None
        tables = linked(
            TypedTables("puzzle", document.path, document.typed), {"shapes": pack}
        ).tables
        if len(tables.get("shape", ())) >= len(document.shapes):
            return None
        words = tr(
            "It has its own copies of shapes of its pack, so it does not follow changes to those."
        )
        return Banner(words, tr("Use the pack's"), partial(document.retype, tables))

    # The author's solution.

    def keep_solution(self, game: Game) -> None:
        self.document.set(solution=solution_lines(game))
        self.prove()

    def prove(self) -> None:
        document = self.document
        self.stage.open(ProofScreen, document, [LevelToProve(document.name, lambda: document)])

    def use(self, tool: BoardTool) -> None:
        self.tool = tool
        self.select.mark(None)

    def _pick(self, color: str) -> None:
        self.brush.paint = self.color = color

    def begin(self, *, erase: bool = False) -> None:
        self.row = self.cursor[1]
        super().begin(erase=erase)

    def insert_row(self, row: int) -> None:
        self.document.paint(boards.with_row_inserted(self.brush.paints, row, self.size[1]))

    def delete_row(self, row: int) -> None:
        self.document.paint(boards.with_row_deleted(self.brush.paints, row))

    def _delete(self) -> None:
        if self.zone == RIGHT:
            self.form.reset(self.right.focused)
        elif self.select.corners is not None:
            self.select.clear()
        elif self.zone == MIDDLE:
            self.delete_row(self.cursor[1])

    def copy(self) -> None:
        """Load the stamp with the selected blocks, and switch to it."""
        if not (paints := self.select.lifted()):
            raise TetrisError(tr("There are no blocks in the selection."))
        self.stamp.load_copy(paints)
        self.use(self.stamp)

    def _select_all(self) -> None:
        self.use(self.select)
        self.select.mark(((0, 0), (self.size[0] - 1, max(0, len(self.brush.setup.board) - 1))))

    def chords(self) -> Keys:
        chords: Keys = {"a": self._select_all}
        if self.select.corners is not None:
            chords["c"] = self.copy
        if self.tool is self.stamp and not self.stamp.name:
            chords["v"] = lambda: self.stamp.begin(self.cursor, erase=False)
        return chords

    def press(self, key: str) -> None:
        nav = NAV.get(key)
        if self.stage.holds("shift") and self.select.corners and nav is not None and nav in STEPS:
            self.select.move(*STEPS[nav])
        else:
            super().press(key)

    # Levels.

    def _join(self) -> Document:
        campaign = self.host.workspace.campaign_for(self.document.place)
        levels.put_level(campaign, self.document.place)
        return campaign

    def add_to_campaign(self) -> None:
        def add() -> None:
            self._join()
            self.host.show("campaign")

        self.host.file_menu.when_saved(add)

    def start_next_level(self) -> None:
        """Start a new level after this puzzle, which first joins the campaign if it has not yet."""

        def start() -> None:
            self.start_level_after(self.document, self._join())

        self.host.file_menu.when_saved(start)

    # The menus.

    def fill(self) -> None:
        document, solved_in = self.document, len(self.document.model.solution)
        rows = [
            Heading(tr("The puzzle")),
            Button(tr("Solve"), self.host.solve, note="F6"),
            Button(tr("Add to the campaign"), self.add_to_campaign),
            Button(tr("Start the next level"), self.start_next_level),
        ]
        if solved_in:
            note = tr_plural("{count} piece", "{count} pieces", solved_in)
            rows.append(Button(tr("Your solution"), self.prove, note=note))
        fill(self.left, [self._tool_choice(), *self._tool_rows(), *rows])
        fill(self.right, self.with_faults(self.form.widgets(), document.faults))

    def _tool_choice(self) -> Segments[BoardTool]:
        return Segments("Tool", self.tools, self.tool, self.use)

    def _tool_rows(self) -> list[Widget]:
        if self.tool is self.stamp:
            names = {shape.name: shape.name for shape in self.brush.setup.pack.shapes}
            if self.stamp.name and self.stamp.name not in names:
                self.stamp.load_piece(next(iter(names)))
            names |= {} if self.stamp.name else {"": tr("The copy")}
            return [
                Choice(tr("Piece"), names, self.stamp.name, self.stamp.load_piece),
                Button(tr_context("rotate a piece", "Turn"), self.stamp.turn, note="R"),
                Button(tr_context("flip a piece", "Mirror"), self.stamp.mirror),
                Note(
                    tr("Click a piece beside the board to stamp it. The right button turns it."), 3
                ),
            ]
        if self.tool is self.select:
            is_whole = self.select.corners is None
            return [
                Button(
                    tr("Mirror the board") if is_whole else tr("Mirror these"), self.select.mirror
                ),
                Button(tr("Copy the board") if is_whole else tr("Copy these"), self.copy),
                Button(tr("Erase the board") if is_whole else tr("Erase these"), self.select.clear),
                Note(tr("Drag round some blocks to select them. Then drag them to move them."), 3),
            ]
        return self._paint_rows()

    def _paint_rows(self) -> list[Widget]:
        def choose(paint: str) -> None:
            self.brush.paint = self.color if paint == _COLOR else paint

        loaded = self.brush.paint if self.brush.paint in _PAINTS else _COLOR
        return [
            Segments("Paint", _PAINTS, loaded, choose),
            *self.picker.widgets(self.color),
            Button(tr("Insert a row"), lambda: self.insert_row(self.row), note=tr("at ›")),
            Button(tr("Delete a row"), lambda: self.delete_row(self.row), note=tr("at ›")),
        ]

    # Drawing.

    def draw(self, seconds: float) -> None:
        painter, setup, (left, middle, right) = self.painter, self.brush.setup, self.boxes
        self.left.draw(left)
        self.right.draw(right.trimmed(bottom=HELP_HEIGHT))
        words = goal_words(setup.mode.goal) or tr("It has no goal yet.")
        widget = self.right.focused if self.zone == RIGHT else Widget("")
        if not widget.about and self.form.key_of(widget) is None:
            widget = Widget(tr("The goal"), words)
        self.form.draw_help(painter, right, widget)
        room = middle.trimmed(left=4, top=2, right=2 * _SLOT + 18, bottom=2)
        self.layout = layout = draw_well(painter, room, *self.size)
        if setup.rules.board.wrap:
            draw_seam(painter, layout)
        draw_start(painter, layout, setup)
        self._draw_tool()
        self.offer_grid(layout)
        column = Box(layout.well.right + 14, middle.y, _SLOT, middle.height)
        queue, names = [*setup.queue], [shape.name for shape in setup.pack.shapes]
        self._draw_column(
            column,
            tr_context("over a narrow column, in about six letters", "Queue"),
            queue,
            self._take_from_queue,
        )
        title = (
            tr_context("over a narrow column, in about six letters", "Pick")
            if self.tool is self.stamp
            else tr_context("over a narrow column, in about six letters", "Add")
        )
        self._draw_column(column._replace(x=column.right + 6), title, names, self._pick_piece)

    def _draw_tool(self) -> None:
        painter, layout, skin = self.painter, self.layout, self.painter.skin
        if self.tool is self.stamp:
            for cell, paint in self.stamp.at(self.cursor).items() if self.is_pointed_at else ():
                box, ink = layout.cell_box(*cell), skin.quiet if paint in _PAINTS else rgba(paint)
                painter.block(box.x, box.y, layout.cell, faded(ink, 0.55))
        elif self.select.corners is not None:
            left, bottom, right, top = self.select.bounds
            size = (right - left + 1) * layout.cell, (top - bottom + 1) * layout.cell
            box = Box(*layout.cell_box(left, top)[:2], *size)
            painter.panel(box, faded(skin.accent, 0.16), 2)
            painter.outline(box, skin.accent, 2)
        elif self.tool is not self.select:
            self.row = min(self.row, self.size[1] - 1)
            mark = layout.cell_box(0, self.row)
            painter.text("›", mark.x - 8, mark.mid_y - 2, skin.accent, 20, bold=True, align="right")

    def _draw_column(
        self, box: Box, title: str, names: list[str], act: Callable[[int], object]
    ) -> None:
        """Draw pieces one under another, as many as fit. A click gives `act` the index of one."""
        painter, setup = self.painter, self.brush.setup
        painter.text(
            title, box.mid_x, box.y + 8, painter.skin.quiet, align="centre", room=box.width + 10
        )
        room = box.height - 24
        pitch = max(18, min(_SLOT + 2, room / max(1, len(names))))
        if len(names) > (fit := int(room / pitch + 0.01)):
            more, names = f"+{len(names) - fit + 1}", names[: fit - 1]
            painter.text(more, box.mid_x, box.bottom - 12, painter.skin.quiet, align="centre")
        for index, name in enumerate(names):
            slot = Box(box.x, box.y + 24 + index * pitch, _SLOT, pitch - 2)
            painter.card(slot, 6)
            draw_piece(painter, setup.pack, setup.shape_set.forms[name].shape, slot.inset(3), 9)
            self.stage.hit_areas.append(HitArea(slot, f"{title} {index + 1}", partial(act, index)))

    def _queue(self) -> list[str]:
        if self.brush.setup.pattern:
            raise TetrisError(
                tr("The queue is a pattern, and this is one deal of it. Type to change it.")
            )
        return [*self.brush.setup.queue]

    def _take_from_queue(self, index: int) -> None:
        queue = self._queue()
        self.document.set(queue=queue[:index] + queue[index + 1 :] or None)

    def _pick_piece(self, index: int) -> None:
        name = self.brush.setup.pack.shapes[index].name
        if self.tool is self.stamp:
            self.stamp.load_piece(name)
        else:
            self.document.set(queue=[*self._queue(), name])

    def legend(self) -> list[LegendEntry]:
        if self.zone != MIDDLE:
            return []
        own = {
            self.stamp: [LegendEntry("R", tr_context("rotate a piece", "turn"), self.stamp.turn)],
            self.select: [LegendEntry("Shift+arrows", tr("move"))],
        }.get(
            self.tool,
            [
                LegendEntry("F", tr_context("drawing tool", "fill")),
                LegendEntry("I", tr("insert row")),
                LegendEntry("Del", tr("delete row")),
            ],
        )
        play, tool = (
            LegendEntry("Enter", tr("play"), self.host.test),
            LegendEntry("T", tr("tool"), self.keys["t"]),
        )
        return [LegendEntry("Space", self.tool.verb), play, tool, *own]
