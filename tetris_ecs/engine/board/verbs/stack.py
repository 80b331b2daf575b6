"""The verbs that read and change the settled blocks.

Whatever moves the stack into a piece in play lifts that piece.
"""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TYPE_CHECKING, Any

from tetris_ecs.engine.board import sight
from tetris_ecs.engine.board.blocks import (
    BLOCKED_BLOCK,
    GARBAGE_BLOCK,
    WALL,
    Block,
    Falling,
    Neighbours,
    Position,
    Seen,
)
from tetris_ecs.engine.board.events import BlocksCleared, GarbageRose, LinesCleared, Vanished
from tetris_ecs.engine.board.locks import record_to_score
from tetris_ecs.engine.board.piece import InPlay, Piece
from tetris_ecs.engine.board.state import LastLock, Tally
from tetris_ecs.engine.board.verbs.entities import checked
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.rules.cells import GARBAGE
from tetris_ecs.rules.color import checked_color
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.limits import MAX_SIDE
from tetris_ecs.rules.scores import Spin
from tetris_ecs.rules.translatable import tr

if TYPE_CHECKING:
    from tetris_ecs.engine.board.board import Board

_JOINS_FROM = 1_000_000  # Pieces have positive numbers, and a puzzle's blocks small negative ones.


def at(board: Board, x: int, y: int) -> Seen:
    """The settled block in a cell, `WALL` outside the board, or `None`. On a ring, x wraps."""
    return board._world.cells.at(x, y)


def group(
    board: Board, block: Entity, where: Callable[[Entity], bool] | None = None
) -> list[Entity]:
    """A block, and all that can be reached from it through neighbours that pass `where`."""
    found, known = [block], {block}
    for entity in found:
        for seen in board.get(entity, Neighbours).blocks:
            if seen not in known and (where is None or where(seen)):
                found.append(seen)
            known.add(seen)
    return found


def describe(board: Board, blocks: Iterable[Entity]) -> Vanished:
    """The `Position` and `Block` of each block, for an event about blocks that will be deleted."""
    return tuple([(board.get(each, Position), board.get(each, Block)) for each in blocks])


def add_block(board: Board, x: int, y: int, color: str | None = None) -> Entity:
    """Put a new settled block in a free cell, and return it."""
    board._world.check_writable()
    if not isinstance(x, int) or not isinstance(y, int):
        raise _not_a_cell(board, x, y)
    _check_free(board, x, y)
    block = GARBAGE_BLOCK if color is None else GARBAGE_BLOCK._replace(color=checked_color(color))
    entity = sight.create_settled(board._world, x, y, block)
    sight.lift_falling(board._world)
    return entity


def move_block(
    board: Board, blocks: Entity | Iterable[Entity], dx: int, dy: int, *, swap: bool = False
) -> None:
    """Move one settled block, or several as one, to cells that are free.

    With `swap`, a block that is in the way goes back to the cell that the move leaves empty.
    """
    if not isinstance(dx, int) or not isinstance(dy, int):
        raise TetrisError(f"blocks move by whole cells, not by {quote((dx, dy))}")
    world, group, targets = board._world, _all_settled(board, blocks), {}
    for block in group:
        x, y = world.tables[block][Position]
        other = board.at(x + dx, y + dy) if swap else None
        if isinstance(other, int) and other not in group:
            targets[other] = _last_in_line(board, block, group, dx, dy)
        else:
            _check_free(board, x + dx, y + dy, group)
        targets[block] = world.cells.position(x + dx, y + dy)
    sight.move_settled(world, targets)
    sight.lift_falling(world)


def _last_in_line(
    board: Board, block: Entity, group: Collection[Entity], dx: int, dy: int
) -> Position:
    """The cell that is left empty when a block moves, and those behind it follow."""
    cell = board.get(block, Position)
    while isinstance(behind := board.at(cell.x - dx, cell.y - dy), int) and behind in group:
        cell = board.get(behind, Position)
    return cell


def remove_block(board: Board, entity: Entity) -> None:
    """Delete a settled block. Nothing falls."""
    for block in _all_settled(board, [entity]):
        sight.remove_settled(board._world, block)


def clear_blocks(
    board: Board, blocks: Iterable[Entity], *, points: int = 0, lines: int = 0, attack: int = 0
) -> None:
    """Make a clear of your own: the blocks burst, nothing falls, and scoring and attack follow.

    `lines` count towards the level and the goal. `attack` is in rows of garbage.
    """
    for name, value in (("points", points), ("lines", lines), ("attack", attack)):
        if not isinstance(value, int) or not 0 <= value <= 10**12:
            raise TetrisError(f"{name} is a whole number of 0 or more, not {quote(value)}")
    group = _all_settled(board, blocks)
    board.emit(BlocksCleared(board.describe(group), points, lines, attack))
    for block in group:
        sight.remove_settled(board._world, block)


def join(board: Board, blocks: Entity | Iterable[Entity], number: int) -> None:
    """Draw settled blocks joined to any neighbour with this number. With 0 they stand apart."""
    if not isinstance(number, int) or not 0 <= number <= 10**9:
        raise TetrisError(f"join by a whole number of 0 or more, not {quote(number)}")
    piece = -_JOINS_FROM - number if number else 0
    for block in _all_settled(board, blocks):
        board._world.add(block, board.get(block, Block)._replace(piece=piece, cut=False))
        board._world.cells.restamp(board.get(block, Position).y)


