"""The upgrades, and what those do that are more than a number in stages.py."""

from tetris_ecs import (
    Block,
    Board,
    Canvas,
    Card,
    CardChosen,
    Entity,
    Neighbours,
    Paint,
    Phase,
    PieceDealt,
    PieceLocked,
    Position,
    Tally,
)

from .run import Run, mod

taken, blast = mod.sound("take.wav"), mod.sound("blast.wav")


def card(title: str, about: str) -> Card:
    return Card(title, about, mod.image(f"{title.lower()}.png"))


FEATHER = card("Feather", "Pieces fall a third more slowly.")
GLUE = card("Glue", "A piece can slide for a fifth of a second longer before it locks.")
BROOM = card("Broom", "The bottom three rows are swept away now, and count as lines.")
DAM = card("Dam", "Junk waits four pieces longer to rise.")
RULER = card("Ruler", "A long piece is added to the queue for every twelve that you place.")
HEART = card("Heart", "Once, when the stack nears the top, its upper half is blown away.")
EMBER = card("Ember", "One piece in ten is alight. It burns away, with all that it touches.")
SHORTCUT = card("Shortcut", "Every stage asks for two lines fewer.")

# The stage that must have been reached, in any run, for each to be offered.
UNLOCKED_AT = {FEATHER: 1, GLUE: 1, BROOM: 1, DAM: 1, RULER: 1, HEART: 3, EMBER: 5, SHORTCUT: 7}


@mod.component
class Alight:
    pass


def count(board: Board, upgrade: Card) -> int:
    return board[Run].taken.count(upgrade.title)


@mod.on(CardChosen)
def take(board: Board, event: CardChosen) -> None:
    if event.title == BROOM.title:
        board.clear_rows(range(3))
    elif any(event.title == upgrade.title for upgrade in UNLOCKED_AT):
        board[Run].taken.append(event.title)
    board.play(taken)


@mod.on(PieceLocked)
def add_long_piece(board: Board, event: PieceLocked) -> None:
    rulers = count(board, RULER)
    if rulers and board[Tally].pieces % max(2, 12 // rulers) == 0:
        longest = max(board.setup.pack.shapes, key=lambda shape: max(map(max, shape.cells)))
        board.deal(longest.name, place=2)


@mod.on(PieceDealt)
def light(board: Board, event: PieceDealt) -> None:
    if board.roll(10) < count(board, EMBER):
        board.add(event.piece, Alight())
        board.add(event.piece, Paint("#fff1d6" for _ in board.shape_of(event.piece).cells))


@mod.on(PieceLocked)
def burn(board: Board, event: PieceLocked) -> None:
    if board.has(event.piece, Alight):
        own = [block for block in event.blocks if board.has(block, Block)]
        touched = [seen for block in own for seen in board.get(block, Neighbours).blocks]
        board.clear_blocks(own + touched, points=50 * board[Tally].level)
        board.play(blast)


@mod.system(Phase.SCORE)
def save_life(board: Board) -> None:
    """Before the next piece can find no room."""
    row = [board.at(x, board.height - 3) for x in range(board.width)] if count(board, HEART) else []
    if any(seen is not None for seen in row):
        board[Run].taken.remove(HEART.title)
        board.clear_blocks(each for each in board.stack if is_in_upper_half(board, each))
        board.announce("Saved")
        board.play(blast)


def is_in_upper_half(board: Board, block: Entity) -> bool:
    return board.get(block, Position).y >= board.height // 2


@mod.draw
def show_upgrades(board: Board, canvas: Canvas) -> None:
    """In the top corners, clear of a new piece, each with how often it was taken."""
    owned = [upgrade for upgrade in UNLOCKED_AT if count(board, upgrade)]
    for place, upgrade in enumerate(owned):
        x, y = (0.2, board.width - 1.2)[place % 2], board.height - 1.2 - 1.3 * (place // 2)
        if upgrade.image is not None:
            canvas.image(upgrade.image, x, y, opacity=0.7)
        if count(board, upgrade) > 1:
            canvas.text(count(board, upgrade), x + 0.9, y, size=0.5)
