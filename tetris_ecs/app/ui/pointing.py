"""The pointer over a board whose mods use it."""

from functools import partial

from tetris_ecs.app.ui.mod_keys import CLICK, RIGHT_CLICK
from tetris_ecs.app.ui.seat import Seat
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.engine.board.messages import PRESS, hears_pointer, pointer_input
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.cells import Cell
from tetris_ecs.view.render.components import Viewport


class BoardPointer:
    """Turns the pointer's moves and clicks over one board into the inputs of one seat.

    A pointer that lies still says nothing, so it never disturbs someone who plays by keys.
    """

    def __init__(
        self, stage: Stage, seat: Seat, viewport: Viewport, clicks: dict[str, str]
    ) -> None:
        """`clicks` has the action of each of the mouse's buttons."""
        self.stage, self.seat, self.viewport, self.clicks = stage, seat, viewport, clicks
        self._is_heard = hears_pointer(world_of(seat.game).schedule)
        self._cell: Cell | None = None  # The last that it was moved to.
        self._sent: Cell | None = None

    def offer(self) -> None:
        """Send any move that had to wait, and let the board be pointed at until the next frame."""
        game, layout = self.seat.game, self.viewport.layout
        if not (self._is_heard or self.clicks) or game.question is not None:
            return
        self._send_move()
        self.stage.hit_areas.append(
            HitArea(
                layout.well.scaled(layout.zoom),
                "cells",
                partial(self._click, CLICK),
                hover=self._follow,
                drag=self._follow,
                release=self._release,
                second=partial(self._click, RIGHT_CLICK),
                takes_both=True,
            )
        )

    def _follow(self) -> None:
        """A mod's own picture may have another size. The board is then stretched over it."""
        game, layout = self.seat.game, self.viewport.layout
        x, y = layout.cell_at(*self.stage.pointer, (game.width, game.height))
        if 0 <= x < game.width and 0 <= y < game.height:
            self._cell = x, y
            self._send_move()

    def _send_move(self) -> None:
        """Send a new cell, but never in the tick of an earlier press, which would land on it."""
        inbox = world_of(self.seat.game).inbox
        if self._cell != self._sent and all(each[0] != PRESS for each in inbox):
            self._send()

    def _send(self) -> None:
        self._sent = self._cell
        if self._is_heard and self._cell is not None:
            game, given = self.seat.game, pointer_input(*self._cell, self.seat.player)
            if world_of(game).inbox[-1:] != [given]:
                game.receive(given)

    def _click(self, button: str) -> None:
        if button in self.clicks:
            self._follow()
            self._send()  # Even if it has not moved, since keys may have moved a mod's cursor.
            self.seat.press(button, self.clicks[button])

    def _release(self) -> None:
        for button, is_second in ((CLICK, False), (RIGHT_CLICK, True)):
            if is_second not in self.stage.buttons:
                self.seat.release(button)
