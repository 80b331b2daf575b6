"""The part of `Board` that reads and changes components."""

from typing import Any, TypeVar, overload

import esper

from tetris_ecs.board.blocks import Block, Falling, Neighbours, Position
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.simulation import Simulation
from tetris_ecs.ecs.world import Entity

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")

_KEPT_BY_SIGHT = (Position, Block, Neighbours, Falling)


class Entities(Simulation):
    """Checked access to esper. These work inside a system or a handler of this board."""

    @overload
    def query(self, a: type[A], /) -> list[tuple[Entity, tuple[A]]]: ...
    @overload
    def query(self, a: type[A], b: type[B], /) -> list[tuple[Entity, tuple[A, B]]]: ...
    @overload
    def query(
        self, a: type[A], b: type[B], c: type[C], /
    ) -> list[tuple[Entity, tuple[A, B, C]]]: ...
    @overload
    def query(self, *kinds: type) -> list[tuple[Entity, tuple[Any, ...]]]: ...
    def query(self, *kinds: Any) -> Any:
        """The live components of each entity that has all these kinds, in creation order."""
        self.check_selected()
        # esper answers in set order, which a copy of the board would not share.
        return sorted(esper.get_components(*kinds), key=lambda found: found[0])

    def get(self, entity: Entity, kind: type[A]) -> A:
        """One component of an entity."""
        found = esper.try_component(self.checked(entity), kind)
        if found is None:
            raise TetrisError(f"entity {entity} has no {kind.__name__}. Ask board.has first")
        return found

    def has(self, entity: object, kind: type) -> bool:
        """Whether an entity has this component. False for `WALL`, `None` and what has gone."""
        self.check_selected()
        return isinstance(entity, int) and esper.try_component(entity, kind) is not None

    def create(self, *components: object) -> Entity:
        """A new entity that is not a block."""
        self.check_writable()
        for each in components:
            self._check_kind(type(each))
        return Entity(esper.create_entity(*components))

    def add(self, entity: Entity, component: object) -> None:
        """Put a component on an entity, in place of any of the same kind."""
        self._check_kind(type(component))
        esper.add_component(self.checked(entity), component)

    def remove(self, entity: Entity, kind: type) -> None:
        """Take a component off an entity, if it has one."""
        self._check_kind(kind)
        esper.try_remove_component(self.checked(entity), kind)

    def delete(self, entity: Entity) -> None:
        """Delete an entity that `create` made."""
        self.check_writable()
        if self.has(self.checked(entity), Block) or entity == self.entity:
            raise TetrisError("only what board.create made can be deleted. Use board.remove_block")
        esper.delete_entity(entity, immediate=True)

    def checked(self, entity: Entity) -> Entity:
        self.check_selected()
        if not isinstance(entity, int) or not esper.entity_exists(entity):
            raise TetrisError(f"{quote(entity)} is not an entity of this board. It may have gone")
        return entity

    def _check_kind(self, kind: type) -> None:
        self.check_writable()
        if kind in _KEPT_BY_SIGHT:
            raise TetrisError(
                f"{kind.__name__} is kept by the board. "
                "Use board.add_block, move_block, recolor or remove_block"
            )
        if kind not in self.schedule.components:
            raise TetrisError(
                f"{getattr(kind, '__name__', quote(kind))} is not a component. "
                "Declare its class with @mod.component, and add an instance of it"
            )
