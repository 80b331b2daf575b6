"""The edits that a player may make to their board in practice, which mark the game as assisted.

Each is an input, so a replay records it. They are not rules of the game, so no mod replaces them.
"""

import contextlib
import json
from dataclasses import dataclass
from typing import ClassVar

from tetris_ecs.engine.board import sight
from tetris_ecs.engine.board.blocks import GARBAGE_BLOCK, WALL, Block
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.dealing import new_piece
from tetris_ecs.engine.board.piece import Held, LockTimer, Piece, Queued
from tetris_ecs.engine.board.state import Assists
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.read_only import on_board
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.cells import EMPTY
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.handling import Handling

MOST_QUEUED = 100

mod = Mod(name="assists")


@mod.message
@dataclass(frozen=True, slots=True)
class Assisted:
    """The player has had help, such as an undo or a hint. The fields are those of `Assists`."""

    label: ClassVar[str] = "assisted"
    waits: bool
    practice: bool


@mod.message
@dataclass(frozen=True, slots=True)
class CellPainted:
    """The player has painted a cell.

    `symbol` is a shape's, any other for garbage, or "" to erase.
    """

    label: ClassVar[str] = "painted"
    x: int
    y: int
    symbol: str


@mod.message
@dataclass(frozen=True, slots=True)
class QueueSet:
    """The player has set their piece and those that follow it. `names` is a list in JSON."""

    label: ClassVar[str] = "queue"
    names: str


@mod.message
@dataclass(frozen=True, slots=True)
class BoardPasted:
    """The player has replaced the whole stack, and perhaps their pieces, as one edit.

    `rows` are lines of symbols, the top one first. `names` is as in `QueueSet`, and `held` is a
    shape's name or "". With no names, the queue and the hold stay as they are.
    """

    label: ClassVar[str] = "pasted"
    rows: str
    names: str
    held: str


@mod.message
@dataclass(frozen=True, slots=True)
class HandlingSet:
    """Someone has taken the game over, with this `Handling` in JSON."""

    label: ClassVar[str] = "handling"
    fields: str


EDITS = frozenset((CellPainted, QueueSet, BoardPasted))


@mod.on(Assisted)
def assist(board: Board, event: Assisted) -> None:
    """Record the help in `Assists`. When gravity comes back on, every lock delay starts again."""
    assists = board[Assists]
    if assists.waits and not event.waits:
        for _, (timer,) in board.query(LockTimer):
            timer.ticks = 0
    assists.used, assists.waits = True, bool(event.waits)
    assists.practice = assists.practice or bool(event.practice)


@mod.on(CellPainted)
def paint(board: Board, event: CellPainted) -> None:
    """Fill or empty a cell. A piece in play is lifted clear, and a full row is cleared as usual."""
    world, seen = world_of(board), board.at(event.x, event.y)
    if seen is WALL or event.y >= board.height:
        return
    board[Assists].used = True
    if seen is not None:
        board.remove_block(seen)
    if event.symbol:
        sight.create_settled(world, event.x, event.y, _block_of(board, event.symbol))
        sight.lift_falling(world)


def _block_of(board: Board, symbol: str) -> Block:
    shape = world_of(board).shape_set.symbols.get(symbol)
    return GARBAGE_BLOCK if shape is None else Block(shape.symbol, shape.color)


@mod.on(QueueSet)
def set_queue(board: Board, event: QueueSet) -> None:
    """Replace the piece and the queue, skipping unknown names.

    The randomiser deals on after them.
    """
    if names := _known_names(board, event.names):
        board[Assists].used = True
        _replace_queue(board, names)


def _known_names(board: Board, names: str) -> list[str]:
    forms = world_of(board).shape_set.forms
    try:
        return [name for name in json.loads(names)[:MOST_QUEUED] if name in forms]
    except (ValueError, TypeError, KeyError, RecursionError):  # A replay may hold anything.
        return []


def _replace_queue(board: Board, names: list[str]) -> None:
    old = [piece for piece, _ in board.query(Queued)]
    for piece in filter(None, (*old, board.piece_of(board.players[0]))):
        board.discard_piece(piece)
    for place, name in enumerate(names):
        board.deal(name, place)


@mod.on(BoardPasted)
def paste(board: Board, event: BoardPasted) -> None:
    """Replace the stack, unless the rows do not fit. The piece to play enters from the top."""
    world, player, rows = world_of(board), board.players[0], event.rows.split()
    if len(rows) > board.height or any(len(row) != board.width for row in rows):
        return
    board[Assists].used = True
    if names := _known_names(board, event.names):
        _replace_queue(board, names)
        if held := board.held_by(player):
            board.discard_piece(held)
        if event.held in world.shape_set.forms:
            world.add(new_piece(world, event.held), on_board(Held, player=player))
    elif piece := board.piece_of(player):
        board.deal(board.get(piece, Piece).name)
        board.discard_piece(piece)
    if old := range(world.cells.top()):
        sight.remove_rows(world, old)
    blocks: dict[str, Block | None] = {EMPTY: None}
    for number, symbol in enumerate(sorted(world.shape_set.symbols), 1):
        # As in a puzzle, blocks of one colour share a `piece` so that they are drawn joined.
        blocks[symbol] = _block_of(board, symbol)._replace(piece=-number)
    board.lay_rows([[blocks.get(mark, GARBAGE_BLOCK) for mark in row] for row in reversed(rows)])


@mod.on(HandlingSet)
def set_handling(board: Board, event: HandlingSet) -> None:
    """Change the first player's handling, except for the parts that the rules fix."""
    board[Assists].used = True
    with contextlib.suppress(ValueError, TypeError, RecursionError, TetrisError):
        board.handling = board.setup.played_handling(Handling(**json.loads(event.fields)))
