"""Two caches of what an esper world holds. Each fills itself from esper, and can be emptied.

esper answers only for the world that is selected. It answers a query in set order, which a copy of
a game would not share, and it forgets every answer at any change. These have none of those limits.
"""

import contextlib
from collections.abc import Iterable, Iterator
from typing import Any

import esper

from tetris_ecs.ecs.entity import Entity

Table = dict[type, Any]  # One entity's components, by their classes.
Kinds = tuple[type, ...]
Answer = tuple[tuple[Entity, tuple[Any, ...]], ...]


@contextlib.contextmanager
def _selected(world_name: str) -> Iterator[None]:
    outer = esper.current_world
    esper.switch_world(world_name)
    try:
        yield
    finally:
        esper.switch_world(outer)


class Tables(dict[Entity, Table]):
    """`tables[entity][kind]` is one component. An entity that has gone has an empty table."""

    def __init__(self, world_name: str) -> None:
        self._world_name = world_name

    def __missing__(self, entity: Entity) -> Table:
        with _selected(self._world_name):
            try:
                components: tuple[object, ...] = esper.components_for_entity(entity)
            except KeyError:
                return {}
        table = self[entity] = {type(each): each for each in components}
        return table


class Queries(dict[Kinds, Answer]):
    """`queries[A, B]` lists `(entity, (a, b))` for each entity with both, oldest first."""

    def __init__(self, world_name: str) -> None:
        self._world_name = world_name
        self._matches: dict[Kinds, dict[Any, tuple[Any, ...]]] = {}  # Of each query, unsorted.
        self.naming: dict[type, list[Kinds]] = {}  # The queries that name each kind.

    def __missing__(self, kinds: Kinds) -> Answer:
        if kinds not in self._matches:
            with _selected(self._world_name):
                self._matches[kinds] = dict(esper.get_components(*kinds))
            for kind in kinds:
                self.naming.setdefault(kind, []).append(kinds)
        answer = self[kinds] = tuple(sorted(self._matches[kinds].items()))
        return answer

    def mend(self, entity: Entity, table: Table, changed: Iterable[type]) -> None:
        """Bring one entity up to date in the queries that name a kind that has changed on it."""
        for kind in changed:
            for kinds in self.naming.get(kind, ()):
                matches = self._matches[kinds]
                if all(map(table.__contains__, kinds)):
                    matches[entity] = tuple(map(table.__getitem__, kinds))
                elif matches.pop(entity, None) is None:
                    continue
                self.pop(kinds, None)  # It is sorted again when it is next asked for.

    def clear(self) -> None:
        super().clear()
        self._matches.clear()
        self.naming.clear()
