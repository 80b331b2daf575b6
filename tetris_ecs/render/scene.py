"""The scene: an esper world of its own, whose systems run once a frame."""

from collections.abc import Sequence

import esper

from tetris_ecs.board.board import Board
from tetris_ecs.board.piece import InPlay
from tetris_ecs.board.world import world_of
from tetris_ecs.ecs.world import World
from tetris_ecs.render.cards import QuestionSystem
from tetris_ecs.render.components import Life, Viewport
from tetris_ecs.render.effects import AgeSystem, EffectSystem
from tetris_ecs.render.frame import Frame
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.layout import Layout, arrange, with_headroom
from tetris_ecs.render.painter import Painter
from tetris_ecs.render.particles import ParticleSystem
from tetris_ecs.render.render_system import RenderSystem
from tetris_ecs.render.stack import StackPicture
from tetris_ecs.rules.shape_set import spawn_origin

HEADROOM_A_SECOND = 1  # Rows of it that are given back, slowly, so that the board cannot flutter.


def _further_rows(board: Board) -> int:
    """A layout has room for one row above the board. A tall shape enters higher than that."""
    top = max(
        spawn_origin(board.rules, form, 0, board.width, board.height)[1]
        + max(y for _, y in form.states[0])
        for form in world_of(board).shape_set.forms.values()
    )
    return max(0, top - board.rules.spawn.step_down - board.height)


class Scene:
    """Shows boards, with their panels and effects."""

    def __init__(self, painter: Painter, *listeners: esper.Processor) -> None:
        """`listeners` are further systems, which may read each viewport's `heard`."""
        self.painter = painter
        self.world = World()
        self.viewports: list[Viewport] = []
        self.people = 0  # So many of the first boards are larger, and have room under them:
        self.footer = 0.0
        self._placed: object = ()
        drawing = RenderSystem(), ParticleSystem(), QuestionSystem()
        systems = (*listeners, AgeSystem(), EffectSystem(), *drawing)
        with self.world:
            for index, system in enumerate(systems):
                esper.add_processor(system, priority=-index)

    def show(self, *boards: Board) -> list[Viewport]:
        """Watch these boards, which are of one size, in place of those before."""
        self.close()
        context = self.painter.context
        for board, layout in zip(boards, self._layouts(boards, self.painter.area), strict=True):
            viewport = Viewport(board, StackPicture(context, board), layout)
            self.viewports.append(viewport)
            world_of(board).event_listeners.append(viewport.heard.append)
            with self.world:
                esper.create_entity(viewport)
        return list(self.viewports)

    def _layouts(self, boards: Sequence[Board], area: Box) -> Sequence[Layout]:
        if not boards:
            return ()
        counts, extra = (self.people, len(boards) - self.people), _further_rows(boards[0])
        size = boards[0].width, boards[0].height + extra
        layouts = arrange(area, *counts, *size, self.painter.scale, self.footer)
        return [each._replace(well=each.well.trimmed(top=extra * each.cell)) for each in layouts]

    def close(self) -> None:
        for viewport in self.viewports:
            world_of(viewport.board).event_listeners.remove(viewport.heard.append)
        self.viewports, self._placed = [], ()
        self.painter.forget()
        self.painter.pictures.clear()  # A mod that is loaded again may have new ones.
        with self.world:
            esper.clear_database()

    def draw(self, seconds: float, area: Box | None = None, *, calm: bool = False) -> None:
        """Draw a frame, `seconds` after the last. `calm` leaves out shaking and flashing."""
        placing = area or self.painter.area, self.painter.scale
        if placing != self._placed:
            self._placed = placing
            self._places = self._layouts([each.board for each in self.viewports], placing[0])
        for viewport, layout in zip(self.viewports, self._places, strict=True):
            # A blocked entry or a kick can lift a piece past the room that a layout has for it.
            board, above = viewport.board, 0
            for piece, _ in board.query(InPlay):
                above = max(above, max([y for _, y in board.piece_cells(piece)]) + 1 - board.height)
            viewport.headroom = max(above, viewport.headroom - HEADROOM_A_SECOND * seconds)
            viewport.layout = with_headroom(layout, board.height, viewport.headroom)
        with self.world:
            esper.process(Frame(self.painter, seconds, calm))

    def effect_count(self) -> int:
        with self.world:
            return len(esper.get_component(Life))
