"""Gravity: asks each piece in play to fall, at the pace of the level."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import PieceSpawned
from tetris_ecs.engine.board.intents import Move, Source
from tetris_ecs.engine.board.piece import Fall, InPlay
from tetris_ecs.engine.board.player import Keys
from tetris_ecs.engine.board.timing import Timing
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Query
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.speed import TICK

mod = Mod(name="gravity")


@mod.system(Phase.GRAVITY)
def pull(board: Board, pieces: Query[Fall, InPlay], timing: Timing) -> None:
    """Count towards the next row, and intend a fall on getting there. Collision does the moving."""
    gravity = timing.gravity  # None, unless a mod has set it.
    for piece, (fall, in_play) in pieces:
        if fall.hang_ticks:
            _hang(board, fall)
        elif gravity != 0 and not _is_soft_dropped(board, piece, in_play):
            if gravity:  # Time spent at a slower pace is worth less than a row at the new one.
                fall.progress = min(fall.progress, board.row_cost() - 1)
            fall.progress += TICK
            if fall.progress >= board.row_cost():
                rows, fall.progress = divmod(fall.progress, board.row_cost())
                board.intend(Move.FALL, rows, piece=piece, source=Source.GRAVITY)


def _is_soft_dropped(board: Board, piece: Entity, in_play: InPlay) -> bool:
    """Whether a held soft drop is standing in for gravity."""
    if in_play.player is None or not board.get(in_play.player, Keys).soft_dropping:
        return False
    # If a soft drop cannot lock a piece, then on the ground gravity must go on, so that it can.
    return board.rules.keys.soft_drop_locks or not board.has_landed(piece)


@mod.on(PieceSpawned)
def hang_first_piece(board: Board, event: PieceSpawned) -> None:
    """Under some rules, the piece that a game starts with hangs for a moment."""
    if board.ticks == 0 and board.has(event.piece, Fall):
        board.get(event.piece, Fall).hang_ticks = board.rules.speed.first_piece_hang_ticks


def _hang(board: Board, fall: Fall) -> None:
    """Wait for the time to pass, or for a soft drop."""
    if any(intent.move is Move.SOFT_DROP for intent in board.intents):
        fall.hang_ticks = 0
    else:
        fall.hang_ticks -= 1
        # Once the wait is over, it falls on the very next tick.
        fall.progress = 0 if fall.hang_ticks else max(0, board.row_cost() - TICK)
