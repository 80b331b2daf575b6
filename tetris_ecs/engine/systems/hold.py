"""Hold: a player may put a piece aside for later, once for each piece that spawns."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import PieceSpawned
from tetris_ecs.engine.board.intents import Intent, Move
from tetris_ecs.engine.board.player import Hold
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.modding.mod import Mod

mod = Mod(name="hold")


@mod.grant(Move.HOLD)
def swap(board: Board, piece: Entity, intent: Intent) -> bool:
    """Swap the piece with the held one or the next, unless the hold has been used for this piece.

    Collision calls this among the other intents, so presses before and after it go to the right
    pieces.
    """
    player = board.player_of(piece)
    if player is None:
        return False
    hold = board.get(player, Hold)
    if not hold.used and board.hold_piece(piece) is not None:
        hold.used = True
        return True
    return False


@mod.on(PieceSpawned)
def allow_again(board: Board, event: PieceSpawned) -> None:
    """Let the player hold again when a new piece spawns, unless a hold has brought it in."""
    player = board.player_of(event.piece)
    is_first = board.ticks == 0  # A mod may have started the game with the hold used.
    if player is not None and not event.by_hold and not is_first:
        board.get(player, Hold).used = False