def recolor(board: Board, entity: Entity, color: str) -> None:
    """Change the colour of a block, falling or settled."""
    board._world.check_writable()
    board._world.add(entity, board.get(entity, Block)._replace(color=checked_color(color)))
    board._world.cells.restamp(board.get(entity, Position).y)


def push_row(
    board: Board, gap: int | None = None, *, count: int = 1, blocked: bool = False
) -> None:
    """Push rows in under the stack: garbage with a gap in this column, or `blocked` rows."""
    board._world.check_writable()
    if gap is not None and (not isinstance(gap, int) or not 0 <= gap < board.width):
        raise TetrisError(f"the gap {quote(gap)} is not a column from 0 to {board.width - 1}")
    if not isinstance(count, int) or not 1 <= count <= MAX_SIDE:
        raise TetrisError(f"count is {quote(count)}; push from 1 to {MAX_SIDE} rows at a time")
    block = BLOCKED_BLOCK if blocked else GARBAGE_BLOCK
    row = [None if x == gap else block for x in range(board.width)]
    sight.push_rows(board._world, [row] * count)
    sight.lift_falling(board._world)
    board.emit(GarbageRose(count))
    if board._world.cells.top() >= board.height + board.rules.loss.pushed_rows_over:
        board.top_out(tr("Pushed over the top"))


def lay_rows(board: Board, rows: Sequence[Sequence[Block | None]]) -> None:
    """Put rows under the stack, from the bottom up, with no event. They count as unchanged."""
    board._world.check_writable()
    if board._world.cells.top() + len(rows) > board.height + MAX_SIDE:
        raise TetrisError(f"{len(rows):,} more rows are too many for this board")
    for row in rows:
        if len(row) != board.width or not all(isinstance(each, Block | None) for each in row):
            raise TetrisError(f"a row is {board.width} of Block or None, not {quote(row)}")
    for color in {each.color for row in rows for each in row if each is not None}:
        if checked_color(color) != color:
            raise TetrisError(f"write the colour {quote(color)} as {checked_color(color)!r}")
    if rows:
        sight.push_rows(board._world, rows)
        board._world.cells.touched.difference_update(range(len(rows)))
        sight.lift_falling(board._world)


def take_changed_rows(board: Board) -> list[int]:
    """The rows that a block has entered since this was last called, from the bottom up.

    After the first lock it returns every row, so that a row which started full is cleared then.
    """
    cells = board._world.cells
    if not cells.touched:
        return []
    board._world.check_writable()
    rows = sorted(cells.touched)
    cells.touched.clear()
    if board[Tally].pieces == 1 and board[LastLock].tick == board.ticks:
        return list(range(cells.top()))
    return rows


def clear_rows(board: Board, rows: Iterable[int]) -> None:
    """Remove rows, full or not, and bring down the rest. It emits `LinesCleared`, and is scored."""
    world = board._world
    world.check_writable()
    if not (ys := _checked_rows(board, rows)):
        return
    vanished = board.describe(entity for y in ys for entity in world.cells.row(y))
    sight.remove_rows(world, ys)
    sight.lift_falling(world)
    for piece, (state, _) in world.queries[Piece, InPlay]:
        if state.dropped or state.stopped:  # It is only waiting its turn to lock, so it comes too.
            room, turn = world.cells.room_below(sight.cells_of(world, state)), state.turn
            sight.move_falling(world, piece, 0, -min(len(ys), room))
            state.turn = turn
    last, tick = record_to_score(world, is_lock=False)
    if last.tick != tick:
        last.tick, last.locked, last.name, last.spin = tick, False, "", Spin.NONE
        last.rows = last.garbage_rows = 0
    last.rows += len(ys)
    last.garbage_rows += len({y for (_, y), block in vanished if block.symbol == GARBAGE})
    last.perfect = world.cells.count == 0
    board.emit(LinesCleared(tuple(ys), vanished))


def _checked_rows(board: Board, rows: Iterable[int]) -> list[int]:
    if not isinstance(rows, Iterable):
        raise TetrisError(f"give a list of rows, as in board.clear_rows([{quote(rows)}])")
    found, count = set(), max(board.height, board._world.cells.top())
    for y in rows:
        if not isinstance(y, int) or not 0 <= y < count:
            raise TetrisError(f"{quote(y)} is not a row from 0 to {count - 1}")
        found.add(y)
    return sorted(found)


def _all_settled(board: Board, blocks: Entity | Iterable[Entity]) -> Collection[Entity]:
    """One block or several, checked to be settled, each once and oldest first."""
    world = board._world
    is_one = isinstance(blocks, int) or not isinstance(blocks, Iterable)
    given: list[Any] = [blocks] if is_one else list(blocks)  # type: ignore[arg-type]
    world.check_writable()
    for block in given:
        table = world.tables[block] if isinstance(block, int) else {}  # type: ignore[index]
        if Block not in table or Falling in table:
            raise TetrisError(f"entity {checked(world, block)} is not a settled block")
    return given if is_one else dict.fromkeys(sorted(given))


def _check_free(board: Board, x: int, y: int, leaving: Collection[Entity] = ()) -> None:
    """Refuse a cell that is outside the board, or has a block that is not `leaving` it."""
    seen = board._world.cells.at(x, y)
    if seen is WALL or y >= board.height + MAX_SIDE:
        raise _not_a_cell(board, x, y)
    if seen is not None and seen not in leaving:
        raise TetrisError(f"the cell {(x, y)} already has a block. Ask board.at first")


def _not_a_cell(board: Board, x: object, y: object) -> TetrisError:
    return TetrisError(f"{quote((x, y))} is not a cell of this {board.width}×{board.height} board")
