"""Numbers the colours of a game, and reads a board and its pieces as those numbers.

The numbers follow from the game's files alone, and never from the order in which colours turn up
in play. So they are the same for every seed, seat and process.
"""

import ast
import contextlib
import functools
import itertools
import linecache
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.blocks import BLOCKED_BLOCK, GARBAGE_BLOCK, Block, Position
from tetris_ecs.engine.board.piece import InPlay
from tetris_ecs.engine.board.pieces import colors_of, held_piece
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.modding.direct_calls import texts_of
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.color import parse_color

MOST_LISTED = 10_000  # So that every number fits an int16.
_STEP = 0x33  # Between the six levels of red, green and blue that web-safe colours have.
WEB_SAFE = tuple(
    f"#{bytes(rgb).hex()}" for rgb in itertools.product(range(0, 256, _STEP), repeat=3)
)


def numbered_colors(recipe: Recipe) -> tuple[str, ...]:
    """The colour that each number stands for, from "" for 0.

    What varies most between games comes last, so that it moves no other colour's number. A mod may
    work out any colour as it plays, so with mods the list ends in `WEB_SAFE`.
    """
    setup, listed = recipe.setup, ["", GARBAGE_BLOCK.color, BLOCKED_BLOCK.color]
    for shape in setup.pack.shapes:
        listed += shape.color, *shape.colors
    for mod in sorted((mod for mod, _ in recipe.mods), key=lambda mod: (not mod.bundle, mod.name)):
        for text in _code_of(mod):
            listed += _colors_written_in(text)
    listed += [color for _, color in sorted(setup.legend.items())]
    exact = tuple(dict.fromkeys(listed))
    return exact[:MOST_LISTED] + WEB_SAFE if recipe.mods or exact[MOST_LISTED:] else exact


def _code_of(mod: Mod) -> list[str]:
    if mod.source is None:  # The running program has made it, and a bot's game may load that file.
        return ["".join(linecache.getlines(mod.path))]
    return texts_of(mod.source)


@functools.lru_cache(maxsize=128)
def _colors_written_in(source: str) -> tuple[str, ...]:
    """The strings in some Python that are colours, in the order in which they are written."""
    try:
        constants = [each for each in ast.walk(ast.parse(source)) if isinstance(each, ast.Constant)]
    except (SyntaxError, ValueError):  # A package may hold a file that it never imports.
        return ()
    found = []
    for constant in sorted(constants, key=lambda each: (each.lineno, each.col_offset)):
        with contextlib.suppress(ValueError):
            found.append(parse_color(constant.value))
    return tuple(found)


class ColorReader:
    """Makes the observations `colors` and `piece_colors`, from each `Block.color`."""

    def __init__(self, recipe: Recipe, size: tuple[int, int]) -> None:
        self.colors, self._size = numbered_colors(recipe), size
        # A web-safe colour may be listed before that too, and then has its first number.
        self._numbers = {color: number for number, color in [*enumerate(self.colors)][::-1]}
        setup = recipe.setup
        most_blocks = max(len(shape.cells) for shape in setup.pack.shapes)
        self._pieces_size = 2 + setup.rules.deal.previews, most_blocks
        self.forget()

    def spaces(self) -> dict[str, spaces.Box]:
        """The space of each of the two observations."""
        sizes = {"colors": self._size, "piece_colors": self._pieces_size}
        most = len(self.colors) - 1
        return {name: spaces.Box(0, most, size, np.int16) for name, size in sizes.items()}

    def forget(self) -> None:
        """Drop the rows that have been read, since another board stamps its rows afresh."""
        self._rows: dict[int, bytes] = {}
        self._stack, self._appearance = b"", (-1, -1)

    def read(self, world: BoardWorld) -> dict[str, NDArray[np.int16]]:
        """The two observations of a board as it stands."""
        return {"colors": self._cells(world), "piece_colors": self._pieces(world)}

    def _number(self, color: str) -> int:
        """A listed colour's number, or else that of the nearest in `WEB_SAFE`."""
        if (number := self._numbers.get(color)) is not None:
            return number
        red, green, blue = (round(part / _STEP) for part in bytes.fromhex(color[1:]))
        return len(self.colors) - len(WEB_SAFE) + (red * 6 + green) * 6 + blue

    def _cells(self, world: BoardWorld) -> NDArray[np.int16]:
        """The number of each cell, top row first. A row is read again only when it has changed."""
        rows, width = self._size
        if self._appearance != world.appearance:
            # A write through esper changes no row's stamp.
            known = self._rows if self._appearance[1] == world.direct_writes else {}
            stamps = world.cells.stamps[:rows]
            self._rows = {
                stamp: known.get(stamp) or self._row(world, y) for y, stamp in enumerate(stamps)
            }
            stack = b"".join([self._rows[stamp] for stamp in reversed(stamps)])
            self._stack, self._appearance = stack.rjust(2 * rows * width, b"\0"), world.appearance
        cells: NDArray[np.int16] = np.ndarray(self._size, np.int16, bytearray(self._stack))
        for _, (piece,) in world.queries[InPlay,]:
            for block in map(world.tables.__getitem__, piece.blocks):
                x, y = block[Position]
                if y < rows:
                    cells[-1 - y, x] = self._number(block[Block].color)
        return cells

    def _row(self, world: BoardWorld, y: int) -> bytes:
        row = np.zeros(self._size[1], np.int16)
        for x, block in world.cells.columns(y):
            row[x] = self._number(world.tables[block][Block].color)
        return row.tobytes()

    def _pieces(self, world: BoardWorld) -> NDArray[np.int16]:
        """A row for the piece in play, the hold and each preview, with a number for each block."""
        found, player = np.zeros(self._pieces_size, np.int16), world.players[0]
        previews = world.queue[: len(found) - 2]
        for row, piece in enumerate(
            [world.steered.get(player), held_piece(world, player), *previews]
        ):
            if piece is None:
                continue
            if row == 0:  # Its blocks exist, and a mod may have changed any one of them.
                blocks = world.tables[piece][InPlay].blocks
                colors = [world.tables[block][Block].color for block in blocks]
            else:
                colors = colors_of(world, piece)
            found[row, : len(colors)] = [self._number(color) for color in colors]
        return found

    def __getstate__(self) -> dict[str, Any]:
        """Leave the rows out of a copy, whose board stamps its rows afresh."""
        return vars(self) | {"_rows": {}, "_appearance": (-1, -1)}
