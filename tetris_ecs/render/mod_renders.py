"""Runs the render systems of a board's mods, which draw with arcade or with their own shaders."""

from collections.abc import Callable

from tetris_ecs.board.board import Board
from tetris_ecs.board.render_view import RenderView
from tetris_ecs.board.watching import watched_by
from tetris_ecs.board.world import world_of
from tetris_ecs.ecs.declaring import is_processor, takes_board
from tetris_ecs.ecs.errors import ModError
from tetris_ecs.render.components import Viewport
from tetris_ecs.render.painter import Painter


def has_renders(viewport: Viewport, *, under: bool) -> bool:
    """Whether any is due in this layer. None runs in a pause, since it might show the stack."""
    renders = world_of(viewport.board).schedule.renders
    is_shown = bool(renders) and not viewport.hidden and not viewport.problem
    return is_shown and any(layer == under for _, _, layer in renders)


def run_renders(painter: Painter, viewport: Viewport, calm: bool, *, under: bool) -> None:
    """The scene's world is the current one, so any entities that they make are in no game."""
    board, layout, scale = viewport.board, viewport.layout, painter.scale
    view = RenderView(
        left=round(layout.well.x * scale),
        bottom=painter.pixels[1] - round(layout.well.bottom * scale),
        cell=layout.cell * scale,
        size=painter.pixels,
        seconds=viewport.shown_for,
        calm=calm,
        background=painter.skin.well[:3],
        events=viewport.told,
        context=painter.context,
    )
    painter.flush()
    for mod, declared, layer in world_of(board).schedule.renders:
        if layer != under:
            continue
        try:
            with painter.lent(), watched_by(mod, board):
                if declared not in viewport.renderers:
                    viewport.renderers[declared] = _ready_to_call(declared)
                viewport.renderers[declared](board, view)
        except ModError as error:  # Drawing only watches, so the game goes on.
            viewport.problem = str(error)
            return


def _ready_to_call(declared: Callable[..., object]) -> Callable[[Board, RenderView], object]:
    """Each board on screen has a processor of its own, whose attributes can hold its shaders."""
    if not is_processor(declared):
        return declared
    process: Callable[..., None] = declared().process  # type: ignore[attr-defined]
    return process if takes_board(process) else lambda board, view: process()
