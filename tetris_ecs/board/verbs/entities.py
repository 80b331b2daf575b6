"""The part of `Board` that reads and changes components."""

from collections.abc import Mapping
from typing import Any, TypeVar, overload

from tetris_ecs.board.blocks import Block, Look
from tetris_ecs.board.engine import KEPT, Engine
from tetris_ecs.board.piece import Fall, InPlay, LockTimer, Paint, Piece
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.read_only import refusal
from tetris_ecs.ecs.schedule import Schedule
from tetris_ecs.ecs.setting import Setting, Value
from tetris_ecs.ecs.world import NO_ENTITY, Entity
from tetris_ecs.rules.setup import Setup

A = TypeVar("A")
B = TypeVar("B")
C = TypeVar("C")


class EntityVerbs:
    """Checked access to the world. Changes are made inside a system or a handler of this board."""

    def __init__(
        self, setup: Setup, schedule: Schedule, settings: Mapping[Setting[Any], Any]
    ) -> None:
        self._engine = engine = Engine(setup, schedule, settings)
        self._states = engine.states
        self._tables = engine.store.tables
        self._answers = engine.store.answers
        self._sight = engine.sight
        self._pieces = engine.pieces
        self._bodies = engine.pieces.bodies
        self.setup = setup
        self.rules = setup.rules
        self.width = setup.width
        self.height = setup.height
        self.ticks_per_second = setup.rules.ticks_per_second
        self.handling = engine.handling
        self.actions = engine.shape_set.actions | schedule.actions  # The keys that can be used.
        self.entity = engine.entity  # It has the states.

    @overload
    def __getitem__(self, key: Setting[Value]) -> Value: ...
    @overload
    def __getitem__(self, key: type[A]) -> A: ...
    def __getitem__(self, key: Any) -> Any:
        """This board's own instance of a state class, or the value of a setting."""
        try:
            found = self._states.get(key)
            return self._not_a_state(key) if found is None else found
        except (KeyError, TypeError):
            name = getattr(key, "__name__", quote(key))
            raise TetrisError(
                f"board[{name}] needs a class declared with @mod.state, or a mod.setting"
            ) from None

    def _not_a_state(self, key: Any) -> Any:
        if key in (Piece, Fall, LockTimer):
            return self._bodies[None].table.get(key) or key()
        return self._engine.player_table.get(key) or self._engine.settings[key]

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
        answer = self._answers.get(kinds)
        if answer is None:
            answer = self._engine.store.query(kinds)
        return answer.copy()

    def get(self, entity: Entity, kind: type[A]) -> A:
        """One component of an entity."""
        try:
            return self._tables[entity][kind]  # type: ignore[no-any-return]
        except (KeyError, TypeError):
            name = getattr(kind, "__name__", quote(kind))
            problem = f"entity {self._checked(entity)} has no {name}. Ask board.has first"
            raise TetrisError(problem) from None

    def has(self, entity: object, kind: type) -> bool:
        """Whether an entity has this component. False for `WALL`, `None` and what has gone."""
        return isinstance(entity, int) and kind in self._tables.get(entity, ())  # type: ignore[call-overload]

    def create(self, *components: object) -> Entity:
        """A new entity that is neither a block nor a piece."""
        self._engine.check_writable()
        for each in components:
            self._check_write(NO_ENTITY, type(each), adding=True)
        return self._engine.store.create({type(each): each for each in components})

    def add(self, entity: Entity, component: object) -> None:
        """Put a component on an entity, in place of any of the same kind."""
        if isinstance(component, Look) and not self.has(self._checked(entity), Block):
            raise TetrisError(f"entity {entity} is not a block, so it cannot have a Look")
        if isinstance(component, Paint):
            self._repaint(entity, component)
            return
        self._check_write(self._checked(entity), type(component), adding=True)
        self._engine.store.put(entity, component)

    def remove(self, entity: Entity, kind: type) -> None:
        """Take a component off an entity, if it has one."""
        if kind is Paint and self.has(entity, Paint):
            self._repaint(entity, None)
            return
        self._check_write(self._checked(entity), kind, adding=False)
        self._engine.store.take(entity, kind)

    def _repaint(self, piece: Entity, paint: Paint | None) -> None:
        """Change a piece's paint, and the colours of its blocks if it has any yet."""
        store = self._engine.store
        self._engine.check_writable()
        if not self.has(self._checked(piece), Piece):
            raise TetrisError(f"entity {piece} is not a piece. For a block, use board.recolor")
        if paint is None:
            store.take(piece, Paint)
        elif len(paint.colors) == (count := len(self._pieces.colors(piece))):
            store.put(piece, paint)
        else:
            name, given = self.get(piece, Piece).name, len(paint.colors)
            raise TetrisError(f"{name} has {count} blocks, and its Paint has {given} colours")
        if self.has(piece, InPlay):
            body = self._bodies[piece]
            for block, color in zip(body.blocks, self._pieces.colors(piece), strict=True):
                store.put(block, self.get(block, Block)._replace(color=color))
            self._sight.restamp(body.cells[0][1])

    def delete(self, entity: Entity) -> None:
        """Delete an entity that `create` made."""
        engine = self._engine
        engine.check_writable()
        if self.has(self._checked(entity), Block):
            raise TetrisError("only what board.create made can be deleted. Use board.remove_block")
        if self.has(entity, Piece) or entity in (engine.entity, *engine.players):
            raise TetrisError("only what board.create made can be deleted")
        engine.store.delete(entity)

    def _checked(self, entity: Entity) -> Entity:
        if not self._engine.store.exists(entity):
            raise TetrisError(f"{quote(entity)} is not an entity of this board. It may have gone")
        return entity

    def _check_write(self, entity: Entity, kind: type, *, adding: bool) -> None:
        self._engine.check_writable()
        if kind in KEPT:
            raise refusal(kind.__name__, KEPT[kind])
        if kind not in self._engine.schedule.components:
            raise TetrisError(
                f"{getattr(kind, '__name__', quote(kind))} is not a component. "
                "Declare its class with @mod.component, and add an instance of it"
            )
        self._engine.before_write(entity, kind, adding)
