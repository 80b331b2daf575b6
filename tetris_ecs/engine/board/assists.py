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
from tetris_ecs.engine.board.piece import LockTimer, Queued
from tetris_ecs.engine.board.state import Assists
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.mod import Mod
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
class HandlingSet:
    """Someone has taken the game over, with this `Handling` in JSON."""

    label: ClassVar[str] = "handling"
    fields: str


EDITS = frozenset((CellPainted, QueueSet))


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
        shape = world.shape_set.symbols.get(event.symbol)
        block = GARBAGE_BLOCK if shape is None else Block(shape.symbol, shape.color)
        sight.create_settled(world, event.x, event.y, block)
        sight.lift_falling(world)


@mod.on(QueueSet)
def set_queue(board: Board, event: QueueSet) -> None:
    """Replace the piece and the queue, skipping unknown names.

    The randomiser deals on after them.
    """
    forms, names = world_of(board).shape_set.forms, []
    with contextlib.suppress(ValueError, TypeError, RecursionError):  # A replay may hold anything.
        names = [name for name in json.loads(event.names)[:MOST_QUEUED] if name in forms]
    if not names:
        return
    board[Assists].used = True
    old = [piece for piece, _ in board.query(Queued)]
    for piece in filter(None, (*old, board.piece_of(board.players[0]))):
        board.discard_piece(piece)
    for place, name in enumerate(names):
        board.deal(name, place)


@mod.on(HandlingSet)
def set_handling(board: Board, event: HandlingSet) -> None:
    """Change the first player's handling, except for the parts that the rules fix."""
    board[Assists].used = True
    with contextlib.suppress(ValueError, TypeError, RecursionError, TetrisError):
        board.handling = board.setup.played_handling(Handling(**json.loads(event.fields)))
