"""Judges each piece, says where the next can go, and moves on from try to try."""

from tetris_ecs import (
    Board,
    GameStarted,
    Hold,
    InPlay,
    LastLock,
    Phase,
    Piece,
    PieceLocked,
    Queued,
    tr,
)

from .course import Course, Try, mod, plan_of, round_of, task_of
from .dealing import choose_pieces, choose_rounds, lay_out

again = mod.action("again", key="e", label=tr("Try again"))

WON_TICKS = 30
MISSED_TICKS = 75  # Long enough to see what went wrong.


@mod.on(GameStarted)
def begin(board: Board, event: GameStarted) -> None:
    board[Course].rounds = choose_rounds(board)
    if board[Course].rounds:
        choose_pieces(board)
        lay_out(board)
    spawn(board)


@mod.on(PieceLocked)
def note_lock(board: Board, event: PieceLocked) -> None:
    """It is judged later in the tick, when its spin and its rows are known."""
    board[Try].locked = sorted((x, y) for x, y in event.cells)


@mod.system(Phase.SCORE)
def judge(board: Board) -> None:
    attempt, last = board[Try], board[LastLock]
    if attempt.ends_on or board.over or not board[Course].rounds:
        return
    if last.tick == board.ticks and last.locked:
        (judge_solving if task_of(board) == "solve" else judge_building)(board, attempt, last)
    elif board.pressed(again):
        attempt.locked = []
        miss(board, tr("From the start"))


def judge_building(board: Board, attempt: Try, last: LastLock) -> None:
    plan = plan_of(board)
    left = plan.scene(attempt.placed)[1]
    found = [n for n in left if sorted(left[n]) == attempt.locked]
    if not found or plan.targets[found[0]].name != last.name:
        miss(board, tr("That is not where the {shape} goes", shape=last.name))
    elif (rows := plan.targets[found[0]].spin_rows) and last.rows < rows:
        miss(board, tr("Keep the {shape} until its rows are ready", shape=last.name))
    elif rows and not last.spin:
        miss(board, tr("No spin: the last move must be a turn"))
    elif plan.missing(coming(board), [*attempt.placed, *found], held(board)):
        attempt.placed += found
        miss(board, tr("Right place, but too soon to build the rest"))
    elif len(attempt.placed) + 1 == len(plan.targets):
        win(board)
    else:
        attempt.placed += found


def judge_solving(board: Board, attempt: Try, last: LastLock) -> None:
    """Any way to the outlines' own pay-off counts."""
    plan, is_spin = plan_of(board), round_of(board).goal == "spin"
    spins = [target.spin_rows for target in plan.targets if target.spin_rows]
    blocks = len(plan.start) + sum(len(target.cells) for target in plan.targets)
    ceiling = board.setup.room_for_rows if is_spin else blocks // board.width - attempt.rows
    attempt.rows += last.rows
    if is_spin and last.spin and last.rows >= spins[attempt.spins]:
        attempt.spins += 1
    if attempt.spins == len(spins) if is_spin else last.perfect:
        win(board)
    elif any(y >= ceiling for _, y in attempt.locked):
        miss(board, tr("That is too high"))
    elif not coming(board) and not held(board):
        attempt.locked = []
        miss(board, tr("No pieces are left"))


def coming(board: Board) -> list[str]:
    queue = sorted((queued.place, piece.name) for _, (queued, piece) in board.query(Queued, Piece))
    return [name for _, name in queue]


def held(board: Board) -> str:
    return "" if board.held is None else board.shape_of(board.held).name


def miss(board: Board, fault: str) -> None:
    board[Course].misses += 1
    board[Try].ends_on, board[Try].fault = board.ticks + MISSED_TICKS, fault
    board.announce(tr("Again"))
    for piece, _ in board.query(InPlay):
        board.discard_piece(piece)


def win(board: Board) -> None:
    course = board[Course]
    board[Try].ends_on = board.ticks + WON_TICKS
    if not course.round_misses:
        course.first_tries += 1
    board.announce(tr("Done") if course.round_misses else tr("First try"))
    if course.done + 1 == len(course.rounds):
        course.done += 1
        board.end(tr("Drill done"), won=True)


@mod.system(Phase.SPAWN)
def spawn(board: Board) -> None:
    if board.over or board.ticks < board[Try].ends_on:
        return
    if board[Try].ends_on:
        next_try(board, board[Course])
    for player in board.players:
        is_waiting = board.piece_of(player) is None and not board.over
        if is_waiting and board.spawn_piece(player=player) is None and board.held_by(player):
            board.spawn_piece(board.held_by(player), player=player)
    if board[Course].rounds:
        advise(board, board[Try])


def next_try(board: Board, course: Course) -> None:
    """After a miss the pieces are the same, so that it is the same problem which gets solved."""
    if board[Try].fault:
        course.round_misses += 1
    else:
        course.done, course.round_misses = course.done + 1, 0
        choose_pieces(board)
    attempt = board[Try]
    attempt.placed, attempt.locked, attempt.fault = [], [], ""
    attempt.rows = attempt.spins = attempt.ends_on = 0
    lay_out(board)


def advise(board: Board, attempt: Try) -> None:
    """Once for each piece that enters. A hold that has led nowhere may be taken back."""
    piece = board[Piece]
    if piece.serial == attempt.advised or task_of(board) == "solve":
        return
    plan, queue, placed = plan_of(board), coming(board), attempt.placed
    own = [n for n in plan.ready(placed) if plan.targets[n].name == piece.name]
    attempt.advised = piece.serial
    attempt.best = [n for n in own if not plan.missing(queue, [*placed, n], held(board))]
    if not attempt.best:
        board[Hold].used = False
