"""The pause menu of a match on this machine."""

from functools import partial

from tetris_ecs.app.screens.navigator import open_settings
from tetris_ecs.app.ui.controls import PAUSE
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts, Button
from tetris_ecs.rules.translatable import tr


class MatchPauseScreen(QuestionDialog):
    """The menu over a stopped round. It stays open under the settings, so that play waits."""

    back_word = tr("resume")

    def __init__(self, stage: Stage, answers: Acts) -> None:
        super().__init__(stage, tr("Paused"), "", {tr("Resume"): lambda: None} | answers)
        resume, *others = self.menu.widgets
        self.menu.fill([resume, Button(tr("Settings"), partial(open_settings, stage)), *others])

    def press(self, key: str) -> None:
        if self.stage.controls.command(key) == PAUSE:
            self.back()
        else:
            super().press(key)
