"""Pieces coming into play: from the randomiser to the queue, and from there to the board."""

import functools
from collections.abc import Sequence

from tetris_ecs.board.blocks import Block
from tetris_ecs.board.board import Board
from tetris_ecs.board.events import PieceSpawned
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.rules.cells import corner
from tetris_ecs.rules.randomisers import RANDOMISERS, Roll
from tetris_ecs.rules.shape_set import ShapeSet, spawn_origin


def top_up(board: Board) -> None:
    """Fill the previews. Only this rolls the "deal" stream, so equal seeds get equal pieces."""
    queue, rules = board.queue, board.rules.deal
    while len(queue.upcoming) < max(1, rules.previews) and not board.setup.queue_only:
        roll = functools.partial(board.streams.roll, "board.deal")
        if board.schedule.dealers:
            names = _dealt_by_mod(board, roll)
        else:
            names = RANDOMISERS[rules.randomiser](roll, board.shape_set.pool, queue.recent)
        queue.recent = [*queue.recent, *names][-2:]
        queue.upcoming += [(name, roll(4) if rules.random_rotation else 0) for name in names]


def _dealt_by_mod(board: Board, roll: Roll) -> Sequence[str]:
    outer, board.running = board.running, board.schedule.dealers[0]
    assert board.running.dealer is not None
    names = board.running.dealer(roll, board.shape_set.pool, tuple(board.queue.recent))
    names = [names] if isinstance(names, str) else names
    if not isinstance(names, list | tuple) or not names:
        raise TetrisError(f"a randomiser gives a list of shapes' names, not {quote(names)}")
    for name in names:
        board.check_shape(name)
    board.running = outer
    return names


def take_next(board: Board) -> tuple[str, int] | None:
    """The name and rotation of the next piece, or None when a puzzle has run out."""
    upcoming = board.queue.upcoming
    dealt = upcoming.pop(0) if upcoming else None
    if len(upcoming) <= board.rules.deal.previews:
        top_up(board)
    return dealt


@functools.lru_cache(maxsize=4096)
def _entry(
    shape_set: ShapeSet, name: str, rotation: int, width: int, height: int
) -> tuple[int, int, int]:
    """Where a new piece's box goes, and the row of its lowest block."""
    form = shape_set.forms[name]
    x, y = spawn_origin(shape_set.rules, form, rotation, width, height)
    return x, y, y + corner(form.states[rotation])[1]


def enter(board: Board, name: str, rotation: int, *, by_hold: bool = False) -> None:
    """Put a new piece at the top of the board."""
    rules, sight, piece = board.rules, board.sight, board.piece
    board.form = form = board.shape_set.forms[name]
    cells = form.states[rotation]
    x, y, bottom = _entry(board.shape_set, name, rotation, board.width, board.height)
    symbol, color = form.shape.symbol, form.shape.color
    in_the_clear = bottom > sight.ceiling
    fits = in_the_clear or sight.fits(cells, x, y)
    if fits and rules.spawn.step_down and (in_the_clear or sight.fits(cells, x, y - 1)):
        y -= 1
    piece.name, piece.x, piece.y = name, x, y
    piece.serial += 1
    piece.rotation = piece.dealt_rotation = rotation
    piece.turn = piece.kick = 0
    piece.dropped = piece.stopped = False
    sight.add_falling(Block(symbol, color, piece.serial), cells, x, y)
    board.events.append(PieceSpawned(name, tuple(sight.falling), sight.cells, by_hold))
    if not fits and rules.loss.spawn_overlap:
        board.top_out("No room for the next piece")
