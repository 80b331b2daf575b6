"""Collision: grants or refuses each intent, in order.

A step is decided by what the piece's blocks see. A turn has to look further.
"""

from tetris_ecs.board.board import Board
from tetris_ecs.board.dealing import enter, take_next
from tetris_ecs.board.events import MoveRefused, PieceHeld, PieceMoved
from tetris_ecs.board.intents import FAR, Intent, Move, Source
from tetris_ecs.board.state import Piece
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.rotation import IN_PLACE, sideways_kicks

mod = Mod(name="collision")

SIDES = {-1: "left", 1: "right"}
# Reading a member of an enum is slow, and these are read for every move.
_PRESS, _FALL, _SOFT_DROP, _HARD_DROP = Source.PRESS, Move.FALL, Move.SOFT_DROP, Move.HARD_DROP


@mod.system(Phase.COLLISION)
def resolve(board: Board) -> None:
    if not board.pending:
        return
    pending, piece = board.pending[:], board.piece
    serial = piece.serial
    board.pending.clear()
    for intent in pending:
        if not board.sight.falling or board.result.over:
            break
        move, _, source = intent
        if piece.dropped or piece.stopped:
            board.pending += [intent] * (source is _PRESS)  # It waits for the next piece.
        # Only presses carry over to a piece that hold has brought in on this tick.
        elif (piece.serial == serial or source is _PRESS) and not GRANTS[move](
            board, piece, intent
        ):
            board.events.append(MoveRefused(intent))
    board.deliver()


def _shift(board: Board, piece: Piece, intent: Intent) -> bool:
    amount = intent.amount
    step = 1 if amount > 0 else -1
    if amount == step and not board.keys.soft_dropping:  # By far the most common.
        if board.piece_sees(SIDES[step]):
            return False
        _go(board, piece, intent, step, 0)
        return True
    seeking = intent.source is not Source.MOD and _leaning(board) == step
    from_ground = grounded = board.has_landed()
    cells, over_hole = 0, False
    while cells < abs(amount) and not over_hole and not board.piece_sees(SIDES[step]):
        piece.x, piece.turn, cells = piece.x + step, 0, cells + 1
        board.sight.move_falling(board.form.states[piece.rotation], piece.x, piece.y)
        if seeking:
            was_grounded, grounded = grounded, board.has_landed()
            over_hole = was_grounded and not grounded
    if cells:
        board.emit(PieceMoved(piece.name, intent, step * cells, 0, board.sight.cells, from_ground))
    if over_hole:
        # Sliding along the stack with soft drop held: take the first hole that fits.
        _go(board, piece, Intent(Move.SOFT_DROP, 1, Source.REPEAT), 0, -1)
    return cells > 0


def _drop(board: Board, piece: Piece, intent: Intent) -> bool:
    move = intent.move
    if move is _FALL and board.fall.frozen:
        return True
    wanted = intent.amount if move is _FALL or move is _SOFT_DROP else FAR
    lean = _leaning(board) if move is _SOFT_DROP else 0
    fallen = 0
    while fallen < wanted and not board.has_landed():
        pressing = lean != 0 and board.piece_sees(SIDES[lean])
        rows = 1 if lean or wanted == 1 else min(wanted - fallen, max(1, board.room_below()))
        _go(board, piece, intent, 0, -rows)
        fallen += rows
        if pressing and not board.piece_sees(SIDES[lean]):
            # Dropping past the stack with a direction held: take the first gap that fits.
            _go(board, piece, Intent(Move.SHIFT, lean, Source.REPEAT), lean, 0)
    if fallen < wanted:
        rules = board.rules
        if move is _HARD_DROP or (move is _SOFT_DROP and rules.keys.soft_drop_locks):
            piece.dropped = True
        elif move is _FALL and not rules.lock.delay_ticks:
            piece.stopped = True
    return fallen > 0 or move is _HARD_DROP


def _leaning(board: Board) -> int:
    """The direction that is held together with soft drop, or 0."""
    keys = board.keys
    if keys.soft_dropping and not board.rules.keys.soft_drop_stops_shift:
        return keys.direction
    return 0


def _turn(board: Board, piece: Piece, intent: Intent) -> bool:
    if not (quarters := intent.amount % 4):
        return False
    rotation = (piece.rotation + quarters) % 4
    cells = board.form.states[rotation]
    for number, (dx, dy) in enumerate(_kicks(board, piece, rotation), 1):
        if board.sight.fits(cells, piece.x + dx, piece.y + dy):
            piece.rotation = rotation
            _go(board, piece, intent, dx, dy)
            piece.turn, piece.kick = quarters, number
            return True
    return False


def _kicks(board: Board, piece: Piece, rotation: int) -> Cells:
    style, form = board.rules.rotation.kicks, board.form
    if style == "shape":
        return form.kicks[piece.rotation, rotation]
    if style == "sideways":
        cells = form.states[rotation]
        if hit := [(x, y) for x, y in cells if board.at(piece.x + x, piece.y + y) is not None]:
            return IN_PLACE + sideways_kicks(form, hit)
    return IN_PLACE


def _hold(board: Board, piece: Piece, intent: Intent) -> bool:
    hold = board.hold
    if hold.used:
        return False
    swap = take_next(board) if hold.name is None else (hold.name, hold.rotation)
    if swap is None:
        return False
    hold.name, hold.rotation, hold.used = piece.name, piece.dealt_rotation, True
    board.sight.remove_falling()
    board.emit(PieceHeld(piece.name))
    enter(board, *swap, by_hold=True)
    return True


def _go(board: Board, piece: Piece, intent: Intent, dx: int, dy: int) -> None:
    """Make a move that has been granted, and tell of it."""
    from_ground, sight = board.has_landed(), board.sight
    piece.x += dx
    piece.y += dy
    piece.turn = 0
    sight.move_falling(board.form.states[piece.rotation], piece.x, piece.y)
    board.events.append(PieceMoved(piece.name, intent, dx, dy, sight.cells, from_ground))


GRANTS = {
    Move.SHIFT: _shift,
    Move.TURN: _turn,
    Move.FALL: _drop,
    Move.SOFT_DROP: _drop,
    Move.FIRM_DROP: _drop,
    Move.HARD_DROP: _drop,
    Move.HOLD: _hold,
}
