"""The practice tools, in a panel beside the stopped board."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.ui.controls import PAUSE, REDO, TOOLS, UNDO
from tetris_ecs.app.ui.inputs import Choice, Slider, TextField, Toggle
from tetris_ecs.app.ui.keys import DELETE_KEYS, NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend, shortcut
from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.app.ui.screen_hooks import panel_and_rest
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Button
from tetris_ecs.engine.board.assists import MOST_QUEUED
from tetris_ecs.rules.cells import GARBAGE
from tetris_ecs.view.render.painter import LARGE

_RATES = (0, 5, 10, 15, 20, 30, 40, 60, 90, 120)
_KEY_LABELS = "Enter", "Del", "Esc"
_PAINTING = "Click or drag on the board at any time. The right button erases."
_COPYING = "The board, hold and queue, as a code that other games and sites read."
_PASTING = "Copy a fumen's code or link first. An undo takes the paste back."


class ToolsScreen(MenuScreen):
    """A menu of practice tools. The pointer paints the board, and so does a cursor for keys."""

    overlay = shows_boards = True
    has_panel = True
    back_word = "play"

    def __init__(self, stage: Stage, play: PlayScreen) -> None:
        super().__init__(stage)
        self.play, self.assistant = play, play.assistant
        self.brush = GARBAGE
        self.cursor: tuple[int, int] | None = None
        self._stroke = GARBAGE  # What is being painted while a button or a key is down.
        self._fill()

    def _fill(self) -> None:
        play, assistant, label = self.play, self.assistant, self.stage.controls.label
        shapes = play.recipe.setup.pack.shapes
        brushes = {GARBAGE: "Garbage"} | {shape.symbol: shape.name for shape in shapes}
        example = "".join(shape.name for shape in shapes[:3] if len(shape.name) == 1)
        self.menu.fill(
            [
                Button("Play on", self.back),
                Button("Undo a piece", play.undo, note=label(UNDO)),
                Button("Redo a piece", play.redo, note=label(REDO)),
                Toggle(
                    "Gravity",
                    not assistant.waits,
                    lambda on: assistant.set_waiting(not on),
                    "With it off, a piece waits until you drop it.",
                ),
                Slider(
                    "Garbage",
                    _RATES,
                    assistant.rows_a_minute,
                    partial(setattr, assistant, "rows_a_minute"),
                    lambda rows: f"{rows:g} a minute" if rows else "None",
                    "Rows that come as an opponent's would. Your clears cancel them.",
                ),
                TextField(
                    "Queue",
                    "",
                    self._set_queue,
                    "Type the shapes to play next. The first replaces the piece in play.",
                    empty=f"Such as {example or shapes[0].name}",
                    most=4 * MOST_QUEUED,
                ),
                Choice("Colour", brushes, self.brush, partial(setattr, self, "brush"), _PAINTING),
                Button("Paint the board", self._show_cursor, _PAINTING),
                Button("Clear the board", assistant.clear_board),
                Button("Copy a fumen", play.copy, _COPYING, note="Ctrl+C"),
                Button("Paste a fumen", play.paste, _PASTING, note="Ctrl+V"),
            ]
        )

    def more_legend(self) -> list[LegendEntry]:
        if self.stage.using_pad:
            return []
        return [
            shortcut(self.stage, ("ctrl+c",), "copy", self.play.copy),
            shortcut(self.stage, ("ctrl+v",), "paste", self.play.paste),
        ]

    def _set_queue(self, text: str) -> None:
        self._fill()
        self.assistant.set_queue(text)

    def _show_cursor(self) -> None:
        self.cursor, self.menu.active = (self.play.game.width // 2, 0), False

    def _hide_cursor(self) -> None:
        self.cursor, self.menu.active = None, True

    def _mark_at(self, x: int, y: int) -> str | None:
        """The symbol in a cell, "" if it is empty, or None off the board."""
        game = self.play.game
        if not (0 <= x < game.width and 0 <= y < game.height):
            return None
        return game.rows()[-1 - y][x].strip(".")

    def _begin_stroke(self, x: int, y: int, *, erases: bool = False) -> None:
        self._stroke = "" if erases or self._mark_at(x, y) == self.brush else self.brush
        self._paint(x, y)

    def _paint(self, x: int, y: int) -> None:
        if self._mark_at(x, y) not in (None, self._stroke):
            self.assistant.paint([(x, y)], self._stroke)

    def press(self, key: str) -> None:
        command = None if self.takes_every_key else self.stage.controls.command(key)
        if self.cursor is not None:
            self._press_with_cursor(key, *self.cursor)
        elif command == TOOLS or (command == PAUSE and NAV.get(key) is not Nav.ACCEPT):
            self.back()
        elif command in (UNDO, REDO) and key not in NAV:
            self.play.commands()[command]()
        else:
            super().press(key)

    def _press_with_cursor(self, key: str, x: int, y: int) -> None:
        """Move the cursor, or paint under it. Moving with the paint key down draws a line."""
        nav, game = NAV.get(key), self.play.game
        if nav is Nav.BACK:
            self._hide_cursor()
        elif nav is Nav.ACCEPT or key in DELETE_KEYS:
            self._begin_stroke(x, y, erases=key in DELETE_KEYS)
        elif nav in STEPS:
            dx, dy = self.play.viewport.layout.board_step(*STEPS[nav])
            self.cursor = (x + dx) % game.width, (y + dy) % game.height
            if any(NAV.get(each) is Nav.ACCEPT or each in DELETE_KEYS for each in self.stage.held):
                self._paint(*self.cursor)

    def update(self, seconds: float) -> None:
        if self.play.game.over:  # An edit has ended it.
            self.stage.back_to(self.play)

    def draw(self, seconds: float) -> None:
        stage, painter, layout = self.stage, self.painter, self.play.viewport.layout
        self.play.viewport.needs_cells = True
        column = panel_and_rest(painter.area)[0]
        painter.text("Practice", column.x, column.y + 16, painter.skin.text, LARGE, bold=True)
        self.menu.draw(column.trimmed(top=56))
        under = column.trimmed(top=64 + self.menu.height)
        painter.paragraph(self.menu.focused.about, under, painter.skin.quiet)

        def at_pointer(act: Callable[[int, int], None]) -> Callable[[], None]:
            return lambda: act(*layout.cell_at(*stage.pointer))

        well, erase = layout.well.scaled(layout.zoom), partial(self._begin_stroke, erases=True)
        begin, paint = at_pointer(self._begin_stroke), at_pointer(self._paint)
        stage.hit_areas.append(HitArea(well, "board", begin, drag=paint, second=at_pointer(erase)))
        pointed = layout.cell_at(*stage.pointer) if well.holds(*stage.pointer) else None
        if cell := self.cursor or pointed:
            painter.outline(layout.cell_box(*cell).scaled(layout.zoom), painter.skin.accent, 4, 3)
        if self.cursor is None:
            self.draw_legend()
            return
        paint_key, erase_key, back = ("Pad A", "Pad X", "Pad B") if stage.using_pad else _KEY_LABELS
        legend = [
            LegendEntry("← ↑ ↓ →", "move"),
            LegendEntry(paint_key, "paint"),
            LegendEntry(erase_key, "erase"),
        ]
        draw_legend(stage, [*legend, LegendEntry(back, "done", self._hide_cursor)])
