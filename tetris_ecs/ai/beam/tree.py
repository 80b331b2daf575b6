"""`Tree`: the placements that a search has tried, kept so that the next move need not try them."""

from operator import attrgetter
from typing import NamedTuple

from tetris_ecs.ai.beam.judging import Judgement, StackJudge
from tetris_ecs.ai.view import View
from tetris_ecs.play.search.grid import BitGrid
from tetris_ecs.play.search.reach import Rest

# Of a later piece's placements, so many that clear rows are followed, and so many that do not.
MOST_BRANCHES = 4


class Branch(NamedTuple):
    """One placement of a piece on a stack, and the stack that it leaves."""

    promise: int  # That stack's worth, if no garbage comes.
    rest: Rest
    rows: int
    stack: int
    blocked: int
    judgement: Judgement


class Tree:
    """The branches from each stack that the search has reached, in this move or the one before.

    A branch does not depend on the way to its stack, nor on waiting garbage. So the tree only saves
    time: a search chooses the same move with it as without.
    """

    def __init__(self, judge: StackJudge) -> None:
        self.judge = judge
        self._branches: dict[object, list[Branch]] = {}
        self._earlier: dict[object, list[Branch]] = {}
        self._judgements: dict[int, Judgement] = {}  # Two orders of pieces often make one stack.

    def prune(self) -> None:
        """Begin a new move, and forget whatever the last one did not reach."""
        self._earlier, self._branches, self._judgements = self._branches, {}, {}

    def branches(
        self, view: View, stack: int, blocked: int, piece: tuple[str, int]
    ) -> list[Branch]:
        """The best few placements of a new piece on this stack."""
        key = stack, blocked, piece, view.sinks, view.can_tuck
        found = self._branches.get(key) or self._earlier.get(key)
        if found is None:
            found = self._best_few(view, stack, blocked, piece)
        self._branches[key] = found
        return found

    def _best_few(
        self, view: View, stack: int, blocked: int, piece: tuple[str, int]
    ) -> list[Branch]:
        if (entry := view.moves.entry(stack, *piece)) is None:
            return []
        tucks = piece[0] in self.judge.spinners or self.judge.needs_tucks(stack)
        rests = view.rests(stack, *piece, entry, tucks)
        sensible = [rest for rest in rests if _is_sensible(self.judge.grid, stack, blocked, rest)]
        tried = [self.branch(stack, blocked, rest) for rest in sensible or rests]
        clearing, others = [each for each in tried if each.rows], [e for e in tried if not e.rows]
        return _best(clearing) + _best(others)

    def branch(self, stack: int, blocked: int, rest: Rest) -> Branch:
        """Put a piece on a stack, clear any rows, and judge what is left."""
        grid, stack = self.judge.grid, stack | rest.bits
        if full := grid.full_rows(stack & ~blocked):
            stack, blocked = grid.without(stack, full), grid.without(blocked, full)
        if (judgement := self._judgements.get(stack)) is None:
            judgement = self._judgements[stack] = self.judge.judge(stack)
        promise = judgement.worth + self.judge.height_worth(judgement.top, judgement.middle_top)
        return Branch(promise, rest, full.bit_count(), stack, blocked, judgement)


def _is_sensible(grid: BitGrid, stack: int, blocked: int, rest: Rest) -> bool:
    """Whether a placement clears a row, covers nothing, or covers one cell as a slot's roof does.

    About half do none of those. They are so seldom the best that a wider beam is worth more.
    """
    empty = grid.inside ^ (stack | rest.bits)
    gaps = rest.bits >> grid.stride & empty
    if not gaps or grid.full_rows(stack ^ blocked | rest.bits):
        return True
    is_shallow = gaps.bit_count() == 1 and not gaps >> grid.stride & empty
    return is_shallow and bool(grid.beside(gaps) & empty)


def _best(branches: list[Branch]) -> list[Branch]:
    return sorted(branches, key=attrgetter("promise"), reverse=True)[:MOST_BRANCHES]
