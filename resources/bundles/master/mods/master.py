"""The arcade's climb from level 0 to 999, with its own pace, deal, turns, score and grades.

A lesson in Timing, in a randomiser with a memory, and in a figure that ranks.
"""

import functools
import math
from collections.abc import Callable, Iterator, Sequence

from tetris_ecs import (
    Board,
    ChartRow,
    Entity,
    GameStarted,
    InPlay,
    Intent,
    LastLock,
    LockTimer,
    Mod,
    Move,
    NoGhost,
    Phase,
    Piece,
    PieceMoved,
    PieceSpawned,
    Scored,
    Spin,
    Stats,
    Tally,
    Timing,
    tr,
    tr_context,
    tr_number,
    tr_plural,
)

mod = Mod()
first_level = mod.setting(
    "start_level",
    "0",
    choices=[str(level) for level in range(0, 1000, 100)],
    about="A later level is practice, which earns no grade or medal.",
)
speed = mod.setting(
    "speed",
    "Usual",
    choices=["Usual", "20G"],
    about="At 20G, pieces land as they enter. That is practice, which earns no grade or medal.",
)
promotion, bell = mod.sound("promotion.wav"), mod.sound("bell.wav")

LAST_LEVEL = 999
# fmt: off
GRAVITY = {  # In 256ths of a row a tick, from each of these levels.
    0: 4, 30: 6, 35: 8, 40: 10, 50: 12, 60: 16, 70: 32, 80: 48, 90: 64, 100: 80, 120: 96, 140: 112,
    160: 128, 170: 144, 200: 4, 220: 32, 230: 64, 233: 96, 236: 128, 239: 160, 243: 192, 247: 224,
    251: 256, 300: 512, 330: 768, 360: 1024, 400: 1280, 420: 1024, 450: 768, 500: 5120,
}
GRADES = {  # By the score that earns each.
    0: "9", 400: "8", 800: "7", 1_400: "6", 2_000: "5", 3_500: "4", 5_500: "3", 8_000: "2",
    12_000: "1", 16_000: "S1", 22_000: "S2", 30_000: "S3", 40_000: "S4", 52_000: "S5",
    66_000: "S6", 82_000: "S7", 100_000: "S8", 120_000: "S9",
}
# fmt: on
GRADE_NAMES = [*GRADES.values(), "GM"]
NO_GRADE = -1
# To be a grand master: on reaching each level, at least this score, within so many seconds.
TRIALS = {300: (12_000, 4 * 60 + 15), 500: (40_000, 7 * 60 + 30), 999: (126_000, 13 * 60 + 30)}


@mod.state
class Climb:
    combo: int = 1
    soft_rows: int = 0  # Of the piece in play.
    # The tick and the score at which each hundred was reached, and the last level.
    reached: dict[int, tuple[int, int]] = {}


def start_level(board: Board) -> int:
    """That of the setting, unless the game's own option, `--start-level`, is higher."""
    return max(int(board[first_level]), board.setup.start_level)


def why_unranked(board: Board) -> str:
    return tr("Practice earns no grade") if start_level(board) or board[speed] == "20G" else ""


# The pace.


@mod.on(GameStarted)
def start(board: Board, event: GameStarted) -> None:
    timing = board[Timing]
    timing.entry_ticks, timing.clear_ticks, timing.lock_ticks = 25, 41, 30
    timing.das, timing.arr = 15, 1
    board[Tally].level = start_level(board)


@mod.on(PieceSpawned)
def climb(board: Board, event: PieceSpawned) -> None:
    """Each piece after the first is a level, but only a clear gets past the end of a hundred."""
    tally = board[Tally]
    if tally.pieces and tally.level + 1 < next_stop(tally.level):
        tally.level += 1
        if tally.level + 1 == next_stop(tally.level):
            board.play(bell)
    as_at = LAST_LEVEL if board[speed] == "20G" else tally.level
    board[Timing].gravity = GRAVITY[max(level for level in GRAVITY if level <= as_at)] / 256
    board[Climb].soft_rows = 0
    if tally.level >= 100 and board.has(event.piece, InPlay):
        board.add(event.piece, NoGhost())


