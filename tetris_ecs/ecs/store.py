"""One esper world's entities and components, with queries that are ordered and cached.

esper keeps the data, so its own functions see all of it. But it answers in set order, which a copy
of a board would not share, and it forgets every answer at any change. This module is the only one
that reads esper's private tables.
"""

import weakref
from collections.abc import Callable, Iterable
from typing import Any

import esper

from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.world import Entity

Table = dict[type, Any]  # One entity's components, by their classes.
Answer = list[tuple[Entity, tuple[Any, ...]]]
# Called before esper puts a kind of component on an entity (True), or takes it off (False).
WriteHook = Callable[[Entity, type, bool], None]


class Store:
    """Make it, and write to it, with its world selected. Reading needs no world."""

    def __init__(self, kinds: Iterable[type], before_esper_writes: WriteHook) -> None:
        """`before_esper_writes` is a method that hears of writes made by esper's own functions."""
        self.tables: dict[Entity, Table] = esper._entities  # type: ignore[assignment]
        self.answers: dict[tuple[type, ...], Answer] = {}
        self._queries_of: dict[type, list[tuple[type, ...]]] = {}  # Each that has been asked.
        self._sets_of: dict[tuple[type, ...], list[set[Entity]]] = {}
        self._ids = esper._entity_count
        self._members: dict[type, set[Any]] = esper._components
        # Weak, since esper's tables are global, and must not keep a dropped game alive.
        hook = weakref.WeakMethod(before_esper_writes)
        for kind in kinds:
            members = self._members[kind] = _Members()
            members.kind, members.hook, members.tables = kind, hook, self.tables
        self.doomed = esper._dead_entities = _Doomed()  # type: ignore[assignment]
        self.doomed.hook, self.doomed.tables = hook, self.tables

    def exists(self, entity: object) -> bool:
        """Whether this is an entity that has not been deleted."""
        return isinstance(entity, int) and entity in self.tables and entity not in self.doomed

    def query(self, kinds: tuple[type, ...]) -> Answer:
        """Each entity that has all these kinds, in creation order. Do not change the list."""
        if (answer := self.answers.get(kinds)) is not None:
            return answer
        sets = self._sets_of.get(kinds) or self._first_asked(kinds)
        answer = []
        fewest = min(sets, key=len)
        for entity in sorted(fewest):
            components = tuple(map(self.tables[entity].get, kinds))
            if None not in components:
                answer.append((entity, components))
        if kinds in self._sets_of:
            self.answers[kinds] = answer
        return answer

    def _first_asked(self, kinds: tuple[type, ...]) -> list[set[Entity]]:
        """The members of each kind. Nothing tells us of a change to one that is not declared."""
        sets = [self._members.get(kind, set()) for kind in kinds] or [set()]
        if all(type(each) is _Members for each in sets):
            self._sets_of[kinds] = sets
            for kind in kinds:
                self._queries_of.setdefault(kind, []).append(kinds)
        return sets

    def changed(self, kind: type) -> None:
        """Forget the answers that name this kind. Call it after writing to `tables` directly."""
        for kinds in self._queries_of.get(kind, ()):
            self.answers.pop(kinds, None)
        esper.clear_cache()

    def create(self, table: Table) -> Entity:
        """A new entity, which keeps this very table."""
        entity: Entity = next(self._ids)  # type: ignore[assignment]
        self.tables[entity] = table
        for kind in table:
            set.add(self._members[kind], entity)
            if kind in self._queries_of:
                self.changed(kind)
        esper.clear_cache()
        return entity

    def put(self, entity: Entity, component: object) -> None:
        """Give an entity a component, in place of any of the same kind."""
        kind = type(component)
        self.tables[entity][kind] = component
        set.add(self._members[kind], entity)
        self.changed(kind)

    def take(self, entity: Entity, kind: type) -> None:
        """Take a component off an entity, if it has one."""
        if self.tables[entity].pop(kind, None) is not None:
            set.discard(self._members[kind], entity)
            self.changed(kind)

    def delete(self, entity: Entity) -> None:
        """Delete an entity and its components."""
        for kind in self.tables.pop(entity):
            set.discard(self._members[kind], entity)
            if kind in self._queries_of:
                self.changed(kind)
        esper.clear_cache()


class _Watched(set[Entity]):
    """One of esper's sets, which tells of a change before esper makes it."""

    __slots__ = ("hook", "tables")
    hook: "weakref.WeakMethod[WriteHook]"
    tables: dict[Entity, Table]

    def tell(self, entity: Entity, kind: type, adding: bool) -> None:
        if (hook := self.hook()) is not None:
            hook(entity, kind, adding)


class _Members(_Watched):
    """The entities that have one kind of component."""

    __slots__ = ("kind",)
    kind: type

    def __bool__(self) -> bool:
        return True  # esper would throw an empty set away, and make a plain one next time.

    def add(self, entity: Entity) -> None:
        try:
            self.tell(entity, self.kind, True)
        except Exception:
            if entity not in self.tables:  # `esper.create_entity` has been stopped half way.
                for members in esper._components.values():
                    set.discard(members, entity)
            raise
        super().add(entity)

    def discard(self, entity: Any) -> None:
        if entity in self:
            self.tell(entity, self.kind, False)
        super().discard(entity)


class _Doomed(_Watched):
    """The entities that `esper.delete_entity` will delete at the start of the next tick."""

    __slots__ = ()

    def add(self, entity: Entity) -> None:
        if entity not in self.tables:
            raise TetrisError(f"{quote(entity)} is not an entity of this board. It may have gone")
        for kind in self.tables[entity]:
            self.tell(entity, kind, False)
        super().add(entity)


def file_under(key: object, processor: esper.Processor) -> None:
    """Let `esper.get_processor(key)` find a processor of the selected world."""
    esper._processors_dict[key] = processor  # type: ignore[index]
