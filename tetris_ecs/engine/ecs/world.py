"""`World`: an esper world as an object, with caches of its components and queries."""

import itertools
import weakref
from collections.abc import Iterable

import esper

from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.index import Queries, Tables

_serials = itertools.count(1)


class _Probe:
    """A kind of component that no entity has. See `World.catch_up`."""


class World:
    """The owner of one esper world, which `with world:` selects.

    esper's current world is a module global, and reading one game while another is current
    silently returns the other's data. So whatever calls esper selects its world first, and then
    restores the previous one. esper is not thread safe: use worlds from one thread only.

    esper holds the entities. The methods here write through its functions, with the world
    selected, and update `tables` and `queries`, which can be read at any time.
    """

    def __init__(self, *, is_watched: bool = False) -> None:
        """Make a world. If it `is_watched`, it notices writes that a mod makes through esper."""
        self.name = f"tetris-ecs-{next(_serials)}"
        self.tables = Tables(self.name)
        self.queries = Queries(self.name)
        self.is_watched = is_watched
        self.direct_writes = 0  # How often `catch_up` has found any.
        self._probe: object = None  # It is set once the world is first selected.
        self._outer: list[str] = []
        weakref.finalize(self, _free, self.name).atexit = False

    def __enter__(self) -> None:
        self._outer.append(esper.current_world)
        if esper.current_world != self.name:
            esper.switch_world(self.name)

    def __exit__(self, kind: object, error: object, trace: object) -> None:
        if self.is_watched:
            self.catch_up()
        if (outer := self._outer.pop()) != esper.current_world:
            esper.switch_world(outer)

    def create(self, *components: object) -> Entity:
        """A new entity with these components."""
        if self.is_watched:
            self.catch_up()
        entity: Entity = esper.create_entity(*components)  # type: ignore[assignment]
        table = self.tables[entity] = {}
        for component in components:
            table[kind := type(component)] = component
            if kind in self.queries.naming:
                self.queries.added(entity, table, kind)
        if self.is_watched:
            self._set_probe()
        return entity

    def add(self, entity: Entity, component: object) -> None:
        """Give an entity a component, in place of any of the same kind."""
        self.add_each(((entity, component),))

    def add_each(self, pairs: Iterable[tuple[Entity, object]]) -> None:
        """Give several entities a component each."""
        if self.is_watched:
            self.catch_up()
        tables, queries = self.tables, self.queries
        for entity, component in pairs:
            esper.add_component(entity, component)
            tables[entity][kind := type(component)] = component
            if kind in queries.naming:
                queries.added(entity, tables[entity], kind)
        if self.is_watched:
            self._set_probe()

    def remove(self, entity: Entity, kind: type) -> None:
        """Take a component off an entity that has it."""
        if self.is_watched:
            self.catch_up()
        del self.tables[entity][kind]
        esper.remove_component(entity, kind)
        if kind in self.queries.naming:
            self.queries.removed(entity, kind)
        if self.is_watched:
            self._set_probe()

    def delete(self, entity: Entity) -> None:
        """Delete an entity and its components, at once."""
        if self.is_watched:
            self.catch_up()
        for kind in self.tables[entity]:
            if kind in self.queries.naming:
                self.queries.removed(entity, kind)
        del self.tables[entity]
        esper.delete_entity(entity, immediate=True)
        if self.is_watched:
            self._set_probe()

    def catch_up(self) -> None:
        """Empty the caches if a mod has written through esper since our own last write.

        esper reports no writes. But it returns the very same list for a query until there has been
        one, so a query that is always empty reveals a write, at the same cost in a world of any
        size.
        """
        if esper.current_world == self.name and esper.get_component(_Probe) is not self._probe:
            self.direct_writes += self._probe is not None
            self._set_probe()
            self.forget_index()

    def forget_index(self) -> None:
        """Empty the caches, so that the next read comes from esper again."""
        self.tables.clear()
        self.queries.clear()

    def _set_probe(self) -> None:
        self._probe = esper.get_component(_Probe)


def _free(name: str) -> None:
    # This can run in the middle of another world's tick, so it must not switch worlds.
    try:
        esper.delete_world(name)
    except (KeyError, PermissionError):
        return  # Never entered, or selected by hand and so still in use.
