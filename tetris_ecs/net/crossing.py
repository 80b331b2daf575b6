"""Cancels attacks that cross each other on the network.

A board's attacks are numbered. Each letter to it (a message from another board) carries the last of
those numbers that the host had seen. Any later attack, made before the letter is taken, has crossed
it. The client and the host each cancel those against the letter, oldest first, and so arrive at the
same rows.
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
    """Take the same rows of garbage from `one` and from `others`, until either side has none."""
    for other in others:
        if rows := min(one.rows, other.rows):
            for each in (one, other):
                each.message = GarbageArrived.label, each.rows - rows
