"""The upgrades that make a clear worth more, whether a piece, a broom or a quake has made it."""

from tetris_ecs import GARBAGE_BLOCK, Board, CardChosen, LinesCleared, Tally, tr_context

from .run import Run, mod
from .upgrades import ANVIL, BROOM, CROWN, DRUM, HOURGLASS, MINESHAFT, SHOVEL, count, has

HOURGLASS_TICKS = 120


@mod.on(LinesCleared)
def count_lines(board: Board, event: LinesCleared) -> None:
    junk = {y for (_, y), block in event.vanished if block.symbol == GARBAGE_BLOCK.symbol}
    extra = count(board, ANVIL) + len(junk) * (count(board, SHOVEL) + has(board, MINESHAFT))
    if event.count >= 4:
        extra += 3 * count(board, CROWN)
    if board[Tally].clears_in_a_row:  # Scoring has yet to count this one.
        extra += 2 * count(board, DRUM)
    board[Run].lines += event.count + extra
    board[Run].extra_lines += extra
    if extra:
        board.announce(tr_context("more lines", "{lines} extra", lines=extra))


@mod.on(LinesCleared)
def slow_time(board: Board, event: LinesCleared) -> None:
    board[Run].slow_ticks = HOURGLASS_TICKS * count(board, HOURGLASS)


@mod.on(CardChosen)
def sweep(board: Board, event: CardChosen) -> None:
    if event.title == BROOM.title:
        board.clear_rows(range(3))
