"""Line clear: a row is full when its blocks see an unbroken chain from wall to wall.

On a board that wraps there are no walls, and the chain must come back to its start.
"""

from tetris_ecs.engine.board.blocks import BLOCKED_BLOCK, WALL, Block, Neighbours
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import PieceLocked
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.modding.mod import Mod

mod = Mod(name="line_clear")


@mod.system(Phase.CLEAR, again_after=PieceLocked)
def clear_lines(board: Board) -> None:
    """Clear the full rows. Only a row that a block has entered can have become full."""
    changed = board.take_changed_rows()
    if changed and (full := [y for y in changed if _is_full(board, y)]):
        board.clear_rows(full)


def _is_full(board: Board, y: int) -> bool:
    """Whether a row is full, found by walking from each block to the one that it sees on its right.

    The walk starts in the leftmost cell. Only `Neighbours` counts, walls included, never
    `Position`.
    """
    seen = board.at(0, y)
    if seen is None or seen is WALL:
        return False
    end = WALL if board.get(seen, Neighbours).left is WALL else seen
    for _ in range(board.width):
        if board.get(seen, Block).symbol == BLOCKED_BLOCK.symbol:  # Such a row never clears.
            return False
        seen = board.get(seen, Neighbours).right
        if seen is None or seen is WALL or seen == end:
            break
    return seen == end
