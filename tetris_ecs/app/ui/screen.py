"""The base of every screen."""

from tetris_ecs.app.ui.screen_hooks import ScreenHooks
from tetris_ecs.app.ui.stage import Stage


class Screen(ScreenHooks):
    """A screen on a stage. `ScreenHooks` has the methods to override."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.painter = stage.painter
