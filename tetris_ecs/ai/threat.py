"""`Threat`: the garbage that hangs over a board, as a search follows it from piece to piece."""

from typing import NamedTuple

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.state import Incoming
from tetris_ecs.play.search.moves import Moves
from tetris_ecs.rules.ruleset import AttackRules

Meter = tuple[tuple[int, int], ...]  # Each waiting attack's rows, and the tick when it may rise.


class Threat(NamedTuple):
    """Rows of garbage, as counts. A player cannot see their gaps, so they rise as solid rows."""

    waiting: int
    ready: int  # Of those, the rows that have waited long enough to rise at the next lock.
    risen: int = 0  # Since the search began.
    cancelled: int = 0
    is_fatal: bool = False  # The game has been lost.

    def after_lock(self, rules: AttackRules, attack: int, *, has_cleared: bool) -> "Threat":
        """The threat after a lock, as the systems `attack` and `garbage` would leave it."""
        cancelled = min(attack, self.waiting) if rules.cancels else 0
        is_due = rules.at_once or not has_cleared
        rising = min(max(0, self.ready - cancelled), rules.most_rows) if is_due else 0
        left = self.waiting - cancelled - rising
        return Threat(left, left, self.risen + rising, self.cancelled + cancelled, self.is_fatal)

    def lifted(self, moves: Moves, stack: int) -> int:
        """A stack, with the rows that have risen under it."""
        shift = self.risen * moves.grid.stride
        return stack << shift | moves.grid.inside & (1 << shift) - 1

    def against(self, moves: Moves, stack: int, next_piece: tuple[str, int] | None) -> "Threat":
        """The threat, marked as fatal if this stack, once lifted, tops out or shuts the next out.

        If the next piece cannot be seen yet, it must leave room for every shape.
        """
        pieces = [next_piece] if next_piece else [(name, 0) for name in moves.shape_set.pool]
        rows_over, lifted = (
            moves.grid.top(stack) + self.risen - moves.height,
            self.lifted(moves, stack),
        )
        is_pushed_out = self.risen > 0 and rows_over >= moves.rules.loss.pushed_rows_over
        is_shut_out = any(moves.entry(lifted, *piece) is None for piece in pieces)
        return self._replace(is_fatal=self.is_fatal or is_pushed_out or is_shut_out)


def meter_of(board: Board) -> Meter:
    """The garbage that waits over a board, as its meter shows it."""
    return tuple([(attack.rows, attack.ready_on) for attack in board[Incoming].attacks])


def threat_of(meter: Meter, locks_on: float) -> Threat:
    """The threat to a piece that is to lock on this tick."""
    ready = sum(rows for rows, ready_on in meter if ready_on <= locks_on)
    return Threat(sum(rows for rows, _ in meter), ready)
