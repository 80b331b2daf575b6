"""The upgrades that change which pieces come, and what they do."""

from tetris_ecs import (
    Block,
    Board,
    CardChosen,
    InPlay,
    LinesCleared,
    Neighbours,
    NoGhost,
    Paint,
    Phase,
    PieceDealt,
    PieceLocked,
    PieceSpawned,
    Tally,
)

from .run import mod
from .stack import blast
from .upgrades import BLINDFOLD, CORONATION, EMBER, RULER, SIEVE, WILDFIRE, count, has


@mod.component
class Alight:
    pass


def deal_long_piece(board: Board) -> None:
    longest = max(board.setup.pack.shapes, key=lambda shape: max(map(max, shape.cells)))
    board.deal(longest.name, place=2)


@mod.on(PieceLocked)
def measure(board: Board, event: PieceLocked) -> None:
    rulers = count(board, RULER)
    if rulers and board[Tally].pieces % max(2, 12 // rulers) == 0:
        deal_long_piece(board)


@mod.on(LinesCleared)
def crown(board: Board, event: LinesCleared) -> None:
    if event.count >= 4 and has(board, CORONATION):
        deal_long_piece(board)


@mod.system(Phase.SPAWN)
def sift(board: Board) -> None:
    """The queue is topped up after each, so another may have to go on the next tick."""
    for piece in board.next if count(board, SIEVE) else ():
        if board.shape_of(piece).name in ("S", "Z"):
            board.discard_piece(piece)


@mod.on(CardChosen)
@mod.on(PieceSpawned)
def hide_ghost(board: Board, event: CardChosen | PieceSpawned) -> None:
    for piece, _ in board.query(InPlay) if count(board, BLINDFOLD) else ():
        if not board.has(piece, NoGhost):
            board.add(piece, NoGhost())


@mod.on(PieceDealt)
def light(board: Board, event: PieceDealt) -> None:
    if board.roll(10) < count(board, EMBER):
        board.add(event.piece, Alight())
        board.add(event.piece, Paint("#fff1d6" for _ in board.shape_of(event.piece).cells))


@mod.on(PieceLocked)
def burn(board: Board, event: PieceLocked) -> None:
    if board.has(event.piece, Alight):
        burnt = [block for block in event.blocks if board.has(block, Block)]
        for _ in range(2 if has(board, WILDFIRE) else 1):
            burnt += [seen for block in burnt for seen in board.get(block, Neighbours).blocks]
        board.clear_blocks(burnt, points=50 * board[Tally].level)
        board.play(blast)
