"""Attacks that cross in flight cancel.

A board's attacks are numbered, and each letter to it carries the last of those numbers that the
host had seen. Any later attack, made before the letter is taken, has crossed it. The client and
the host each set those off against the letter, oldest first, and so come to the same rows.
"""

from collections.abc import Iterable
from dataclasses import dataclass

from tetris_ecs.engine.board.messages import GarbageArrived, Input


@dataclass(slots=True)
class InFlight:
    """A numbered message that has been sent, and may not have arrived."""

    number: int
    message: Input
    due_tick: int = 0  # Of a letter: the last tick that its board may run without it.

    @property
    def rows(self) -> int:
        return self.message[1] if self.message[0] == GarbageArrived.label else 0


def cancel_rows(one: InFlight, others: Iterable[InFlight]) -> None:
    """Take the same rows from both sides, until one has none."""
    for other in others:
        if rows := min(one.rows, other.rows):
            for each in (one, other):
                each.message = GarbageArrived.label, each.rows - rows
