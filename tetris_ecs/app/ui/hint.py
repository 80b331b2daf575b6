"""Shows a player where the piece should go."""

from tetris_ecs.ai.advice import Adviser
from tetris_ecs.ai.remote.pool import BotWorkers
from tetris_ecs.ai.thinkers import think_for
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.solver import Verdict
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.blocks import draw_colors, draw_joined
from tetris_ecs.view.render.components import Hidden
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.scene_entity import SceneEntity
from tetris_ecs.view.render.skin import faded

THINKING_SECONDS = 0.004  # In one frame, for the solver, or for a bot that has no worker.
_WORDS: dict[Verdict | None, str] = {
    Verdict.SEARCHING: tr("Thinking…"),
    Verdict.NONE: tr("No solution is left"),
    Verdict.GAVE_UP: tr("No solution was found"),
}
_HOLD_FIRST, _SPIN_IT_IN = tr("Hold first"), tr("Spin it in")


class Hint:
    """An adviser's choice, drawn on the board. Once it has been switched on, it counts as used."""

    def __init__(self, game: Game, entity: SceneEntity, workers: BotWorkers) -> None:
        self.game, self.entity, self._workers = game, entity, workers
        self.on = False
        self.adviser: Adviser | None = None

    @property
    def used(self) -> bool:
        return self.adviser is not None

    @property
    def why_not(self) -> str:
        """The reason that a mod gives why the bots cannot play this game, if one does."""
        return next((mod.no_bots for mod in world_of(self.game).schedule.mods if mod.no_bots), "")

    def toggle(self) -> None:
        self.on, self.adviser = not self.on, self.adviser or Adviser(self.game, self._workers)

    def close(self) -> None:
        if self.adviser is not None:
            self.adviser.close()

    def update(self) -> None:
        if self.on and self.adviser is not None:
            self.on = False  # It stays off if a mod's judge fails, which is then reported once.
            think_for([self.adviser], THINKING_SECONDS)
            self.on = True

    def draw(self, painter: Painter) -> None:
        self.entity.viewport.needs_cells |= self.on
        if (
            not self.on
            or self.adviser is None
            or self.entity.has(Hidden)
            or self.game.piece is None
        ):
            return
        layout, color = self.entity.viewport.layout, painter.skin.text
        words = _WORDS.get(self.adviser.verdict, "")
        with painter.zoomed(layout.zoom):
            if advice := self.adviser.advice:
                draw_joined(painter, layout, advice.cells, faded(color, 0.3))
                draw_joined(painter, layout, advice.cells, color, ghost=True)
                draw_colors(painter, layout, advice.cells, advice.colors)
                words = _HOLD_FIRST if advice.hold else _SPIN_IT_IN if advice.spin else ""
            if words and not self.game.over:
                columns, rows = layout.size
                middle = layout.box(columns / 2, rows * 0.75, 0, 0)
                label = middle.centred(painter.measure(words, bold=True) + 24, 32)
                painter.panel(label, faded(painter.skin.panel, 0.9))
                painter.text(words, middle.x, middle.y, color, bold=True, align="centre")
