"""Render: draws each board that the scene shows."""

import math

import esper

from tetris_ecs.board.blocks import Block, Look
from tetris_ecs.render.banners import draw_game_over
from tetris_ecs.render.components import Viewport
from tetris_ecs.render.frame import Frame
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.hud import draw_hud, shape_look
from tetris_ecs.render.marks import draw_glyph, draw_marks, draw_problem
from tetris_ecs.render.painter import Painter
from tetris_ecs.render.skin import faded, join_masks, mixed
from tetris_ecs.render.stack import ROWS_ABOVE

FLASHES_A_SECOND = 2.5  # Never more than three.


class RenderSystem(esper.Processor):
    def process(self, frame: Frame) -> None:
        painter = frame.painter
        for _, viewport in esper.get_component(Viewport):
            well = viewport.layout.well
            knocked = well._replace(y=well.y + painter.snap(viewport.bump))
            viewport.layout = viewport.layout._replace(well=knocked)
            with viewport.board.world, painter.zoomed(viewport.layout.zoom):
                try:
                    _board(painter, viewport, frame.calm)
                except KeyError:  # esper's answer for a block that a mod has deleted by hand.
                    if not viewport.board.schedule.mods:
                        raise
                    viewport.problem = "A mod has broken this board. `tetris-ecs check` tells how."
                if viewport.problem:
                    draw_problem(painter, viewport)


def _board(painter: Painter, viewport: Viewport, calm: bool) -> None:
    draw_hud(painter, viewport)
    _well(painter, viewport)
    _stack(painter, viewport)
    if not viewport.hidden:
        _clearing(painter, viewport, calm)
        _piece(painter, viewport)
        draw_marks(painter, viewport)
    _meter(painter, viewport)
    if viewport.board.result.over and viewport.banner:
        draw_game_over(painter, viewport)


def _well(painter: Painter, viewport: Viewport) -> None:
    skin, well = painter.skin, viewport.layout.well
    painter.panel(well.inset(-5), mixed(skin.line, skin.danger, viewport.alarm), 9)
    painter.panel(well.inset(-3), skin.well, 7)
    if viewport.alarm > 0.02:
        painter.fade(well._replace(height=well.height / 4), skin.danger, 0.22 * viewport.alarm, 0)


def _stack(painter: Painter, viewport: Viewport) -> None:
    board, layout = viewport.board, viewport.layout
    gaps = viewport.clearing.rows if viewport.clearing else ()
    viewport.picture.update(painter.skin, gaps, viewport.hidden)
    above = ROWS_ABOVE * layout.cell
    box = layout.well._replace(y=layout.well.y - above, height=layout.well.height + above)
    grey = 0 if board.result.won else min(1, viewport.over_for / 0.4)
    painter.stack(viewport.picture.texture, box, board.height, grey)
    for x, y, look in viewport.picture.glyphs:
        draw_glyph(painter, layout.cell_box(x, y), look)


def _clearing(painter: Painter, viewport: Viewport, calm: bool) -> None:
    """The rows have already gone from the game. Here they linger through the rules' delay."""
    if viewport.clearing is None:
        return
    board, layout = viewport.board, viewport.layout
    ticks = board.ticks - viewport.cleared_on
    length = board.rules.delay.clear_steps * board.rules.delay.clear_step_ticks
    beat = math.cos(ticks / board.ticks_per_second * FLASHES_A_SECOND * math.tau)
    middle = (board.width - 1) / 2
    for (x, y), block in viewport.clearing.vanished:
        # They are wiped from the middle outwards, over the last third of a second.
        if (ticks - length) / min(length, 20) + 1 < (abs(x - middle) + 0.5) / (middle + 0.5):
            color, pattern = painter.skin.block_look(block, board.setup.pack)
            box = layout.cell_box(x, y)
            opacity = 0.6 if calm else 0.62 + 0.38 * beat
            painter.block(box.x, box.y, layout.cell, faded(color, opacity), pattern)


def _piece(painter: Painter, viewport: Viewport) -> None:
    board, layout, skin = viewport.board, viewport.layout, painter.skin
    if not board.sight.falling or viewport.waiting:
        return
    piece, cell, over = board.piece, layout.cell, board.result.over
    cells = board.form.states[piece.rotation]
    falling, pack = board.sight.falling, board.setup.pack
    own = [esper.try_component(entity, Look) for entity in falling]
    looks = [
        skin.block_look(esper.component_for_entity(entity, Block), pack, look)
        for entity, look in zip(falling, own, strict=True)
    ]
    origin = layout.cell_box(piece.x, piece.y)
    if board.rules.board.ghost and not over and (drop := board.room_below()):
        ghost = shape_look(skin, board, piece.name)
        painter.blocks(cells, origin.x, origin.bottom + drop * cell, cell, *ghost, ghost=True)
    places = [(origin.x + x * cell, origin.y - y * cell) for x, y in cells]
    for (x, y), (color, _) in zip(places, looks, strict=True):
        painter.glow(Box(x, y, cell, cell).inset(-0.8 * cell), faded(color, 0 if over else 0.3))
    # A resting piece pales as its lock draws near.
    pale = 0.45 * board.lock_timer.ticks / max(1, board.rules.lock.delay_ticks)
    for (x, y), (color, pattern), mask in zip(places, looks, join_masks(cells), strict=True):
        shown = faded(color, 0.4) if over else mixed(color, faded(skin.flash, color[3]), pale)
        painter.block(x, y, cell, shown, pattern, mask)
    for (x, y), look in zip(places, own, strict=True):
        if look is not None:
            draw_glyph(painter, Box(x, y, cell, cell), look)


def _meter(painter: Painter, viewport: Viewport) -> None:
    """A bar as tall as the incoming rows. Those that are not yet ready to rise are dimmer."""
    board, layout = viewport.board, viewport.layout
    floor = layout.well.bottom
    for attack in board.incoming.attacks:
        height = min(attack.rows * layout.cell, floor - layout.well.y)
        if height > 2:
            color = faded(painter.skin.danger, 1 if attack.ready_on <= board.ticks else 0.5)
            x, width = layout.well.x - (10 if layout.compact else 17), 4 if layout.compact else 7
            painter.panel(Box(x, floor - height + 2, width, height - 2), color, 3.5)
        floor -= height
