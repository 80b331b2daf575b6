"""Any piece scores a spin, if it is turned into a place that it could not slide out of.

A lesson in replacing a built-in system.
"""

from tetris_ecs import Board, LastLock, Locked, Mod, Piece, Query, Spin, When

mod = Mod()

WAYS_OUT = ((-1, 0), (1, 0), (0, 1))


@mod.replace("spin", when=When.any(Locked))
def judge(board: Board, pieces: Query[Piece, Locked], last: LastLock) -> None:
    for piece, (state, locked) in pieces:
        if locked.tick == board.ticks and state.turn:
            cells = board.piece_cells(piece)
            if all(is_blocked(board, cells, dx, dy) for dx, dy in WAYS_OUT):
                last.spin = Spin.FULL


def is_blocked(board: Board, cells: tuple[tuple[int, int], ...], dx: int, dy: int) -> bool:
    beyond = [(x + dx, y + dy) for x, y in cells if (x + dx, y + dy) not in cells]
    return any(board.at(x, y) is not None for x, y in beyond)
