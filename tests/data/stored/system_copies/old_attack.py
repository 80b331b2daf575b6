"""Attack: a clear cancels incoming rows, and what is left of it goes to the opponents."""

from tetris_ecs import (
    AttackSent, BlocksCleared, Board, Clear, GarbageArrived, Incoming, LastLock, Mod, Phase, Tally,
    attack_for,
)

mod = Mod(replaces="attack")


@mod.system(Phase.SCORE)
def attack(board: Board) -> None:
    """Turn this tick's clear, if there has been one, into rows of garbage."""
    last = board[LastLock]
    if last.tick != board.ticks or not last.rows:
        return
    tally, rules = board[Tally], board.rules.attack
    # Scoring has already counted this clear into both runs.
    chain, combo = max(0, tally.difficult_in_a_row - 1), max(0, tally.clears_in_a_row - 1)
    _launch(board, attack_for(rules, Clear(last.rows, last.spin, chain, combo, last.perfect)))


@mod.on(BlocksCleared)
def attack_for_blocks(board: Board, event: BlocksCleared) -> None:
    """A mod's own clear says how many rows it is worth."""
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
