"""The verbs about keys, and the intents that they become."""

from __future__ import annotations

from typing import TYPE_CHECKING

from tetris_ecs.engine.board.intents import FAR, Intent, Move, Source
from tetris_ecs.engine.board.messages import PRESS, Input
from tetris_ecs.engine.board.piece import InPlay
from tetris_ecs.engine.board.pieces import piece_in_play
from tetris_ecs.engine.board.player import Intents, Keys
from tetris_ecs.engine.board.state import Inspection
from tetris_ecs.engine.board.verbs.game import is_time_stopped
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.modding.action import ModAction
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.handling import Handling

if TYPE_CHECKING:
    from tetris_ecs.engine.board.board import Board


def inputs_of(board: Board, player: Entity) -> tuple[Input, ...]:
    """One player's key inputs on this tick, in the form of `board.inputs`."""
    return tuple(board._world.key_inputs.get(player, ()))


def moment_of(board: Board, player: Entity, index: int) -> float:
    """How long before this tick one of `inputs_of(player)` came, in ticks. 0 if it is not known."""
    world = board._world
    return world.moments.get((player, index), 0) if world.key_inputs else 0


def handling_of(board: Board, player: Entity) -> Handling:
    """A player's own handling. The first player's is `board.handling`."""
    return board._world.handlings.get(player) or board.handling


def pressed(board: Board, action: Action | ModAction, player: Entity | None = None) -> bool:
    """Whether a key went down on this tick, for this player or else for anyone.

    A mod's action with `repeat=True` also counts on each tick on which it repeats.
    """
    world, name = board._world, _name_of(action)
    return any(
        (PRESS, name) in world.key_inputs.get(each, ()) or (each, name) in world.repeated
        for each in (world.players if player is None else [player])
    )


def holding(board: Board, action: Action | ModAction, player: Entity | None = None) -> bool:
    """Whether a key is down, for this player or else for anyone."""
    players = board.players if player is None else [player]
    return any(_name_of(action) in board.get(each, Keys).held for each in players)


def intend(
    board: Board,
    move: Move,
    amount: int = 1,
    *,
    piece: Entity | None = None,
    source: Source = Source.MOD,
) -> None:
    """Ask for a move of a piece, by default the player's. After `Phase.GRAVITY` it waits a tick."""
    world = board._world
    world.check_writable()
    if not isinstance(move, Move):
        raise TetrisError(f"{quote(move)} is not a Move. Use one such as Move.SHIFT")
    if not isinstance(amount, int):
        raise TetrisError(f"the amount of a move is a whole number, not {quote(amount)}")
    if not isinstance(source, Source):
        raise TetrisError(f"{quote(source)} is not a Source. Use one such as Source.GRAVITY")
    mover = world.players[0]
    if piece is not None:
        mover = piece_in_play(world, piece)[InPlay].player or piece
    intents = world.tables[mover][Intents]
    intents.pending.append(Intent(move, max(-FAR, min(FAR, amount)), source))


def refuse(board: Board, intent: Intent) -> None:
    """Cancel one of `board.intents`, so that the move is not made."""
    board._world.check_writable()
    lists = [each.pending for _, (each,) in board.query(Intents) if intent in each.pending]
    if not lists:
        raise TetrisError(f"{quote(intent)} is not one of board.intents")
    # Two pieces may have equal intents, so the very one that was given decides whose goes.
    own = [pending for pending in lists if any(each is intent for each in pending)]
    (own or lists)[0].remove(intent)


def grant(board: Board, piece: Entity, intent: Intent) -> bool:
    """Carry out an intent now, by its move's `@mod.grant`. Returns whether the move was made."""
    world, move = board._world, intent.move
    piece_in_play(world, piece)
    if move is Move.FALL and (world.states[Inspection].gravity_frozen or is_time_stopped(board)):
        return True  # Here, so that a mod's gravity is stopped too.
    if move not in world.schedule.grants:
        return False
    caller = world.running
    world.running, grant = world.schedule.grants[move]
    was_made = grant(board, piece, intent)
    world.running = caller
    return bool(was_made)


def _name_of(action: Action | ModAction) -> str:
    if not isinstance(action, Action | ModAction):
        raise TetrisError(f"{quote(action)} is not an Action, or what mod.action gave back")
    return action.name if isinstance(action, ModAction) else action.value
