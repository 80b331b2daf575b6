"""The attacks that may cross each other on the network.

A board's attacks are numbered. Each letter to it (a message from another board) carries the last of
those numbers that the host had seen. Any later attack, made before the letter is taken, has crossed
it. The client and the host each cancel those against the letter, oldest first, and so arrive at the
same rows.
"""

from dataclasses import dataclass

from tetris_ecs.play.routing import InTransit


@dataclass(slots=True)
class InFlight(InTransit):
    """A numbered message that has been sent, and may not have arrived."""

    number: int
    due_tick: int = 0  # Of a letter: the last tick that its board may run without it.
