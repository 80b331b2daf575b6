"""What a stage asks for, how hard it is, and the upgrades that change those numbers."""

from tetris_ecs import Board, CardChosen, GameStarted, Phase, PieceLocked, Tally, Timing, tr

from .run import Record, Run, mod
from .upgrades import (
    ANVIL,
    BLINDFOLD,
    DAM,
    FEATHER,
    GALILEO,
    GLUE,
    LEAP,
    PLUMB,
    SHORTCUT,
    SIEVE,
    UPGRADES,
    chime,
    count,
    has,
    offer,
)

fanfare = mod.sound("stage.wav")

JUNK_FROM_STAGE = 3
LEAP_ROWS = 5
SLOW_GRAVITY = 1 / 60  # Not 0, since a soft drop is a multiple of it.


def why_unranked(board: Board) -> str:
    return tr("A late start has no rank") if board.setup.start_level > 1 else ""


@mod.figure(tr("Stage"), rank="highest", replaces="level", unranked=why_unranked)
def stage(board: Board) -> int:
    return board[Tally].level


def stage_name(number: int) -> str:
    return tr("Stage {number}", number=number)


@mod.figure(tr("Lines to go"))
def lines_to_go(board: Board) -> int:
    asked = max(2, 3 + stage(board) - 2 * count(board, SHORTCUT))
    return max(0, asked - board[Run].lines)


@mod.system(Phase.SCORE)
def advance(board: Board) -> None:
    if lines_to_go(board) or board.over:
        return
    board[Run].lines = 0
    board[Tally].level += 1
    board.announce(stage_name(stage(board)))
    record = board[Record]
    reached = record.best_stage if why_unranked(board) else max(record.best_stage, stage(board))
    unlocked = [each for each in UPGRADES if record.best_stage < each.stage <= reached]
    record.best_stage = reached
    board.play(chime if unlocked else fanfare)
    offer(board, unlocked)


@mod.on(CardChosen)
def leap(board: Board, event: CardChosen) -> None:
    if event.title == LEAP.title:
        board[Run].lines += lines_to_go(board)
        for _ in range(LEAP_ROWS):
            push_junk(board)


# The pace.


@mod.on(GameStarted)
def start(board: Board, event: GameStarted) -> None:
    set_pace(board)


@mod.system(Phase.SCORE)
def set_pace(board: Board) -> None:
    """A third faster for each stage. The sum is in whole numbers, so every machine agrees."""
    run, timing = board[Run], board[Timing]
    steps, feathers = min(stage(board) - 1, 100), count(board, FEATHER)
    anvils = 0 if has(board, GALILEO) else count(board, ANVIL)
    rows = 4**steps * 2**feathers * 2**anvils
    ticks = 45 * 3**steps * 3**feathers * 2 ** count(board, BLINDFOLD)
    timing.gravity = min(SLOW_GRAVITY if run.slow_ticks else 20, rows / ticks)
    timing.lock_ticks = max(12, 32 - 2 * stage(board)) + 12 * count(board, GLUE)
    run.slow_ticks = max(0, run.slow_ticks - 1)


# The junk.


@mod.on(PieceLocked)
def count_piece(board: Board, event: PieceLocked) -> None:
    if stage(board) >= JUNK_FROM_STAGE:
        board[Run].pieces_since_junk += 1


@mod.system(Phase.SPAWN)
def raise_junk(board: Board) -> None:
    run = board[Run]
    wait = max(3, 14 - stage(board)) + 4 * count(board, DAM)
    if run.pieces_since_junk >= (wait * 2 // 3 if count(board, SIEVE) else wait):
        run.pieces_since_junk = 0
        push_junk(board)


def push_junk(board: Board) -> None:
    run = board[Run]
    if not count(board, PLUMB):
        run.junk_gap = board.roll(board.width)
    board.push_row(gap=run.junk_gap)
