"""How good a board is: by its mods' judges, or else by its ranking figure and its stack."""

import math

from tetris_ecs.engine.board.blocks import WALL, Block, Neighbours, Position
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.state import Ending, Tally
from tetris_ecs.engine.board.watching import read_figures, read_judges
from tetris_ecs.engine.board.world import world_of

# The weights of the judge that a game gets if it has none of its own.
FIGURE = 3.0  # Times the logarithm of the gain, since a figure may be in any units.
BLOCK = -1.0
HEIGHT = -0.25  # For each row under each block.
DANGER = -6.0  # More, for each block in the top third.
HOLE = -5.0  # A block with nothing under it.
SIDE = -0.5  # A side of a block that touches nothing.
SAME_COLOR = 1.0  # A block beside another of its colour.


def ranking_figure(board: Board) -> float:
    """The figure that orders this game's high scores, signed so that higher is better."""
    for figure, value, _ in read_figures(board):
        if figure.rank is not None:
            return value if figure.rank == "highest" else -value
    return board[Tally].score


def outcome_of(board: Board) -> int:
    """1 for a game that is won, -1 for one that is lost, and otherwise 0."""
    ending = board[Ending]
    return 0 if not ending.over else 1 if ending.won else -1


def worth_of(board: Board, figure_before: float) -> float:
    """The sum of the mods' judges. With none, the gain in the ranking figure, and the stack."""
    if worths := read_judges(board):
        return sum(worths)
    gain = ranking_figure(board) - figure_before
    return FIGURE * math.copysign(math.log1p(abs(gain)), gain) + _stack_worth(board)


def _stack_worth(board: Board) -> float:
    """A worth that suits most games: few blocks, low and close together, with colours in groups."""
    tables, worth = world_of(board).tables, 0.0
    for block in board.stack:
        table = tables[block]
        sees, y, color = table[Neighbours], table[Position].y, table[Block].color
        worth += BLOCK + HEIGHT * y + DANGER * (3 * y >= 2 * board.height)
        worth += HOLE * (sees.down is None) + SIDE * ((sees.left is None) + (sees.right is None))
        for seen in (sees.right, sees.up):
            if seen is not None and seen is not WALL and tables[seen][Block].color == color:
                worth += SAME_COLOR
    return worth
