"""The mod, the states that its other modules share, and its figures."""

from typing import Any

from tetris_ecs import Board, Mod, tr

mod = Mod(needs=["calm"], replaces="spawn", title="Outlines", no_bots=tr("it sees no outlines"))

MISSES_BEFORE_HELP = 2


@mod.state
class Course:
    """The whole drill, and the deal that every try of this round gets."""

    rounds: list[int] = []  # Indexes into the mode's, in the order of play.
    done: int = 0
    misses: int = 0
    first_tries: int = 0
    side: int = 0  # 1 is the mirror.
    queue: list[str] = []
    round_misses: int = 0


@mod.state
class Try:
    placed: list[int] = []  # Indexes into the plan's targets.
    rows: int = 0
    spins: int = 0
    locked: list[tuple[int, int]] = []  # The cells of the latest lock.
    advised: int = 0  # The serial of the piece that `best` is for.
    best: list[int] = []  # Where that piece can go, and leave the rest possible.
    ends_on: int = 0  # The tick that ends the pause after it, once it is won or lost.
    fault: str = ""


def round_of(board: Board) -> Any:
    course = board[Course]
    return board.setup.mode.round[course.rounds[course.done]]


def plan_of(board: Board) -> Any:
    return round_of(board).plans(board.setup)[board[Course].side]


def task_of(board: Board) -> str:
    """Someone who keeps missing is shown the way."""
    is_helped = board[Course].round_misses >= MISSES_BEFORE_HELP
    return "follow" if is_helped else str(round_of(board).task)


@mod.figure(tr("Rounds left"), replaces="score")
def rounds_left(board: Board) -> int:
    return len(board[Course].rounds) - board[Course].done


@mod.figure(tr("First tries"), replaces="level")
def first_tries(board: Board) -> int:
    return board[Course].first_tries


@mod.figure(tr("Misses"), replaces="lines")
def misses(board: Board) -> int:
    return board[Course].misses
