"""Shows a player where the `hard` bot would put the piece."""

from tetris_ecs.ai.pilot import Pilot, think_for
from tetris_ecs.play.game import Game
from tetris_ecs.render.components import Viewport
from tetris_ecs.render.painter import Painter
from tetris_ecs.render.skin import faded


class Hint:
    def __init__(self, game: Game, viewport: Viewport) -> None:
        self.game, self.viewport = game, viewport
        self.on = False
        self._pilot: Pilot | None = None
        self._serial = 0

    @property
    def used(self) -> bool:
        return self._pilot is not None

    def toggle(self) -> None:
        self.on, self._pilot = not self.on, self._pilot or Pilot(self.game, "hard")

    def update(self) -> None:
        if self.on and self._pilot is not None:
            if self._serial != (serial := self.game._board.piece.serial):
                self._serial = serial
                self._pilot.think_again()
            think_for([self._pilot], 0.004)

    def draw(self, painter: Painter) -> None:
        if not self.on or self._pilot is None or self.viewport.hidden or self.game.piece is None:
            return
        if (plan := self._pilot.advice) is None:
            return
        layout, color = self.viewport.layout, painter.skin.text
        cells, well = self._pilot.view.moves.grid.cells(plan.rest.bits), layout.well
        words = "Hold first" if plan.hold else "Spin it in" if plan.rest.spin else ""
        with painter.zoomed(layout.zoom):
            painter.blocks(cells, well.x, well.bottom, layout.cell, faded(color, 0.3))
            painter.blocks(cells, well.x, well.bottom, layout.cell, color, ghost=True)
            painter.text(
                words, well.mid_x, well.y + well.height / 4, color, bold=True, align="centre"
            )
