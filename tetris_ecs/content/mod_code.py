"""Runs the code of a mod, which is one file or a package. It runs with the user's rights.

The code is run from text in memory, and each version gets a module of its own. So an edited mod can
be loaded beside the old one, and a pickled game can carry its mods to another process.
"""

import functools
import hashlib
import importlib
import importlib.abc
import importlib.util
import json
import linecache
import os
import re
import sys
import types
from importlib.machinery import ModuleSpec
from pathlib import Path

from tetris_ecs.content.files.bundles import bundle_folder_of, bundle_of
from tetris_ecs.content.files.places import MODS, PACKAGE_FILE
from tetris_ecs.content.files.saving import disk_errors
from tetris_ecs.content.files.toml_reader import read_text
from tetris_ecs.content.shapes import ShapeTables
from tetris_ecs.engine.modding.assets import ASSET_SUFFIXES, ASSETS
from tetris_ecs.engine.modding.blame import describe, place_in
from tetris_ecs.engine.modding.mod import Mod, ModSource
from tetris_ecs.engine.modding.wording import about_in
from tetris_ecs.rules.errors import ModError, TetrisError
from tetris_ecs.rules.translatable import authored

# Code, notes, what Explorer leaves about, pictures and sounds.
_NOT_DATA = (".py", ".pyc", ".md", ".log", ".db", ".ini", *ASSET_SUFFIXES)


def load_mod(path: Path) -> Mod:
    """Run this Python file or package as a mod, which is named after it."""
    path = main_file(path)
    bundle = bundle_of(path)
    mod = _load(path, mod_name(path))
    mod.bundle_version = bundle.manifest.version if bundle else ""  # It may be newer than the code.
    return mod


def load_as(path: Path, name: str, bundle: str) -> Mod:
    """Run a mod under the names that it had in a recorded game.

    Its name seeds its random stream.
    """
    mod = _load(path, name)
    if name.startswith(f"{bundle}."):
        mod.bundle = bundle
    return mod


def _load(path: Path, name: str) -> Mod:
    return mod_from_source(name, str(path.absolute()), read_source(path), data_fingerprint(path))


def main_file(path: Path) -> Path:
    """A mod's main file: the path itself or, for a package's folder, its `__init__.py`."""
    return path / PACKAGE_FILE if os.path.isfile(path / PACKAGE_FILE) else path  # noqa: PTH113


def mod_name(path: Path) -> str:
    """A mod's name: its file's or its package's, after its bundle's key if it is in one."""
    own = path.absolute().parent.name if path.name == PACKAGE_FILE else path.stem
    return f"{bundle.key}.{own}" if (bundle := bundle_of(path)) else own


def read_source(path: Path) -> ModSource:
    """The text of a file, or of all the modules of the package that it is the `__init__.py` of."""
    if path.name != PACKAGE_FILE:
        return read_text(path)
    files = {each.relative_to(path.parent).as_posix(): each for each in path.parent.rglob("*.py")}
    names = sorted({PACKAGE_FILE, *(name for name in files if "/." not in f"/{name}")})
    return tuple((name, read_text(path.parent / name)) for name in names)


def package_files(path: Path) -> dict[str, Path]:
    """Every file of the package that this is the `__init__.py` of, by its path in there."""
    inside = (each for each in sorted(path.parent.rglob("*")) if each.is_file())
    files = {each.relative_to(path.parent).as_posix(): each for each in inside}
    return {n: each for n, each in files.items() if "/." not in f"/{n}" and "__pycache__" not in n}


def data_files(path: Path) -> dict[str, Path]:
    """The files that a mod may read its figures from, by their paths from the top of its bundle.

    They are those of its package, and of its bundle's `assets` and `mods`, other than Python,
    pictures and sounds. A package's own have "./" before their paths in there.
    """
    files = {}
    if path.name == PACKAGE_FILE:
        files = {f"./{name}": each for name, each in package_files(path).items()}
    if (top := bundle_folder_of(path)) is not None:
        shared = sorted([*(top / ASSETS).rglob("*"), *(top / MODS.folder).glob("*")])
        files |= {each.relative_to(top).as_posix(): each for each in shared if each.name[0] != "."}
    return {
        name: each
        for name, each in files.items()
        if each.suffix.lower() not in _NOT_DATA and each.is_file()
    }


def data_fingerprint(path: Path) -> str:
    """A hash of a mod's `data_files`. Empty for a mod that has none."""
    digests = []
    with disk_errors(path, "read"):
        for name, each in data_files(path).items():
            data = each.read_bytes().replace(b"\r\n", b"\n")  # As a mod's own text is read.
            digests.append((name, hashlib.sha256(data).hexdigest()))
    return source_fingerprint(tuple(digests)) if digests else ""


