"""Bomb: the settled blocks near a chosen cell vanish. Nothing falls, and nothing scores."""

from tetris_ecs.engine.board.blocks import WALL
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import BombExploded
from tetris_ecs.engine.board.messages import BombAimed
from tetris_ecs.engine.board.state import Bombs
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import When
from tetris_ecs.engine.modding.mod import Mod

mod = Mod(name="bomb")


@mod.on(BombAimed)
def aim(board: Board, event: BombAimed) -> None:
    """Spend a bomb, if there is one left. It goes off later in this tick."""
    bombs = board[Bombs]
    if bombs.used < board.rules.bomb.count:
        bombs.used += 1
        x = event.x % board.width if board.rules.board.wrap else event.x
        bombs.aimed.append((x, event.y))


@mod.system(Phase.CLEAR, when=When.set(Bombs, "aimed"))
def explode(board: Board, bombs: Bombs) -> None:
    """Remove the blocks round each cell that has been aimed at."""
    while bombs.aimed:
        x, y = bombs.aimed.pop(0)
        reached = [board.at(*cell) for cell in blast_cells(x, y, board.rules.bomb.reach)]
        # On a narrow ring, a blast reaches a block from both sides.
        blocks = [seen for seen in dict.fromkeys(reached) if seen is not None and seen is not WALL]
        board.emit(BombExploded(x, y, board.describe(blocks)))
        for block in blocks:
            board.remove_block(block)


def blast_cells(x: int, y: int, reach: int) -> list[tuple[int, int]]:
    """The diamond of cells that are within `reach` steps of (x, y)."""
    steps = range(-reach, reach + 1)
    return [(x + dx, y + dy) for dy in steps for dx in steps if abs(dx) + abs(dy) <= reach]
