"""Draws what mods ask for: glyphs on blocks, and the marks of their canvas."""

import esper

from tetris_ecs.engine.board.blocks import Block, Look
from tetris_ecs.engine.board.canvas import Canvas, Mark, draw_mods
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.cells import GARBAGE
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.view.render.components import Hidden, ModProblem, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import WHITE, faded, rgba

_SHADOW = (0.0, 0.0, 0.0, 0.7)


class MarkSystem(esper.Processor):
    """Runs each `@mod.draw`, and draws the marks that it has made on its canvas."""

    def process(self, frame: Frame) -> None:
        for entity, viewport in esper.get_component(Viewport):
            if not world_of(viewport.board).schedule.drawings:
                continue
            if not (esper.has_component(entity, Hidden) or esper.has_component(entity, ModProblem)):
                frame.painter.use_layer(entity, viewport.layout.zoom)
                _draw_marks(frame.painter, entity, viewport)


def _draw_marks(painter: Painter, entity: int, viewport: Viewport) -> None:
    canvas = Canvas(painter.skin.theme.colors.well, painter.skin.theme.colors.text)
    try:
        with painter.arcade_drawing():  # A drawing may call arcade too.
            draw_mods(viewport.board, canvas)
    except ModError as error:  # Drawing only watches, so the game goes on.
        esper.add_component(entity, ModProblem(str(error)))
    for mark in canvas.marks:
        _draw(painter, entity, viewport, mark)


def draw_glyph(painter: Painter, box: Box, look: Look) -> None:
    """Draw a block's glyph in white over a shadow, so that it can be read on any colour."""
    size = box.width * 0.8 / max(1, len(look.glyph) * 0.7)
    for offset, color in ((max(1, size / 16), _SHADOW), (0, WHITE)):
        x, y, shown = box.mid_x + offset, box.mid_y + offset, faded(color, look.opacity)
        painter.text(look.glyph, x, y, shown, size, bold=True, align="centre")


def draw_image(painter: Painter, entity: int, path: str, box: Box, opacity: float = 1) -> None:
    """Draw a mod's picture. If it cannot be read, the error is shown on its board."""
    try:
        if not esper.has_component(entity, ModProblem):
            painter.image(path, box, opacity)
    except TetrisError as error:
        esper.add_component(entity, ModProblem(str(error)))


def _draw(painter: Painter, entity: int, viewport: Viewport, mark: Mark) -> None:
    layout = viewport.layout
    cell, color = layout.cell, faded(rgba(mark.color), mark.opacity)
    x, y = layout.well.x + mark.numbers[0] * cell, layout.well.bottom - mark.numbers[1] * cell
    match mark.kind, mark.numbers[2:]:
        case "rect" | "image", (width, height):
            left, top = min(x, x + width * cell), min(y, y - height * cell)
            box = Box(left, top, abs(width) * cell, abs(height) * cell)
            if mark.kind == "rect":
                painter.panel(box, color, 0)
            else:
                draw_image(painter, entity, mark.text, box, mark.opacity)
        case "ghost", _:
            _ghost(painter, viewport, mark)
        case "circle", (radius,):
            painter.disc(Box(x, y, 0, 0).inset(-abs(radius) * cell), color)
        case "line", (to_x, to_y, width):
            end = layout.well.x + to_x * cell, layout.well.bottom - to_y * cell
            painter.line((x, y), end, color, abs(width) * cell)
        case "text", (size,):
            painter.text(mark.text, x, y, color, min(100, size * cell), align="centre")


def _ghost(painter: Painter, viewport: Viewport, mark: Mark) -> None:
    """Draw a mod's ghost. A shape's colour becomes the theme's for it, as on a painted block."""
    layout, numbers = viewport.layout, [round(number) for number in mark.numbers]
    cells = tuple(zip(numbers[::2], numbers[1::2], strict=True))
    color, _ = painter.skin.block_look(Block(GARBAGE, mark.color), viewport.board.setup.pack)
    shown = faded(color, mark.opacity)
    painter.blocks(cells, layout.well.x, layout.well.bottom, layout.cell, shown, ghost=True)
