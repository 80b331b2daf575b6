"""Lock: a piece that has been dropped, or has rested for long enough, settles."""

from tetris_ecs.board.board import Board
from tetris_ecs.board.events import PieceLocked, PieceMoved, PieceSpawned
from tetris_ecs.board.state import LastLock, LockTimer, Piece, Result, Tally
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.rules.art import Cells
from tetris_ecs.rules.kit import spawn_origin

mod = Mod(name="lock")


@mod.system(Phase.LOCK)
def lock(board: Board) -> None:
    if not board.sight.falling or board[Result].over:
        return
    piece, delay = board[Piece], board.rules.lock.delay_ticks
    if piece.dropped or piece.stopped:
        _settle(board, piece)
    elif delay and board.piece_sees("down"):
        timer = board[LockTimer]
        timer.ticks += 1
        if timer.ticks >= delay:
            _settle(board, piece)


@mod.on(PieceSpawned)
def start_timer(board: Board, event: PieceSpawned) -> None:
    timer = board[LockTimer]
    timer.ticks = timer.resets = 0
    timer.lowest_row = min([y for _, y in event.cells])


@mod.on(PieceMoved)
def restart_timer(board: Board, event: PieceMoved) -> None:
    timer = board[LockTimer]
    if event.from_ground and timer.resets < board.rules.lock.resets:
        timer.ticks = 0
        timer.resets += 1
    lowest = min([y for _, y in event.cells])
    if lowest < timer.lowest_row:
        timer.lowest_row, timer.resets = lowest, 0


def _settle(board: Board, piece: Piece) -> None:
    cells, blocks = board.piece_cells(), board.falling
    lost = _loss(board, piece, cells)
    board.sight.settle_falling()
    board[Tally].pieces += 1
    last = LastLock(board.ticks, locked=True, by_timer=not piece.dropped, name=piece.name)
    last.lowest_row = min([y for _, y in cells])
    board.replace_state(last)
    board.emit(PieceLocked(piece.name, blocks, cells))
    if lost:
        board.deliver()  # In a mode with no loss the blocks are about to go.
        board.top_out(lost)


def _loss(board: Board, piece: Piece, cells: Cells) -> str:
    """Why locking here loses the game, if it does."""
    rules = board.rules.loss
    if rules.lock_overlap and not board.sight.fits(cells, 0, 0):
        return "No room for the next piece"
    if rules.lock_above != "never":
        above = [y > board.height - 1 + rules.lock_above_row for _, y in cells]
        if all(above) if rules.lock_above == "all" else any(above):
            return "Locked over the top"
    if rules.locks_at_spawn:
        size = board.width, board.height
        if (piece.x, piece.y) == spawn_origin(board.rules, board.form, piece.dealt_rotation, *size):
            timer = board[LockTimer]
            timer.locks_at_spawn += 1
            if timer.locks_at_spawn >= rules.locks_at_spawn:
                timer.locks_at_spawn = 0
                return "No room for the next piece"
    return ""
