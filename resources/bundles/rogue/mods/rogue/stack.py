"""The upgrades that move, add or take away settled blocks.

A row that one of them fills is cleared by the built-in, and so sets off the others.
"""

from tetris_ecs import (
    Board,
    CardChosen,
    LinesCleared,
    Neighbours,
    Phase,
    PieceLocked,
    Position,
    Tally,
    tr_context,
)

from .run import Run, mod
from .upgrades import HEART, LANDSLIDE, LIGHTNING, MORTAR, PHOENIX, QUAKE, count, has

blast = mod.sound("blast.wav")

STRUCK_BLOCKS = 4


def hearts_left(board: Board) -> int:
    return count(board, HEART) - board[Run].hearts_spent


@mod.system(Phase.SCORE)
def save_life(board: Board) -> None:
    """Before the next piece can find no room."""
    row = [board.at(x, board.height - 3) for x in range(board.width)] if hearts_left(board) else []
    if any(seen is not None for seen in row):
        board[Run].hearts_spent += 1
        half = board.height // 2
        board.clear_blocks(each for each in board.stack if board.get(each, Position).y >= half)
        board.announce(tr_context("from losing", "Saved"))
        board.play(blast)


@mod.on(CardChosen)
def begin_stage(board: Board, event: CardChosen) -> None:
    if has(board, PHOENIX):
        board[Run].hearts_spent = 0
    if count(board, QUAKE):
        quake(board)


@mod.on(LinesCleared)
def slide(board: Board, event: LinesCleared) -> None:
    if has(board, LANDSLIDE):
        quake(board)


def quake(board: Board) -> None:
    """From the floor up, so that each block lands on those that have fallen before it."""
    heights = [0] * board.width
    for block in board.stack:
        x, y = board.get(block, Position)
        if y > heights[x]:
            board.join(block, 0)
            board.move_block(block, 0, heights[x] - y)
        heights[x] += 1


@mod.on(LinesCleared)
def strike(board: Board, event: LinesCleared) -> None:
    if event.count >= 2 and count(board, LIGHTNING) and board.stack:
        board.clear_blocks(board.stack[-STRUCK_BLOCKS * count(board, LIGHTNING) :])
        board.play(blast)


@mod.on(PieceLocked)
def fill_hole(board: Board, event: PieceLocked) -> None:
    mortars = count(board, MORTAR)
    if mortars and board[Tally].pieces % max(1, 8 // mortars) == 0:
        roofs = [block for block in board.stack if board.get(block, Neighbours).down is None]
        if roofs:
            x, y = board.get(roofs[0], Position)
            board.add_block(x, y - 1, "#d9c7a5")
