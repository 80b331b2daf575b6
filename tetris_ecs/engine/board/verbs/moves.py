"""The verbs that look round a piece in play, and move it.

Where `piece` may be left out, it is the one that `board[Piece]` gives.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tetris_ecs.engine.board import sight
from tetris_ecs.engine.board.blocks import Neighbours
from tetris_ecs.engine.board.events import PieceMoved
from tetris_ecs.engine.board.intents import Intent, Move
from tetris_ecs.engine.board.piece import InPlay, Piece
from tetris_ecs.engine.board.pieces import piece_in_play, piece_on_board
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.rules.cells import Cells
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.limits import MAX_SIDE
from tetris_ecs.rules.rotation import IN_PLACE, sideways_kicks

if TYPE_CHECKING:
    from tetris_ecs.engine.board.board import Board

_STEPS = {(-1, 0): "left", (1, 0): "right", (0, -1): "down"}  # Decided by what the blocks see.


def piece_cells(board: Board, piece: Entity | None = None, turn: int = 0) -> Cells:
    """The cells of a piece in play, or where it locked, or where a `turn` would put it."""
    world = board._world
    state = piece_on_board(world, piece)[Piece]
    if not state.name:  # No piece has entered yet.
        return ()
    if not turn:
        return sight.cells_of(world, state)
    shape = world.shape_set.forms[state.name].states[(state.rotation + turn) % 4]
    return world.cells.moved(shape, state.x, state.y)


def piece_sees(board: Board, side: str, piece: Entity | None = None) -> bool:
    """Whether any block of a piece has a neighbour on this side: "left", "right" or "down"."""
    if side not in ("left", "right", "down", "up"):
        raise TetrisError(f'{quote(side)} is not "left", "right", "up" or "down"')
    for sees in board._world.sights.get(piece) or _look_up_sights(board, piece):
        if getattr(sees, side) is not None:
            return True
    return False


def has_landed(board: Board, piece: Entity | None = None) -> bool:
    """Whether a piece rests on the stack or the floor."""
    for sees in board._world.sights.get(piece) or _look_up_sights(board, piece):
        if sees.down is not None:
            return True
    return False


def _look_up_sights(board: Board, piece: Entity | None) -> list[Neighbours]:
    """The `Neighbours` of the blocks of a piece that `sights` lacks. A locked piece has none."""
    in_play = piece_on_board(board._world, piece).get(InPlay)
    return [board.get(block, Neighbours) for block in in_play.blocks] if in_play else []


def room_below(board: Board, piece: Entity | None = None) -> int:
    """The number of rows that a piece could drop: the distance to its ghost."""
    world = board._world
    table = piece_on_board(world, piece)
    if InPlay not in table or has_landed(board, piece):
        return 0
    state = table[Piece]
    shape = world.shape_set.forms[state.name].states[state.rotation]
    # Its `Neighbours` say that it has not landed, so it has at least one row.
    return max(1, world.cells.room_below(shape, state.x, state.y))


def fits(board: Board, piece: Entity, dx: int = 0, dy: int = 0, turn: int = 0) -> bool:
    """Whether a piece would be clear of the walls and the stack, after this move.

    `turn` counts quarters clockwise. Other pieces in play are never in the way.
    """
    world = board._world
    table = piece_in_play(world, piece)
    if not (isinstance(dx, int) and isinstance(dy, int) and isinstance(turn, int)):
        raise TetrisError(f"a piece moves by whole numbers, not by {quote((dx, dy, turn))}")
    if not turn and (dx, dy) in _STEPS:
        return not piece_sees(board, _STEPS[dx, dy], piece)
    state = table[Piece]
    shape = world.shape_set.forms[state.name].states[(state.rotation + turn) % 4]
    return world.cells.fits(shape, state.x + dx, state.y + dy)


def move_piece(
    board: Board,
    piece: Entity,
    dx: int = 0,
    dy: int = 0,
    turn: int = 0,
    *,
    intent: Intent | None = None,
) -> bool:
    """Move a piece if it `fits` there, and return whether it did.

    A move emits `PieceMoved`, which carries `intent`.
    """
    world = board._world
    world.check_writable()
    if not fits(board, piece, dx, dy, turn):
        return False
    table = world.tables[piece]
    state, from_ground = table[Piece], has_landed(board, piece)
    if dy > 0 and state.y + dy > board.height + 4 * MAX_SIDE:
        raise TetrisError(f"dy={quote(dy)} is too far above the board")
    if intent is None:
        intent = _intent_for(dx, dy, turn % 4)
    cells = sight.move_falling(world, piece, dx, dy, turn % 4)
    world.events.append(PieceMoved(state.name, intent, dx, dy, cells, from_ground, piece))
    return True


def _intent_for(dx: int, dy: int, turn: int) -> Intent:
    """The intent that `PieceMoved` carries for a move that was given none."""
    if turn:
        return Intent(Move.TURN, turn)
    return Intent(Move.FALL, -dy) if dy else Intent(Move.SHIFT, dx)


def kicks(board: Board, piece: Entity, turn: int) -> Cells:
    """The offsets `(dx, dy)` that the rules try for this turn, in order."""
    state, style = piece_in_play(board._world, piece)[Piece], board.rules.rotation.kicks
    form, turned = board._world.shape_set.forms[state.name], (state.rotation + turn) % 4
    if style == "shape" and turn % 4:
        return form.kicks[state.rotation, turned]
    if style == "sideways":
        cells = form.states[turned]
        if hit := [(x, y) for x, y in cells if board.at(state.x + x, state.y + y) is not None]:
            return IN_PLACE + sideways_kicks(form, hit)
    return IN_PLACE


def spin_corners(board: Board, piece: Entity) -> tuple[Cells, Cells]:
    """The cells at a piece's front corners, and at its back. Most shapes have none."""
    state = piece_on_board(board._world, piece)[Piece]
    form = board._world.shape_set.forms[state.name]
    front, back = form.front_corners[state.rotation], form.back_corners[state.rotation]
    moved = board._world.cells.moved
    return moved(front, state.x, state.y), moved(back, state.x, state.y)
