"""`StackShape`: the heights, holes and rows of a stack, as a player would describe them."""

import collections
from collections.abc import Iterable
from typing import NamedTuple

from tetris_ecs.play.game import Game
from tetris_ecs.rules.cells import Cell, Cells


class StackShape(NamedTuple):
    """The cells of a stack's blocks, on a board of some width."""

    cells: frozenset[Cell]
    width: int

    @property
    def heights(self) -> list[int]:
        """The height of each column, from the left."""
        heights = [0] * self.width
        for x, y in self.cells:
            heights[x] = max(heights[x], y + 1)
        return heights

    @property
    def holes(self) -> Cells:
        """The empty cells that have a block somewhere over them."""
        under = ((x, y) for x, height in enumerate(self.heights) for y in range(height))
        return tuple(cell for cell in under if cell not in self.cells)

    @property
    def full_rows(self) -> list[int]:
        counts = collections.Counter(y for _, y in self.cells)
        return [y for y, count in counts.items() if count == self.width]

    def gaps_in(self, y: int) -> Cells:
        """The empty cells of a row."""
        return tuple((x, y) for x in range(self.width) if (x, y) not in self.cells)

    def with_piece(self, cells: Iterable[Cell]) -> "StackShape":
        """The stack with these blocks added. Its full rows stay."""
        return self._replace(cells=self.cells.union(cells))

    def after_clear(self, cells: Iterable[Cell]) -> Cells:
        """Where these cells come to be, once the full rows have gone."""
        full = self.full_rows
        return tuple((x, y - sum(row < y for row in full)) for x, y in cells if y not in full)

    def cleared(self) -> "StackShape":
        """The stack without its full rows."""
        return self._replace(cells=frozenset(self.after_clear(self.cells)))


def stack_shape_of(game: Game) -> StackShape:
    """The shape of a game's stack, as it is now."""
    blocks = game.board.describe(game.board.stack)
    return StackShape(frozenset((cell.x, cell.y) for cell, _ in blocks), game.width)
