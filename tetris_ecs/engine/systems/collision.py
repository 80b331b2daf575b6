"""Collision: grants or refuses each intent (a move that has been asked for), in order.

A move of one cell is decided by the `Neighbours` of the piece's blocks. A longer move, or a turn,
has to look further, with `board.fits`.
"""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import MoveRefused
from tetris_ecs.engine.board.intents import FAR, Intent, Move, Source
from tetris_ecs.engine.board.piece import Piece
from tetris_ecs.engine.board.player import Intents, Keys
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Query
from tetris_ecs.engine.modding.mod import Mod

mod = Mod(name="collision")

SIDES = {-1: "left", 1: "right"}


@mod.system(Phase.COLLISION)
def resolve(board: Board, movers: Query[Intents]) -> None:
    """Carry out each waiting intent, and emit `MoveRefused` for those that fail.

    `board.grant` calls the function for the intent's move: one of those below, or that of hold.py.
    """
    for mover, (intents,) in movers:  # A player, or a piece that nobody steers.
        if not intents.pending:
            continue
        asked, intents.pending = intents.pending, []
        first_piece = board.piece_of(mover)
        for intent in asked:
            piece = board.piece_of(mover)  # A hold earlier in the list will have changed it.
            if piece is None or board.over:
                break
            state, is_press = board.get(piece, Piece), intent.source is Source.PRESS
            if state.dropped or state.stopped:  # It is about to lock.
                if is_press:
                    intents.pending.append(intent)  # It waits for the next piece.
            elif piece == first_piece or is_press:  # Only presses pass to a piece from the hold.
                was_made = board.grant(piece, intent)
                if not was_made:
                    board.emit(MoveRefused(intent, piece))


@mod.grant(Move.SHIFT)
def shift(board: Board, piece: Entity, intent: Intent) -> bool:
    """Move the piece sideways, as far as was asked or as there is room.

    On a ring, a shift by `FAR` may find nothing to stop it. Then it moves one column.
    """
    step = 1 if intent.amount > 0 else -1
    if intent.amount == 0 or board.piece_sees(SIDES[step], piece):
        return False
    # Sliding along the stack with soft drop held, a piece takes the first hole that fits.
    seeks_hole = _lean(board, piece) == step and intent.source is not Source.MOD
    dx = 0
    while True:
        dx += step
        at_hole = seeks_hole and _is_edge_of_hole(board, piece, dx, step)
        if at_hole or dx == intent.amount or not board.fits(piece, dx + step):
            break
        if abs(dx) == board.width and abs(intent.amount) >= FAR:  # It has been all the way round.
            dx = step
            break
    board.move_piece(piece, dx=dx, intent=intent)
    if at_hole:
        board.move_piece(piece, dy=-1, intent=Intent(Move.SOFT_DROP, 1, Source.REPEAT))
    return True


def _is_edge_of_hole(board: Board, piece: Entity, dx: int, step: int) -> bool:
    """Whether the piece could fall once it has shifted by `dx`, but not a step before that."""
    return board.fits(piece, dx, -1) and not board.fits(piece, dx - step, -1)


@mod.grant(Move.TURN)
def turn(board: Board, piece: Entity, intent: Intent) -> bool:
    """Rotate the piece in place, or else at the first of the rules' kicks that fits."""
    quarters = intent.amount % 4
    if quarters == 0:
        return False
    for number, (dx, dy) in enumerate(board.kicks(piece, quarters), 1):
        if board.move_piece(piece, dx, dy, quarters, intent=intent):
            board.get(piece, Piece).kick = number  # spin.py asks how far it was kicked.
            return True
    return False


@mod.grant(Move.FALL)
def fall(board: Board, piece: Entity, intent: Intent) -> bool:
    """Move the piece down. Under rules with no lock delay, one that cannot fall is `stopped`."""
    rows = _descend(board, piece, intent, intent.amount)
    if rows < intent.amount and not board.lock_delay():
        board.get(piece, Piece).stopped = True
    return rows > 0


@mod.grant(Move.FIRM_DROP)
def firm_drop(board: Board, piece: Entity, intent: Intent) -> bool:
    """Move the piece all the way down, and leave it in play."""
    return _descend(board, piece, intent, FAR) > 0


@mod.grant(Move.HARD_DROP)
def hard_drop(board: Board, piece: Entity, intent: Intent) -> bool:
    """Move the piece all the way down, and mark it `dropped`, so that lock.py locks it."""
    _descend(board, piece, intent, FAR)
    board.get(piece, Piece).dropped = True
    return True


@mod.grant(Move.SOFT_DROP)
def soft_drop(board: Board, piece: Entity, intent: Intent) -> bool:
    """Move the piece down. If a direction is held too, it takes the first gap on that side."""
    if lean := _lean(board, piece):
        rows = 0
        while rows < intent.amount and not board.has_landed(piece):
            was_against_stack = board.piece_sees(SIDES[lean], piece)
            rows += _descend(board, piece, intent, 1)
            if was_against_stack and not board.piece_sees(SIDES[lean], piece):
                board.move_piece(piece, dx=lean, intent=Intent(Move.SHIFT, lean, Source.REPEAT))
    else:
        rows = _descend(board, piece, intent, intent.amount)
    if rows < intent.amount and board.rules.keys.soft_drop_locks:
        board.get(piece, Piece).dropped = True
    return rows > 0


def _descend(board: Board, piece: Entity, intent: Intent, most_rows: int) -> int:
    """Move the piece straight down, by at most `most_rows`. Returns how many rows it moved."""
    rows = min(most_rows, board.room_below(piece))
    if rows < 1:
        return 0
    board.move_piece(piece, dy=-rows, intent=intent)
    return rows


def _lean(board: Board, piece: Entity) -> int:
    """The direction that the piece's player holds together with soft drop, or 0."""
    player = board.player_of(piece)
    if player is None or board.rules.keys.soft_drop_stops_shift:
        return 0
    keys = board.get(player, Keys)
    return keys.direction if keys.soft_dropping else 0
