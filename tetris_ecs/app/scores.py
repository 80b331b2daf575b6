"""The high scores: a table of ten for each kind of game."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tetris_ecs.app.viewer import ViewerScreen
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.files import scores
from tetris_ecs.play.playback import Playback
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import MEDIUM, SMALL, Align
from tetris_ecs.ui.inputs import Choice
from tetris_ecs.ui.keys import NAV, STEPS, Nav
from tetris_ecs.ui.page import Page
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import PADDING, Button

Column = tuple[str, float, Align, bool]  # Its text, its share of the row, and whether it leads.


class Row(Button):
    height = 40
    verb = "watch"

    def __init__(self, label: str, columns: Sequence[Column], act: Callable[[], object]) -> None:
        super().__init__(label, act)
        self.columns = columns

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, inner = stage.painter, stage.painter.skin, box.inset(PADDING)
        x = inner.x
        for text, share, align, leads in self.columns:
            width = inner.width * share
            color, size = (skin.text, MEDIUM) if leads else (skin.quiet, SMALL)
            at = x + width * (align == "right")
            painter.text(text, at, box.mid_y, color, size, align=align, room=width - 8)
            x += width


def watch(stage: Stage, replay: Path, mods: Sequence[Mod] = ()) -> None:
    stage.push(ViewerScreen(stage, Playback(replay, mods)))


class ScoresScreen(Page):
    title = "High scores"
    menu_width = None
    when_empty = "There are none yet. Finish a game, and it will be here."

    def __init__(
        self, stage: Stage, record: scores.Record | None = None, mods: Sequence[Mod] = ()
    ) -> None:
        """It opens on this record, or else on the kind of game that was played last."""
        super().__init__(stage)
        self.mods = mods
        self.tables = scores.tables(scores.records())
        if record is not None and record.kind in self.tables:
            self._show(record.kind, record.rank or 1)
        elif self.tables:
            self._show(next(iter(self.tables)), 1)

    def _show(self, kind: str, focus: int = 0) -> None:
        titles = {key: table[0].title for key, table in self.tables.items()}
        choice = Choice("Table", titles, kind, self._show)
        choice.share = 1 - PADDING / 1000
        self.menu.fill([choice, *map(self._row, self.tables[kind])], focus)

    def _row(self, record: scores.Record) -> Row:
        other = f"{record.score:,} points" if record.rank_by == "time" else record.time
        columns: list[Column] = [
            (str(record.rank), 0.04, "left", False),
            (record.name, 0.37, "left", True),
            (record.merit, 0.15, "right", True),
            (f"{record.lines:,} lines", 0.15, "right", False),
            (other, 0.15, "right", False),
            (record.played[:10], 0.14, "right", False),
        ]
        act = partial(watch, self.stage, record.replay_path, self.mods)
        row = Row(f"{record.rank}. {record.name}", columns, act)
        row.steps = len(self.tables) > 1
        return row

    def press(self, key: str) -> None:
        nav = NAV.get(key)
        if self.tables and nav in (Nav.LEFT, Nav.RIGHT):
            self.menu.widgets[0].step(STEPS[nav][0])
        else:
            super().press(key)
