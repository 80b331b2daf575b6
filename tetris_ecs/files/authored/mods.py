"""Loads mods. A mod is ordinary Python, and runs with the user's rights."""

import functools
import hashlib
import importlib.util
import linecache
import sys
import types
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tetris_ecs.ecs.errors import ModError, TetrisError, quote, suggest
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.setting import Scalar, Setting
from tetris_ecs.ecs.simulation import describe, place_in
from tetris_ecs.files.authored.options import split_settings
from tetris_ecs.files.authored.shapes import ShapeTables
from tetris_ecs.files.places import MODS, Named
from tetris_ecs.files.toml_reader import read_text

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

ENTRY_POINT_GROUP = "tetris_ecs.mods"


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
        return configure(named, {})
    name, given = split_settings(named)
    if isinstance(name, str) and not MODS.is_path(name):
        known = {each.casefold(): each for each in mod_names()} if name not in MODS.names() else {}
        mod = installed_mod(known.get(name.strip().casefold(), name))
        if mod is None:
            remedy = suggest(name, mod_names())
            if name in MODS.files_in(Path()):
                remedy = f"For the file in this folder, give its path: {quote(name + '.py')}."
            raise TetrisError(f"There is no mod {quote(name)}. {remedy}")
    else:
        mod = load_mod(MODS.find(name))
    return configure(mod, dict(given))


def choose_mods(mods: Iterable[Named | Mod]) -> tuple[ChosenMod, ...]:
    """Load each mod once, with those that it needs. If it is named twice, the later counts."""
    listed = mods if isinstance(mods, Iterable) and not isinstance(mods, str) else [mods]
    return with_needs({chosen.mod: chosen for chosen in map(choose_mod, listed)}.values())


def with_needs(mods: Iterable[ChosenMod]) -> tuple[ChosenMod, ...]:
    """A needed mod is looked for among those that are installed, and then beside the needer."""
    chosen = list(mods)
    for mod, _ in chosen:
        for need in mod.needs:
            if all(each.mod.name != need for each in chosen):
                beside = MODS.files_in(Path(mod.path).parent).get(need) if mod.source else None
                if found := installed_mod(need) or (load_mod(beside) if beside else None):
                    chosen.append(configure(found, {}))
    return tuple(chosen)


def reloaded(chosen: ChosenMod) -> ChosenMod:
    """The mod as its file is now, with those of its settings that it still has."""
    old = chosen.mod
    if old.source is None:
        return chosen
    mod = (installed_mod(old.name) or old) if old.packaged else load_mod(Path(old.path))
    # A value that was only the default follows the default, which may be what has been edited.
    changed = {
        name: value
        for name, value in chosen.values.items()
        if name in mod.settings and value != old.settings[name].default
    }
    return configure(mod, changed)


def configure(mod: Mod, given: dict[str, Scalar]) -> ChosenMod:
    """The mod with these settings over its defaults. An unknown or bad one is a `ModError`."""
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


def mod_names() -> list[str]:
    """Ours, the user's, and then those of installed packages, each by name."""
    return list(dict.fromkeys([*MODS.names(), *sorted(entry_points())]))


def installed_mod(name: str) -> Mod | None:
    """The installed mod of exactly this name. It is never taken for a path."""
    if (path := MODS.names().get(name)) is not None:
        return load_mod(path)
    return _packaged_mod(entry_points()[name]) if name in entry_points() else None


def entry_points() -> "dict[str, EntryPoint]":
    """The mods that installed packages offer, by name."""
    return _entry_points(tuple(sys.path))


@functools.lru_cache(maxsize=1)
def _entry_points(search_path: tuple[str, ...]) -> "dict[str, EntryPoint]":
    from importlib import metadata  # Slow, and most games have no need of it.

    found = sorted(metadata.entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.value)
    return {each.name: each for each in found}


def _packaged_mod(entry: "EntryPoint") -> Mod:
    path = ""
    try:
        spec = importlib.util.find_spec(entry.module)
        path = (spec and spec.origin) or ""
        module = importlib.import_module(entry.module)
        source = read_text(Path(path)) if Path(path).is_file() else ""
        if getattr(getattr(module, entry.attr or "mod", None), "source", None) not in (
            None,
            source,
        ):
            module = importlib.reload(module)
    except (Exception, SystemExit) as error:
        raise _load_error(entry.name, path, error) from error
    mod = _named(module, entry.attr or "mod", entry.name, path, source)
    mod.packaged = True
    return mod


def packed_mod(chosen: ChosenMod) -> tuple[Any, ...]:
    """Plain data from which another process can make the same mod."""
    mod = chosen.mod
    if mod.source is None:
        raise TetrisError(f"To copy this game to another process, give the mod {mod.name} by path.")
    return mod.name, mod.path, None if mod.packaged else mod.source, chosen.values


def unpacked_mod(packed: tuple[Any, ...]) -> ChosenMod:
    """Load a mod again from its source, or by its name if it has none, with its settings."""
    name, path, source, values = packed
    mod = choose_mod(name).mod if source is None else mod_from_source(name, path, source)
    return configure(mod, values)


def load_mod(path: Path) -> Mod:
    """Run this Python file as a mod, which is named after the file."""
    return mod_from_source(path.stem, str(path.absolute()), read_text(path))


def fingerprint(mod: Mod) -> str:
    """Changes whenever the mod's text does. Empty for a `Mod` that was not loaded from a file."""
    return "" if mod.source is None else text_fingerprint(mod.source)


def text_fingerprint(source: str) -> str:
    """The first 16 hex digits of the source's SHA-256."""
    return hashlib.sha256(source.encode(errors="replace")).hexdigest()[:16]


@functools.lru_cache(maxsize=128)
def mod_from_source(name: str, path: str, source: str) -> Mod:
    """Run a mod's text, once for each version of it."""
    module = types.ModuleType(f"tetris_ecs_mod_{name}_{text_fingerprint(source)}")
    module.__file__ = path
    sys.modules[module.__name__] = module  # Dataclasses look their annotations up there.
    linecache.checkcache(path)
    try:
        exec(compile(source, path, "exec", dont_inherit=True), module.__dict__)
    except (Exception, SystemExit) as error:
        del sys.modules[module.__name__]
        raise _load_error(name, path, error) from error
    return _named(module, "mod", name, path, source)


def _load_error(name: str, path: str, error: BaseException) -> ModError:
    place = place_in(path, error).rstrip(",")
    return ModError(f"The mod {name} failed to load{place}: {describe(error)}", name)


def _named(module: types.ModuleType, attribute: str, name: str, path: str, source: str) -> Mod:
    mod = getattr(module, attribute, None)
    if not isinstance(mod, Mod):  # Any name will do, if there is only one.
        found = {each for each in vars(module).values() if isinstance(each, Mod)}
        if len(found) != 1:
            raise ModError(f"{path}: this is not a mod. Add the line `mod = Mod()`.", name)
        [mod] = found
    mod.name, mod.path, mod.source = name, path, source
    mod.about = " ".join((module.__doc__ or "").strip().split("\n\n")[0].split())
    shapes_of(mod)
    return mod


def shapes_of(mod: Mod) -> ShapeTables:
    """The shapes that a mod adds, checked as those of a pack are."""
    try:
        return ShapeTables.read({"name": mod.name[:60], "shape": mod.shapes}, mod.path)
    except TetrisError as error:
        raise ModError(f"The mod {mod.name} failed to load: {error}", mod.name) from None
