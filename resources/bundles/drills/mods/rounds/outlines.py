"""Draws the outlines, the round's words, and what went wrong."""

from tetris_ecs import Board, Canvas, LastLock, tr, tr_join

from .course import Course, Try, mod, plan_of, round_of, task_of

PITCH = 0.85  # From one line of words to the next.
TASK_WORDS = {"follow": "", "recall": tr("From memory"), "solve": tr("Find a way")}


@mod.draw
def draw(board: Board, canvas: Canvas) -> None:
    attempt = board[Try]
    if board.over or not board[Course].rounds:
        return
    draw_words(board, canvas, attempt)
    if attempt.fault:
        draw_miss(board, canvas, attempt)
    elif not attempt.ends_on and task_of(board) != "solve":
        draw_outlines(board, canvas, attempt)


def draw_outlines(board: Board, canvas: Canvas, attempt: Try) -> None:
    """From memory, only the first piece is given, which says what side it is built from."""
    plan, is_guided = plan_of(board), task_of(board) == "follow"
    shapes = {shape.name: shape for shape in board.setup.pack.shapes}
    for index, cells in plan.scene(attempt.placed)[1].items():
        shape, is_best = shapes[plan.targets[index].name], index in attempt.best
        if is_guided or (is_best and not attempt.placed):
            for x, y in cells if is_best else ():
                canvas.rect(x + 0.2, y + 0.2, 0.6, 0.6, opacity=0.3)
            canvas.ghost(cells, color=shape.color, opacity=1 if is_best else 0.7)
            # Some themes draw every outline in one ink.
            x, y = sorted(cells)[len(cells) // 2]
            canvas.text(shape.symbol, x + 0.5, y + 0.5, size=0.5, opacity=1 if is_best else 0.7)


def draw_miss(board: Board, canvas: Canvas, attempt: Try) -> None:
    """A cross on the piece, and where it belonged, unless a clear has moved the stack since."""
    last, plan = board[LastLock], plan_of(board)
    if last.rows or not attempt.locked:
        return
    left = {} if task_of(board) == "solve" else plan.scene(attempt.placed)[1]
    for index, cells in left.items():
        if plan.targets[index].name == last.name:
            canvas.ghost(cells)
    for x, y in attempt.locked:
        canvas.rect(x + 0.15, y + 0.15, 0.7, 0.7, color=canvas.background, opacity=0.85)
        canvas.line(x + 0.3, y + 0.3, x + 0.7, y + 0.7)
        canvas.line(x + 0.3, y + 0.7, x + 0.7, y + 0.3)


def draw_words(board: Board, canvas: Canvas, attempt: Try) -> None:
    """Under the place where pieces enter."""
    drawn, task = round_of(board), task_of(board)
    is_mirrored = board[Course].side and not drawn.queue
    notes = [TASK_WORDS[task], tr("Mirrored") if is_mirrored else ""]
    is_guided = task == "follow" or (task == "recall" and not attempt.placed)
    if is_guided and not attempt.best and not attempt.ends_on:
        notes.append(tr("Hold this piece"))
    x, y, room = board.width / 2, board.height - 3.5, board.width - 0.5
    canvas.text(drawn.name, x, y, room=room)
    canvas.text(tr_join(" · ", notes), x, y - PITCH, size=0.55, room=room)
    words, opacity = (attempt.fault, 1) if attempt.fault else (drawn.hint, 0.7)
    canvas.paragraph(words, x, y - 2 * PITCH, room, size=0.55, opacity=opacity)
