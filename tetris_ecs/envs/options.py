"""Checks the options that an environment is given when it is made and when it is reset."""

import math
import operator
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

import numpy as np

from tetris_ecs.content.game_options import OPTION_NAMES, check_option_names
from tetris_ecs.content.setups import Recipe, recipe_for
from tetris_ecs.rules.errors import TetrisError, quote

_RESET_OPTIONS = tuple(name for name in OPTION_NAMES if name != "seed")


def one_of(key: str, value: Any, known: Iterable[str]) -> str:
    """The value, if it is one of these words."""
    if value not in (known := list(known)):
        raise TetrisError(f"{key} cannot be {quote(value)}. Use one of: {', '.join(known)}.")
    return str(value)


def as_list(value: Any) -> list[Any]:
    """The items of an option that takes one name, or several."""
    return list(value) if isinstance(value, Iterable) and not isinstance(value, str) else [value]


def names_among(key: str, value: Any, known: Iterable[str]) -> list[str]:
    """The names in an option that takes one or several, each once, if all are of these words."""
    known = list(known)
    return list(dict.fromkeys(one_of(key, name, known) for name in as_list(value)))


def counting_number(key: str, value: Any, most: float = math.inf) -> int:
    """The value, if it is a whole number from 1 to `most`."""
    if isinstance(value, bool) or not hasattr(value, "__index__") or not 1 <= value <= most:
        limit = "1 or more" if most == math.inf else f"from 1 to {most:,}"
        raise TetrisError(f"{key} is {quote(value)}. Give a whole number, {limit}.")
    return operator.index(value)


def plain_seed(seed: Any) -> Any:
    """The seed as a Python int. A batch reports numpy's, which Gymnasium's seeding refuses."""
    return int(seed) if isinstance(seed, np.integer) else seed


def switch(key: str, value: Any) -> bool:
    """The value as a bool. Text is refused, since even "no" would count as true."""
    if isinstance(value, str):
        raise TetrisError(f"{key} is {quote(value)}. Give True or False.")
    return bool(value)


def known_options(given: Mapping[str, Any], own: Iterable[str]) -> dict[str, Any]:
    """A copy of the options, once each is known to be `Game`'s or the environment's `own`."""
    check_option_names(given, [*own, *OPTION_NAMES], "This environment")
    # A reset may read them again, which an iterator would not bear.
    return {key: list(each) if isinstance(each, Iterator) else each for key, each in given.items()}


def recipe_for_reset(usual: Recipe, own: Mapping[str, Any], options: Any) -> Recipe:
    """The recipe for one episode: the environment's `own` options, overridden by `reset`'s."""
    if options is not None and not isinstance(options, Mapping):
        raise TetrisError(f"options is {quote(options)}. Give a dict, as in {{'start_level': 5}}.")
    if not options:
        return usual
    if "seed" in options:
        raise TetrisError("reset has no option 'seed'. Use reset(seed=...).")
    check_option_names(options, _RESET_OPTIONS, "reset")
    recipe = recipe_for(**{**own, **options})
    for (what, before), after in zip(_frame(usual).items(), _frame(recipe).values(), strict=True):
        if before != after:
            raise TetrisError(
                f"These options change {what}, and so what an observation or an action is. "
                "Make another environment with them."
            )
    return recipe


def mod_actions(recipe: Recipe) -> list[str]:
    """The names of the keys that mods add."""
    return sorted(each.name for mod, _ in recipe.mods for each in mod.actions.values())


def _frame(recipe: Recipe) -> dict[str, object]:
    setup = recipe.setup
    return {
        "the board's size": (setup.width, setup.height),
        "the shapes": tuple(setup.shape_set.forms),
        "the number of previews": setup.rules.deal.previews,
        "the keys that mods add": mod_actions(recipe),
    }
