"""The solver's search: depth first for each subgoal, with the subgoals taking turns.

What it learns of a position holds for every queue, so one `Search` can be given thousands.
"""

import functools
import heapq
import operator
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from tetris_ecs.play.search.placements import PlayablePiece
from tetris_ecs.play.search.puzzles.covering import Covering
from tetris_ecs.play.search.puzzles.positions import (
    Hand,
    Puzzle,
    PuzzleMove,
    PuzzlePosition,
    Supply,
)
from tetris_ecs.play.search.puzzles.subgoals import Rank, Subgoal, subgoals_for

POSITIONS_A_TURN = 50  # Positions that one subgoal is searched for, before another may have a turn.
EFFORT_A_POSITION = 30  # This many tries at covering take about as long as one position.
_MOST_DEAD_ENDS = 500_000


class SearchStep(NamedTuple):
    """A move of a solution, and whether its piece comes by hold."""

    move: PuzzleMove
    hold: bool


Path = tuple[SearchStep, ...]
Layout = frozenset[tuple[str, int]]  # Each piece's name, and its cells had no row cleared.
Option = tuple[Rank, bool, PuzzleMove, Hand]


@dataclass(slots=True)
class _Visit:
    """A position on the path that is being tried."""

    key: tuple[Subgoal, PuzzlePosition, Hand]
    path: Path
    options: Iterator[Option]
    leads_to_a_win: bool = False


