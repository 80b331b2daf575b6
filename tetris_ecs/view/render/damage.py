"""Stops drawing a board that a mod has broken through esper, and says what was done to it."""

import esper

from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.checker.soundness import damage_to
from tetris_ecs.view.render.components import Damage, Hidden, ModProblem, Viewport
from tetris_ecs.view.render.frame import Frame


class DamageSystem(esper.Processor):
    """Checks a board after each direct write through esper, which cannot refuse a harmful one."""

    def process(self, frame: Frame) -> None:
        for entity, (viewport, damage) in esper.get_components(Viewport, Damage):
            writes = world_of(viewport.board).direct_writes
            if damage.writes_checked != writes:
                damage.writes_checked, damage.flaw = writes, damage_to(viewport.board)
            if damage.flaw:
                message = f"A mod has changed the board directly through esper: {damage.flaw}."
                esper.add_component(entity, ModProblem(message))
                esper.add_component(entity, Hidden())
