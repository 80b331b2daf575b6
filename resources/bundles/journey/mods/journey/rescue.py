"""On a Stroll nobody loses: when the stack nears the top, its lower rows are washed away."""

from tetris_ecs import Board, LastLock, Phase, When, tr

from .rows import close_up, row, top_of
from .trip import STROLL, Trip, go_on, mod, way_of

HEADROOM = 6  # The tallest piece, and the tide.
NEARLY_FULL = 0.8
wash = mod.sound("rescue.ogg")


@mod.system(Phase.CLEAR, when=When.now(LastLock, "tick"))
def rescue(board: Board) -> None:
    if way_of(board) is STROLL and top_of(board) > max(1, board.height - HEADROOM):
        rows = [row(board, y) for y in range(top_of(board) - board.height // 4)]
        # A beginner leaves a gap in most rows, and would otherwise never get on.
        nearly_full = sum(len(each) >= NEARLY_FULL * board.width for each in rows)
        board[Trip].lines_given += min(nearly_full, board[Trip].lines_to_go)
        go_on(board, nearly_full)
        board.clear_blocks(block for each in rows for block in each)
        close_up(board, 0, len(rows))
        board.play(wash)
        board.announce(tr("Fresh start"))
