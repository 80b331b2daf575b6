"""Subgoals: the ways in which a puzzle's goal could be met, each with cells to be filled.

A search with one subgoal is far narrower than one without. Where the subgoals might miss a
solution, the open subgoal is searched too, so the answer is the same as a plain search would give.
"""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

from tetris_ecs.engine.systems.spin import CORNERS_NEEDED
from tetris_ecs.play.search.grid import places_in
from tetris_ecs.play.search.puzzles.covering import Covering
from tetris_ecs.play.search.puzzles.positions import Puzzle, PuzzleMove, PuzzlePosition, Supply
from tetris_ecs.play.search.reach import Reach

MOST_HEIGHTS = 4  # Heights of perfect clear. Any higher ones are left to the open subgoal.
MOST_SLOTS = 3000
MOST_SLOTS_TRIED = 200  # Tested for whether a piece can be spun into them as they stand.
MOST_SLOTS_ROOFED = 40  # Tested for whether one more block would allow that.

Rank = tuple[int, ...]  # The lowest is tried first.


@dataclass(frozen=True)
class Subgoal:
    """A restriction on the search. This base class is the open subgoal, which rules nothing out."""

    puzzle: Puzzle

    def is_met(self, at: PuzzlePosition) -> bool:
        """Whether the subgoal has been reached. From there on, the open subgoal takes over."""
        return False

    def within(self, at: PuzzlePosition, symbol: str) -> int:
        """The cells that this piece may use."""
        return -1

    def allows(self, move: PuzzleMove) -> bool:
        return True

    def most_pieces(self, at: PuzzlePosition, left: int) -> int:
        """The most pieces, of those `left`, that can be placed before the subgoal is met."""
        return left

    def is_possible(self, at: PuzzlePosition, supply: Supply, covering: Covering) -> bool:
        """Whether the subgoal might still be met from here. Only False is certain."""
        return True

    def rank(self, move: PuzzleMove) -> Rank:
        at, grid = move.position, self.puzzle.grid
        holes = (grid.under(at.stack) ^ at.stack).bit_count()
        gains = at.spins if self.puzzle.spins_wanted else 3 * at.lines - holes
        return -at.best_combo, -gains, move.rest.bits.bit_length()


@dataclass(frozen=True)
class KnownWay(Subgoal):
    """The subgoal that allows only the moves of a solution that was found before."""

    outcomes: frozenset[tuple[int, int, str]]

    def allows(self, move: PuzzleMove) -> bool:
        return outcome_of(move.position, move.rest.spin) in self.outcomes


def outcome_of(at: PuzzlePosition, spin: str) -> tuple[int, int, str]:
    """A key for the result of a move, which is the same wherever the search began."""
    return at.pieces, at.stack, spin


