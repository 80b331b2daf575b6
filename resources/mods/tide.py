"""A row of junk rises unless you keep clearing lines.

A lesson in state, a setting, a system, an event and drawing.
"""

from tetris_ecs import Board, Canvas, LinesCleared, Mod, Phase

mod = Mod()
seconds = mod.setting("seconds", 8, min=1, max=60, about="The time between rows.")


@mod.state
class Tide:
    ticks: int = 0


@mod.system(Phase.SPAWN)
def rise(board: Board) -> None:
    tide = board[Tide]
    tide.ticks += 1
    if tide.ticks >= board[seconds] * board.ticks_per_second:
        tide.ticks = 0
        board.push_row(gap=board.roll(board.width))


@mod.on(LinesCleared)
def ebb(board: Board, event: LinesCleared) -> None:
    board[Tide].ticks = 0


@mod.draw
def water(board: Board, canvas: Canvas) -> None:
    share = board[Tide].ticks / (board[seconds] * board.ticks_per_second)
    canvas.rect(0, 0, board.width, share, color="dodgerblue", opacity=0.35)
