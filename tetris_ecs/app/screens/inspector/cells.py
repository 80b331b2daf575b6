"""What the inspector draws over the board: hidden rows, coordinates, and a block's neighbours."""

from tetris_ecs.engine.board.blocks import WALL, Block, Falling, Neighbours, Position
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.rules.cells import Cell
from tetris_ecs.rules.ruleset import TURNS
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import Align, Painter
from tetris_ecs.view.render.skin import faded
from tetris_ecs.view.render.stack import ROWS_ABOVE
from tetris_ecs.view.render.turning import SKY_SIDES

_SIDES = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}


def hidden_rows(board: Board) -> int:
    """The number of rows to show above the board: four, or more in fours if blocks are there."""
    return max(4, -(-(world_of(board).cells.top() - board.height) // 4) * 4)


def without_hidden_rows(area: Box, board: Board) -> Box:
    """What is left of an area for the board, if the hidden rows are to show beyond its top."""
    extra, turns = hidden_rows(board) - 1, TURNS[board.floor]
    length = area.width if turns % 2 else area.height - 96
    return area.trimmed(**{SKY_SIDES[turns]: length * extra / (board.height + extra)})


def draw_cells(painter: Painter, viewport: Viewport, pointer: tuple[float, float]) -> Entity | None:
    """Draw the hidden rows and the coordinates. Marks and returns the block under the pointer."""
    board, layout, skin = viewport.board, viewport.layout, painter.skin
    viewport.needs_cells = True
    rows, (x, y) = board.height + hidden_rows(board), layout.cell_at(*pointer)
    with painter.zoomed(layout.zoom):
        for row in range(board.height, rows):
            strip = layout.box(0, row, board.width, 1)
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
            _draw_number(painter, layout, row, (0, row + 0.5), (-1, 0))
        for column in range(0, board.width, every):
            _draw_number(painter, layout, column, (column + 0.5, 0), (0, -1))
        if not (0 <= x < board.width and 0 <= y < rows):
            return None
        painter.outline(layout.cell_box(x, y), skin.text, 4)
        falling = [each for each, (_, at) in board.query(Falling, Position) if at == (x, y)]
        block = falling[0] if falling else board.at(x, y)
        if block is None or block is WALL:
            return None
        _draw_neighbours(painter, board, layout, block)
        return block


def _draw_number(
    painter: Painter, layout: Layout, number: int, edge: tuple[float, float], outward: Cell
) -> None:
    """Draw a row's or a column's number just outside a point on the board's edge."""
    (x, y), (across, down) = layout.point(*edge), layout.step(*outward)
    align: Align = "centre" if not across else "left" if across > 0 else "right"
    painter.text(str(number), x + 9 * across, y + 14 * down, painter.skin.quiet, align=align)


def _draw_neighbours(painter: Painter, board: Board, layout: Layout, block: Entity) -> None:
    """Draw a line to each entity in a block's `Neighbours`, so that a wrong one would show."""
    (x, y), color = board.get(block, Position), painter.skin.text
    for side, (dx, dy) in _SIDES.items():
        seen = getattr(board.get(block, Neighbours), side)
        if seen is WALL:
            end = layout.point(x + 0.5 + dx / 2, y + 0.5 + dy / 2)
        elif board.has(seen, Position):
            to_x, to_y = board.get(seen, Position)
            if layout.ring and to_x + dx * layout.ring == x + dx:  # The line leaves by the seam.
                painter.disc(layout.box(to_x + 0.5, to_y + 0.5, 0, 0).inset(-5), color)
                to_x = x + dx
            end = layout.point(to_x + 0.5, to_y + 0.5)
        else:
            continue
        painter.line(layout.point(x + 0.5, y + 0.5), end, color, 3)
        painter.disc(Box(*end, 0, 0).inset(-5), painter.skin.danger if seen is WALL else color)
