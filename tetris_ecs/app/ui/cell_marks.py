"""The marks that the coach and the lessons put on a board: crosses for holes, and dots to fill."""

from tetris_ecs.rules.cells import Cells
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded


def draw_cross(painter: Painter, cell: Box) -> None:
    """Mark a hole. It differs from a dot in shape, since some themes have few colours."""
    color, box = painter.skin.danger, cell.inset(0.3 * cell.width)
    painter.panel(cell.inset(cell.width / 16), faded(color, 0.2), cell.width / 6)
    width = max(1.5, cell.width / 10)
    painter.line((box.x, box.y), (box.right, box.bottom), color, width)
    painter.line((box.x, box.bottom), (box.right, box.y), color, width)


def draw_dot(painter: Painter, cell: Box) -> None:
    """Mark a cell that should be filled."""
    color = painter.skin.accent
    painter.panel(cell.inset(cell.width / 16), faded(color, 0.2), cell.width / 6)
    painter.disc(cell.inset(0.34 * cell.width), color)


def draw_cell_marks(painter: Painter, layout: Layout, holes: Cells, to_fill: Cells) -> None:
    """Mark these cells of a board."""
    for cells, draw in ((holes, draw_cross), (to_fill, draw_dot)):
        for x, y in cells:
            draw(painter, layout.cell_box(x, y))
