"""Tests whether some pieces could cover some cells, ignoring order, gravity and reach.

So a "no" is certain, and a "yes" only means "perhaps".
"""

import functools
import itertools
import math

from tetris_ecs.play.search.grid import places_in
from tetris_ecs.play.search.puzzles.positions import Puzzle, Supply

MOST_EFFORT = 1500  # Tries for one answer, after which it is "yes".
MOST_PIECES = 24  # With more than these, almost anything can be covered.
MOST_SPLITS = 80  # Ways for one piece to lie across the rows.
_MOST_CACHED = 1_000_000


class Covering:
    """The covering test for one puzzle. It caches its answers, which hold for every queue."""

    def __init__(self, puzzle: Puzzle) -> None:
        self.puzzle, self.grid = puzzle, puzzle.grid
        self.effort = 0  # The tries so far, by which the search shares out its time.
        self._stop_at = 0
        self._known: dict[tuple[int, int, str, int, int], bool] = {}
        self._ways = functools.cache(self._ways_over)
        self._less = functools.lru_cache(maxsize=100_000)(self._without)

    def can_cover(self, needed: int, allowed: int, supply: Supply, split_rows: int = 0) -> bool:
        """Whether the pieces might cover every `needed` cell, using only those `allowed`.

        The first `split_rows` rows will all clear, so a piece may lie on both sides of one.
        """
        if needed.bit_count() > supply.blocks:
            return False
        if supply.most > MOST_PIECES or math.comb(split_rows, split_rows // 2) > MOST_SPLITS:
            return True
        if len(self._known) > _MOST_CACHED:
            self._known.clear()
        self._stop_at = self.effort + MOST_EFFORT
        return self._covers(needed, allowed, supply, split_rows)

    def _covers(self, needed: int, allowed: int, supply: Supply, split_rows: int) -> bool:
        if not needed:
            return True
        key = needed, allowed, supply.pool, supply.most, split_rows
        if (known := self._known.get(key)) is None:
            self.effort += 1
            known = self.effort > self._stop_at or self._try(needed, allowed, supply, split_rows)
            self._known[key] = known
        return known

    def _try(self, needed: int, allowed: int, supply: Supply, split_rows: int) -> bool:
        """Try each way to cover the tightest cell, since some piece must cover it."""
        cell, barred = self._tightest(needed, allowed), ~allowed
        for symbol, rest in self._less(supply):
            for bits in self._ways(symbol, cell, split_rows):
                if bits & barred or (left := needed & ~bits).bit_count() > rest.blocks:
                    continue
                if self._covers(left, allowed ^ bits, rest, split_rows):
                    return True
        return False

    def _tightest(self, needed: int, allowed: int) -> int:
        """The needed cell that fewest pieces fit: a dead end if there is one, else the leftmost."""
        stride, column = self.grid.stride, self.grid.left
        left, right, up, down = allowed << 1, allowed >> 1, allowed >> stride, allowed << stride
        has_two_ways = (left | right) & (up | down) | left & right | up & down
        cells = needed & ~(left | right | up | down) or needed & ~has_two_ways or needed
        while not cells & column:
            column <<= 1
        cells &= column
        return (cells & -cells).bit_length() - 1

    def _without(self, supply: Supply) -> list[tuple[str, Supply]]:
        """The different pieces of a supply, each with what is left once it has been used."""
        symbols = dict.fromkeys(supply.pool) if supply.most else ()
        return [(symbol, self.puzzle.supply_without(supply, symbol)) for symbol in symbols]

    def _ways_over(self, symbol: str, cell: int, split_rows: int) -> list[int]:
        """The cells of each way for this shape to lie over this cell."""
        grid, ways = self.grid, dict[int, None]()
        (row, column), wraps = divmod(cell, grid.stride), self.puzzle.moves.rules.board.wrap
        for pose in self.puzzle.moves.poses(self.puzzle.names[symbol]):
            blocks = [divmod(at, grid.stride) for at in places_in(pose.bits)]
            width = 1 + max(x for _, x in blocks)
            whole = (range(low, low + pose.height) for low in range(row - pose.height + 1, row + 1))
            for rows in (
                itertools.combinations(range(split_rows), pose.height) if split_rows else whole
            ):
                for left in (column - x for y, x in blocks if rows[y] == row):
                    if rows[0] >= 0 and (wraps or 0 <= left <= grid.width - width):
                        cells = (((left + x) % grid.width, rows[y]) for y, x in blocks)
                        ways[grid.pack(cells)] = None
        return sorted(
            ways, key=lambda bits: grid.top(bits) - (bits & -bits).bit_length() // grid.stride
        )
