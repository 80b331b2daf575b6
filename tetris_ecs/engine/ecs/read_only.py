"""Read-only components. A write raises at once, since its harm would only show ticks later."""

from typing import Any, ClassVar, TypeVar

from tetris_ecs.rules.errors import ReadOnlyError


class ReadOnly:
    """The base of a dataclass that only the board may change. A copy of one is free to change.

    The board itself writes to the instance's `__dict__`.
    """

    _remedy: ClassVar[str]
    _writable: ClassVar[tuple[str, ...]] = ()
    _on_board = False

    def __setattr__(self, name: str, value: object) -> None:
        if self._on_board and name not in self._writable:
            raise refusal(f"{type(self).__name__}.{name}", self._remedy)
        self.__dict__[name] = value

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_on_board"}


ReadOnlyT = TypeVar("ReadOnlyT", bound=ReadOnly)


def on_board(kind: type[ReadOnlyT], **fields: object) -> ReadOnlyT:
    """Make a read-only instance of a component. Fields that are left out have their defaults."""
    component = object.__new__(kind)
    fields["_on_board"] = True
    object.__setattr__(component, "__dict__", fields)
    return component


def put_on_board(component: ReadOnly) -> None:
    """Make an existing instance read-only."""
    component.__dict__["_on_board"] = True


def is_on_board(component: ReadOnly) -> bool:
    """Whether this instance is read-only, as those that the board makes are."""
    return component._on_board


def refusal(what: str, remedy: str) -> ReadOnlyError:
    """The error for a write to a read-only component or field."""
    return ReadOnlyError(f"{what} is read-only. {remedy}")
