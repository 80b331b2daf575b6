"""Under water, pieces float up. Only the picture and the keys turn, so no rule needs to know."""

import math

from tetris_ecs import Board, Canvas, Phase, When

from ..trip import mod

BUBBLES = 7


@mod.component
class Afloat:
    pass


@mod.system(Phase.INPUT, when=When.any(Afloat))
def turn_over(board: Board) -> None:
    board.floor = "top"  # Leaving any place puts it back.


@mod.draw
def bubbles(board: Board, canvas: Canvas) -> None:
    """They drift the way that pieces do, and so they show it before the first piece comes."""
    if board.query(Afloat):
        for number in range(BUBBLES):
            along = (board.beat * (0.05 + number % 3 / 60) + number * 0.618) % 1
            x = board.width * (number + 0.5) / BUBBLES + 0.2 * math.sin(board.beat + number)
            radius, opacity = 0.07 + number % 3 / 30, 1.2 * along * (1 - along)
            canvas.circle(x, board.height * (1 - along), radius, opacity=opacity)
