"""A system as it is declared: its function, the data that it is passed, and when it runs."""

import contextlib
import dataclasses
import inspect
import typing
from collections.abc import Callable, Iterator, Sequence
from types import SimpleNamespace
from typing import Any, NamedTuple, Protocol, TypeVarTuple

from tetris_ecs.engine.ecs.codecs import field_names
from tetris_ecs.engine.ecs.declaring import checked_system, is_processor, taking
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.ecs.index import Kinds
from tetris_ecs.rules.errors import TetrisError, quote, suggest

Components = TypeVarTuple("Components")

Wanted = type | Kinds  # A state, or the kinds of a query.


class Query(Protocol[*Components]):
    """The annotation that asks for a query, as in `def pull(board, pieces: Query[Fall, InPlay])`.

    The system is passed what `board.query(Fall, InPlay)` would return as its turn begins.
    """

    def __iter__(self) -> Iterator[tuple[Entity, tuple[*Components]]]: ...

    def __len__(self) -> int: ...

    def __getitem__(self, place: int, /) -> tuple[Entity, tuple[*Components]]: ...


class When(NamedTuple):
    """A condition on which a system runs. On other ticks the system sleeps."""

    kind: type
    field: str = ""
    is_tick: bool = False

    @staticmethod
    def any(component: type) -> "When":
        """The condition that some entity has this component."""
        if not isinstance(component, type):
            raise TetrisError(f"When.any needs a component's class, not {quote(component)}")
        return When(component)

    @staticmethod
    def set(state: type, field: str) -> "When":
        """The condition that this field of a state is true: not false, empty or zero."""
        return When(state, _checked_field(state, field))

    @staticmethod
    def now(state: type, field: str) -> "When":
        """The condition that this field of a state holds the number of the current tick."""
        return When(state, _checked_field(state, field), is_tick=True)

    def __str__(self) -> str:
        if not self.field:
            return f"an entity has {self.kind.__name__}"
        return f"{self.kind.__name__}.{self.field} is {'now' if self.is_tick else 'set'}"


def _checked_field(state: Any, field: str) -> str:
    if not isinstance(state, type) or not dataclasses.is_dataclass(state):
        raise TetrisError(f"{quote(state)} is not a class that is declared with @mod.state")
    if field not in (names := field_names(state)):
        raise TetrisError(f"{state.__name__} has no field {quote(field)}. {suggest(field, names)}")
    return field


class Declared(NamedTuple):
    """A system's function and options, as `@mod.system` or `@mod.replace` was given them."""

    run: Any  # A function of `board`, or a subclass of `esper.Processor`.
    wants: tuple[Wanted, ...] = ()  # One for each further argument.
    when: tuple[When, ...] = ()  # It runs if any of these holds, or if there are none.
    again_after: type | None = None  # An event that gives it another turn, if it comes late.

    def with_classes(self, own: Callable[[type], type]) -> "Declared":
        """A copy in which each state and component class is replaced by `own` of it."""
        wants = [
            own(each) if isinstance(each, type) else tuple(map(own, each)) for each in self.wants
        ]
        when = [each._replace(kind=own(each.kind)) for each in self.when]
        return self._replace(wants=tuple(wants), when=tuple(when))

    @property
    def states(self) -> list[type]:
        """The states that the system is passed, and those that wake it."""
        passed = [each for each in self.wants if isinstance(each, type)]
        return passed + [each.kind for each in self.when if each.field]

    @property
    def components(self) -> list[type]:
        """The components in the system's queries, and those that wake it."""
        queried = [kind for each in self.wants if isinstance(each, tuple) for kind in each]
        return queried + [each.kind for each in self.when if not each.field]


def checked_declaration(
    run: Any, when: When | Sequence[When], again_after: type | None = None
) -> Declared:
    """Build a `Declared` from a system's signature, raising for a mistake where it is made."""
    is_list = isinstance(when, list | tuple) and not isinstance(when, When)
    conditions: tuple[Any, ...] = tuple(when) if is_list else (when,)
    if not all(isinstance(each, When) for each in conditions):
        raise TetrisError(f"when is such as When.any(Locked), or a list of those: {quote(when)}")
    if not isinstance(again_after, type | None):
        raise TetrisError(f"again_after is an event's class, not {quote(again_after)}")
    function = run().process if is_processor(run) else run
    if further := _further_arguments(function):
        taking(function, "board", *further)
    else:
        checked_system(run, "board")
    wants = tuple(_wanted_by(name, annotation) for name, annotation in further.items())
    return Declared(run, wants, conditions, again_after)


def _further_arguments(function: Callable[..., object]) -> dict[str, Any]:
    """The annotation of each argument after `board` that has one, and has no default."""
    try:
        arguments = list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):
        return {}  # It is no function, as `checked_system` will say.
    # The board's own annotation may be for a type checker only.
    with contextlib.suppress(NameError, SyntaxError, TypeError):
        if arguments and _is_data(_annotation(function, arguments[0])):
            raise TetrisError(
                f"a system's first argument is `board`. Put {arguments[0].name} after it"
            )
    try:
        return {
            each.name: _annotation(function, each)
            for each in arguments[1:]
            if each.kind <= each.POSITIONAL_OR_KEYWORD
            and each.default is each.empty
            and each.annotation is not each.empty
        }
    except NameError as error:
        raise TetrisError(f"{error}. Declare it at the top level, above the system") from None


def _annotation(function: Callable[..., object], argument: inspect.Parameter) -> Any:
    """One argument's annotation, evaluated if it was written as text."""
    holder = SimpleNamespace(__annotations__={"it": argument.annotation})
    return typing.get_type_hints(holder, getattr(inspect.unwrap(function), "__globals__", {}))["it"]


def _is_data(annotation: Any) -> bool:
    return typing.get_origin(annotation) is Query or dataclasses.is_dataclass(annotation)


def _wanted_by(name: str, annotation: Any) -> Wanted:
    kinds = typing.get_args(annotation)
    is_query = typing.get_origin(annotation) is Query
    if is_query and kinds and all(isinstance(kind, type) for kind in kinds):
        return kinds
    if isinstance(annotation, type) and dataclasses.is_dataclass(annotation):
        return annotation
    raise TetrisError(
        f"the argument {name} must be a state or a query, as in `{name}: Tally` or "
        f"`{name}: Query[Fall, InPlay]`"
    )
