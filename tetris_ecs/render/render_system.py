"""Render: draws each board that the scene shows."""

import math

import esper

from tetris_ecs.board.state import Incoming, Result
from tetris_ecs.board.world import world_of
from tetris_ecs.render.art import gold
from tetris_ecs.render.banners import draw_game_over, draw_how_to_play
from tetris_ecs.render.components import Viewport
from tetris_ecs.render.confetti import draw_confetti
from tetris_ecs.render.effects import clear_ticks_of
from tetris_ecs.render.frame import Frame
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.hud import draw_hud
from tetris_ecs.render.marks import draw_glyph, draw_marks, draw_problem
from tetris_ecs.render.mod_renders import has_renders, run_renders
from tetris_ecs.render.painter import Painter
from tetris_ecs.render.pieces import draw_pieces
from tetris_ecs.render.skin import faded, mixed
from tetris_ecs.render.stack import ROWS_ABOVE

FLASHES_A_SECOND = 2.5  # Never more than three.


class RenderSystem(esper.Processor):
    """Every stack first, and then all else in one batch. What has not changed is not redone."""

    def process(self, frame: Frame) -> None:
        painter, usual = frame.painter, frame.painter.scale
        for draw in (_stack, _board):
            for _, viewport in esper.get_component(Viewport):
                painter.scale = usual * viewport.layout.zoom
                try:
                    draw(painter, viewport, frame.calm)
                finally:
                    painter.scale = usual


def _stack(painter: Painter, viewport: Viewport, calm: bool) -> None:
    board, layout, scale = viewport.board, viewport.layout, painter.scale
    if abs(viewport.bump) > 0.1:
        knocked = layout.well._replace(y=layout.well.y + painter.snap(viewport.bump))
        viewport.layout = layout = layout._replace(well=knocked)
    gaps = viewport.clearing.rows if viewport.clearing else ()
    viewport.picture.update(painter.skin, gaps, viewport.hidden)
    (x, y, width, height), above = layout.well, ROWS_ABOVE * layout.cell
    pixels = (
        round(x * scale),
        round((y - above) * scale),
        round(width * scale),
        round((height + above) * scale),
    )
    grey = 0 if board[Result].won else min(1, viewport.over_for / 0.4)
    if has_backdrop := has_renders(viewport, under=True):
        painter.panel(layout.well, painter.skin.well, 0)
        run_renders(painter, viewport, calm, under=True)
    painter.stack(viewport.picture.texture, pixels, board.height, grey, on_paper=not has_backdrop)


def _board(painter: Painter, viewport: Viewport, calm: bool) -> None:
    board, layout, sight = viewport.board, viewport.layout, world_of(viewport.board).cells
    draw_hud(painter, viewport)
    painter.keep((viewport, "frame"), (layout, round(viewport.alarm, 2)), _frame, painter, viewport)
    if viewport.picture.glyphs:
        facts: object = layout, viewport.clearing, sight.revision
        painter.keep((viewport, "glyphs"), facts, _glyphs, painter, viewport)
    if not viewport.hidden:
        if viewport.explains:
            draw_how_to_play(painter, viewport)
        if not viewport.waiting:
            draw_pieces(painter, viewport)
        _clearing(painter, viewport, calm)
        draw_marks(painter, viewport)
        if has_renders(viewport, under=False):
            run_renders(painter, viewport, calm, under=False)
    if board[Incoming].attacks:
        _meter(painter, viewport)
    if board.over and viewport.banner:
        facts = layout, min(1, viewport.over_for)
        painter.keep((viewport, "over"), facts, draw_game_over, painter, viewport)
    if viewport.won_for is not None and viewport.banner:
        _celebration(painter, viewport, viewport.won_for, calm)
    if viewport.problem:
        draw_problem(painter, viewport)


def _celebration(painter: Painter, viewport: Viewport, seconds: float, calm: bool) -> None:
    well, color = viewport.layout.well, gold(painter.skin)
    painter.fade(well, color, 0, 0.2 * min(1, 3 * seconds))
    painter.outline(well.inset(-6), color, 10, 4)
    if not calm:
        draw_confetti(painter, well.trimmed(left=-well.width / 3, right=-well.width / 3), seconds)


def _frame(painter: Painter, viewport: Viewport) -> None:
    skin, well = painter.skin, viewport.layout.well
    painter.outline(well.inset(-4), skin.well, 8, 4.5)
    painter.outline(well.inset(-5), mixed(skin.line, skin.danger, viewport.alarm), 9)
    if viewport.alarm > 0.02:
        painter.fade(well._replace(height=well.height / 4), skin.danger, 0.22 * viewport.alarm, 0)


def _glyphs(painter: Painter, viewport: Viewport) -> None:
    for x, y, look in viewport.picture.glyphs:
        draw_glyph(painter, viewport.layout.cell_box(x, y), look)


def _clearing(painter: Painter, viewport: Viewport, calm: bool) -> None:
    """The rows have already gone from the game. Here they linger through the rules' delay."""
    if viewport.clearing is None:
        return
    board, layout = viewport.board, viewport.layout
    ticks = board.ticks - viewport.cleared_on
    length = max(1, clear_ticks_of(board))
    beat = math.cos(ticks / board.ticks_per_second * FLASHES_A_SECOND * math.tau)
    middle = (board.width - 1) / 2
    for (x, y), block in viewport.clearing.vanished:
        # They are wiped from the middle outwards, over the last third of a second.
        if (ticks - length) / min(length, 20) + 1 < (abs(x - middle) + 0.5) / (middle + 0.5):
            color, pattern = painter.skin.block_look(block, board.setup.pack)
            box = layout.cell_box(x, y)
            opacity = 0.6 if calm else 0.62 + 0.38 * beat
            painter.block(box.x, box.y, layout.cell, faded(color, opacity), pattern)


def _meter(painter: Painter, viewport: Viewport) -> None:
    """A bar as tall as the incoming rows. Those that are not yet ready to rise are dimmer."""
    board, layout = viewport.board, viewport.layout
    floor = layout.well.bottom
    for attack in board[Incoming].attacks:
        height = min(attack.rows * layout.cell, floor - layout.well.y)
        if height > 2:
            color = faded(painter.skin.danger, 1 if attack.ready_on <= board.ticks else 0.5)
            x, width = layout.well.x - (10 if layout.compact else 17), 4 if layout.compact else 7
            painter.panel(Box(x, floor - height + 2, width, height - 2), color, 3.5)
        floor -= height
