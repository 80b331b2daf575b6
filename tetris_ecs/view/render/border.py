"""Draws the edge of each well, and the glyphs on the blocks in it."""

import esper

from tetris_ecs.engine.board.world import world_of
from tetris_ecs.view.render.components import Alarm, ClearingRows, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.marks import draw_glyph
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import mixed
from tetris_ecs.view.render.stack import StackPicture


class BorderSystem(esper.Processor):
    """Draws the border, which reddens with the alarm, and the glyphs, which no texture can hold."""

    def process(self, frame: Frame) -> None:
        painter, boards = frame.painter, esper.get_components(Viewport, Alarm, StackPicture)
        for entity, (viewport, alarm, picture) in boards:
            layout = viewport.layout
            painter.use_layer(entity, layout.zoom)
            facts: object = layout, round(alarm.level, 2)
            painter.cached((viewport, "border"), facts, _border, painter, layout.well, alarm.level)
            if picture.glyphs:
                clearing = esper.try_component(entity, ClearingRows)
                facts = layout, clearing, world_of(viewport.board).appearance
                painter.cached((viewport, "glyphs"), facts, _glyphs, painter, layout, picture)


def _border(painter: Painter, well: Box, alarm: float) -> None:
    skin = painter.skin
    painter.outline(well.inset(-4), skin.well, 8, 4.5)
    painter.outline(well.inset(-5), mixed(skin.line, skin.danger, alarm), 9)
    if alarm > 0.02:
        painter.fade(well._replace(height=well.height / 4), skin.danger, 0.22 * alarm, 0)


def _glyphs(painter: Painter, layout: Layout, picture: StackPicture) -> None:
    for x, y, look in picture.glyphs:
        draw_glyph(painter, layout.cell_box(x, y), look)
