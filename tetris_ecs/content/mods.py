"""Finds the mods that names stand for, and gives them their settings."""

import importlib.util
import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tetris_ecs.content.files.bundles import bundle_of
from tetris_ecs.content.files.places import MODS, Named, entry_points, lookup
from tetris_ecs.content.files.toml_reader import read_text
from tetris_ecs.content.mod_code import (
    data_fingerprint,
    fingerprint,
    has_fingerprint,
    load_as,
    load_error,
    load_mod,
    mod_from_source,
    mod_in,
    read_source,
)
from tetris_ecs.content.options import split_settings
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.schedule import needed_among
from tetris_ecs.engine.modding.setting import Scalar, Setting
from tetris_ecs.rules.errors import (
    ModError,
    TetrisError,
    error_at,
    located,
    quote,
    with_suggestion,
)
from tetris_ecs.rules.translatable import tr

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint


class ChosenMod(NamedTuple):
    """A mod with a value for each of its settings."""

    mod: Mod
    values: dict[str, Scalar]

    @property
    def settings(self) -> dict[Setting[Any], Scalar]:
        return {self.mod.settings[name]: value for name, value in self.values.items()}

    @property
    def changed_values(self) -> list[tuple[str, Scalar]]:
        """The settings that are not at their defaults, in order of name."""
        settings = self.mod.settings
        return sorted(each for each in self.values.items() if each[1] != settings[each[0]].default)


def choose_mod(named: Named | Mod) -> ChosenMod:
    """The mod that a name or a path stands for, with the settings that follow it."""
    return configure(*_with_settings(named))


def _with_settings(named: Named | Mod) -> tuple[Mod, dict[str, Scalar]]:
    if isinstance(named, Mod):
        return named, {}
    name, given = split_settings(named)
    if isinstance(name, str) and not MODS.is_path(name):
        return _by_name(name), dict(given)
    return load_mod(MODS.find(name)), dict(given)


def _by_name(name: str, beside: Path | None = None) -> Mod:
    if (mod := _search(name, beside)) is None:
        raise MODS.missing(name)
    return mod


def _search(name: str, beside: Path | None, needed_in: Path | None = None) -> Mod | None:
    """The mod that the search path leads to, whether it is a file or a Python package's."""
    if path := MODS.search(name, beside, needed_in):
        return load_mod(path)
    return _packaged_mod(entry) if (entry := lookup(entry_points(), name)) else None


def choose_mods(
    mods: Iterable[Named | Mod] | None, in_file: Iterable[str] = (), file: Path = Path()
) -> tuple[ChosenMod, ...]:
    """Load each mod once, with those that it needs. If it is named twice, the later counts.

    `in_file` are those that a mode or a puzzle names. Settings in `mods` win over the file's.
    """
    mods = () if mods is None else mods
    listed = mods if isinstance(mods, Iterable) and not isinstance(mods, str) else [mods]
    given, chosen = dict(map(_with_settings, listed)), {}
    try:
        for named in in_file:
            name, settings = split_settings(named)
            mod = _named_in(file, str(name), given)
            chosen[mod] = configure(mod, settings).values
    except TetrisError as error:
        raise error_at(file, "mods", error) from None
    chosen |= {mod: chosen.get(mod, {}) | settings for mod, settings in given.items()}
    return with_needs(configure(mod, settings) for mod, settings in chosen.items())


def _named_in(file: Path, name: str, given: Iterable[Mod]) -> Mod:
    """The mod that a data file names.

    It must be one that the user has given or installed, since a stranger's data must not run a
    file.
    """
    if MODS.is_path(name):
        raise TetrisError(tr("{name} is a path. Name a mod that is installed.", name=quote(name)))
    bundle = bundle_of(file)
    for mod in given:
        if mod.name == name or (bundle and mod.name == f"{bundle.key}.{name}"):
            return mod
    if bundle and MODS.in_bundle_of(file, name) and not bundle.is_trusted:
        raise TetrisError(
            tr(
                "{name} is Python in a bundle that is not installed, so it has not been run. "
                "If you trust it, run: tetris-ecs install {folder}",
                name=quote(name),
                folder=bundle.folder,
            )
        )
    return _by_name(name, file)


