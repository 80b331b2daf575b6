"""Draws the effect entities. Each is a function of its age, so there is nothing to simulate."""

import math

import esper

from tetris_ecs.view.render.blocks import draw_joined
from tetris_ecs.view.render.components import (
    Burst,
    Callout,
    Hidden,
    Life,
    OwnPicture,
    Pulse,
    Trail,
    Viewport,
)
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.hud import CALLOUT_TOP, fitting_size
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import LARGE, SMALL, TOP_LAYER, Painter
from tetris_ecs.view.render.skin import faded


class ParticleSystem(esper.Processor):
    """Draws each effect as it looks at its present age."""

    def process(self, frame: Frame) -> None:
        painter = frame.painter
        for entity, life in esper.get_component(Life):
            if esper.has_component(life.owner, Hidden):
                continue
            layout = esper.component_for_entity(life.owner, Viewport).layout
            if callout := esper.try_component(entity, Callout):
                if not layout.compact:
                    painter.use_layer(TOP_LAYER, layout.zoom)
                    _callout(painter, layout, life, callout)
            elif not esper.has_component(life.owner, OwnPicture):
                painter.use_layer(TOP_LAYER, layout.zoom, layout.swing)
                effects: tuple[object, ...] = esper.components_for_entity(entity)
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


def _trail(painter: Painter, layout: Layout, life: Life, trail: Trail) -> None:
    for x, y in dict(sorted(trail.cells)).items():  # The highest block of each column.
        length = min(trail.rows * (0.4 + 0.6 * life.left), layout.size[1] - y - 1)
        if length > 0:
            box = layout.box(x, y + 1, 1, length)
            painter.fade(box, trail.color, 0, 0.32 * life.left, layout.turns)


def _pulse(painter: Painter, layout: Layout, life: Life, pulse: Pulse) -> None:
    color = faded(painter.skin.flash, 0.5 * life.left)
    draw_joined(painter, layout, pulse.cells, color, ghost=not painter.skin.glows)


def _burst(painter: Painter, layout: Layout, life: Life, burst: Burst, calm: bool) -> None:
    skin, time = painter.skin, life.age
    if not calm and time < 0.2:
        for y in burst.rows:
            thin = layout.box(0, y + time / 0.4, layout.size[0], 1 - time / 0.2)
            painter.panel(thin, faded(skin.flash, 0.55 * (1 - time / 0.2)), 2)
    side = max(layout.cell, 6) * (0.15 + 0.5 * life.left**2)
    left, top = layout.cell_box(0, 0).centred(side, side)[:2]
    cell, flown = layout.cell, time * max(layout.cell, 14)
    fallen, (xx, xy), (yx, yy) = 16 * time * flown, layout.step(1, 0), layout.step(0, 1)
    squares = []
    for x, y, across, up, color in burst.shards:
        along, above = x * cell + across * flown, y * cell + up * flown - fallen
        squares.append((left + along * xx + above * yx, top + along * xy + above * yy, color))
    painter.squares(squares, side, min(1, 2 * life.left))


def _callout(painter: Painter, layout: Layout, life: Life, callout: Callout) -> None:
    column = layout.left
    x, y = column.right + 16 * math.exp(-life.age * 20), column.y + CALLOUT_TOP
    for words, color, large in callout.lines:
        text = painter.capitals(words) if large else words
        size = fitting_size(painter, text, column.width + 8) if large else SMALL
        height = 36 if size == LARGE else 24
        shown = faded(color, min(1, 5 * life.left))
        room = column.width + 24
        painter.text(text, x, y + height / 2, shown, size, bold=large, align="right", room=room)
        y += height
