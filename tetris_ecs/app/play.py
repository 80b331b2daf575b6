"""One person playing one board."""

from tetris_ecs.ecs.errors import ModError
from tetris_ecs.files.setups import Recipe, new_seed
from tetris_ecs.play.game import Game
from tetris_ecs.render.banners import draw_countdown, draw_heading
from tetris_ecs.render.scene import Scene
from tetris_ecs.rules.action import Action
from tetris_ecs.ui.clock import Clock
from tetris_ecs.ui.controls import PAUSE, RESTART
from tetris_ecs.ui.legend import Entry, draw_legend
from tetris_ecs.ui.screen import Screen
from tetris_ecs.ui.seat import Seat
from tetris_ecs.ui.stage import Stage

RESULTS_AFTER_SECONDS = 1.6  # Long enough to see what happened, and to stop pressing keys.
LEGEND = {
    Action.LEFT: "left",
    Action.RIGHT: "right",
    Action.ROTATE_CW: "turn",
    Action.SOFT_DROP: "down",
    Action.HARD_DROP: "drop",
    Action.HOLD: "hold",
    PAUSE: "pause",
    RESTART: "restart",
}


class PlayScreen(Screen):
    repeats = False

    def __init__(self, stage: Stage, recipe: Recipe, *, keep_seed: bool = False) -> None:
        """A restart deals new pieces, unless the player has asked for this seed."""
        super().__init__(stage)
        self.recipe = recipe
        self.keep_seed = keep_seed
        self.scene = Scene(stage.painter)
        self._begin()
        for notice in recipe.notices:
            stage.notices.add(notice)

    def _begin(self) -> None:
        self.recipe = self.recipe.changed(handling=self.stage.settings.handling)
        self.game = Game._from_recipe(self.recipe)
        self.seat = Seat(self.game)
        self.clock = Clock(self.game._board.ticks_per_second)
        [self.viewport] = self.scene.show(self.game._board)
        self.countdown = self.stage.settings.countdown_seconds
        self.viewport.waiting = True

    def restart(self) -> None:
        if not self.keep_seed:
            self.recipe = self.recipe.changed(seed=new_seed())
        self._begin()
        self.stage.back_to(self)

    def leave(self) -> None:
        self.stage.back_to(self)
        self.stage.pop()

    def pause(self) -> None:
        from tetris_ecs.app.pause import PauseScreen

        if not self.game.over:
            self.seat.release_all()
            self.stage.push(PauseScreen(self))

    blur = pause

    def show_results(self) -> None:
        from tetris_ecs.app.results import ResultsScreen

        self.stage.push(ResultsScreen(self))

    def press(self, key: str) -> None:
        command = self.stage.controls.command(key)
        if command == RESTART:
            self.restart()
        elif self.game.over and (command == PAUSE or key == "enter"):
            self.show_results()
        elif command == PAUSE:
            self.pause()
        elif not self.viewport.waiting:
            self.seat.press(key, command)

    def release(self, key: str) -> None:
        self.seat.release(key)

    def update(self, seconds: float) -> None:
        if self.viewport.waiting:
            self.countdown -= min(seconds, 0.1)
            if self.countdown <= 0:
                self.viewport.waiting = False
                command = self.stage.controls.command
                self.seat.start_with((key, command(key)) for key in self.stage.held)
        elif not self.game.over:
            try:
                self.game.tick(self.clock.due(seconds, eager=bool(self.game._board.inbox)))
            except ModError as error:
                self.stage.notices.add(str(error), bad=True)
        elif self.viewport.over_for > RESULTS_AFTER_SECONDS:
            self.show_results()

    def draw(self, seconds: float) -> None:
        stage, viewport = self.stage, self.viewport
        on_top = stage.top is self
        viewport.hidden = not on_top and not self.game.over  # No planning while the clock stands.
        viewport.banner = on_top
        self.scene.draw(0 if viewport.hidden else seconds, calm=stage.settings.calm)
        draw_heading(self.painter, viewport)
        if not on_top:
            return
        if viewport.waiting and self.countdown > 0:
            draw_countdown(
                self.painter, viewport, self.countdown / stage.settings.countdown_seconds
            )
        draw_legend(stage, self.legend().values())

    def legend(self) -> dict[str, Entry]:
        """An entry for each of the main commands that these rules have."""
        stage, usable = self.stage, {*self.game._board.kit.actions, PAUSE, RESTART}
        clicks = {PAUSE: self.pause, RESTART: self.restart}
        return {
            name: Entry(stage.controls.label(name, pad=stage.using_pad), word, clicks.get(name))
            for name, word in LEGEND.items()
            if name in usable
        }

    def close(self) -> None:
        self.scene.close()
