"""Checks on what a mod declares, so that a mistake is refused on the line where it is made."""

import copy
import dataclasses
import functools
import inspect
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, get_type_hints

import esper

from tetris_ecs.rules.errors import TetrisError, quote

T = TypeVar("T")
Run = TypeVar("Run", bound=Callable[..., Any])


def taking(function: Run, *arguments: str, may_yield: bool = False) -> Run:
    """Check that a function takes these arguments, and return it.

    A mistake then fails where the function is declared, and not when it is first run.
    """
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        name = getattr(function, "__name__", "it")
        raise TetrisError(f"write this as `def {name}({', '.join(arguments)}):`") from None
    yields = inspect.isgeneratorfunction(function)
    if inspect.iscoroutinefunction(function) or (yields and not may_yield):
        raise TetrisError(f"{function.__name__} would never run: leave out `async` and `yield`")
    return function


def checked_system(run: Run, *arguments: str) -> Run:
    """Check that a system takes these arguments, and return it.

    It is a function, or an `esper.Processor` whose `process` takes them or none.
    """
    if not is_processor(run):
        return taking(run, *arguments)
    process = run().process
    taking(process, *(arguments if takes_board(process) else ()))
    return run


def is_processor(run: object) -> bool:
    """Whether a system was declared as a class."""
    return isinstance(run, type) and issubclass(run, esper.Processor)


def as_dataclass(kind: type[T], *, frozen: bool = False) -> type[T]:
    """The class as a dataclass, whose list and dict defaults are fresh for each instance."""
    if dataclasses.is_dataclass(kind):
        return kind
    annotated = inspect.get_annotations(kind)
    for name, default in list(vars(kind).items()):
        if name in annotated and isinstance(default, list | dict):
            fresh = functools.partial(copy.deepcopy, default) if default else type(default)
            setattr(kind, name, dataclasses.field(default_factory=fresh))
        elif name not in annotated and name[0] != "_" and not hasattr(default, "__get__"):
            hint = type(default).__name__
            raise TetrisError(f"{kind.__name__}.{name} needs a type, as in `{name}: {hint} = ...`")
    # With slots, assigning to an undeclared field fails instead of being lost in the next copy.
    return dataclasses.dataclass(kind, slots=True, frozen=frozen)


def checked_totals(kind: type, totals: Iterable[str]) -> tuple[str, ...]:
    """The names in `totals`, checked to be fields of the state that hold numbers."""
    numbers = [name for name, hint in get_type_hints(kind).items() if hint in (int, float)]
    names = (totals,) if isinstance(totals, str) else tuple(totals)
    for name in names:
        if name not in numbers:
            raise TetrisError(f"totals: {kind.__name__} has no int or float field {quote(name)}")
    return names


def takes_board(process: Callable[..., None]) -> bool:
    """Whether a processor's method is `process(self, board)`, and not `process(self)`."""
    return bool(inspect.signature(process).parameters)