def has_fingerprint(path: Path, wanted: str) -> bool:
    """Whether this file or package is there, and has that very text. It is not run."""
    try:
        return source_fingerprint(read_source(path)) == wanted
    except TetrisError:
        return False


def fingerprint(mod: Mod) -> str:
    """A hash of a mod's text. Empty for a `Mod` that was not loaded from a file."""
    return "" if mod.source is None else source_fingerprint(mod.source)


def source_fingerprint(source: ModSource) -> str:
    """The first 16 hex digits of the source's SHA-256."""
    text = source if isinstance(source, str) else json.dumps(source)
    return hashlib.sha256(text.encode(errors="replace")).hexdigest()[:16]


@functools.lru_cache(maxsize=128)
def mod_from_source(name: str, path: str, source: ModSource, data_hash: str) -> Mod:
    """Run a mod's text, once for each version of it and of the data that it may read."""
    key = re.sub(r"\W", "_", f"tetris_ecs_mod_{name}_{source_fingerprint(source)}")
    try:
        if isinstance(source, str):
            module = sys.modules[key] = types.ModuleType(key)  # Dataclasses look annotations up.
            _run(module, path, source)
        else:
            module = _PACKAGES.run(key, Path(path).parent, dict(source))
    except (Exception, SystemExit) as error:
        sys.modules.pop(key, None)
        raise load_error(name, path, error) from error
    mod = mod_in(module, "mod", name, path, source)
    bundle = bundle_of(Path(path))
    mod.bundle = bundle.key if bundle and name.startswith(f"{bundle.key}.") else ""
    mod.bundle_version, mod.data_hash = bundle.manifest.version if bundle else "", data_hash
    return mod


def _run(module: types.ModuleType, path: str, text: str) -> None:
    module.__file__ = path
    linecache.checkcache(path)
    exec(compile(text, path, "exec", dont_inherit=True), module.__dict__)


class _Packages(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """An import hook that serves the modules of mod packages from memory."""

    def __init__(self) -> None:
        self._known: dict[str, tuple[Path, dict[str, str]]] = {}

    def run(self, key: str, folder: Path, texts: dict[str, str]) -> types.ModuleType:
        """Import a package afresh, under this key."""
        if self not in sys.meta_path:
            sys.meta_path.insert(0, self)
        self._known[key] = folder, texts
        for name in [name for name in sys.modules if name.partition(".")[0] == key]:
            del sys.modules[name]
        return importlib.import_module(key)

    def find_spec(self, name: str, path: object = None, target: object = None) -> ModuleSpec | None:
        key, *parts = name.split(".")
        if key not in self._known:
            return None
        folder, texts = self._known[key]
        inside, file = "".join(f"{part}/" for part in parts), "/".join(parts) + ".py"
        is_package = file not in texts or inside + PACKAGE_FILE in texts
        if is_package:
            file = inside + PACKAGE_FILE
            if not any(each.startswith(inside) for each in texts):
                return None
        origin, text = str(folder / file), texts.get(file, "")
        return ModuleSpec(name, self, origin=origin, loader_state=text, is_package=is_package)

    def exec_module(self, module: types.ModuleType) -> None:
        spec = module.__spec__
        assert spec is not None and spec.origin is not None
        _run(module, spec.origin, spec.loader_state)


_PACKAGES = _Packages()


def load_error(name: str, path: str, error: BaseException) -> ModError:
    """What a mod's code raised as it loaded, as an error that names the place in its file."""
    place = place_in(path, error).rstrip(",")
    cause = re.sub(r"tetris_ecs_mod_\w+_[0-9a-f]{16}", name.replace("\\", "/"), describe(error))
    if "relative import" in cause:
        cause += f". To use one, make the mod a folder with an {PACKAGE_FILE}"
    return ModError(f"The mod {name} failed to load{place}: {cause}", name)


def mod_in(
    module: types.ModuleType, attribute: str, name: str, path: str, source: ModSource
) -> Mod:
    """The `Mod` that a module has made, with its name, its file and its text filled in."""
    mod = getattr(module, attribute, None)
    if not isinstance(mod, Mod):  # Any name will do, if there is only one.
        found = {each for each in vars(module).values() if isinstance(each, Mod)}
        if len(found) != 1:
            raise ModError(f"{path}: this is not a mod. Add the line `mod = Mod()`.", name)
        [mod] = found
    mod.name, mod.path, mod.source = name, path, source
    mod.about = authored(about_in(module.__doc__), path)
    shapes_of(mod)
    return mod


def shapes_of(mod: Mod) -> ShapeTables:
    """The shapes that a mod adds, checked as those of a pack are."""
    try:
        return ShapeTables.read({"name": mod.name[:60], "shape": mod.shapes}, mod.path)
    except TetrisError as error:
        raise ModError(f"The mod {mod.name} failed to load: {error}", mod.name) from None
