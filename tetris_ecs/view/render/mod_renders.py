"""Runs the render systems of a board's mods, which draw with arcade or with their own shaders."""

from collections.abc import Callable

import esper

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.render_view import RenderView
from tetris_ecs.engine.board.watching import read_only_for
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.declaring import is_processor, takes_board
from tetris_ecs.rules.errors import ModError
from tetris_ecs.view.render.components import (
    EventQueue,
    Hidden,
    Marks,
    ModProblem,
    ModRenderers,
    Stopwatch,
    Viewport,
)
from tetris_ecs.view.render.frame import Frame


class ModRenderSystem(esper.Processor):
    """Runs each `@mod.render` that draws over the blocks. `StackSystem` runs those under them."""

    def process(self, frame: Frame) -> None:
        for entity, viewport in esper.get_component(Viewport):
            if has_renders(entity, viewport.board, under=False):
                frame.painter.use_layer(entity, viewport.layout.zoom)
                run_renders(frame, entity, viewport, under=False)


def has_renders(entity: int, board: Board, *, under: bool) -> bool:
    """Whether a board has a render system to run in this layer.

    None runs while the board is hidden, as in a pause, since it might show the stack.
    """
    renders = world_of(board).schedule.renders
    if (
        not renders
        or esper.has_component(entity, Hidden)
        or esper.has_component(entity, ModProblem)
        or esper.component_for_entity(entity, Marks).set_aside
    ):
        return False
    return any(layer == under for _, _, layer in renders)


def run_renders(frame: Frame, entity: int, viewport: Viewport, *, under: bool) -> None:
    """Run a board's render systems for one layer.

    The scene's world is the current one, so any entities that they make are in no game.
    """
    board, layout, painter = viewport.board, viewport.layout, frame.painter
    scale, (left, bottom), (right, down) = painter.scale, layout.point(0, 0), layout.step(1, 0)
    renderers = esper.component_for_entity(entity, ModRenderers).by_declaration
    view = RenderView(
        left=round(left * scale),
        bottom=painter.pixels[1] - round(bottom * scale),
        across=(right, -down),
        cell=layout.cell * scale,
        size=painter.pixels,
        seconds=esper.component_for_entity(entity, Stopwatch).shown_for,
        calm=frame.calm,
        background=painter.skin.well[:3],
        events=esper.component_for_entity(entity, EventQueue).this_frame,
        context=painter.context,
    )
    painter.flush()
    for mod, declared, layer in world_of(board).schedule.renders:
        if layer != under:
            continue
        try:
            with painter.arcade_drawing(), read_only_for(mod, board):
                if declared not in renderers:
                    renderers[declared] = _ready_to_call(declared)
                renderers[declared](board, view)
        except ModError as error:  # Drawing only watches, so the game goes on.
            esper.add_component(entity, ModProblem(str(error)))
            return


def _ready_to_call(declared: Callable[..., object]) -> Callable[[Board, RenderView], object]:
    """A declared render system as a function of the board and the view.

    Each board on screen gets its own instance of a processor, whose attributes can hold shaders.
    """
    if not is_processor(declared):
        return declared
    process: Callable[..., None] = declared().process  # type: ignore[attr-defined]
    return process if takes_board(process) else lambda board, view: process()
