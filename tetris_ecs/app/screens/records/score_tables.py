"""The high scores: a table of ten for each kind of game."""

from collections.abc import Sequence
from functools import partial

from tetris_ecs.app.screens.navigator import open_viewer
from tetris_ecs.app.ui.inputs import Choice
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.table_row import Column, TableRow
from tetris_ecs.app.ui.widgets import PADDING
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.records import Record
from tetris_ecs.rules.translatable import tr, tr_context, tr_plural


class ScoresScreen(Page):
    """The screen that shows one table of high scores, under a row that chooses which."""

    title = tr("High scores")
    menu_width = None
    when_empty = tr("There are none yet. Finish a game, and it will be here.")

    def __init__(
        self, stage: Stage, record: Record | None = None, mods: Sequence[Mod] = ()
    ) -> None:
        """Open on this record, or else on the kind of game that was played last."""
        super().__init__(stage)
        self.mods = mods
        if record is not None and (table := high_scores.table(record.kind)):
            self._show(table, record.rank or 1)
        else:
            for table in high_scores.latest_tables(1):
                self._show(table, 1)

    def _show(self, table: list[Record], focus: int = 0) -> None:
        kind = table[0].kind

        def turn(by: int) -> None:
            self._show(high_scores.table(high_scores.kind_beside(kind, by)) or table)

        # There may be thousands of kinds, so the row knows only that there is one on each side.
        choice = Choice(
            tr_context("of high scores", "Table"), {-1: "", 0: table[0].full_title, 1: ""}, 0, turn
        )
        choice.share = 1 - PADDING / 1000
        self.menu.fill([choice, *(self._row(each, table) for each in table)], focus)

    def _row(self, record: Record, table: list[Record]) -> TableRow:
        """A record's row. A game may have no points, no lines, or a figure of its own for them."""
        is_score = record.merit == f"{record.score:,}"
        has_points = any(each.score for each in table)
        points = tr_plural("{count} point", "{count} points", record.score) if has_points else ""
        other = record.time if is_score else points
        has_lines = any(each.lines for each in table) and not record.figure_text
        lines = tr_plural("{count} line", "{count} lines", record.lines) if has_lines else ""
        share = 0.12 if record.verdict else 0.15  # Of each figure.
        columns: list[Column] = [
            (str(record.rank), 0.04, "left", False),
            (record.shown_name, 0.17 if record.verdict else 0.37, "left", True),
            (record.verdict, 0.29 if record.verdict else 0, "left", False),
            (record.merit, share, "right", True),
            (lines, share, "right", False),
            (other, share, "right", False),
            (record.played[:10], 0.14, "right", False),
        ]
        act = partial(open_viewer, self.stage, record.replay_path, self.mods)
        row = TableRow(f"{record.rank}. {record.name}", columns, act)
        row.steps, row.about = True, record.verdict
        return row

    def press(self, key: str) -> None:
        nav = NAV.get(key)
        if self.menu.widgets and nav in (Nav.LEFT, Nav.RIGHT):
            self.menu.widgets[0].step(STEPS[nav][0])
        else:
            super().press(key)