class Search:
    """The search of one puzzle, with caches that last from one queue to the next."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.covering, self._open = puzzle, Covering(puzzle), Subgoal(puzzle)
        self._dead_ends: set[tuple[Subgoal, PuzzlePosition, Hand]] = set()
        self._subgoals = functools.lru_cache(maxsize=256)(functools.partial(subgoals_for, puzzle))
        self._moves = functools.lru_cache(maxsize=20_000)(self._ranked_moves)
        self._may_succeed = functools.lru_cache(maxsize=300_000)(self._judge)

    def paths(
        self,
        at: PuzzlePosition,
        hand: Hand,
        *,
        starts: Sequence[PlayablePiece] | None = None,
        first: Iterable[Subgoal] = (),
        every: bool = False,
    ) -> Iterator[Path | None]:
        """Yield each solution, and between them None for every position that is tried.

        `starts` are the places of a piece that is in play already, and of the one that hold would
        bring. With `every`, no layout is missed, though one may come twice. Without it, a position
        is searched from only once, however it was built.
        """
        if len(self._dead_ends) > _MOST_DEAD_ENDS:
            self._dead_ends.clear()
        walk = functools.partial(self._walk, at=at, hand=hand, starts=starts, every=every)
        for subgoal in first:
            yield from walk(subgoal)
        supply = self.puzzle.supply(hand, self.puzzle.pieces_left(at, hand))
        if not self.puzzle.may_win(at, supply):
            return
        subgoals, are_all = self._subgoals(at, supply)
        # A subgoal's share of the time falls with its place. The open one gets the second's share.
        waiting = [
            (place**2, place**2, place, subgoal) for place, subgoal in enumerate(subgoals, 1)
        ]
        if not are_all:
            heapq.heappush(waiting, (4, 4, 0, self._open))
        walks: dict[int, Iterator[Path | None]] = {}
        while waiting:
            due, wait, place, subgoal = heapq.heappop(waiting)
            walks[place] = walks.get(place) or walk(subgoal)
            for count, found in enumerate(walks[place], 1):
                yield found
                if count == POSITIONS_A_TURN:
                    heapq.heappush(waiting, (due + wait, wait, place, subgoal))
                    break
            else:
                if subgoal is self._open:  # It has ruled out whatever the others could find.
                    return

    def _walk(
        self,
        subgoal: Subgoal,
        at: PuzzlePosition,
        hand: Hand,
        starts: Sequence[PlayablePiece] | None,
        every: bool,
    ) -> Iterator[Path | None]:
        if not self._is_worth_searching(subgoal, at, hand):
            yield None
            return
        puzzle, dead_ends, effort = self.puzzle, self._dead_ends, self.covering.effort
        visits = [_Visit((subgoal, at, hand), (), self._options(subgoal, at, hand, starts))]
        seen: set[object] = set()
        while visits:
            visit = visits[-1]
            if (option := next(visit.options, None)) is None:
                self._leave(visits)
                continue
            _, hold, move, hand = option
            at, subgoal = move.position, visit.key[0]
            if puzzle.has_won(at):
                visit.leads_to_a_win = True
                yield (*visit.path, SearchStep(move, hold))
                continue
            key = (subgoal := self._open if subgoal.is_met(at) else subgoal), at, hand
            if self._is_worth_searching(*key) and key not in dead_ends:
                path = (*visit.path, SearchStep(move, hold))
                mark = (key, layout_of(puzzle, path)) if every else key
                if mark in seen:  # It has been searched, and was no dead end.
                    visit.leads_to_a_win = True
                else:
                    seen.add(mark)
                    visits.append(_Visit(key, path, self._options(*key)))
                    yield None
            for _ in range((self.covering.effort - effort) // EFFORT_A_POSITION):
                yield None
                effort = self.covering.effort

    def _leave(self, visits: list[_Visit]) -> None:
        """Step back from a position, and record it as a dead end if it led to no win.

        The first is never recorded, since its piece may have had fewer moves than a new one.
        """
        done = visits.pop()
        if visits and done.leads_to_a_win:
            visits[-1].leads_to_a_win = True
        elif visits:
            self._dead_ends.add(done.key)

    def _is_worth_searching(self, subgoal: Subgoal, at: PuzzlePosition, hand: Hand) -> bool:
        supply, left = self.puzzle.supply, self.puzzle.pieces_left(at, hand)
        for_subgoal = supply(hand, subgoal.most_pieces(at, left))
        return self._may_succeed(subgoal, at, supply(hand, left), for_subgoal)

    def _judge(
        self, subgoal: Subgoal, at: PuzzlePosition, for_goal: Supply, for_subgoal: Supply
    ) -> bool:
        may_win = self.puzzle.may_win(at, for_goal)
        return may_win and subgoal.is_possible(at, for_subgoal, self.covering)

    def _options(
        self,
        subgoal: Subgoal,
        at: PuzzlePosition,
        hand: Hand,
        starts: Sequence[PlayablePiece] | None = None,
    ) -> Iterator[Option]:
        """The moves from a position, most promising first, and of equals the one with no hold."""
        options: list[Option] = []
        choices = self.puzzle.choices(hand)
        if starts is not None and starts[1:] and not choices[1:]:
            choices = (*choices, (hand.held, True, choices[0][2]))  # Same shape, other start.
        for number, (symbol, hold, after) in enumerate(choices):
            if starts is None:
                start = self.puzzle.entry(at, symbol)
            else:
                start = starts[number] if number < len(starts) else None
            if start is None:  # If the first piece cannot enter, there is no time to hold it.
                break
            options += [
                (rank, hold, move, after) for rank, move in self._moves(subgoal, at, symbol, start)
            ]
        return iter(sorted(options, key=operator.itemgetter(0, 1)))

    def _ranked_moves(
        self, subgoal: Subgoal, at: PuzzlePosition, symbol: str, start: PlayablePiece
    ) -> list[tuple[Rank, PuzzleMove]]:
        moves = self.puzzle.moves_from(at, start, subgoal.within(at, symbol))
        return [
            ((not self.puzzle.has_won(move.position), *subgoal.rank(move)), move)
            for move in filter(subgoal.allows, moves)
        ]


def layout_of(puzzle: Puzzle, path: Path) -> Layout:
    """Where a solution's pieces lie, in any order. Two solutions are distinct if this differs."""
    pieces, cleared = [], list[int]()
    for move, _ in path:
        bits = move.rest.bits
        for rows in reversed(cleared):
            bits = puzzle.grid.with_rows(bits, rows)
        pieces.append((move.start.name, bits))
        cleared += [move.cleared] if move.cleared else []
    return frozenset(pieces)
