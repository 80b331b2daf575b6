"""`GameOptions`: the one list of the options that a game takes.

To add one, declare it here and read it in `recipe_for`. `Game`, `Match` and the environments then
take it. For the commands to take it too, give it a flag in `cli/options.py`.
"""

import inspect
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import TypedDict, TypeVar

from tetris_ecs.content.files.places import Named
from tetris_ecs.content.modes import ChosenMode
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.errors import TetrisError, quote, suggest
from tetris_ecs.rules.handling import Handling

Function = TypeVar("Function", bound=Callable[..., object])


class GameOptions(TypedDict, total=False):
    """The keyword arguments that follow a game's `rules`. None is the same as leaving one out."""

    seed: int | None
    mode: Named | ChosenMode | None
    size: tuple[int, int] | None
    start_level: int | None
    shapes: Named | None
    mods: Iterable[Named | Mod] | None
    board: str | Sequence[str] | None
    legend: dict[str, str] | None
    queue: Iterable[str] | None
    handling: Handling | None
    players: int | None
    fixed_level: bool | None


OPTION_NAMES = ("rules", *GameOptions.__annotations__)


def check_option_names(
    given: Iterable[str], known: Collection[str], owner: str, error: type[Exception] = TetrisError
) -> None:
    """Refuse an unknown option, and suggest the nearest. `owner` is such as "A match"."""
    for name in given:
        if name not in known:
            raise error(f"{owner} has no option {quote(name)}. {suggest(name, known)}")


def with_options_in_signature(function: Function) -> Function:
    """Make `help` and `inspect.signature` list each option, in place of a final `**options`."""
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    options = [
        inspect.Parameter(name, inspect.Parameter.KEYWORD_ONLY, default=None, annotation=annotation)
        for name, annotation in GameOptions.__annotations__.items()
    ]
    vars(function)["__signature__"] = signature.replace(parameters=[*own, *options])
    return function
