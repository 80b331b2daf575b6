"""A board that plays itself beside a menu, as the picture of a mod or a game."""

from collections.abc import Callable

from tetris_ecs.app.ui.clock import Clock
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.autoplay import AutoPlayer
from tetris_ecs.play.game import Game, game_from
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.render.components import NoBanner, Stopwatch
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM
from tetris_ecs.view.render.scene import Scene

# So much is played at full pace before it is shown, so that there is something to see.
HEAD_START_PIECES, MOST_HEAD_START_TICKS = 8, 400
PRESS_EVERY_TICKS = 7


class Showcase:
    """A silent game that plays itself, and saves nothing. If it fails, `problem` says why."""

    def __init__(self, stage: Stage) -> None:
        self.stage, self.scene = stage, Scene(stage.painter)
        self.game: Game | None = None
        self.problem = ""
        self._subject: object = None
        self._make: Callable[[], Recipe | None] = lambda: None

    def show(self, subject: object, make: Callable[[], Recipe | None]) -> None:
        """Play what `make` gives, unless this subject is on show already."""
        if subject != self._subject:
            self._subject, self._make = subject, make
            self._guarded(self._begin)

    def _begin(self) -> None:
        self.game, self.problem = None, ""
        self.scene.close()
        if (recipe := self._make()) is None:
            return
        self._start(recipe, HEAD_START_PIECES)
        if self.game is None or self.game.over:  # The head start was the whole game.
            self._start(recipe, 0)

    def _start(self, recipe: Recipe, head_start: int) -> None:
        self.game = game_from(recipe)
        self.game.recording = None
        self._player, self._clock = AutoPlayer(), Clock(recipe.setup.rules.ticks_per_second)
        for _ in range(MOST_HEAD_START_TICKS):
            if self.game.pieces < head_start:
                self._run(self.game, 1)
        self._player.every_ticks = PRESS_EVERY_TICKS
        self.scene.show(self.game.board)[0].add(NoBanner())

    def _run(self, game: Game, ticks: int) -> None:
        """Play some ticks. A drill stays at its first outline, which this player cannot follow."""
        if game.board.setup.mode.round:
            game.tick(0 if game.ticks else 1)
            return
        for _ in range(ticks):
            self._player.act(game)
            game.tick()

    def _guarded(self, step: Callable[[], object]) -> None:
        try:
            step()
        except TetrisError as error:
            self.game, self.problem = None, str(error)
            self.scene.close()

    def update(self, seconds: float) -> None:
        if (game := self.game) is None:
            return
        if self.scene.entities[0].get(Stopwatch).over_for > 1:
            self._guarded(self._begin)
        else:
            self._guarded(lambda: self._run(game, self._clock.due(seconds)))

    def draw(self, side: Box, seconds: float, title: str, about: str, notes: list[str]) -> None:
        """Draw the board with the words to its right, or only the words if it has failed."""
        painter, skin = self.stage.painter, self.stage.painter.skin
        if self.game is not None:
            width = min(side.width * 0.46, 300)
            self.scene.draw(
                seconds, side._replace(width=width).trimmed(top=-24, bottom=-40), calm=True
            )
            side = side.trimmed(left=width + 24)
        painter.text(title, side.x, side.y + 20, skin.text, LARGE, bold=True, room=side.width)
        y = painter.paragraph(about, side.trimmed(top=56, bottom=200), skin.text, MEDIUM)
        for words, color in [(self.problem, skin.danger), *((each, skin.quiet) for each in notes)]:
            if words:
                y = painter.paragraph(words, side.trimmed(top=y + 12 - side.y), color)

    def close(self) -> None:
        self.scene.close()
