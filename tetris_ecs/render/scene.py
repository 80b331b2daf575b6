"""The scene: an esper world of its own, whose systems run once a frame."""

import esper

from tetris_ecs.board.board import Board
from tetris_ecs.ecs.world import World
from tetris_ecs.render.components import Life, Viewport
from tetris_ecs.render.effects import AgeSystem, EffectSystem
from tetris_ecs.render.frame import Frame
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.layout import lay_out
from tetris_ecs.render.painter import Painter
from tetris_ecs.render.particles import ParticleSystem
from tetris_ecs.render.render_system import RenderSystem
from tetris_ecs.render.stack import StackPicture


class Scene:
    """Shows one board at a time, with its panels and effects."""

    def __init__(self, painter: Painter, *listeners: esper.Processor) -> None:
        """`listeners` are further systems, which may read each viewport's `heard`."""
        self.painter = painter
        self.world = World()
        self._viewport: Viewport | None = None
        systems = (*listeners, AgeSystem(), EffectSystem(), RenderSystem(), ParticleSystem())
        with self.world:
            for index, system in enumerate(systems):
                esper.add_processor(system, priority=-index)

    def show(self, board: Board) -> Viewport:
        """Watch this board in place of the one before."""
        self.close()
        painter = self.painter
        layout = lay_out(painter.area, board.width, board.height, painter.scale)
        self._viewport = viewport = Viewport(board, StackPicture(painter.context, board), layout)
        board.watchers.append(viewport.heard.append)
        with self.world:
            esper.create_entity(viewport)
        return viewport

    def close(self) -> None:
        if self._viewport is not None:
            self._viewport.board.watchers.remove(self._viewport.heard.append)
            self._viewport = None
            with self.world:
                esper.clear_database()

    def draw(self, seconds: float, area: Box | None = None, *, calm: bool = False) -> None:
        """Draw a frame, `seconds` after the last. `calm` leaves out shaking and flashing."""
        if (viewport := self._viewport) is not None:
            painter, board = self.painter, viewport.board
            viewport.layout = lay_out(
                area or painter.area, board.width, board.height, painter.scale
            )
            with self.world:
                esper.process(Frame(painter, seconds, calm))

    def effect_count(self) -> int:
        with self.world:
            return len(esper.get_component(Life))
