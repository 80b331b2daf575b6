"""Any piece scores a spin, if it is turned into a place that it could not slide out of.

A lesson in replacing a built-in system.
"""

from tetris_ecs import Board, LastLock, Mod, Piece, Spin

mod = Mod()


@mod.replace("spin")
def judge(board: Board) -> None:
    lock = board[LastLock]
    if lock.tick != board.ticks or not board[Piece].turn:
        return
    cells = board.piece_cells()

    def is_stuck(dx: int, dy: int) -> bool:
        beyond = [(x + dx, y + dy) for x, y in cells if (x + dx, y + dy) not in cells]
        return any(board.at(x, y) is not None for x, y in beyond)

    if is_stuck(-1, 0) and is_stuck(1, 0) and is_stuck(0, 1):
        lock.spin = Spin.FULL
