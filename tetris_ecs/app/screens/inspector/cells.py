"""What the inspector draws over the board: hidden rows, coordinates, and a block's neighbours."""

from tetris_ecs.engine.board.blocks import WALL, Block, Falling, Neighbours, Position
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded
from tetris_ecs.view.render.stack import ROWS_ABOVE

_SIDES = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


def hidden_rows(board: Board) -> int:
    """The number of rows to show above the board: four, or more in fours if blocks are there."""
    return max(4, -(-(world_of(board).cells.top() - board.height) // 4) * 4)


def draw_cells(painter: Painter, viewport: Viewport, pointer: tuple[float, float]) -> Entity | None:
    """Draw the hidden rows and the coordinates. Marks and returns the block under the pointer."""
    board, layout, skin = viewport.board, viewport.layout, painter.skin
    rows, (x, y) = board.height + hidden_rows(board), layout.cell_at(*pointer)
    with painter.zoomed(layout.zoom):
        for row in range(board.height, rows):
            strip = layout.cell_box(0, row)._replace(width=layout.well.width)
            painter.outline(strip, faded(skin.line, 0.7), 0, 1)
            for entity in (
                world_of(board).cells.row(row) if row >= board.height + ROWS_ABOVE else ()
            ):
                box = layout.cell_box(*board.get(entity, Position))
                color, pattern = skin.block_look(board.get(entity, Block), board.setup.pack)
                painter.block(box.x, box.y, layout.cell, faded(color, 0.55), pattern)
        every = next(
            step for step in (1, 2, 5, 10, 20, 200) if step * layout.cell >= 20 or step > 20
        )
        for row in range(0, rows, every):
            left, middle = layout.well.x - 9, layout.cell_box(0, row).mid_y
            painter.text(str(row), left, middle, skin.quiet, align="right")
        for column in range(0, board.width, every):
            middle, under = layout.cell_box(column, 0).mid_x, layout.well.bottom + 14
            painter.text(str(column), middle, under, skin.quiet, align="centre")
        if not (0 <= x < board.width and 0 <= y < rows):
            return None
        painter.outline(layout.cell_box(x, y), skin.text, 4)
        falling = [each for each, (_, at) in board.query(Falling, Position) if at == (x, y)]
        block = falling[0] if falling else board.at(x, y)
        if block is None or block is WALL:
            return None
        _draw_neighbours(painter, board, layout, block)
        return block


def _draw_neighbours(painter: Painter, board: Board, layout: Layout, block: Entity) -> None:
    """Draw a line to each entity in a block's `Neighbours`, so that a wrong one would show."""
    start, color = layout.cell_box(*board.get(block, Position)), painter.skin.text
    for side, (dx, dy) in _SIDES.items():
        seen = getattr(board.get(block, Neighbours), side)
        if seen is WALL:
            end = start.mid_x + dx * layout.cell / 2, start.mid_y - dy * layout.cell / 2
        elif board.has(seen, Position):
            box = layout.cell_box(*board.get(seen, Position))
            end = box.mid_x, box.mid_y
        else:
            continue
        painter.line((start.mid_x, start.mid_y), end, color, 3)
        painter.disc(Box(*end, 0, 0).inset(-5), painter.skin.danger if seen is WALL else color)
