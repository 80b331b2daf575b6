"""Lock: a piece that has been dropped, or has rested for long enough, settles.

`hard_drop` in collision.py marks a piece `dropped`.

Under rules with a lock delay of 0, such as `nes`, no timer runs. There the first fall that fails
marks the piece `stopped`, in `fall` of collision.py, and it locks on that tick.
"""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import PieceMoved, PieceSpawned
from tetris_ecs.engine.board.piece import InPlay, Locked, LockTimer, Piece
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Query
from tetris_ecs.engine.modding.mod import Mod

mod = Mod(name="lock")


@mod.system(Phase.LOCK)
def lock(board: Board, pieces: Query[Piece, InPlay]) -> None:
    """Run each resting piece's timer, and lock those that are due."""
    for piece, (state, _) in pieces:
        if board.over:
            return
        is_due = state.dropped or state.stopped or _has_rested(board, piece)
        # A tick scores one lock, so if another piece has just locked, this waits for the next.
        if is_due and not board.query(Locked):
            board.lock_piece(piece)


def _has_rested(board: Board, piece: Entity) -> bool:
    """Count a tick if the piece is on the ground. Returns whether its lock delay has run out."""
    if not board.has_landed(piece) or not board.has(piece, LockTimer):
        return False
    timer, delay = board.get(piece, LockTimer), board.lock_delay()
    if delay == 0:
        return False
    timer.ticks += 1
    return timer.ticks >= delay


@mod.on(PieceSpawned)
def note_first_row(board: Board, event: PieceSpawned) -> None:
    """Record the row on which a piece enters, which is the lowest that it has reached so far."""
    if board.has(event.piece, LockTimer):
        board.get(event.piece, LockTimer).lowest_row = min([y for _, y in event.cells])


@mod.on(PieceMoved)
def restart_timer(board: Board, event: PieceMoved) -> None:
    """Restart the lock delay when a piece moves on the ground, a limited number of times.

    Reaching a new lowest row gives those restarts back.
    """
    if not board.has(event.piece, LockTimer):  # It may have been held since it moved.
        return
    timer = board.get(event.piece, LockTimer)
    if event.from_ground and timer.resets < board.rules.lock.resets:
        timer.ticks = 0
        timer.resets += 1
    for _, y in event.cells:
        if y < timer.lowest_row:
            timer.lowest_row, timer.resets = y, 0
