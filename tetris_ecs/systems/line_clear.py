"""Line clear: a row is full when its blocks see an unbroken chain from wall to wall."""

from esper import component_for_entity

from tetris_ecs.board.blocks import WALL, Block, Neighbours
from tetris_ecs.board.board import Board
from tetris_ecs.board.events import LinesCleared
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.rules.cells import BLOCKED, GARBAGE
from tetris_ecs.rules.scores import Spin

mod = Mod(name="line_clear")


@mod.system(Phase.CLEAR)
def clear_lines(board: Board) -> None:
    sight = board.sight
    if not sight.touched:
        return
    last = board.last_lock
    first_lock = last.tick == board.ticks and board.tally.pieces == 1
    full = []
    for y in range(sight.top()) if first_lock else sorted(sight.touched):
        if _is_full(board, y):
            full.append(y)
    sight.touched.clear()
    if not full:
        return
    vanished = board.describe(entity for y in full for entity in sight.row(y))
    sight.remove_rows(full)
    board.lift_piece()
    if last.tick != board.ticks:
        last.tick, last.locked, last.name, last.spin = board.ticks, False, "", Spin.NONE
    last.rows, last.perfect = len(full), sight.count == 0
    last.garbage_rows = len({y for (_, y), block in vanished if block.symbol == GARBAGE})
    board.emit(LinesCleared(tuple(full), vanished))
    board.deliver()


def _is_full(board: Board, y: int) -> bool:
    seen = board.sight.at(0, y)
    if seen is None or seen is WALL or component_for_entity(seen, Neighbours).left is not WALL:
        return False
    for _ in range(board.width):
        if component_for_entity(seen, Block).symbol == BLOCKED:
            return False
        seen = component_for_entity(seen, Neighbours).right
        if seen is None or seen is WALL:
            break
    return seen is WALL
