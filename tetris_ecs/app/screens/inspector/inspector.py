"""The inspector: what the engine is doing, and the means to hold it still."""

from collections import deque
from collections.abc import Callable

from tetris_ecs.app.screens.inspector.cells import draw_cells, without_hidden_rows
from tetris_ecs.app.screens.inspector.panel import PANEL_WIDTH, draw_panel
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.engine.board.events import MoveRefused, PieceDealt, PieceMoved
from tetris_ecs.engine.board.intents import Source
from tetris_ecs.engine.board.messages import Inspected
from tetris_ecs.engine.board.piece import InPlay
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.shown import has_pieces
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.geometry import Box

RELOAD_KEY = "f5"


class Inspector:
    """Listens to one game, and can stop it, step it or freeze its gravity."""

    def __init__(self, stage: Stage) -> None:
        self.stage = stage
        self.open = self.frozen = self.stopped = self.stops_at_landing = False
        self._steps = 0

    @property
    def keys(self) -> dict[str, Callable[[], None]]:
        more = {"f8": self.stop, "f9": self.step}
        if has_pieces(self.game):
            more |= {"f6": self.freeze, "f7": self.await_landing}
        return {"f3": self.toggle} | (more if self.open else {})

    def watch(self, game: Game, viewport: Viewport) -> None:
        self.game, self.viewport = game, viewport
        self.events: deque[tuple[int, object]] = deque(maxlen=32)
        self.stopped, self._steps = False, 0
        if self.open:
            self._attach()
        if self.frozen:
            self.mark_cheated()

    def toggle(self) -> None:
        self.open = not self.open
        if self.open:
            self._attach()
            return
        world_of(self.game).timings = None
        world_of(self.game).event_listeners.remove(self._log_event)
        self.stopped = self.stops_at_landing = False
        if self.frozen:
            self.freeze()

    def _attach(self) -> None:
        world_of(self.game).timings = {}
        world_of(self.game).event_listeners.append(self._log_event)

    def _log_event(self, event: object) -> None:
        # Gravity and held keys cause these on every tick, and would bury the rest.
        if isinstance(event, MoveRefused) and event.intent.source in (
            Source.GRAVITY,
            Source.REPEAT,
        ):
            return
        if isinstance(event, PieceDealt):  # A bag is seven at once, and the panel lists them.
            return
        if isinstance(event, PieceMoved):
            self._drop_repeat_of(event)
        self.events.append((self.game.ticks, event))

    def _drop_repeat_of(self, move: PieceMoved) -> None:
        """Remove the piece's last move from the log, if this one repeats it."""
        for entry in reversed(self.events):
            if not isinstance(last := entry[1], PieceMoved):
                return
            if last.piece == move.piece:
                if last.intent == move.intent:
                    self.events.remove(entry)
                return

    def mark_cheated(self) -> None:
        """Mark the game as cheated. The mark is an input, so that the replay holds it."""
        self.game.tell(Inspected(self.frozen))

    def freeze(self) -> None:
        self.frozen = not self.frozen
        self.mark_cheated()

    def await_landing(self) -> None:
        self.stops_at_landing = not self.stops_at_landing

    def stop(self) -> None:
        self.stopped = not self.stopped
        self.mark_cheated()

    def step(self) -> None:
        if not self.stopped:
            self.stop()
        self._steps += 1

    def run(self, due: int) -> None:
        """Run the ticks that are due, unless the inspector is holding the game."""
        if self.stopped:
            due, self._steps = self._steps, 0
        if not self.stops_at_landing:
            self.game.tick(due)
            return
        board = self.game.board
        for _ in range(due):
            pieces = self.game.pieces
            self.game.tick()
            has_landed = any(board.has_landed(piece) for piece, _ in board.query(InPlay))
            if has_landed or self.game.pieces > pieces:
                self.stops_at_landing, self.stopped = False, True
                self.mark_cheated()
                return

    def board_area(self, area: Box) -> Box:
        """The part of this area that the panel and the hidden rows leave for the board."""
        if not self.open:
            return area
        return without_hidden_rows(area.trimmed(right=PANEL_WIDTH), self.game.board)

    def draw(self) -> None:
        block = draw_cells(self.stage.painter, self.viewport, self.stage.pointer)
        state = tr("gravity frozen") if self.frozen else tr_context("of a game", "running")
        state = tr_context("of a game", "stopped") if self.stopped else state
        draw_panel(
            self.stage.painter, self.game.board, state, self.events, block, self.stage.pointer
        )

    def legend(self) -> list[LegendEntry]:
        landing = tr("waiting for a landing") if self.stops_at_landing else tr("stop at a landing")
        of_pieces = [
            LegendEntry(
                "F6", tr("unfreeze gravity") if self.frozen else tr("freeze gravity"), self.freeze
            ),
            LegendEntry("F7", landing, self.await_landing),
        ]
        return [
            LegendEntry("F3", tr("close"), self.toggle),
            LegendEntry("F5", tr("reload mods"), lambda: self.stage.top.press(RELOAD_KEY)),
            *(of_pieces if has_pieces(self.game) else []),
            LegendEntry("F8", tr("go on") if self.stopped else tr("stop"), self.stop),
            LegendEntry("F9", tr("one tick"), self.step),
        ]
