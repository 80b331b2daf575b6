"""`Bot`: the base class of a computer player, which decides where each piece goes."""

from collections.abc import Iterator
from typing import NamedTuple

from tetris_ecs.ai.landing import Landing
from tetris_ecs.ai.threat import Threat
from tetris_ecs.ai.view import View
from tetris_ecs.play.fair_copy import fair_copy
from tetris_ecs.play.game import Game
from tetris_ecs.play.search.placements import Placement
from tetris_ecs.play.search.reach import Rest
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.scores import Clear, attack_for


class Plan(NamedTuple):
    """A bot's choice: where a piece is to rest, and whether it is the piece that hold brings."""

    hold: bool
    rest: Rest
    is_draft: bool = False  # Not every placement has been looked at, so it is a last resort.
    taps: tuple[str, ...] = ()  # A mod's actions that change the piece, after any hold.
    colors: tuple[str, ...] = ()  # Of the cells, from a bot that looks at colour.


def plan_for(placement: Placement, *, is_draft: bool = False) -> Plan:
    """The plan that makes a placement."""
    return Plan(placement.hold, placement._rest, is_draft, placement._start.taps, placement.colors)


class Bot:
    """A computer player. Subclass it, and write `judge` or `choose`.

    The game finds the placements and presses the keys.
    """

    pieces_per_second = 2.0
    holds = True
    tucks = True  # It slides and spins under overhangs, as well as dropping from above.

    def judge(self, landing: Landing) -> float:
        """Return a score for this landing of the piece. The one with the highest is played."""
        raise NotImplementedError(
            f"{type(self).__name__} needs a method `judge(self, landing)` or `choose(self, game)`"
        )

    def choose(self, game: Game) -> Placement | Iterator[Placement | None]:
        """Return one of `game.placements()`. The game is a copy, and the bot may play on in it.

        To spread the work over several frames, yield the best so far, or None, after each part.
        """
        raise NotImplementedError

    @property
    def is_given_the_game(self) -> bool:
        """Whether it has a `choose`."""
        return type(self).choose is not Bot.choose

    def think(self, view: View) -> Iterator[Plan | None]:
        """Yield the best plan so far after each small piece of work. The last one is the answer."""
        return self._chosen(view) if self.is_given_the_game else self._best_landing(view)

    def think_ahead(self) -> bool:
        """Do a small piece of work on the next piece. Returns False if there was none to do."""
        return False

    def _best_landing(self, view: View) -> Iterator[Plan | None]:
        best, most, moves = None, (False, 0.0), view.moves
        for name, rotation, place, hold, *_ in view.starts[: 2 if self.holds else 1]:
            rests = view.rests(view.stack, name, rotation, place, self.tucks)
            for count, rest in enumerate(rests, 1):
                landing = Landing(moves, view.stack, view.blocked, rest)
                threat = _threat_after(view, landing, hold)
                landing.incoming = threat.waiting + threat.risen
                loses = threat.is_fatal or moves.loses(moves.poses(name)[rest.rotation], rest.place)
                worth = not loses, float(self.judge(landing))
                if best is None or worth > most:
                    best, most = Plan(hold, rest), worth
                if not count % 20:
                    yield None
        yield best

    def _chosen(self, view: View) -> Iterator[Plan | None]:
        game = fair_copy(view.game)
        offered, best = game.placements(), None
        yield None
        answer = self.choose(game)
        for choice in answer if isinstance(answer, Iterator) else [answer]:
            if choice is not None and choice not in offered:
                raise _not_offered(choice)
            best = best if choice is None else offered[offered.index(choice)]
            yield None if best is None else plan_for(best, is_draft=True)
        if best is None:
            raise _not_offered(None)
        yield plan_for(best)


def _threat_after(view: View, landing: Landing, hold: bool) -> Threat:
    """The waiting garbage, once this landing has cancelled what it can and the rest has risen."""
    if not view.threat.waiting:
        return view.threat
    rules, stack = view.moves.rules, landing._stack
    clear = Clear(landing.lines, landing.spin, perfect=not stack)
    clear, _, _ = clear.counted(rules.score, view.difficult_in_a_row, view.clears_in_a_row)
    attack = attack_for(rules.attack, clear)
    threat = view.threat.after_lock(rules.attack, attack, has_cleared=clear.rows > 0)
    coming = view.previews[hold and view.held is None :]
    return threat.against(view.moves, stack, coming[0] if coming else None)


def _not_offered(choice: object) -> TetrisError:
    return TetrisError(
        f"choose gave {quote(choice)}. Give one of game.placements(), as it was handed the game. "
        "Those use a mod's key only if its action has changes_piece=True"
    )
