"""Attack: a clear cancels incoming rows, and what is left of it goes to the opponents."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import AttackSent, BlocksCleared
from tetris_ecs.engine.board.messages import GarbageArrived
from tetris_ecs.engine.board.state import Incoming, LastLock, Tally
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import When
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.scores import Clear, attack_for

mod = Mod(name="attack")


@mod.system(Phase.SCORE, when=When.now(LastLock, "tick"))
def attack(board: Board, last: LastLock, tally: Tally) -> None:
    """Turn this tick's clear, if there has been one, into rows of garbage."""
    if not last.rows:
        return
    # Scoring, or a mod that replaces it, has already counted this clear into both runs.
    back_to_back, combo = max(0, tally.difficult_in_a_row - 1), max(0, tally.clears_in_a_row - 1)
    clear = Clear(last.rows, last.spin, back_to_back, combo, last.perfect)
    _launch(board, attack_for(board.rules.attack, clear))


@mod.on(BlocksCleared)
def attack_for_blocks(board: Board, event: BlocksCleared) -> None:
    """Send the rows that a mod's own clear says it is worth."""
    _launch(board, event.attack)


def _launch(board: Board, rows: int) -> None:
    rules, incoming = board.rules.attack, board[Incoming].attacks
    board[Tally].attack += rows
    while rules.cancels and rows and incoming:
        cancelled = min(rows, incoming[0].rows)
        rows -= cancelled
        incoming[0].rows -= cancelled
        if not incoming[0].rows:
            del incoming[0]
    if rows:
        board.send(GarbageArrived(rows), to=rules.to)
        board.emit(AttackSent(rows))
