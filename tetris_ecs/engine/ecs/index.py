"""Two caches of what an esper world holds. Each fills itself from esper, and can be emptied.

esper answers only for the world that is selected. It answers a query in set order, which a copy of
a game would not share, and it drops its own cache at any change. These have none of those limits.
"""

from collections.abc import Callable
from typing import Any

import esper

from tetris_ecs.engine.ecs.entity import Entity

ComponentTable = dict[type, Any]  # One entity's components, by their classes.
Kinds = tuple[type, ...]
Answer = tuple[tuple[Entity, tuple[Any, ...]], ...]


def _ask_esper(world_name: str, read: Callable[..., Any], *arguments: Any) -> Any:
    """Call one of esper's functions in the named world, whichever world is selected."""
    outer = esper.current_world
    if outer == world_name:
        return read(*arguments)
    esper.switch_world(world_name)
    try:
        return read(*arguments)
    finally:
        esper.switch_world(outer)


class Tables(dict[Entity, ComponentTable]):
    """A cache of each entity's components: `tables[entity][kind]` is one of them.

    An entity that has been deleted has an empty table.
    """

    def __init__(self, world_name: str) -> None:
        self._world_name = world_name

    def __missing__(self, entity: Entity) -> ComponentTable:
        try:
            components = _ask_esper(self._world_name, esper.components_for_entity, entity)
        except KeyError:
            return {}
        table = self[entity] = {type(each): each for each in components}
        return table


class Matches(dict[Entity, tuple[Any, ...]]):
    """The entities that have all of some kinds, each with those components, in no order."""

    __slots__ = ("kinds",)
    kinds: Kinds


class Queries(dict[Kinds, Answer]):
    """A cache of queries: `queries[A, B]` is each `(entity, (a, b))` with both, oldest first.

    An answer never changes, so a system may change the world while it goes through one.
    """

    def __init__(self, world_name: str) -> None:
        self._world_name = world_name
        self._matches: dict[Kinds, Matches] = {}
        self.naming: dict[type, list[Matches]] = {}  # For each kind, the queries that name it.

    def __missing__(self, kinds: Kinds) -> Answer:
        matches = self._matches.get(kinds)
        if matches is None:
            found = _ask_esper(self._world_name, esper.get_components, *kinds)
            matches = self._matches[kinds] = Matches(found)
            matches.kinds = kinds
            for kind in kinds:
                self.naming.setdefault(kind, []).append(matches)
        answer = self[kinds] = tuple(sorted(matches.items())) if matches else ()
        return answer

    def added(self, entity: Entity, table: ComponentTable, kind: type) -> None:
        """Update the cached queries that name a kind, after an entity has been given one."""
        for matches in self.naming[kind]:
            components = []
            for wanted in matches.kinds:
                if wanted not in table:
                    break
                components.append(table[wanted])
            else:
                matches[entity] = tuple(components)
                self.pop(matches.kinds, None)  # It is sorted again when it is next asked for.

    def removed(self, entity: Entity, kind: type) -> None:
        """Update the cached queries that name a kind, after an entity has lost its own."""
        for matches in self.naming[kind]:
            if matches.pop(entity, None):
                self.pop(matches.kinds, None)

    def clear(self) -> None:
        super().clear()
        self._matches.clear()
        self.naming.clear()
