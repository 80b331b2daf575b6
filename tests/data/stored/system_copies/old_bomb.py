"""Bomb: the settled blocks near a chosen cell vanish. Nothing falls, and nothing scores."""

from tetris_ecs import Board, BombAimed, BombExploded, Bombs, Mod, Phase, WALL

mod = Mod(replaces="bomb")


@mod.on(BombAimed)
def aim(board: Board, event: BombAimed) -> None:
    """Spend a bomb, if there is one left. It goes off later in this tick."""
    bombs = board[Bombs]
    if bombs.used < board.rules.bomb.count:
        bombs.used += 1
        bombs.aimed.append((event.x, event.y))


@mod.system(Phase.CLEAR)
def explode(board: Board) -> None:
    """Remove the blocks round each cell that has been aimed at."""
    aimed = board[Bombs].aimed
    while aimed:
        x, y = aimed.pop(0)
        reached = [board.at(*cell) for cell in blast_cells(x, y, board.rules.bomb.reach)]
        blocks = [seen for seen in reached if seen is not None and seen is not WALL]
        board.emit(BombExploded(x, y, board.describe(blocks)))
        for block in blocks:
            board.remove_block(block)


def blast_cells(x: int, y: int, reach: int) -> list[tuple[int, int]]:
    """The diamond of cells within so many steps."""
    steps = range(-reach, reach + 1)
    return [(x + dx, y + dy) for dy in steps for dx in steps if abs(dx) + abs(dy) <= reach]