@dataclass(frozen=True)
class PerfectClear(Subgoal):
    """The subgoal of a board that is empty once `lines` lines have been cleared in all."""

    lines: int
    smallest: int  # The blocks of the smallest piece.

    def _empty(self, at: PuzzlePosition) -> int:
        grid = self.puzzle.grid
        return grid.inside & ~at.stack & (1 << (self.lines - at.lines) * grid.stride) - 1

    def is_met(self, at: PuzzlePosition) -> bool:
        return at.perfect

    def within(self, at: PuzzlePosition, symbol: str) -> int:
        return self._empty(at)

    def most_pieces(self, at: PuzzlePosition, left: int) -> int:
        # Rows that are full already go when the next piece locks, so one is always placed.
        return min(left, max(1, self._empty(at).bit_count() // self.smallest))

    def is_possible(self, at: PuzzlePosition, supply: Supply, covering: Covering) -> bool:
        empty = self._empty(at)
        return covering.can_cover(empty, empty, supply, self.lines - at.lines)

    def rank(self, move: PuzzleMove) -> Rank:
        """Prefer moves that leave one compact space to fill, with nothing over it."""
        grid, stack, empty = self.puzzle.grid, move.position.stack, self._empty(move.position)
        edge = (empty ^ empty << 1).bit_count() + (empty ^ empty << grid.stride).bit_count()
        return 0, edge + 2 * (grid.under(stack) & empty).bit_count(), move.rest.bits.bit_length()


@dataclass(frozen=True)
class SpinSlot(Subgoal):
    """The subgoal that the next clear is a spin of this piece into these cells."""

    symbol: str
    slot: int
    needed: int  # The rest of its rows, and enough of its corners.
    before: PuzzlePosition  # Where the search began.

    def is_met(self, at: PuzzlePosition) -> bool:
        return at.spins > self.before.spins

    def within(self, at: PuzzlePosition, symbol: str) -> int:
        return -1 if symbol == self.symbol and not self.needed & ~at.stack else ~self.slot

    def allows(self, move: PuzzleMove) -> bool:
        return self.is_met(move.position) or not (move.cleared or move.rest.bits & self.slot)

    def is_possible(self, at: PuzzlePosition, supply: Supply, covering: Covering) -> bool:
        if self.symbol not in supply.pool:
            return False
        allowed = self.puzzle.grid.inside & ~at.stack & ~self.slot
        others = self.puzzle.supply_without(supply, self.symbol)
        return covering.can_cover(self.needed & allowed, allowed, others)

    def rank(self, move: PuzzleMove) -> Rank:
        """Prefer moves that fill what is needed, bury none of it, and leave the way in open."""
        grid, stack = self.puzzle.grid, move.position.stack
        if self.is_met(move.position):
            return 0, 0, 0
        missing = self.needed & ~stack
        in_the_way = grid.over(self.slot) & stack & ~self.needed
        buried = missing & grid.under(stack)
        cost = missing.bit_count() + 2 * buried.bit_count() + 2 * in_the_way.bit_count()
        return 0, 1 + cost, move.rest.bits.bit_length()


def subgoals_for(puzzle: Puzzle, at: PuzzlePosition, supply: Supply) -> tuple[list[Subgoal], bool]:
    """A position's subgoals, likeliest first, and whether every solution is sure to meet one."""
    if puzzle.goal.clear_board and not at.perfect:
        return _perfect_clears(puzzle, at, supply)
    if at.spins < puzzle.spins_wanted:
        return _spin_slots(puzzle, at, supply)
    return [], False


def _is_orderly(puzzle: Puzzle, at: PuzzlePosition, supply: Supply) -> bool:
    """Whether no row is full, and no empty row can ever lie under a block.

    A shape that is in parts could leave one. The rows that are cleared then need not be the lowest.
    """
    grid = puzzle.grid
    poses = (pose for each in set(supply.pool) for pose in puzzle.moves.poses(puzzle.names[each]))
    return not grid.full_rows(at.stack) and all(
        grid.rows_with(bits).bit_count() == grid.top(bits)
        for bits in (at.stack, *(pose.bits for pose in poses))
    )


def _may_overlap(puzzle: Puzzle, supply: Supply, rows: int) -> bool:
    """Whether a piece might enter into a stack this high and play on, which loses blocks."""
    entries = (puzzle.moves.entry(0, puzzle.names[each]) or 0 for each in set(supply.pool))
    return not puzzle.setup.rules.loss.spawn_overlap and min(entries) // puzzle.grid.stride < rows


def _perfect_clears(
    puzzle: Puzzle, at: PuzzlePosition, supply: Supply
) -> tuple[list[Subgoal], bool]:
    """A subgoal for each height of perfect clear that the pieces have the right blocks for."""
    grid, there = puzzle.grid, at.stack.bit_count()
    sizes = [puzzle.sizes[each] for each in set(supply.pool)]
    highest = (there + supply.blocks) // grid.width
    heights = [
        rows
        for rows in range(max(1, grid.top(at.stack)), highest + 1)
        if (rows * grid.width - there) % math.gcd(*sizes) == 0
    ]
    searched = [rows for rows in heights[:MOST_HEIGHTS] if rows <= grid.rows]
    is_sure = _is_orderly(puzzle, at, supply) and not _may_overlap(puzzle, supply, highest)
    subgoals: list[Subgoal] = [
        PerfectClear(puzzle, at.lines + rows, min(sizes)) for rows in searched
    ]
    return subgoals, is_sure and searched == heights


def _spin_slots(puzzle: Puzzle, at: PuzzlePosition, supply: Supply) -> tuple[list[Subgoal], bool]:
    """A subgoal for each slot that a spin could be built in, and whether no other way can exist.

    None can if there are too few blocks to clear another row first.
    """
    slots = [*itertools.islice(_slots(puzzle, at, supply), MOST_SLOTS + 1)]
    slots.sort(key=lambda each: each[0])
    cheapest = [subgoal for _, subgoal in slots[:MOST_SLOTS_TRIED]]
    likely = dict.fromkeys(filter(_can_be_spun_into, cheapest))
    if not likely:  # As for a T-spin triple, whose kick needs an overhang.
        roofed = (
            each for subgoal in cheapest[:MOST_SLOTS_ROOFED] for each in _with_a_roof(subgoal)
        )
        likely = dict.fromkeys(filter(_can_be_spun_into, roofed))
    is_sure = (
        len(slots) <= MOST_SLOTS
        and puzzle.blocks_to_clear(at, puzzle.goal.spin_rows + 1) > supply.blocks
        and _is_orderly(puzzle, at, supply)
        and not _may_overlap(puzzle, supply, puzzle.grid.rows)
    )
    return [*likely | dict.fromkeys(subgoal for _, subgoal in slots)], is_sure


def _slots(puzzle: Puzzle, at: PuzzlePosition, supply: Supply) -> Iterator[tuple[int, SpinSlot]]:
    """Every spin slot, from the floor up, with the fewest blocks that it could take to build."""
    grid, top = puzzle.grid, puzzle.grid.top(at.stack)
    empty = grid.inside & ~at.stack
    for bottom, symbol in itertools.product(
        range(min(grid.rows, top + supply.blocks)), sorted(puzzle.spinners & set(supply.pool))
    ):
        spare = puzzle.supply_without(supply, symbol).blocks
        for pose in puzzle.moves.poses(puzzle.names[symbol]):
            for place in range(bottom * grid.stride, bottom * grid.stride + grid.width):
                if (slot := grid.moved(pose.bits, place)) & ~empty:
                    continue
                corners = [grid.place_after(place, offset) for offset in pose.front + pose.back]
                for needed in _needs(puzzle, empty & ~slot, slot, corners):
                    # Each empty row under it takes a block too, or it would hang in the air.
                    under = grid.left & (1 << bottom * grid.stride) - 1
                    cost = (
                        needed.bit_count()
                        + (under & ~grid.rows_with(at.stack | needed)).bit_count()
                    )
                    if cost <= spare:
                        yield cost, SpinSlot(puzzle, symbol, slot, needed, at)


def _needs(puzzle: Puzzle, empty: int, slot: int, corners: list[int]) -> Iterator[int]:
    """The cells to fill, for each choice of rows to clear and of corners to block."""
    grid = puzzle.grid
    for rows in itertools.combinations(places_in(grid.rows_with(slot)), puzzle.goal.spin_rows):
        needed = empty & sum(grid.row << start for start in rows)
        still_open = [at for at in corners if at >= 0 and (empty & ~needed) >> at & 1]
        lacking = max(0, CORNERS_NEEDED - len(corners) + len(still_open))
        for chosen in itertools.combinations(still_open, lacking):
            yield needed | sum({1 << at for at in chosen})


def _with_a_roof(subgoal: SpinSlot) -> Iterator[SpinSlot]:
    """Copies of a slot that each need one more block, in a cell a little above it."""
    grid = subgoal.puzzle.grid
    above = subgoal.slot << grid.stride | subgoal.slot << 2 * grid.stride
    near = (above | above << 1 | above >> 1) & grid.inside
    for place in places_in(near & ~(subgoal.slot | subgoal.needed | subgoal.before.stack)):
        yield replace(subgoal, needed=subgoal.needed | 1 << place)


def _can_be_spun_into(subgoal: SpinSlot) -> bool:
    """Whether the piece can be spun into the slot once just the needed cells are filled.

    If not, further blocks may still give it a kick.
    """
    at = subgoal.before._replace(stack=subgoal.before.stack | subgoal.needed)
    if (start := subgoal.puzzle.entry(at, subgoal.symbol)) is None:
        return False
    reach = Reach(subgoal.puzzle.moves, at.stack, start.name, start.rotation, start.place)
    return any(rest.spin for rest in reach.rests(subgoal.slot))
