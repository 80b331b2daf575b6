"""`SceneEntity`: a screen's access to the components of a board that it shows."""

from typing import TypeVar

import esper

from tetris_ecs.engine.ecs.world import World
from tetris_ecs.view.render.components import Viewport

C = TypeVar("C")


class SceneEntity:
    """A board's entity in a scene. Each method selects the scene's world, and calls esper.

    The scene's own systems have no need of it, since that world is selected while they run.
    """

    def __init__(self, world: World, viewport: Viewport, *components: object) -> None:
        self.world, self.viewport = world, viewport
        with world:
            self.id = esper.create_entity(viewport, *components)

    def get(self, kind: type[C]) -> C:
        with self.world:
            return esper.component_for_entity(self.id, kind)

    def has(self, kind: type) -> bool:
        with self.world:
            return esper.has_component(self.id, kind)

    def add(self, component: object) -> None:
        """Put a component on the entity, in place of any of the same kind."""
        with self.world:
            esper.add_component(self.id, component)

    def remove(self, kind: type) -> None:
        """Take a component off the entity, if it has one."""
        self.mark(kind, False)

    def mark(self, marker: type, wanted: bool) -> None:
        """Add a marker or remove it. This may be called on every frame."""
        with self.world:
            # Any change makes esper work out all of its queries again.
            if wanted == esper.has_component(self.id, marker):
                return
            if wanted:
                esper.add_component(self.id, marker())
            else:
                esper.remove_component(self.id, marker)
