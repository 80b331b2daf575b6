"""The base of the screens that run the solver: a panel with its progress, beside a solution."""

import time

from tetris_ecs.app.editor.solution_player import SolutionPlayer
from tetris_ecs.app.ui.keys import NAV, Nav
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import draw_button
from tetris_ecs.content.setups import Recipe
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE

WORK_SECONDS = 0.014  # In each frame.
_PANEL = 340
_BACK = tr_context("step through a solution", "Back")
_NEXT = tr_context("step through a solution", "Next")


class SearchScreen(MenuScreen):
    """The base of a screen that searches a little in each frame, until it is done or stopped."""

    shows_boards = True

    def __init__(self, stage: Stage, recipe: Recipe) -> None:
        super().__init__(stage)
        self.player = SolutionPlayer(stage.painter, recipe)
        self.is_searching = True

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def words(self) -> str:
        """One line on how far the search is, and afterwards its answer."""
        raise NotImplementedError

    @property
    def progress(self) -> float:
        """The share of the search that is done, from 0 to 1."""
        raise NotImplementedError

    def search(self) -> None:
        """Take one small step of the search. The last call clears `is_searching`."""
        raise NotImplementedError

    def update(self, seconds: float) -> None:
        deadline = time.perf_counter() + WORK_SECONDS
        while self.is_searching and time.perf_counter() < deadline:
            self.search()
        self.player.update(seconds)

    def press(self, key: str) -> None:
        if NAV.get(key) is Nav.LEFT:
            self.player.step_back()
        elif NAV.get(key) is Nav.RIGHT:
            self.player.step_on()
        else:
            super().press(key)

    def draw(self, seconds: float) -> None:
        painter, skin = self.painter, self.painter.skin
        area = painter.area.centred(min(1280, painter.area.width), painter.area.height)
        panel = Box(area.x + 24, 24, _PANEL, area.height - 80)
        painter.text(
            self.title, panel.x, panel.y + 20, skin.text, LARGE, bold=True, room=panel.width
        )
        under = panel.trimmed(top=48)
        if self.is_searching:
            painter.text(self.words, under.x, under.y + 10, skin.text, room=under.width)
            painter.panel(bar := Box(under.x, under.y + 28, under.width, 8), skin.line, 4)
            painter.panel(bar._replace(width=bar.width * min(1, self.progress)), skin.accent, 4)
            y = bar.bottom
        else:
            y = painter.paragraph(self.words, under._replace(height=120), skin.text)
        self.draw_menu(panel.trimmed(top=y + 16 - panel.y))
        self._draw_player(seconds, area.trimmed(left=_PANEL + 40))
        self.draw_legend(LegendEntry("← →" if self.player.solution else "", tr("one piece")))

    def draw_menu(self, area: Box) -> None:
        self.menu.draw(area)

    def _draw_player(self, seconds: float, area: Box) -> None:
        player, painter = self.player, self.painter
        player.scene.draw(seconds, area.trimmed(bottom=56), calm=self.stage.settings.calm)
        if player.solution is None:
            return
        row = Box(area.x + 16, area.bottom - 92, area.width - 40, 32)
        width = max(64, painter.measure(_BACK) + 16, painter.measure(_NEXT) + 16)
        back = player.step_back if player.placed else None
        draw_button(self.stage, row._replace(width=width), _BACK, back)
        on = None if player.is_over else player.step_on
        draw_button(self.stage, row.trimmed(left=row.width - width), _NEXT, on)
        words, room = player.words, row.width - 2 * width - 16
        painter.text(words, row.mid_x, row.mid_y, painter.skin.text, align="centre", room=room)

    def close(self) -> None:
        self.player.scene.close()
