"""The part of `Board` that is about keys, and the intents that they become."""

from collections.abc import Sequence

from tetris_ecs.board.intents import FAR, Intent, Move, Source
from tetris_ecs.board.messages import PRESS, Input
from tetris_ecs.board.piece import InPlay
from tetris_ecs.board.player import Intents, Keys
from tetris_ecs.board.state import Assists, Inspection
from tetris_ecs.board.verbs.pieces import PieceVerbs
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.mod import ModAction
from tetris_ecs.ecs.world import Entity
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.handling import Handling


class SteeringVerbs(PieceVerbs):
    """Keys and intents."""

    @property
    def inputs(self) -> Sequence[Input]:
        """This tick's keys in order, each as a change and an action: `("press", "left")`.

        A change is "press", "release", or "held" for a key that was down when play began.
        """
        return tuple(each for own in self._engine.key_inputs.values() for each in own)

    def inputs_of(self, player: Entity) -> Sequence[Input]:
        """Those of `inputs` that are one player's."""
        return tuple(self._engine.key_inputs.get(player, ()))

    def handling_of(self, player: Entity) -> Handling:
        """A player's own handling. The first player's is `board.handling`."""
        return self._engine.partners_handling.get(player, self.handling)

    def pressed(self, action: Action | ModAction, player: Entity | None = None) -> bool:
        """Whether this key went down on this tick: this player's, or anyone's."""
        inputs = self.inputs if player is None else self.inputs_of(player)
        return (PRESS, _name_of(action)) in inputs

    def holding(self, action: Action | ModAction, player: Entity | None = None) -> bool:
        """Whether this key is down: this player's, or anyone's."""
        players = self.players if player is None else [player]
        return any(_name_of(action) in self.get(each, Keys).held for each in players)

    @property
    def intents(self) -> tuple[Intent, ...]:
        """What is waiting for collision to grant or refuse it, in order, for all pieces."""
        return tuple(each for _, (intents,) in self.query(Intents) for each in intents.pending)

    def intend(
        self,
        move: Move,
        amount: int = 1,
        *,
        piece: Entity | None = None,
        source: Source = Source.MOD,
    ) -> None:
        """Ask for a move of a piece, or of the player's. After `Phase.GRAVITY` it waits a tick."""
        self._engine.check_writable()
        if not isinstance(move, Move):
            raise TetrisError(f"{quote(move)} is not a Move. Use one such as Move.SHIFT")
        if not isinstance(amount, int):
            raise TetrisError(f"the amount of a move is a whole number, not {quote(amount)}")
        if not isinstance(source, Source):
            raise TetrisError(f"{quote(source)} is not a Source. Use one such as Source.GRAVITY")
        intents = self._engine.player_table[Intents]
        if piece is not None:
            table = self._in_play(piece).table
            intents = self._tables[table[InPlay].player or piece][Intents]
        intents.pending.append(Intent(move, max(-FAR, min(FAR, amount)), source))

    def refuse(self, intent: Intent) -> None:
        """Take away one of `intents`."""
        self._engine.check_writable()
        lists = [each.pending for _, (each,) in self.query(Intents) if intent in each.pending]
        if not lists:
            raise TetrisError(f"{quote(intent)} is not one of board.intents")
        # Two pieces may have equal intents, so the very one that was given decides whose goes.
        own = [pending for pending in lists if any(each is intent for each in pending)]
        (own or lists)[0].remove(intent)

    def grant(self, piece: Entity, intent: Intent) -> bool:
        """Carry out an intent now, by the `@mod.grant` of its move. True if the move was made."""
        engine, move = self._engine, intent.move
        self._in_play(piece)
        if move is Move.FALL and (
            self._states[Inspection].gravity_frozen
            or (self._states[Assists].waits and self._is_waiting())
        ):
            return True  # Here, so that a mod's gravity is stopped too.
        if move not in engine.schedule.grants:
            return False
        caller = engine.running
        engine.running, grant = engine.schedule.grants[move]
        was_made = grant(self, piece, intent)
        engine.running = caller
        return bool(was_made)


def _name_of(action: Action | ModAction) -> str:
    if not isinstance(action, Action | ModAction):
        raise TetrisError(f"{quote(action)} is not an Action, or what mod.action gave back")
    return action.name if isinstance(action, ModAction) else action.value
