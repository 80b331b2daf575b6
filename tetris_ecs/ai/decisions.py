"""The moments at which a player chose where to put a piece, and what they could see then."""

from typing import NamedTuple

from tetris_ecs.ai.look_ahead import TriedPlacement
from tetris_ecs.ai.threat import Meter, meter_of, threat_of
from tetris_ecs.ai.view import View, view_of
from tetris_ecs.engine.board.events import GarbageRose
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game

REACTION_SECONDS = 0.3  # Nobody is blamed for garbage that came less than this before a lock.


class Decision(NamedTuple):
    """A moment at which a piece was still to be placed."""

    step: int
    tick: int
    view: View
    meter: Meter
    tried: list[TriedPlacement]  # For a review to fill, in a game that is not about rows.

    def view_at(self, tick: int) -> View:
        """The view, for a piece that locks on this tick."""
        return self.view._replace(threat=threat_of(self.meter, tick))


class DecisionWatcher:
    """Follows a game, and notes a decision for each new piece, and whenever garbage comes."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._decisions: list[Decision] = []  # About the piece in play, the latest last.
        self._has_risen = False
        world_of(game).event_listeners.append(self._hear)

    def _hear(self, event: object) -> None:
        self._has_risen |= isinstance(event, GarbageRose)

    def look(self) -> Decision | None:
        """The decision that this step has brought, if it has. Call this before every step."""
        game = self.game
        is_new_board = game.journal.since == game.steps or self._has_risen
        if is_new_board:
            self._decisions, self._has_risen = [], False
        meter = meter_of(game.board)
        has_come = self._decisions and meter != self._decisions[-1].meter
        if game.piece is None or not (is_new_board or has_come):
            return None
        self._decisions.append(Decision(game.steps, game.ticks, view_of(game), meter, []))
        return self._decisions[-1]

    def behind_lock(self) -> Decision | None:
        """The latest decision that the player had time to act on, before this step's lock."""
        latest = self.game.ticks - REACTION_SECONDS * self.game.board.ticks_per_second
        in_time = self._decisions[:1] + [each for each in self._decisions if each.tick <= latest]
        return in_time[-1] if in_time else None
