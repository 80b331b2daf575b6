"""Decides which boards get each message that a board sends.

No seat is special: ties are settled by distance round the table.
"""

import itertools
from collections.abc import Iterable, Sequence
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


@dataclass(slots=True)
class InTransit:
    """A message that has left one board, and has yet to reach another."""

    message: Input

    @property
    def rows(self) -> int:
        return self.message[1] if self.message[0] == GarbageArrived.label else 0


@dataclass(slots=True)
class Addressed(InTransit):
    """A message from one seat to one rival."""

    seat: int
    rival: int


def cancel_rows(one: InTransit, others: Iterable[InTransit]) -> None:
    """Take the same rows of garbage from `one` and from `others`, until either side has none."""
    for other in others:
        if rows := min(one.rows, other.rows):
            for each in (one, other):
                each.message = GarbageArrived.label, each.rows - rows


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
        letters = self.address(seat, audience, message, playing)
        return [(each.rival, given) for each in letters if (given := self.deliver(each))]

    def address(
        self, seat: int, audience: Audience, message: Input, playing: dict[int, Board]
    ) -> list[Addressed]:
        """A copy of a message for each seat that is to get it."""
        rivals = [other for other in playing if other != seat]
        if audience == "one" and (target := self.target(seat, playing)) is not None:
            rivals, self.seats[seat].last_target = [target], target
        for rival in rivals if message[0] == GarbageArrived.label else ():
            self.seats[rival].last_attacker = seat
        return [Addressed(message, seat, rival) for rival in rivals]

    def deliver(self, letter: Addressed) -> Input | None:
        """The input that a letter becomes after its rival's handicap, unless nothing is left."""
        if letter.message[0] != GarbageArrived.label:
            return letter.message
        routing = self.seats[letter.rival]
        rows, routing.owed = divmod(letter.message[1] * routing.garbage + routing.owed, 1)
        return (GarbageArrived.label, int(rows)) if rows else None


def cancel_crossing(letters: Sequence[Addressed]) -> None:
    """Cancel the attacks that two seats have sent each other, row for row."""
    for one, other in itertools.combinations([each for each in letters if each.rows], 2):
        if (one.seat, one.rival) == (other.rival, other.seat):
            cancel_rows(one, [other])
