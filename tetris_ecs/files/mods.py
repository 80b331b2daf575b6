"""Loads mods. A mod is ordinary Python, and runs with the user's rights."""

import functools
import hashlib
import linecache
import sys
import types
from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.ecs.errors import ModError, TetrisError, quote, suggest
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.setting import Scalar, Setting
from tetris_ecs.ecs.simulation import describe, place_in
from tetris_ecs.files.options import split_settings
from tetris_ecs.files.places import MODS, Named
from tetris_ecs.files.typed import read_text


class ChosenMod(NamedTuple):
    """A mod with a value for each of its settings."""

    mod: Mod
    values: dict[str, Scalar]

    @property
    def settings(self) -> dict[Setting[Any], Scalar]:
        return {self.mod.settings[name]: value for name, value in self.values.items()}


def choose_mod(named: Named | Mod) -> ChosenMod:
    """The mod that a name or a path stands for, with the settings that follow it."""
    if isinstance(named, Mod):
        if not named.name:
            raise TetrisError(
                'A Mod that is not in a file of its own needs a name: Mod(name="...").'
            )
        return configure(named, {})
    name, given = split_settings(named)
    return configure(load_mod(MODS.find(name)), dict(given))


def configure(mod: Mod, given: dict[str, Scalar]) -> ChosenMod:
    values = {name: setting.default for name, setting in mod.settings.items()}
    for name, value in given.items():
        if name not in mod.settings:
            remedy = suggest(name, mod.settings)
            raise ModError(f"The mod {mod.name} has no setting {quote(name)}. {remedy}", mod.name)
        try:
            values[name] = mod.settings[name].parse(value)
        except TetrisError as error:
            raise ModError(f"The mod {mod.name}: {error}", mod.name) from None
    return ChosenMod(mod, values)


def installed_mod(name: str) -> Mod | None:
    """The installed mod of exactly this name. It is never taken for a path."""
    path = MODS.names().get(name)
    return None if path is None else load_mod(path)


def load_mod(path: Path) -> Mod:
    return mod_from_source(path.stem, str(path.absolute()), read_text(path))


def fingerprint(mod: Mod) -> str:
    """Changes whenever the mod's text does. Empty for a `Mod` that was not loaded from a file."""
    return "" if mod.source is None else _digest(mod.source)


def _digest(source: str) -> str:
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:16]


@functools.lru_cache(maxsize=128)
def mod_from_source(name: str, path: str, source: str) -> Mod:
    """Run a mod's text, once for each version of it."""
    module = types.ModuleType(f"tetris_ecs_mod_{name}_{_digest(source)}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # Dataclasses look their annotations up there.
    linecache.checkcache(path)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        place = place_in(path, error).rstrip(",")
        raise ModError(f"The mod {name} failed to load{place}: {describe(error)}", name) from error
    mod = module.__dict__.get("mod")
    if not isinstance(mod, Mod):
        raise ModError(f"{path}: this is not a mod. Add the line `mod = Mod()`.", name)
    mod.name, mod.path, mod.source = name, path, source
    mod.about = " ".join((module.__doc__ or "").strip().split("\n\n")[0].split())
    return mod
