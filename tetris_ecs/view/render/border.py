"""Draws the edge of each well. A ring has no side walls, but a seam that pieces pass through."""

import esper

from tetris_ecs.view.render.components import Alarm, OwnPicture, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import Rgba, faded, mixed

_SEAM = 22  # How far a ring's well runs on past each side, fading as it goes.
_ARROW_PITCH = 128


class BorderSystem(esper.Processor):
    """Draws the border, which reddens with the alarm."""

    def process(self, frame: Frame) -> None:
        painter = frame.painter
        for entity, (viewport, alarm) in esper.get_components(Viewport, Alarm):
            if not esper.has_component(entity, OwnPicture):
                layout = viewport.layout
                painter.use_layer(entity, layout.zoom, layout.swing)
                facts = layout, round(alarm.level, 2)
                painter.cached((viewport, "border"), facts, _border, painter, layout, alarm.level)


def _border(painter: Painter, layout: Layout, alarm: float) -> None:
    skin, (columns, rows) = painter.skin, layout.size
    color = mixed(skin.line, skin.danger, alarm)
    if layout.ring:
        _ring_border(painter, layout, color)
    else:
        painter.outline(layout.well.inset(-4), skin.well, 8, 4.5)
        painter.outline(layout.well.inset(-5), color, 9)
    if alarm > 0.02:
        top = layout.box(0, rows * 0.75, columns, rows / 4)
        painter.fade(top, skin.danger, 0.22 * alarm, 0, layout.turns)


def _ring_border(painter: Painter, layout: Layout, color: Rgba) -> None:
    """Draw a floor and a top that run on past the sides, with arrows that lead out of each side."""
    (columns, rows), unit = layout.size, 1 / layout.cell  # A unit of the screen, in cells.
    seam = unit * (_SEAM / 3 if layout.compact else _SEAM)
    for y, height in ((-4 * unit, 4 * unit), (rows, 4 * unit)):
        painter.panel(layout.box(0, y, columns, height), painter.skin.well, 0)
    rails = [(y, 2 * unit, color) for y in (-5 * unit, rows + 3 * unit)]
    for y, height, _ in rails:
        painter.panel(layout.box(0, y, columns, height), color, 0)
    for side, outward in ((0, -1), (columns, 1)):
        for y, height, ink in [(-4 * unit, rows + 8 * unit, painter.skin.well), *rails]:
            box = layout.box(side, y, outward * seam, height)
            painter.fade(box, ink, 0, 1, (layout.turns + outward) % 4)
        if layout.cell >= 8:
            hair = unit * max(1, 1 / painter.scale)  # A whole pixel, so it stays outside the well.
            for y in range(rows):
                painter.panel(layout.box(side, y + 0.3, outward * hair, 0.4), color, 0)
        _arrows(painter, layout, side + outward * seam * 0.3, outward * seam * 0.25)


def _arrows(painter: Painter, layout: Layout, x: float, length: float) -> None:
    """Draw a column of arrowheads, each from x to its tip."""
    rows, color = layout.size[1], faded(painter.skin.accent, 0.7)
    count = max(1, round(rows * layout.cell / _ARROW_PITCH))
    for number in range(count):
        y = rows * (number + 0.5) / count
        for end in (y - 1.3 * length, y + 1.3 * length):
            start, tip = layout.point(x, end), layout.point(x + length, y)
            painter.line(start, tip, color, 1 if layout.compact else 2)
