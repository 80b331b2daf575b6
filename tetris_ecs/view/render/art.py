"""Small pictures for the menus: pieces and boards that are written as text, and medals."""

import functools
from collections.abc import Sequence

from tetris_ecs.content.shapes import load_pack
from tetris_ecs.engine.board.blocks import GARBAGE_BLOCK, Block
from tetris_ecs.rules.cells import GAP_MARKS, Cells
from tetris_ecs.rules.sequence import marks_of
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import Rgba, Skin, faded, rgba

MEDAL_WIDTH = 13
_MEDAL_COLORS = ("#cd8b4f", "#c5cede", "#f0c93c")
_MOST_COLUMNS = 40
# A piece for each seat or profile, in turn.
EMBLEMS = tuple(
    tuple(art.split())
    for art in ("IIII", "..L LLL", ".T. TTT", ".SS SS.", "ZZ. .ZZ", "OO OO", "J.. JJJ")
)


def _is_dark_and_colourful(skin: Skin) -> bool:
    return skin.theme.blocks != "pixel" and sum(skin.panel[:3]) < 1.2


def emblem_color(skin: Skin, number: int) -> Rgba:
    """The colour that stands for the seat with this number, from 0: that of its emblem."""
    return usual_look(skin, EMBLEMS[number % len(EMBLEMS)][-1].strip(".")[0])[0]


def gold(skin: Skin) -> Rgba:
    """The colour of a win: gold, or the accent colour in a theme where gold could not be read."""
    return rgba(_MEDAL_COLORS[2]) if _is_dark_and_colourful(skin) else skin.accent


def verdict_color(skin: Skin, lead: float) -> Rgba:
    """The colour of a figure that is ahead of the personal best, or behind it."""
    if lead < 0:
        return skin.danger
    return rgba("#57c867") if _is_dark_and_colourful(skin) else skin.text


def usual_look(skin: Skin, symbol: str) -> tuple[Rgba, int]:
    """The colour and pattern of the tetromino with this symbol. Any other symbol is garbage."""
    pack = load_pack("tetrominoes")
    shape = next((each for each in pack.shapes if each.symbol == symbol), None)
    return skin.block_look(Block(symbol, shape.color) if shape else GARBAGE_BLOCK, pack)


@functools.lru_cache(maxsize=256)
def cells_by_mark(rows: tuple[str, ...]) -> dict[str, Cells]:
    """The cells of each mark in a drawing, counted from its bottom left."""
    cells: dict[str, list[tuple[int, int]]] = {}
    for cell, mark in marks_of(rows).items():
        cells.setdefault(mark, []).append(cell)
    return {mark: tuple(found) for mark, found in cells.items()}


def draw_art(painter: Painter, rows: Sequence[str], box: Box, most_cell: float = 26) -> None:
    """Draw rows of symbols as blocks, in the middle of a box. A lower-case letter is a ghost."""
    columns = min(_MOST_COLUMNS, max([1, *map(len, rows)]))
    cell = min(most_cell, box.width / columns, box.height / max(1, len(rows)))
    cell = max(1, int(cell * painter.scale)) / painter.scale
    # Boards of three to five rows stand on one line, and a lone piece floats.
    floor = min(
        box.bottom, box.mid_y + cell * (len(rows) if len(rows) < 3 else max(5, len(rows))) / 2
    )
    x, floor = painter.snap(box.mid_x - columns * cell / 2), painter.snap(floor)
    for mark, cells in cells_by_mark(tuple(row[:columns] for row in rows)).items():
        if mark not in GAP_MARKS:
            look = usual_look(painter.skin, mark.upper())
            painter.blocks(cells, x, floor, cell, *look, ghost=mark.islower())


def draw_medals(painter: Painter, x: float, y: float, won: int, of: int, side: float = 10) -> None:
    """Draw a row of medals, from the middle of its left end. One that is not yet won is a ring."""
    skin = painter.skin
    for place in range(of):
        disc = Box(x + place * side * 1.3, y - side / 2, side, side)
        if place >= won:
            painter.outline(disc, faded(skin.quiet, 0.5), side, 1.5)
        else:
            is_plain = not _is_dark_and_colourful(skin)
            painter.disc(disc, skin.text if is_plain else rgba(_MEDAL_COLORS[place]))
