"""Start: lays out the board that the mode or the puzzle begins with."""

from tetris_ecs.engine.board.blocks import BLOCKED_BLOCK, GARBAGE_BLOCK, Block
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import GameStarted
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.modding.mod import Mod

mod = Mod(name="start")

Row = list[Block | None]


@mod.on(GameStarted)
def lay_out(board: Board, event: GameStarted) -> None:
    """Set the level, and lay the starting rows from the floor up."""
    board[Tally].level = board.setup.start_level
    board.lay_rows(_garbage_rows(board) + _junk_rows(board) + _drawn_rows(board))


def _garbage_rows(board: Board) -> list[Row]:
    """The mode's garbage rows. Each has one gap, which is never straight above the last."""
    rows: list[Row] = []
    gap = 0
    for y in range(board.setup.mode.garbage_rows):
        gap = (gap + 1 + board.roll(board.width - 1 if y else board.width)) % board.width
        rows.append([None if x == gap else GARBAGE_BLOCK for x in range(board.width)])
    return rows


def _junk_rows(board: Board) -> list[Row]:
    """The mode's junk rows, each half filled at random with blocks in the shapes' colours."""
    setup, counts = board.setup, board.rules.board.junk_rows
    if not setup.mode.junk_height:
        return []
    wanted = counts[min(setup.mode.junk_height, len(counts) - 1)]
    colors = [shape.color for shape in setup.pack.shapes]
    rows = []
    for _ in range(min(wanted, setup.room_for_rows)):
        row: Row = [None] * board.width
        free = list(range(board.width))
        for _ in range(board.width // 2):
            color = colors[board.roll(len(colors))]
            row[free.pop(board.roll(len(free)))] = Block(GARBAGE_BLOCK.symbol, color)
        rows.append(row)
    return rows


def _drawn_rows(board: Board) -> list[Row]:
    """The rows of a puzzle, from the floor up. The setup has them as text, top row first."""
    if not board.setup.board:
        return []
    colors = {shape.symbol: shape.color for shape in board.setup.pack.shapes} | board.setup.legend
    blocks = {block.symbol: block for block in (GARBAGE_BLOCK, BLOCKED_BLOCK)}
    for number, (symbol, color) in enumerate(sorted(colors.items()), 1):
        # Blocks that share a `piece` are drawn joined. It is negative, as no real piece's is.
        blocks[symbol] = Block(symbol, color, piece=-number)
    return [[blocks.get(mark) for mark in row] for row in reversed(board.setup.board)]
