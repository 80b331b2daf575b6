"""Gravity: adds the intent to fall, at the pace of the level."""

from tetris_ecs.board.board import Board
from tetris_ecs.board.events import PieceSpawned
from tetris_ecs.board.intents import FAR, Intent, Move, Source
from tetris_ecs.board.messages import Inspected
from tetris_ecs.board.state import Fall
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.rules.speed import TICK

mod = Mod(name="gravity")


@mod.system(Phase.GRAVITY)
def pull(board: Board) -> None:
    fall = board.fall
    if not board.sight.falling or (fall.hang_ticks and _hangs(board, fall)):
        return
    # A held soft drop stands in for gravity, except on the ground if it may not lock the piece.
    if board.keys.soft_dropping and (board.rules.keys.soft_drop_locks or not board.has_landed()):
        return
    fall.progress += TICK
    if fall.progress >= (cost := board.row_cost()):
        rows, fall.progress = divmod(fall.progress, cost)
        board.pending.append(Intent(Move.FALL, min(rows, FAR), Source.GRAVITY))


def _hangs(board: Board, fall: Fall) -> bool:
    """The first piece waits for its time to pass, or for down, and then falls at once."""
    if any(intent.move is Move.SOFT_DROP for intent in board.pending):
        fall.hang_ticks = 0
    else:
        fall.hang_ticks -= 1
        fall.progress = 0 if fall.hang_ticks else max(0, board.row_cost() - TICK)
    return True


@mod.on(PieceSpawned)
def start_falling(board: Board, event: PieceSpawned) -> None:
    fall = board.fall
    fall.progress = 0
    fall.hang_ticks = 0 if board.ticks else board.rules.speed.first_piece_hang_ticks


@mod.on(Inspected)
def freeze(board: Board, event: Inspected) -> None:
    """Collision then passes over every fall, so this holds for a mod's gravity too."""
    board.fall.frozen = bool(event.gravity_frozen)
    board.tally.cheated = True
