"""Runs each `@mod.draw`, and draws the marks that it makes on its canvas."""

import esper

from tetris_ecs.engine.board.blocks import Block
from tetris_ecs.engine.board.canvas import Canvas, Mark, draw_mods, has_panels, own_picture_size
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.cells import GARBAGE
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.view.render.blocks import draw_joined
from tetris_ecs.view.render.components import Hidden, Marks, ModProblem, OwnPicture, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded, rgba

_PITCH = 1.5  # From one line of a paragraph to the next, as a multiple of the text's size.


class CanvasSystem(esper.Processor):
    """Runs each `@mod.draw`. It comes before all drawing, since one may hide the usual board."""

    def process(self, frame: Frame) -> None:
        for entity, (viewport, drawn) in esper.get_components(Viewport, Marks):
            if not world_of(viewport.board).schedule.drawings:
                continue
            drawn.marks = []
            if esper.has_component(entity, ModProblem):
                _set_own_picture(entity, None)
                viewport.has_panels = True
            elif not esper.has_component(entity, Hidden):
                canvas = _filled_canvas(frame.painter, entity, viewport)
                size = own_picture_size(viewport.board, canvas)
                viewport.has_panels = has_panels(canvas)
                drawn.set_aside = size is not None and viewport.needs_cells
                drawn.marks, viewport.needs_cells = [] if drawn.set_aside else canvas.marks, False
                _set_own_picture(entity, None if drawn.set_aside else size)


def _filled_canvas(painter: Painter, entity: int, viewport: Viewport) -> Canvas:
    canvas = Canvas(painter.skin.theme.colors.well, painter.skin.theme.colors.text)
    try:
        with painter.arcade_drawing():  # A drawing may call arcade too.
            draw_mods(viewport.board, canvas)
    except ModError as error:  # Drawing only watches, so the game goes on.
        esper.add_component(entity, ModProblem(str(error)))
    return canvas


def _set_own_picture(entity: int, size: tuple[int, int] | None) -> None:
    own = esper.try_component(entity, OwnPicture)
    if size is None and own is not None:
        esper.remove_component(entity, OwnPicture)
    elif size is not None and own != OwnPicture(size):
        esper.add_component(entity, OwnPicture(size))


class MarkSystem(esper.Processor):
    """Draws the marks that each board's mods have made on their canvas."""

    def process(self, frame: Frame) -> None:
        for entity, (viewport, drawn) in esper.get_components(Viewport, Marks):
            if drawn.marks:
                frame.painter.use_layer(entity, viewport.layout.zoom, viewport.layout.swing)
                for mark in drawn.marks:
                    _draw(frame.painter, entity, viewport, mark)


def draw_image(
    painter: Painter, entity: int, path: str, box: Box, opacity: float = 1, turns: int = 0
) -> None:
    """Draw a mod's picture. If it cannot be read, the error is shown on its board."""
    try:
        if not esper.has_component(entity, ModProblem):
            painter.image(path, box, opacity, turns)
    except TetrisError as error:
        esper.add_component(entity, ModProblem(str(error)))


def _draw(painter: Painter, entity: int, viewport: Viewport, mark: Mark) -> None:
    layout = viewport.layout
    cell, color = layout.cell, faded(rgba(mark.color), mark.opacity)
    x, y = layout.point(*mark.numbers[:2])
    match mark.kind, mark.numbers[2:]:
        case "rect", _:
            painter.panel(layout.box(*mark.numbers), color, 0)
        case "image", _:
            box = layout.box(*mark.numbers)
            draw_image(painter, entity, mark.text, box, mark.opacity, layout.turns)
        case "ghost", _:
            _ghost(painter, viewport, mark)
        case "circle", (radius,):
            painter.disc(Box(x, y, 0, 0).inset(-abs(radius) * cell), color)
        case "line", (to_x, to_y, width):
            painter.line((x, y), layout.point(to_x, to_y), color, abs(width) * cell)
        case "text", (size,):
            painter.text(mark.text, x, y, color, min(100, size * cell), align="centre")
        case "text", (size, room):
            points = min(100, size * cell)
            painter.text(mark.text, x, y, color, points, align="centre", room=room * cell)
        case "paragraph", (size, width):
            points = min(100, size * cell)
            for number, line in enumerate(painter.wrap(mark.text, width * cell, points)):
                painter.text(line, x, y + number * _PITCH * points, color, points, align="centre")


def _ghost(painter: Painter, viewport: Viewport, mark: Mark) -> None:
    """Draw a mod's ghost. A shape's colour becomes the theme's for it, as on a painted block."""
    xs, ys = mark.numbers[::2], mark.numbers[1::2]
    dx, dy = xs[0] - round(xs[0]), ys[0] - round(ys[0])
    cells = tuple((round(x - dx), round(y - dy)) for x, y in zip(xs, ys, strict=True))
    color, _ = painter.skin.block_look(Block(GARBAGE, mark.color), viewport.board.setup.pack)
    shown = faded(color, mark.opacity)
    draw_joined(painter, viewport.layout, cells, shown, ghost=True, offset=(dx, dy))