def with_needs(mods: Iterable[ChosenMod]) -> tuple[ChosenMod, ...]:
    """The given mods, followed by those that they need and that can be found."""
    chosen = list(mods)
    for mod, _ in chosen:
        for need in mod.needs:
            names = [each.mod.name for each in chosen]
            found = _needed(mod, need, is_met=needed_among(names, mod, need) == need)
            if found is not None and found.name not in names:
                chosen.append(configure(found, {}))
    return tuple(chosen)


def _needed(mod: Mod, need: str, *, is_met: bool) -> Mod | None:
    """The mod to add for another's need, if any.

    One that is in the game already will do, unless the needing mod's bundle has its own.
    """
    path = Path(mod.path)
    if is_met and not MODS.in_bundle_of(path, need):
        return None
    folder = path.parent if isinstance(mod.source, str) else path.parent.parent
    return _search(need, path, folder if mod.source else None)


def reloaded(chosen: ChosenMod) -> ChosenMod:
    """The mod as its file is now, with those of its settings that it still has."""
    old = chosen.mod
    if old.source is None:
        return chosen
    if old.packaged or (old.original_path and not os.path.isfile(old.original_path)):  # noqa: PTH113
        mod = installed_mod(old.name) or old
    else:
        mod = load_mod(Path(old.original_path or old.path))
    # A value that was only the default follows the default, which may be what has been edited.
    changed = {
        name: value
        for name, value in chosen.values.items()
        if name in mod.settings and value != old.settings[name].default
    }
    return configure(mod, changed)


def configure(mod: Mod, given: Mapping[str, Scalar]) -> ChosenMod:
    """The mod with these settings over its defaults. An unknown or bad one is a `ModError`."""
    values = {name: setting.default for name, setting in mod.settings.items()}
    for name, value in given.items():
        if name not in mod.settings:
            problem = tr("The mod {mod} has no setting {name}.", mod=mod.name, name=quote(name))
            raise ModError(with_suggestion(problem, name, mod.settings), mod.name)
        try:
            values[name] = mod.settings[name].parse(value)
        except TetrisError as error:
            raise ModError(located(tr("The mod {mod}", mod=mod.name), error), mod.name) from None
    return ChosenMod(mod, values)


def mod_names() -> list[str]:
    """The names of all mods: the built-in ones, the user's, and those of installed packages."""
    return list(dict.fromkeys([*MODS.names(), *sorted(entry_points())]))


def installed_mod(name: str) -> Mod | None:
    """The installed mod of exactly this name. It is never taken for a path."""
    if (path := MODS.names().get(name)) is not None:
        return load_mod(path)
    return _packaged_mod(entry_points()[name]) if name in entry_points() else None


def installed_version(name: str, bundle: str, wanted: str, data: str) -> Mod | None:
    """The installed mod that has these fingerprints. No file with another is run.

    In someone else's folder its bundle may have had another key, so any bundle's will do.
    """
    paths, bare = MODS.names(), name.removeprefix(f"{bundle}.")
    alike = [path for each, path in paths.items() if bundle and each.partition(".")[2] == bare]
    for path in filter(None, [own := paths.get(name), *alike]):
        # An earlier release recorded no hash of the data.
        if has_fingerprint(path, wanted) and (not data or data == data_fingerprint(path)):
            return load_mod(path) if path == own else load_as(path, name, bundle)
    mod = installed_mod(name) if own is None else None  # That of a Python package.
    return mod if mod is not None and fingerprint(mod) == wanted else None


def _packaged_mod(entry: "EntryPoint") -> Mod:
    path = ""
    try:
        spec = importlib.util.find_spec(entry.module)
        path = (spec and spec.origin) or ""
        module = importlib.import_module(entry.module)
        source = read_text(Path(path)) if Path(path).is_file() else ""
        loaded = getattr(module, entry.attr or "mod", None)
        if getattr(loaded, "source", None) not in (None, source):  # It has been edited since.
            module = importlib.reload(module)
    except (Exception, SystemExit) as error:
        raise load_error(entry.name, path, error) from error
    mod = mod_in(module, entry.attr or "mod", entry.name, path, source)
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
    # Where its file is not, neither are its assets, so the same text is looked for here.
    here = None if source is None or os.path.exists(path) else MODS.names().get(name)  # noqa: PTH110
    if here is not None and read_source(here) == source:
        path = str(here)
    if source is None:
        return configure(choose_mod(name).mod, values)
    return configure(mod_from_source(name, path, source, data_fingerprint(Path(path))), values)