def next_stop(level: int) -> int:
    return min(LAST_LEVEL, level // 100 * 100 + 100)


@mod.on(PieceMoved)
def fall(board: Board, event: PieceMoved) -> None:
    """Only a fall restarts the lock delay."""
    if event.dy < 0 and board.has(event.piece, LockTimer):
        board.get(event.piece, LockTimer).ticks = 0
    if event.intent.move is Move.SOFT_DROP:
        board[Climb].soft_rows += 1  # Any further rows of this tick are gravity's.


# The pieces.


@mod.randomiser(history=4)
def deal(roll: Callable[[int], int], pool: Sequence[str], recent: Sequence[str]) -> list[str]:
    """Up to four rolls for a piece that is none of the last four. The first is never awkward."""
    if not recent:
        pool = [name for name in pool if name not in ("S", "Z", "O")] or pool
    history = ["Z", "Z", "Z", "Z", *recent][-4:]
    for _ in range(4):
        name = pool[roll(len(pool))]
        if name not in history:
            break
    return [name]


@mod.on(PieceSpawned)
def enter_turned(board: Board, event: PieceSpawned) -> None:
    """A turn held through the delay is made at once, and may save a piece that has no room."""
    if not board.has(event.piece, InPlay):
        return
    for intent in [each for each in board.intents if each.move is Move.TURN]:
        board.refuse(intent)
        if board.fits(event.piece, turn=intent.amount):
            board.move_piece(event.piece, turn=intent.amount, intent=intent)
    if not board.fits(event.piece):
        board.top_out(tr("No room for the next piece"))


@mod.grant(Move.TURN)
def turn(board: Board, piece: Entity, intent: Intent) -> bool:
    for dx, dy in board.kicks(piece, intent.amount):
        if board.fits(piece, dx, dy, intent.amount):
            board.move_piece(piece, dx, dy, intent.amount, intent=intent)
            return True
        if is_pinned(board, piece, intent.amount):
            break
    return False


def is_pinned(board: Board, piece: Entity, quarters: int) -> bool:
    """L, J and T do not kick if the first obstacle, as one reads, is in their middle column."""
    state = board.get(piece, Piece)
    cells = board.piece_cells(piece, quarters)
    obstacles = [(-y, x) for x, y in cells if board.at(x, y) is not None]
    return state.name in ("L", "J", "T") and bool(obstacles) and min(obstacles)[1] == state.x + 1


# The score.


@mod.replace("scoring")
def score(board: Board) -> None:
    last, tally, state = board[LastLock], board[Tally], board[Climb]
    if last.tick != board.ticks:
        return
    if not last.rows:
        state.combo = 1
        return
    state.combo += 2 * last.rows - 2
    base = (tally.level + last.rows) // 4 + state.soft_rows + (0 if last.by_timer else 1)
    points = base * last.rows * state.combo * (4 if last.perfect else 1)
    grade_before = grade(board)
    tally.score += points
    tally.lines += last.rows
    clears, kind = board[Stats].clears, (last.rows, Spin.NONE)
    clears[kind] = clears.get(kind, 0) + 1
    board.emit(Scored(points, last.name, last.rows, Spin.NONE, 0, 0, last.perfect))
    pass_levels(board, min(LAST_LEVEL, tally.level + last.rows))
    if grade(board) > grade_before:
        board.announce(tr("Grade {grade}", grade=GRADE_NAMES[grade(board)]))
        board.play(promotion)


def pass_levels(board: Board, level: int) -> None:
    tally = board[Tally]
    if level >= next_stop(tally.level):
        board[Climb].reached[next_stop(tally.level)] = board.ticks, tally.score
    tally.level = level


def shortfall(board: Board, trial: int) -> tuple[int, int]:
    """By how many ticks and points a trial was missed. Its level must have been reached."""
    (least_score, seconds), (ticks, points) = TRIALS[trial], board[Climb].reached[trial]
    return ticks - round(seconds * board.ticks_per_second), least_score - points


@mod.system(Phase.SCORE)
def finish(board: Board) -> None:
    if board[Tally].level == LAST_LEVEL:
        is_master = grade_name(grade(board)) == "GM"
        reason = tr("Grand master") if is_master else tr("Level {level}", level=LAST_LEVEL)
        board.end(reason, won=True)


def grade_name(number: int) -> str:
    return tr("Practice") if number == NO_GRADE else GRADE_NAMES[number]


@mod.figure(tr("Grade"), rank="highest", text=grade_name, unranked=why_unranked)
def grade(board: Board) -> int:
    if why_unranked(board):
        return NO_GRADE
    if all(each in board[Climb].reached and max(shortfall(board, each)) <= 0 for each in TRIALS):
        return GRADE_NAMES.index("GM")
    return sum(board[Tally].score >= least for least in GRADES if least)


@mod.figure(tr("Level"), text=lambda level: f"{level} / {next_stop(level)}")
def level(board: Board) -> int:
    return board[Tally].level


# The results.


def clock(board: Board, ticks: float) -> str:
    minutes, seconds = divmod(math.ceil(ticks / board.ticks_per_second), 60)
    return f"{minutes}:{seconds:02}"


def points_short(points: int) -> str:
    return tr("{points} short", points=tr_number(points))


@mod.result(tr("Next grade"))
def next_grade(board: Board) -> tuple[str, str] | None:
    points = board[Tally].score
    above = [least for least in GRADES if least > points]
    if why_unranked(board) or not above:
        return None
    return GRADES[above[0]], points_short(above[0] - points)


def verdict(board: Board, trial: int) -> tuple[str, str] | None:
    """How one of the grand master's trials went."""
    if why_unranked(board):
        return None
    if trial not in board[Climb].reached:
        least_score, seconds = TRIALS[trial]
        time = clock(board, seconds * board.ticks_per_second)
        return "–", tr("{points} by {time}", points=tr_number(least_score), time=time)
    late, short = shortfall(board, trial)
    misses = [tr("{time} late", time=clock(board, late))] if late > 0 else []
    misses += [points_short(short)] if short > 0 else []
    if not misses:
        return tr_context("a trial", "Passed"), tr("{time} to spare", time=clock(board, -late))
    return (misses[0], misses[1]) if misses[1:] else (tr_context("a trial", "Missed"), misses[0])


for trial in TRIALS:
    mod.result(tr("GM at {level}", level=trial))(functools.partial(verdict, trial=trial))


@mod.chart(tr("Section times"))
def sections(board: Board) -> Iterator[ChartRow]:
    """Each hundred levels, and then as much of the next as was played."""
    ends = board[Climb].reached | {level(board): (board.ticks, board[Tally].score)}
    first, ticks_before, points_before = start_level(board), 0, 0
    for last, (ticks, points) in ends.items():
        time, levels = ticks - ticks_before, tr("{first} to {last}", first=first, last=last)
        remark = tr_plural("{count} point", "{count} points", points - points_before)
        yield ChartRow(levels, clock(board, time), remark, bar=time)
        first, ticks_before, points_before = last, ticks, points
