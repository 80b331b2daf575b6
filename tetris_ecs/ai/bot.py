"""`Bot`: the base class of a computer player, which decides where each piece goes."""

from collections.abc import Iterator
from typing import NamedTuple

from tetris_ecs.ai.landing import Landing
from tetris_ecs.play.search.moves import Moves
from tetris_ecs.play.search.placements import PlayablePiece
from tetris_ecs.play.search.reach import Reach, Rest


class View(NamedTuple):
    """A game as a bot is shown it, which is no more than a person sees."""

    moves: Moves
    stack: int
    blocked: int
    starts: list[PlayablePiece]  # The piece in play, and then what hold would bring.
    previews: list[tuple[str, int]]
    held: tuple[str, int] | None
    can_tuck: bool  # The game is slow enough to slide a piece under an overhang.
    sinks: bool  # Gravity is so fast that the piece lands after every move.
    incoming: int
    difficult_in_a_row: int
    clears_in_a_row: int

    def rests(self, stack: int, name: str, rotation: int, place: int, tucks: bool) -> list[Rest]:
        reach = Reach(self.moves, stack, name, rotation, place, sinks=self.sinks)
        return reach.rests() if self.sinks or (tucks and self.can_tuck) else reach.drops()


class Plan(NamedTuple):
    """A bot's choice: where a piece is to rest, and whether it is the piece that hold brings."""

    hold: bool
    rest: Rest


class Bot:
    """A computer player. Subclass it, and write `judge`.

    The game finds the placements and presses the keys.
    """

    pieces_per_second = 2.0
    holds = True
    tucks = True  # It slides and spins under overhangs, as well as dropping from above.

    def judge(self, landing: Landing) -> float:
        """Return a score for this landing of the piece. The one with the highest is played."""
        raise NotImplementedError(f"{type(self).__name__} needs a method `judge(self, landing)`")

    def think(self, view: View) -> Iterator[Plan | None]:
        """Yield the best plan so far after each small piece of work. The last one is the answer."""
        best, most, moves = None, (False, 0.0), view.moves
        for name, rotation, place, hold, _ in view.starts[: 2 if self.holds else 1]:
            rests = view.rests(view.stack, name, rotation, place, self.tucks)
            for count, rest in enumerate(rests, 1):
                safe = not moves.loses(moves.poses(name)[rest.rotation], rest.place)
                worth = safe, float(self.judge(Landing(moves, view.stack, view.blocked, rest)))
                if best is None or worth > most:
                    best, most = Plan(hold, rest), worth
                if not count % 20:
                    yield None
        yield best
