"""Lock: a piece that has been dropped, or has rested for long enough, settles."""

import operator

from tetris_ecs.board.board import Board
from tetris_ecs.board.events import PieceLocked, PieceMoved, PieceSpawned
from tetris_ecs.board.intents import Move
from tetris_ecs.board.state import Piece
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.scores import Spin
from tetris_ecs.rules.shape_set import spawn_origin

mod = Mod(name="lock")

_NO_SPIN, _SHIFT, _row_of = Spin.NONE, Move.SHIFT, operator.itemgetter(1)


@mod.system(Phase.LOCK)
def lock(board: Board) -> None:
    if not board.sight.falling or board.result.over:
        return
    piece = board.piece
    if piece.dropped or piece.stopped:
        _settle(board, piece)
    elif board.has_landed() and (delay := board.rules.lock.delay_ticks):
        board.lock_timer.ticks += 1
        if board.lock_timer.ticks >= delay:
            _settle(board, piece)


@mod.on(PieceSpawned)
def start_timer(board: Board, event: PieceSpawned) -> None:
    timer = board.lock_timer
    timer.ticks = timer.resets = 0
    timer.lowest_row = min(map(_row_of, event.cells))


@mod.on(PieceMoved)
def restart_timer(board: Board, event: PieceMoved) -> None:
    timer = board.lock_timer
    if event.from_ground and timer.resets < board.rules.lock.resets:
        timer.ticks = 0
        timer.resets += 1
    if event.intent[0] is not _SHIFT:
        for cell in event.cells:
            if cell[1] < timer.lowest_row:
                timer.lowest_row, timer.resets = cell[1], 0


def _settle(board: Board, piece: Piece) -> None:
    cells, blocks = board.piece_cells(), board.falling
    lost = _loss(board, piece, cells)
    board.sight.settle_falling()
    board.tally.pieces += 1
    last = board.last_lock
    last.tick, last.locked, last.by_timer, last.name = (
        board.ticks,
        True,
        not piece.dropped,
        piece.name,
    )
    last.lowest_row, last.spin = min(map(_row_of, cells)), _NO_SPIN
    last.rows, last.garbage_rows, last.perfect = 0, 0, False
    board.events.append(PieceLocked(piece.name, blocks, cells))
    board.deliver()
    if lost:
        board.top_out(lost)
        board.deliver()


def _loss(board: Board, piece: Piece, cells: Cells) -> str:
    """Why locking here loses the game, if it does."""
    rules = board.rules.loss
    if rules.lock_overlap and not board.sight.fits(cells, 0, 0):
        return "No room for the next piece"
    if rules.lock_above != "never":
        row = (min if rules.lock_above == "all" else max)(map(_row_of, cells))
        if row >= board.height + rules.lock_above_row:
            return "Locked over the top"
    if rules.locks_at_spawn:
        size = board.width, board.height
        if (piece.x, piece.y) == spawn_origin(board.rules, board.form, piece.dealt_rotation, *size):
            timer = board.lock_timer
            timer.locks_at_spawn += 1
            if timer.locks_at_spawn >= rules.locks_at_spawn:
                timer.locks_at_spawn = 0
                return "No room for the next piece"
    return ""
