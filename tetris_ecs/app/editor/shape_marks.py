"""Draws the marks that go with a shape on a grid."""

from collections.abc import Iterable

from tetris_ecs.rules.cells import Cell
from tetris_ecs.rules.translatable import tr_context
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import Rgba, faded

Look = tuple[Rgba, int]  # A colour and a pattern.


def draw_badge(painter: Painter, layout: Layout, cell: Cell, words: str, color: Rgba) -> None:
    """Draw a letter or a number on a disc. Nothing is drawn off the grid."""
    box, side = layout.cell_box(*cell), min(26, layout.cell - 2)
    if layout.well.holds(box.mid_x, box.mid_y):
        painter.disc(box.centred(side + 4, side + 4), faded(painter.skin.well, 0.8))
        painter.disc(box.centred(side, side), color)
        painter.text(words, box.mid_x, box.mid_y, painter.skin.ground, bold=True, align="centre")


def draw_corners(
    painter: Painter, layout: Layout, front: Iterable[Cell], back: Iterable[Cell]
) -> None:
    """Mark the cells that decide a spin: F for front, and B for back."""
    for cell in front:
        draw_badge(
            painter,
            layout,
            cell,
            tr_context("one letter for a front corner", "F"),
            painter.skin.accent,
        )
    for cell in back:
        draw_badge(
            painter,
            layout,
            cell,
            tr_context("one letter for a back corner", "B"),
            painter.skin.quiet,
        )


def draw_pivot(painter: Painter, layout: Layout, x: float, y: float) -> None:
    """Draw a ring round the point that a shape turns about."""
    ring = layout.cell_box(x, y).centred(18, 18)
    painter.outline(ring.inset(-2), faded(painter.skin.well, 0.6), 11, 7)
    painter.outline(ring, painter.skin.text, 9, 3)


def draw_seam(painter: Painter, layout: Layout) -> None:
    """Draw both sides of a ring's well as broken lines, since they are no walls."""
    well, skin = layout.well, painter.skin
    pitch = max(layout.cell, 12)
    for x in (well.x - 5, well.right + 3):
        painter.panel(Box(x, well.y, 2, well.height), skin.well, 0)
        for dash in range(int(well.height / pitch + 0.01)):
            painter.panel(
                Box(x, well.bottom - (dash + 0.7) * pitch, 2, 0.4 * pitch), skin.accent, 0
            )
