"""What a stage asks for, how hard it is, and the choice that follows it."""

from tetris_ecs import (
    Board,
    CardChosen,
    GameStarted,
    LinesCleared,
    Phase,
    PieceLocked,
    Tally,
    Timing,
)

from .run import Record, Run, mod
from .upgrades import DAM, FEATHER, GLUE, SHORTCUT, UNLOCKED_AT, count

fanfare, unlock = mod.sound("stage.wav"), mod.sound("unlock.wav")


JUNK_FROM_STAGE = 3


@mod.figure("Stage", rank="highest", replaces="level")
def stage(board: Board) -> int:
    return board[Tally].level


@mod.figure("Lines to go")
def lines_to_go(board: Board) -> int:
    asked = max(2, 3 + stage(board) - 2 * count(board, SHORTCUT))
    return max(0, asked - board[Run].lines)


@mod.on(GameStarted)
@mod.on(CardChosen)
def set_pace(board: Board, event: GameStarted | CardChosen) -> None:
    """A third faster for each stage. The sum is in whole numbers, so every machine agrees."""
    steps, feathers = min(stage(board) - 1, 100), count(board, FEATHER)
    board[Timing].gravity = min(20, 4**steps * 2**feathers / (45 * 3**steps * 3**feathers))
    board[Timing].lock_ticks = max(12, 32 - 2 * stage(board)) + 12 * count(board, GLUE)


@mod.on(LinesCleared)
def count_lines(board: Board, event: LinesCleared) -> None:
    board[Run].lines += event.count


@mod.system(Phase.SCORE)
def advance(board: Board) -> None:
    if lines_to_go(board) or board.over:
        return
    board[Run].lines = 0
    board[Tally].level += 1
    board.announce(f"Stage {stage(board)}")
    record = board[Record]
    news = [card for card, at in UNLOCKED_AT.items() if record.best_stage < at <= stage(board)]
    record.best_stage = max(record.best_stage, stage(board))
    board.play(unlock if news else fanfare)
    # One that has just been unlocked is sure to be offered.
    pool = [
        card for card, at in UNLOCKED_AT.items() if at <= record.best_stage and card not in news
    ]
    cards = news[:3]
    while len(cards) < 3:
        cards.append(pool.pop(board.roll(len(pool))))
    board.ask(f"{news[0].title} is unlocked for good" if news else "Choose an upgrade", cards)


@mod.on(PieceLocked)
def count_piece(board: Board, event: PieceLocked) -> None:
    if stage(board) >= JUNK_FROM_STAGE:
        board[Run].pieces_since_junk += 1


@mod.system(Phase.SPAWN)
def raise_junk(board: Board) -> None:
    run = board[Run]
    if run.pieces_since_junk >= max(3, 14 - stage(board)) + 4 * count(board, DAM):
        run.pieces_since_junk = 0
        board.push_row(gap=board.roll(board.width))
