"""`BeamBot`: plays by the beam search. `hard` and `expert` differ only in budget and weights."""

from collections.abc import Iterator

from tetris_ecs.ai.beam.heuristic import WITHOUT_HOLD, WITHOUT_PREVIEWS, Heuristic
from tetris_ecs.ai.beam.search import BeamSearch
from tetris_ecs.ai.bot import Bot, Plan
from tetris_ecs.ai.view import View
from tetris_ecs.rules.action import Action

EXPERT_NODES = 240  # As many as keep its slowest moves under a quarter of a second.
NARROW_NODES = 25  # For a first search, in case there is no time for the whole budget.


class BeamBot(Bot):
    """A bot that looks ahead through the previews, and builds for spins, big clears and combos."""

    pieces_per_second = 2.5

    def __init__(self, heuristic: Heuristic, nodes: int = EXPERT_NODES) -> None:
        """It looks on from so many `nodes` for each move, however long that takes."""
        self.heuristic, self.nodes = heuristic, nodes
        self._search: BeamSearch | None = None
        self._stack = -1  # That it last thought about.

    def heuristic_for(self, view: View) -> Heuristic:
        """The weights to play this view's game by."""
        return self.heuristic

    def search_for(self, view: View) -> BeamSearch:
        """The search for this view's game, which is the last one unless the rules have changed."""
        wanted = view.moves, self.heuristic_for(view)
        if self._search is None or (self._search.moves, self._search.heuristic) != wanted:
            self._search = BeamSearch(*wanted)
        if view.stack != self._stack:
            self._stack = view.stack
            self._search.tree.prune()
        return self._search

    def think(self, view: View) -> Iterator[Plan | None]:
        """Search narrowly, and then with the whole budget.

        A narrow look at all the previews chooses far better than a wide look at the first. The tree
        keeps that work, so the second search does not do it again.
        """
        search, is_first = self.search_for(view), True
        for nodes in sorted({min(NARROW_NODES, self.nodes), self.nodes}):
            plan = None
            for beam in search.beams(view, nodes):
                plan = beam[0].first if beam else plan
                yield plan if is_first else None
                if beam and all(node.first is plan for node in beam):
                    break  # Looking further could not change the move.
            is_first = False
            yield plan


class BuiltInBeamBot(BeamBot):
    """A `BeamBot` that has other weights for games with no hold, or no previews of its own."""

    def heuristic_for(self, view: View) -> Heuristic:
        if view.has_partners or not view.previews:
            return WITHOUT_PREVIEWS
        return self.heuristic if Action.HOLD in view.moves.actions else WITHOUT_HOLD
