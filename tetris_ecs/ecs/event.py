"""Declares an event: a frozen dataclass that is quick to make."""

import dataclasses
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True)
def event(kind: type[T]) -> type[T]:
    """A frozen dataclass sets each field through `object.__setattr__`, at three times the cost."""
    made: Any = dataclasses.dataclass(kind, frozen=True)
    names = [field.name for field in dataclasses.fields(made)]
    lines = "".join(f"; fields[{name!r}] = {name}" for name in names)
    scope: dict[str, Any] = {}
    exec(f"def __init__(self, {', '.join(names)}): fields = self.__dict__{lines}", scope)
    made.__init__ = scope["__init__"]
    return kind
