"""The list of suspended games: those that were left unfinished, to continue or to throw away."""

import datetime
import functools
from pathlib import Path

from tetris_ecs.app.screens.solo.resume import ask_to_throw_away, resume_screen
from tetris_ecs.app.ui.keys import DELETE_KEYS
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.table_row import Column, TableRow
from tetris_ecs.play.stored.replays import read_header
from tetris_ecs.play.suspended_games import suspended_games
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr, tr_join, tr_number, tr_plural
from tetris_ecs.rules.words import board_words, clock_text, mode_title
from tetris_ecs.view.render.geometry import Box


def continue_screen(stage: Stage) -> Screen:
    """The suspended game itself if there is only one and it opens, and otherwise the list."""
    if len(suspended := suspended_games()) == 1:
        try:
            return resume_screen(stage, suspended[0][1])
        except TetrisError as error:
            stage.notices.add(str(error), bad=True)
    return SuspendedGamesScreen(stage)


class SuspendedGameRow(TableRow):
    """The row of a suspended game. It reads its file when first drawn, so the list opens fast."""

    verb = tr("continue")

    def __init__(self, screen: "SuspendedGamesScreen", left_at: float, path: Path) -> None:
        super().__init__(path.name, (), functools.partial(screen.resume, path))
        self.path, self.left_at = path, left_at

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        if not self.columns:
            when = datetime.datetime.fromtimestamp(self.left_at).strftime("%Y-%m-%d %H:%M")
            self.columns = [*self._read(), (when, 0.16, "right", False)]
        super().draw(stage, box, focused)

    def _read(self) -> list[Column]:
        try:
            header = read_header(self.path)
        except TetrisError as error:
            self.about = str(error)
            return [(tr("It cannot be read"), 0.84, "left", True)]
        setup, board = header.setup, header.boards[0]
        own = setup.game.partition(".")[0]
        names = [mod.name for mod in header.mods if not own or mod.bundle != own]
        mods = tr("with {mods}", mods=", ".join(names)) if names else ""
        lines = tr_plural("{count} line", "{count} lines", board.lines)
        has_lines = board.lines and not own and ScreenPart.LINES not in setup.mode.hide
        return [
            (mode_title(setup.mode.name), 0.22, "left", True),
            (tr_join(" · ", (board_words(setup), mods)), 0.3, "left", False),
            (tr_number(board.score, ","), 0.12, "right", True),
            (lines if has_lines else "", 0.1, "right", False),
            (clock_text(board.ticks, setup.rules.ticks_per_second), 0.1, "right", False),
        ]


class SuspendedGamesScreen(Page):
    """A list of the suspended games. Enter continues one, and Delete offers to throw it away."""

    title = tr("Continue")
    menu_width = None
    when_empty = tr("There are none. A game that you leave unfinished will be here.")

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.uncover()

    def uncover(self) -> None:
        self.menu.fill([SuspendedGameRow(self, *each) for each in suspended_games()])

    def resume(self, path: Path) -> None:
        self.stage.open(resume_screen, path)

    def more_legend(self) -> list[LegendEntry]:
        if not isinstance(row := self.menu.focused, SuspendedGameRow):
            return []
        title, words = tr("Throw this game away?"), tr("It will have no score and no replay.")
        ask = functools.partial(ask_to_throw_away, self.stage, row.path, title, words)
        return [shortcut(self.stage, DELETE_KEYS, tr("throw away"), ask)]
