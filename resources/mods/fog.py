"""A block that sees no gap beside it fades away.

A lesson in drawing. This mod only watches, so it cannot change a game.
"""

from tetris_ecs import Board, Canvas, Mod, Neighbours, Position

mod = Mod()
thickness = mod.setting("thickness", 0.9, min=0.1, max=1, about="At 1, such a block is unseen.")


@mod.draw
def veil(board: Board, canvas: Canvas) -> None:
    for block in board.stack:
        sees = board.get(block, Neighbours)
        if None not in (sees.left, sees.right, sees.up, sees.down):
            x, y = board.get(block, Position)
            canvas.rect(x, y, color=canvas.background, opacity=board[thickness])
