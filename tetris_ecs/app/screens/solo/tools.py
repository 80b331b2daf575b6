"""The practice tools, in a panel beside the stopped board."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.ui.controls import PAUSE, REDO, TOOLS, UNDO
from tetris_ecs.app.ui.inputs import Choice, Slider, TextField, Toggle
from tetris_ecs.app.ui.keys import DELETE_KEYS, NAV, STEPS, Nav, key_label
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend, shortcut
from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.app.ui.screen_hooks import panel_and_rest
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Button
from tetris_ecs.engine.board.assists import MOST_QUEUED
from tetris_ecs.rules.cells import GARBAGE
from tetris_ecs.rules.translatable import tr, tr_context, tr_number
from tetris_ecs.view.render.painter import LARGE

_RATES = (0, 5, 10, 15, 20, 30, 40, 60, 90, 120)
_PAINTING = tr("Click or drag on the board at any time. The right button erases.")
_COPYING = tr("The board, hold and queue, as a code that other games and sites read.")
_PASTING = tr("Copy a fumen's code or link first. An undo takes the paste back.")


def _rate_words(rows: float) -> str:
    if not rows:
        return tr_context("no garbage", "None")
    return tr("{rows} a minute", rows=tr_number(rows))


class ToolsScreen(MenuScreen):
    """A menu of practice tools. The pointer paints the board, and so does a cursor for keys."""

    overlay = shows_boards = True
    has_panel = True
    back_word = tr_context("go on playing", "play")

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
        brushes = {GARBAGE: tr("Garbage")} | {shape.symbol: shape.name for shape in shapes}
        example = "".join(shape.name for shape in shapes[:3] if len(shape.name) == 1)
        self.menu.fill(
            [
                Button(tr("Play on"), self.back),
                Button(tr("Undo a piece"), play.undo, note=label(UNDO)),
                Button(tr("Redo a piece"), play.redo, note=label(REDO)),
                Toggle(
                    tr("Gravity"),
                    not assistant.waits,
                    lambda on: assistant.set_waiting(not on),
                    tr("With it off, a piece waits until you drop it."),
                ),
                Slider(
                    tr("Garbage"),
                    _RATES,
                    assistant.rows_a_minute,
                    partial(setattr, assistant, "rows_a_minute"),
                    _rate_words,
                    tr("Rows that come as an opponent's would. Your clears cancel them."),
                ),
                TextField(
                    tr("Queue"),
                    "",
                    self._set_queue,
                    tr("Type the shapes to play next. The first replaces the piece in play."),
                    empty=tr("Such as {example}", example=example or shapes[0].name),
                    most=4 * MOST_QUEUED,
                ),
                Choice(
                    tr("Colour"), brushes, self.brush, partial(setattr, self, "brush"), _PAINTING
                ),
                Button(tr("Paint the board"), self._show_cursor, _PAINTING),
                Button(tr("Clear the board"), assistant.clear_board),
                Button(tr("Copy a fumen"), play.copy, _COPYING, note=key_label("ctrl+c")),
                Button(tr("Paste a fumen"), play.paste, _PASTING, note=key_label("ctrl+v")),
            ]
        )

    def more_legend(self) -> list[LegendEntry]:
        if self.stage.using_pad:
            return []
        return [
            shortcut(self.stage, ("ctrl+c",), tr("copy"), self.play.copy),
            shortcut(self.stage, ("ctrl+v",), tr("paste"), self.play.paste),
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
        painter.text(tr("Practice"), column.x, column.y + 16, painter.skin.text, LARGE, bold=True)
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
        paint_key, erase_key, back = map(key_label, ("pad:a", "pad:x", "pad:b"))
        if not stage.using_pad:
            paint_key, erase_key, back = (
                key_label("enter"),
                tr_context("key", "Del"),
                key_label("escape"),
            )
        legend = [
            LegendEntry("← ↑ ↓ →", tr("move")),
            LegendEntry(paint_key, tr("paint")),
            LegendEntry(erase_key, tr("erase")),
        ]
        draw_legend(stage, [*legend, LegendEntry(back, tr("done"), self._hide_cursor)])
