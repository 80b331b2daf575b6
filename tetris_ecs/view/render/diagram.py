"""Draws a starting board straight from its setup, with no game behind it."""

from collections.abc import Iterable
from itertools import groupby

from tetris_ecs.engine.board.blocks import BLOCKED_BLOCK, GARBAGE_BLOCK, Block
from tetris_ecs.rules.cells import BLOCKED, EMPTY, GARBAGE, Cells
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.shape import Pack, Shape
from tetris_ecs.view.render.art import cells_by_mark
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import draw_shape
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import Rgba, faded

_LEAST_BLOCK = 6  # Smaller cells are drawn as plain bars, of which a large board needs far fewer.


def draw_well(painter: Painter, area: Box, columns: int, rows: int, *, grid: bool = True) -> Layout:
    """Draw an empty board, as large as fits, and return its layout."""
    skin, cell = painter.skin, max(0.1, min(area.width / columns, area.height / rows, 72))
    cell = int(cell * painter.scale) / painter.scale if cell * painter.scale >= 8 else cell
    well = area.centred(columns * cell, rows * cell)
    well = well._replace(x=painter.snap(well.x), y=painter.snap(well.y))
    painter.panel(well.inset(-5), skin.line, 9)
    painter.panel(well.inset(-3), skin.well, 7)
    if grid and cell >= _LEAST_BLOCK:
        color, hair = faded(skin.line, 0.6), 1 / painter.scale
        for x in range(1, columns):
            painter.panel(Box(well.x + x * cell, well.y, hair, well.height), color, 0)
        for y in range(1, rows):
            painter.panel(Box(well.x, well.y + y * cell, well.width, hair), color, 0)
    return Layout(area, well, cell, well, well)


def draw_thumbnail(painter: Painter, area: Box, setup: Setup, least_rows: int) -> None:
    """Draw the bottom of a starting board, up to a row above its highest block."""
    rows = min(setup.height, max(least_rows, len(setup.board) + 1))
    draw_start(painter, draw_well(painter, area, setup.width, rows, grid=False), setup)


def draw_piece(painter: Painter, pack: Pack, shape: Shape, box: Box, cell: float) -> None:
    """Draw one of a pack's shapes in the middle of a box, as the theme shows it in a game."""
    looks = (painter.skin.block_look(Block(shape.symbol, c), pack) for c in shape.block_colors)
    draw_shape(painter, shape.cells, box, cell, *looks)


def draw_blocks(
    painter: Painter, layout: Layout, cells: Cells, looks: Iterable[tuple[Rgba, int]]
) -> None:
    """Draw cells as one joined piece, with one look for all its blocks or one for each."""
    painter.joined(cells, layout.well.x, layout.well.bottom, layout.cell, looks)


def draw_start(painter: Painter, layout: Layout, setup: Setup) -> None:
    """Draw the rows that a setup starts with."""
    colors = {shape.symbol: shape.color for shape in setup.pack.shapes} | setup.legend
    blocks = {mark: Block(mark, color) for mark, color in colors.items()}
    blocks |= {GARBAGE: GARBAGE_BLOCK, BLOCKED: BLOCKED_BLOCK}
    well, cell = layout.well, layout.cell
    rows = setup.board[-round(well.height / cell) :]
    looks = {
        mark: painter.skin.block_look(blocks[mark], setup.pack) for mark in cells_by_mark(rows)
    }
    if cell < _LEAST_BLOCK:
        for y, row in enumerate(reversed(rows)):
            x = 0
            for mark, run in groupby(row):
                count = len(list(run))
                if mark != EMPTY:
                    bar = layout.cell_box(x, y)._replace(width=count * cell)
                    painter.panel(bar, looks[mark][0], 0)
                x += count
        return
    for mark, cells in cells_by_mark(rows).items():
        if mark in (GARBAGE, BLOCKED):
            for x, y in cells:
                painter.block(well.x + x * cell, well.bottom - (y + 1) * cell, cell, *looks[mark])
        else:
            painter.blocks(cells, well.x, well.bottom, cell, *looks[mark])
