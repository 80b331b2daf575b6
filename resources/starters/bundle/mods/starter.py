"""One block of each piece is gold. Clear its row to collect it."""

from tetris_ecs import Board, LinesCleared, Mod, Paint, PieceDealt, tr

mod = Mod(title="NAME")
coin = mod.sound("coin.wav")  # From the assets folder.

GOLD, STONE = "#ffc93c", "#7f8bb3"


@mod.state
class Purse:
    gold: int = 0


@mod.on(PieceDealt)
def gild(board: Board, event: PieceDealt) -> None:
    colors = [STONE for _ in board.shape_of(event.piece).cells]
    colors[board.roll(len(colors))] = GOLD
    board.add(event.piece, Paint(colors))


@mod.on(LinesCleared)
def collect(board: Board, event: LinesCleared) -> None:
    found = sum(block.color == GOLD for _, block in event.vanished)
    if found:
        board[Purse].gold += found
        board.announce(tr("{number} gold", number=found))  # `tr` lets it be translated.
        board.play(coin)


@mod.figure(tr("Gold"), rank="highest")
def gold(board: Board) -> int:
    return board[Purse].gold
