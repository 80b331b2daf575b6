"""Ways to look at the stack and to lower it, which several parts of the mod use."""

from tetris_ecs import Board, Entity, Position


def row(board: Board, y: int) -> list[Entity]:
    return [block for block in board.stack if board.get(block, Position).y == y]


def top_of(board: Board) -> int:
    """The number of rows that the stack takes up."""
    stack = board.stack
    return board.get(stack[-1], Position).y + 1 if stack else 0


def close_up(board: Board, y: int, rows: int = 1) -> None:
    """Lower all that is above these empty rows, of which y is the lowest."""
    above = [block for block in board.stack if board.get(block, Position).y > y]
    board.move_block(above, 0, -rows)
