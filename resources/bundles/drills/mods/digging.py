"""Garbage with one gap a row refills from below. The fewer pieces dig it out, the better.

It marks the next gap, and speaks up when a piece is left over it.
"""

from tetris_ecs import (
    GARBAGE_BLOCK,
    Block,
    Board,
    Canvas,
    LastLock,
    Mod,
    Phase,
    PieceLocked,
    Tally,
    tr,
    tr_context,
    tr_number,
    tr_plural,
)

mod = Mod(needs=["calm"])

FEWEST_ROWS = 3


@mod.state
class Dig:
    has_covered: bool = False  # The latest piece lies over the next gap.


def gaps(board: Board) -> list[tuple[int, int]]:
    """The one cell without garbage in each row of it, from the floor up."""
    found = []
    for y in range(board.height):
        others = [x for x in range(board.width) if not is_garbage(board, x, y)]
        if len(others) != 1:
            break
        found.append((others[0], y))
    return found


def is_garbage(board: Board, x: int, y: int) -> bool:
    block = board.at(x, y)
    return isinstance(block, int) and board.get(block, Block).symbol == GARBAGE_BLOCK.symbol


@mod.on(PieceLocked)
def note_cover(board: Board, event: PieceLocked) -> None:
    columns = {x for x, _ in event.cells}
    board[Dig].has_covered = any(x in columns for x, _ in gaps(board)[-1:])


@mod.system(Phase.SCORE)
def refill(board: Board) -> None:
    """While clears follow each other, rows rise only to keep a few, so a plan is not upset."""
    last, mode = board[LastLock], board.setup.mode
    if last.tick != board.ticks or board.over:
        return
    left = mode.goal.garbage - board[Tally].garbage_lines if mode.goal.garbage else board.height
    if last.garbage_rows:
        to_go = tr_plural("{count} to go", "{count} to go", left)
        board.announce(to_go if mode.goal.garbage else tr("Dug"))
    elif board[Dig].has_covered and not last.rows:
        board.announce(tr_context("a gap", "Covered"))
    rows = gaps(board)
    gap = rows[0][0] if rows else 0
    for _ in range(min(left, mode.garbage_rows, FEWEST_ROWS if last.rows else left) - len(rows)):
        gap = (gap + 1 + board.roll(board.width - 1)) % board.width
        board.push_row(gap=gap)


@mod.draw
def mark_gap(board: Board, canvas: Canvas) -> None:
    """The next gap, and a dot on each block that is in its way."""
    for x, row in [] if board.over else gaps(board)[-1:]:
        canvas.ghost([(x, row)])
        for y in range(row + 1, board.height):
            if board.at(x, y) is not None:
                canvas.circle(x + 0.5, y + 0.5, 0.22, color=canvas.background)
                canvas.circle(x + 0.5, y + 0.5, 0.12)


@mod.figure(tr("Pieces used"), rank="lowest", replaces="score")
def pieces_used(board: Board) -> int:
    return board[Tally].pieces


@mod.figure(tr("Pieces a row"), text=lambda pieces: tr_number(pieces, ".1f"), replaces="level")
def pieces_a_row(board: Board) -> float:
    return board[Tally].pieces / max(1, board[Tally].garbage_lines)
