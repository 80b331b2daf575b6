"""Decides which boards get each message that a board sends.

No seat is special: ties are settled by distance round the table.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.messages import GarbageArrived, Input
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.world import Audience, world_of


class Aim(StrEnum):
    """Whom a seat attacks, where the rules have it attack one opponent."""

    TURNS = "each in turn"
    LEADER = "the leader"
    WEAKEST = "the highest stack"
    ATTACKER = "my last attacker"


@dataclass(slots=True)
class SeatRouting:
    """One seat's aim and handicap, and the router's memory of its attacks."""

    last_target: int
    garbage: float = 1  # Its handicap: the rows that it takes for each that it is sent.
    aim: Aim = Aim.TURNS
    last_attacker: int = -1
    owed: float = 0  # The part of a row that its handicap has left over.


class Router:
    """The routing of a match's attacks, aimed by the sender and scaled by the target's handicap."""

    def __init__(self, garbage: Sequence[float]) -> None:
        self.seats = [SeatRouting(seat, factor) for seat, factor in enumerate(garbage)]

    def target(self, seat: int, playing: dict[int, Board]) -> int | None:
        routing, count = self.seats[seat], len(self.seats)
        order = ((routing.last_target + step) % count for step in range(1, count + 1))
        rivals = [other for other in order if other != seat and other in playing]

        def appeal(rival: int) -> int:
            if routing.aim is Aim.LEADER:
                return playing[rival][Tally].attack
            if routing.aim is Aim.WEAKEST:
                return world_of(playing[rival]).cells.top()
            return routing.aim is Aim.ATTACKER and rival == routing.last_attacker

        return max(rivals, key=appeal, default=None)

    def route(
        self, seat: int, audience: Audience, message: Input, playing: dict[int, Board]
    ) -> list[tuple[int, Input]]:
        """The seats that get a message, each with the input that it gets."""
        rivals = [other for other in playing if other != seat]
        if audience == "one" and (target := self.target(seat, playing)) is not None:
            rivals, self.seats[seat].last_target = [target], target
        if message[0] != GarbageArrived.label:
            return [(rival, message) for rival in rivals]
        letters = []
        for rival in rivals:
            routing = self.seats[rival]
            routing.last_attacker = seat
            rows, routing.owed = divmod(message[1] * routing.garbage + routing.owed, 1)
            if rows:
                letters.append((rival, (message[0], int(rows))))
        return letters
