"""Top out: a piece that locks too high, or on top of other blocks, loses the game.

The board itself tops out when a new piece has no room, or when rising rows push the stack too far.
"""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import PieceLocked
from tetris_ecs.engine.board.piece import Locked
from tetris_ecs.engine.board.state import TopOut
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import When
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.translatable import tr

mod = Mod(name="top_out")


@mod.on(PieceLocked)
def judge(board: Board, event: PieceLocked) -> None:
    """Write a reason in `TopOut` if this lock loses the game."""
    if not board.has(event.piece, Locked):
        return
    rules, locked, top_out = board.rules.loss, board.get(event.piece, Locked), board[TopOut]
    if rules.lock_overlap and locked.overlapped:
        top_out.reason = tr("No room for the next piece")
    elif _is_too_high(board, [y for _, y in event.cells]):
        top_out.reason = tr("Locked over the top")
    elif rules.locks_at_spawn > 0 and locked.at_spawn:  # It has locked where it spawned.
        top_out.locks_at_spawn += 1
        if top_out.locks_at_spawn >= rules.locks_at_spawn:
            top_out.locks_at_spawn = 0
            top_out.reason = tr("No room for the next piece")


def _is_too_high(board: Board, rows: list[int]) -> bool:
    """Whether a piece is over the line: "all" of its blocks, or "any", as the rules say."""
    rules = board.rules.loss
    if rules.lock_above == "never":
        return False
    row = min(rows) if rules.lock_above == "all" else max(rows)
    return row >= board.height + rules.lock_above_row


@mod.system(Phase.LOCK, when=When.set(TopOut, "reason"), again_after=PieceLocked)
def lose(board: Board, top_out: TopOut) -> None:
    """Top out, for the reason that `judge` has written.

    This is a separate step so that every mod hears of the lock while the game is still going.
    """
    board.top_out(top_out.reason)
    top_out.reason = ""
