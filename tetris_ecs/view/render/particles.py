"""Draws the effect entities. Each is a function of its age, so there is nothing to simulate."""

import math

import esper

from tetris_ecs.view.render.components import Burst, Callout, Hidden, Life, Pulse, Trail, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import CALLOUT_TOP, fitting_size
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import LARGE, SMALL, TOP_LAYER, Painter
from tetris_ecs.view.render.skin import faded, join_masks


class ParticleSystem(esper.Processor):
    """Draws each effect as it looks at its present age."""

    def process(self, frame: Frame) -> None:
        painter = frame.painter
        for entity, life in esper.get_component(Life):
            if esper.has_component(life.owner, Hidden):
                continue
            layout = esper.component_for_entity(life.owner, Viewport).layout
            effects: tuple[object, ...] = esper.components_for_entity(entity)
            painter.use_layer(TOP_LAYER, layout.zoom)
            for effect in effects:
                _draw(frame, layout, life, effect)


def _draw(frame: Frame, layout: Layout, life: Life, effect: object) -> None:
    match effect:
        case Trail():
            _trail(frame.painter, layout, life, effect)
        case Pulse() if not frame.calm:
            _pulse(frame.painter, layout, life, effect)
        case Burst():
            _burst(frame.painter, layout, life, effect, frame.calm)
        case Callout() if not layout.compact:
            _callout(frame.painter, layout, life, effect)


def _trail(painter: Painter, layout: Layout, life: Life, trail: Trail) -> None:
    for x, y in dict(sorted(trail.cells)).items():  # The highest block of each column.
        top = layout.cell_box(x, y)
        length = min(trail.rows * layout.cell * (0.4 + 0.6 * life.left), top.y - layout.well.y)
        if length > 0:
            box = Box(top.x, top.y - length, top.width, length)
            painter.fade(box, trail.color, 0, 0.32 * life.left)


def _pulse(painter: Painter, layout: Layout, life: Life, pulse: Pulse) -> None:
    color = faded(painter.skin.flash, 0.5 * life.left)
    for cell, mask in zip(pulse.cells, join_masks(pulse.cells), strict=True):
        box = layout.cell_box(*cell)
        painter.block(box.x, box.y, layout.cell, color, mask=mask, ghost=not painter.skin.glows)


def _burst(painter: Painter, layout: Layout, life: Life, burst: Burst, calm: bool) -> None:
    skin, time = painter.skin, life.age
    if not calm and time < 0.2:
        for y in burst.rows:
            row = layout.cell_box(0, y)._replace(width=layout.well.width)
            thin = row.centred(row.width, row.height * (1 - time / 0.2))
            painter.panel(thin, faded(skin.flash, 0.55 * (1 - time / 0.2)), 2)
    side = max(layout.cell, 6) * (0.15 + 0.5 * life.left**2)
    left, top = layout.cell_box(0, 0).centred(side, side)[:2]
    cell, flown = layout.cell, time * max(layout.cell, 14)
    top, opacity = top + 16 * time * flown, min(1, 2 * life.left)
    painter.squares(
        [
            (left + x * cell + across * flown, top - y * cell - up * flown, color)
            for x, y, across, up, color in burst.shards
        ],
        side,
        opacity,
    )


def _callout(painter: Painter, layout: Layout, life: Life, callout: Callout) -> None:
    column = layout.left
    x, y = column.right + 16 * math.exp(-life.age * 20), column.y + CALLOUT_TOP
    for text, color, large in callout.lines:
        size = fitting_size(painter, text, column.width + 8) if large else SMALL
        height = 36 if size == LARGE else 24
        shown = faded(color, min(1, 5 * life.left))
        room = column.width + 24
        painter.text(text, x, y + height / 2, shown, size, bold=large, align="right", room=room)
        y += height
