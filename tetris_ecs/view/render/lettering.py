"""Draws words in letters that are built from blocks."""

import functools

from tetris_ecs.rules.cells import Cells, extent, read_cells
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import Rgba

ROWS = 5
_LETTERS = "123ACEGIMORSTVN"
_DRAWINGS = """
##. ### ### ### ### ### #### ### ##### ### #### ### ### #...# ##..#
.#. ..# ..# #.# #.. #.. #... .#. #.#.# #.# #..# #.. .#. #...# ###.#
.#. ### .## ### #.. ##. #.## .#. #.#.# #.# #### ### .#. ##.## #.#.#
.#. #.. ..# #.# #.. #.. #..# .#. #...# #.# #.#. ..# .#. .###. #.###
### ### ### #.# ### ### #### ### #...# ### #.## ### .#. ..#.. #..##
"""


@functools.cache
def _letter(letter: str) -> Cells:
    rows = [row.split()[_LETTERS.index(letter)] for row in _DRAWINGS.strip().splitlines()]
    return read_cells(rows, ROWS)


def can_spell(word: str) -> bool:
    """Whether there is a block letter for each of a word's letters."""
    return all(letter in _LETTERS for letter in word)


def columns_of(word: str) -> int:
    """How many cells wide a word is in block letters."""
    return sum(extent(_letter(letter))[0] + 1 for letter in word) - 1


def draw_word(
    painter: Painter, word: str, mid_x: float, top: float, cell: float, colors: list[Rgba]
) -> None:
    """Draw a word in block letters. Each letter is one joined piece, in the next of the colours."""
    cell = max(painter.snap(cell), 1 / painter.scale)
    x, floor = painter.snap(mid_x - columns_of(word) * cell / 2), painter.snap(top + ROWS * cell)
    for index, letter in enumerate(word):
        painter.blocks(_letter(letter), x, floor, cell, colors[index % len(colors)], pattern=1)
        x += (extent(_letter(letter))[0] + 1) * cell
