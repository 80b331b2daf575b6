"""Start: lays out the board that the mode or the puzzle begins with."""

from tetris_ecs.board.blocks import BLOCKED_BLOCK, GARBAGE_BLOCK, Block
from tetris_ecs.board.board import Board
from tetris_ecs.board.events import GameStarted
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.rules.cells import BLOCKED, GARBAGE
from tetris_ecs.rules.speed import entry

mod = Mod(name="start")

Row = list[Block | None]


@mod.on(GameStarted)
def lay_out(board: Board, event: GameStarted) -> None:
    board.tally.level = board.setup.start_level
    if rows := _garbage(board) + _junk(board) + _drawn(board):
        board.sight.push_rows(rows)
        board.sight.touched.clear()  # A row that starts full waits for the first lock.


def _garbage(board: Board) -> list[Row]:
    """Rows with one gap each, never straight above the gap before."""
    rows: list[Row] = []
    gap = 0
    for y in range(board.setup.mode.garbage_rows):
        gap = (gap + 1 + board.roll(board.width - 1 if y else board.width)) % board.width
        rows.append([None if x == gap else GARBAGE_BLOCK for x in range(board.width)])
    return rows


def _junk(board: Board) -> list[Row]:
    """Half-filled rows, in the shapes' colours."""
    setup = board.setup
    if not setup.mode.junk_height:
        return []
    wanted = entry(board.rules.board.junk_rows, setup.mode.junk_height)
    colors = [shape.color for shape in setup.pack.shapes]
    rows = []
    for _ in range(min(wanted, setup.room_for_rows)):
        row: Row = [None] * board.width
        free = list(range(board.width))
        for _ in range(board.width // 2):
            color = colors[board.roll(len(colors))]
            row[free.pop(board.roll(len(free)))] = Block(GARBAGE, color)
        rows.append(row)
    return rows


def _drawn(board: Board) -> list[Row]:
    """The setup's own rows. Touching blocks with one symbol are drawn as one piece."""
    if not board.setup.board:
        return []
    colors = {symbol: shape.color for symbol, shape in board.shape_set.symbols.items()}
    blocks = {GARBAGE: GARBAGE_BLOCK, BLOCKED: BLOCKED_BLOCK}
    for number, (symbol, color) in enumerate(sorted((colors | board.setup.legend).items()), 1):
        blocks[symbol] = Block(symbol, color, piece=-number)
    return [[blocks.get(mark) for mark in row] for row in reversed(board.setup.board)]
