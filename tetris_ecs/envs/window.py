"""The `human` render mode: the game's own window, which is drawn only when the caller steps."""

import time
from collections.abc import Sequence

from tetris_ecs.app.window.launch import graphics_errors
from tetris_ecs.play.game import Game
from tetris_ecs.view.render.components import Labels

with graphics_errors():
    import arcade

    from tetris_ecs.app.ui.screen import Screen
    from tetris_ecs.app.ui.stage import Stage
    from tetris_ecs.app.window.window import Window
    from tetris_ecs.view.render.scene import Scene


class _MonitorScreen(Screen):
    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.scene = Scene(stage.painter)

    def draw(self, seconds: float) -> None:
        self.scene.draw(seconds, calm=self.stage.settings.calm)

    def close(self) -> None:
        self.scene.close()


class Monitor:
    """Shows games one frame to a call, and sleeps so as to keep to its frame rate."""

    def __init__(self, frames_a_second: float) -> None:
        with graphics_errors():
            self.window = Window()
        self.screen = _MonitorScreen(self.window.stage)
        self.window.stage.push(self.screen)
        self._period, self._shown_at = 1 / frames_a_second, time.monotonic()

    def show(self, games: Sequence[Game], names: Sequence[str]) -> None:
        """Draw one frame. Once the user has closed the window, this does nothing."""
        if not self.window.stage.screens:
            self.window.set_visible(False)
            return
        self._select()
        boards = [game.board for game in games]
        if self.screen.scene.boards != boards:
            for entity, name in zip(self.screen.scene.show(*boards), names, strict=False):
                entity.get(Labels).name = name
        time.sleep(max(0, self._shown_at + self._period - time.monotonic()))
        self._shown_at = time.monotonic()
        self.window.dispatch_events()
        self.window.draw(self._period)

    def _select(self) -> None:
        """Make this window the current one, since another environment may have its own."""
        self.window.switch_to()
        arcade.set_window(self.window)
        self.window.ctx.activate(self.window.ctx)

    def close(self) -> None:
        self._select()
        self.window.stage.close()
        self.window.close()
