"""The scene: an esper world of its own, whose systems run once a frame."""

from collections.abc import Sequence

import esper

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.world import World
from tetris_ecs.rules.ruleset import TURNS
from tetris_ecs.view.render import components
from tetris_ecs.view.render.ageing import AgeSystem
from tetris_ecs.view.render.banners import BannerSystem
from tetris_ecs.view.render.board_slots import LayoutSystem, extra_rows
from tetris_ecs.view.render.border import BorderSystem
from tetris_ecs.view.render.cards import QuestionSystem
from tetris_ecs.view.render.clearing import ClearingSystem
from tetris_ecs.view.render.components import BoardSlot, EventQueue, Viewport
from tetris_ecs.view.render.damage import DamageSystem
from tetris_ecs.view.render.effects import EffectSystem
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.garbage_meter import GarbageMeterSystem
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.how_to_play import HowToPlaySystem
from tetris_ecs.view.render.hud import HudSystem
from tetris_ecs.view.render.layout import Layout, arrange
from tetris_ecs.view.render.marks import CanvasSystem, MarkSystem
from tetris_ecs.view.render.mod_renders import ModRenderSystem
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.particles import ParticleSystem
from tetris_ecs.view.render.pieces import PieceSystem
from tetris_ecs.view.render.scene_entity import SceneEntity
from tetris_ecs.view.render.stack import StackPicture, StackSystem

# The order of a frame. Each system that draws does so over those before it.
SYSTEMS: tuple[type[esper.Processor], ...] = (
    # These change components, and draw nothing.
    DamageSystem,  # A board that a mod has broken is hidden.
    AgeSystem,  # Time passes, and old effects end.
    EffectSystem,  # The boards' events become new effects.
    CanvasSystem,  # Each `@mod.draw` fills in its canvas, and may ask for room.
    LayoutSystem,  # Each board gets its layout for this frame.
    # A stack is a draw call of its own. With all of them first, the rest is a single batch.
    StackSystem,  # The settled blocks, over what mods render under them.
    # These draw in each board's own layer of the batch, so that a later board covers an earlier.
    HudSystem,  # The hold, the previews, the figures and the clock.
    BorderSystem,  # The edge of the well, and the glyphs on the stack.
    HowToPlaySystem,  # Before the pieces, which fall in front of the words.
    PieceSystem,  # The pieces in play, and their ghosts.
    ClearingSystem,  # Cleared rows, through the rules' delay.
    MarkSystem,  # The marks of that canvas.
    ModRenderSystem,  # Each `@mod.render`.
    GarbageMeterSystem,  # After the mods, so that none can hide an attack.
    BannerSystem,  # GAME OVER, a win's confetti, and a mod's error.
    # These draw in the top layer, over every board.
    ParticleSystem,  # Trails, bursts and call-outs.
    QuestionSystem,  # A mod's cards, over everything.
)


class Scene:
    """The boards on a screen, with their panels and effects, and the systems that draw them."""

    def __init__(self, painter: Painter, *listeners: esper.Processor) -> None:
        """`listeners` are further systems. They run first, while events are still pending."""
        self.painter = painter
        self.people = 0  # How many of the first boards are people's, which are drawn larger.
        self.footer = 0.0  # The room that is left under each of those.
        self._systems = [*listeners, *(system() for system in SYSTEMS)]
        self._start_empty()

    def _start_empty(self) -> None:
        """Switch to a new, empty world. An entity that a screen holds stays readable in the old."""
        self.world = World()
        self.entities: list[SceneEntity] = []
        self._placed: object = ()
        with self.world:
            for index, system in enumerate(self._systems):
                esper.add_processor(system, priority=-index)

    def show(self, *boards: Board) -> list[SceneEntity]:
        """Show these boards, which are of one size, in place of those before."""
        self.close()
        for board, layout in zip(boards, self._layouts(boards, self.painter.area), strict=True):
            events = EventQueue()
            world_of(board).event_listeners.append(events.pending.append)
            entity = SceneEntity(
                self.world,
                Viewport(board, layout),
                BoardSlot(layout),
                StackPicture(self.painter.context, board),
                events,
                components.Labels(),
                components.Stopwatch(),
                components.Alarm(),
                components.Bump(),
                components.Damage(),
                components.FallingBlocks(),
                components.Marks(),
                components.ModRenderers(),
            )
            self.entities.append(entity)
        return list(self.entities)

    @property
    def boards(self) -> list[Board]:
        return [entity.viewport.board for entity in self.entities]

    def _layouts(self, boards: Sequence[Board], area: Box) -> Sequence[Layout]:
        if not boards:
            return ()
        # The first board's rules share out the room. `LayoutSystem` fits each board into its share.
        first, counts = boards[0], (self.people, len(boards) - self.people)
        size, turns = (
            (first.width, first.height + extra_rows(first)),
            TURNS[first.rules.board.floor],
        )
        layouts = arrange(area, *counts, *size, self.painter.scale, self.footer, turns)
        return [each.with_rows(first.height) for each in layouts]

    def close(self) -> None:
        for board, entity in zip(self.boards, self.entities, strict=True):
            world_of(board).event_listeners.remove(entity.get(EventQueue).pending.append)
        self.painter.forget_pictures()  # A mod that is loaded again may have new ones.
        self._start_empty()

    def draw(self, seconds: float, area: Box | None = None, *, calm: bool = False) -> None:
        """Draw a frame, `seconds` after the last. `calm` leaves out shaking and flashing."""
        placing = area or self.painter.area, self.painter.scale
        if placing != self._placed:
            self._placed = placing
            layouts = self._layouts(self.boards, placing[0])
            for entity, layout in zip(self.entities, layouts, strict=True):
                entity.get(BoardSlot).layout = layout
        with self.world, self.painter.layered():
            esper.process(Frame(self.painter, seconds, calm))
