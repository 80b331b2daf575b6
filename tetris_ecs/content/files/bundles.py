"""Finds bundles: folders that are laid out like the user's own, each with a `bundle.toml`."""

import contextlib
import functools
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content.files.bundle_keys import BundleKeys, keys_path
from tetris_ecs.content.files.folders import exported_folder, home, resources
from tetris_ecs.content.files.manifest import (
    MANIFEST,
    Manifest,
    folded_title,
    is_key,
    key_for,
    manifest_from,
)
from tetris_ecs.content.files.saving import locked
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.rules.errors import TetrisError, quote

BUNDLES = "bundles"
CONTENT_FOLDERS = (
    *("modes", "rules", "shapes", "puzzles", "campaigns"),
    *("themes", "tunes", "backdrops", "weights", "languages", "mods"),
)
RECEIPT = ".installed"  # The digest of what was installed, to tell if it has been edited since.
_OLD_SUFFIX = re.compile(r"\.old-\d+$")  # Of a version that a kill has left beside its upgrade.


class Bundle(NamedTuple):
    """A bundle on the disk. Its key is what `BUNDLE.NAME` and `uninstall` call it."""

    key: str
    folder: Path
    manifest: Manifest
    problem: str = ""  # Why its manifest does not load, if it does not.

    @property
    def is_shipped(self) -> bool:
        return self.folder.parent == resources() / BUNDLES

    @property
    def is_trusted(self) -> bool:
        """Whether a data file may have its Python run. Installing one is what trusts it."""
        folder = os.path.realpath(self.folder)
        return any(os.path.realpath(each.folder) == folder for each in _every_bundle())


_on_trial: list[Bundle] = []


def bundle_at(folder: Path) -> Bundle | None:
    """The bundle in this very folder, if there is one. One of the user's has its lasting key."""
    if (bundle := _as_titled(folder)) is None or bundle.is_shipped:
        return bundle
    same = (each for each in _keyed_bundles() if _is_same_folder(each.folder, bundle.folder))
    return bundle._replace(key=next(same, bundle).key)


def _is_same_folder(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return False


def _as_titled(folder: Path) -> Bundle | None:
    """The bundle in a folder, if there is one, with the key that its title suggests."""
    version = _version_of(folder / MANIFEST)
    # Without any "..", as in `_manifest_over`, or its own files would seem to be another's.
    return None if version is None else _read(Path(os.path.normpath(folder.absolute())), version)


def _version_of(file: Path) -> object:
    """A value that changes whenever a file does, or None if there is no file."""
    try:
        status = file.stat()
    except (OSError, ValueError):
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino


@functools.lru_cache(maxsize=1024)
def _read(folder: Path, version_of_file: object) -> Bundle:
    try:
        manifest = manifest_from(read_toml(folder / MANIFEST), folder / MANIFEST, folder.name)
    except TetrisError as error:
        key = key_for(folder.name)[:60] or "bundle"
        return Bundle(key, folder, Manifest(name=key), str(error))
    return Bundle(key_for(manifest.name), folder, manifest)


def bundle_of(file: Path) -> Bundle | None:
    """The bundle that a file is in, if it is in one of the folders that the game reads."""
    folder = bundle_folder_of(file)
    return None if folder is None else bundle_at(folder)


def bundle_folder_of(file: Path) -> Path | None:
    """The folder of the bundle that a file is in, which is far quicker to find than its key."""
    manifest = _manifest_over(file.absolute())
    return manifest.parent if manifest and _version_of(manifest) else None


@functools.lru_cache(maxsize=64)  # A campaign asks for each of its levels.
def _manifest_over(file: Path) -> Path | None:
    folder = Path(os.path.normpath(file)).parent
    if file.name == "__init__.py":
        folder = folder.parent
    return folder.parent / MANIFEST if folder.name in CONTENT_FOLDERS else None


def _bundles_in(folder: Path) -> tuple[Bundle, ...]:
    """The bundles in a folder, in order of their folders' names."""
    try:
        folders = sorted(each for each in folder.iterdir() if not each.name.startswith("."))
    except OSError:
        return ()
    return tuple(bundle for each in folders if (bundle := _as_titled(each)))


@functools.cache
def shipped_bundles() -> tuple[Bundle, ...]:
    """The bundles that come with the game."""
    return _bundles_in(resources() / BUNDLES)


def own_bundles() -> tuple[Bundle, ...]:
    """The bundles in the user's folder. Two share a key only if an upgrade stopped half way."""
    return tuple(each for each in _keyed_bundles() if each.folder != exported_folder())


def exported_bundle() -> Bundle | None:
    """The bundle that this program is, if it is an exported game."""
    return bundle_at(folder) if (folder := exported_folder()) else None


def _keyed_bundles() -> tuple[Bundle, ...]:
    """The bundles whose keys are stored, so that a new title loses no scores."""
    found = _bundles_in(home() / BUNDLES)
    if folder := exported_folder():
        found = (*_bundles_in(folder.parent), *found)
    return found and _with_keys(found, _version_of(keys_path()))


@functools.lru_cache(maxsize=4)
def _with_keys(found: tuple[Bundle, ...], version_of_keys: object) -> tuple[Bundle, ...]:
    known, keys = BundleKeys(), dict[Bundle, str]()
    for bundle in found:
        name = _OLD_SUFFIX.sub("", bundle.folder.name)
        if (key := known.key_in_folder(name, bundle.manifest)) is not None:
            keys[bundle] = key
        elif is_key(name) and (bundle.folder / RECEIPT).is_file():
            keys[bundle] = name
    for bundle in found:  # The rest have been put there by hand.
        if bundle not in keys:
            key = known.key_of(bundle.manifest)
            if key is None or key in keys.values():
                key = new_key(_as_first_keyed(bundle.manifest), known, keys.values())
            keys[bundle] = key
    return tuple(bundle._replace(key=keys[bundle]) for bundle in found)


def _as_first_keyed(manifest: Manifest) -> Manifest:
    """A manifest with its name as early releases made keys of it, without marks on letters.

    A bundle with no id may have scores under such a key.
    """
    bare = re.sub(r"\W", " ", folded_title(manifest.name))
    return manifest if manifest.id else manifest.model_copy(update={"name": bare})


def new_key(manifest: Manifest, known: BundleKeys, taken: Iterable[str]) -> str:
    """A key for a bundle that is new here. Only one with no id takes a shipped one's place."""
    shipped = [each.key for each in shipped_bundles()] if manifest.id else []
    return known.free_key(key_for(manifest.name), {*taken, *shipped})


def present_keys() -> BundleKeys:
    """The stored keys, with those of the bundles that are in the user's folder now."""
    known, found = BundleKeys(), _keyed_bundles()
    known.by_folder = {_OLD_SUFFIX.sub("", each.folder.name): each.key for each in found}
    for bundle in found:
        if not bundle.problem:
            known.note(bundle.manifest, bundle.key)
    return known


def remember_keys() -> None:
    """Store the keys of bundles that were put in the folder by hand, before a game uses them."""
    if _keyed_bundles():
        with locked(home() / BUNDLES):
            present_keys().save()


def _every_bundle() -> list[Bundle]:
    return [*_on_trial, *_keyed_bundles(), *shipped_bundles()]


def bundles() -> dict[str, Bundle]:
    """Every bundle by key, the shipped ones first. The user's replaces a shipped one of its key."""
    found = {bundle.key: bundle for bundle in reversed(_every_bundle())}
    return {key: found[key] for key in [*(each.key for each in shipped_bundles()), *sorted(found)]}


def bundle_named(name: str) -> Bundle | None:
    """The installed bundle with this key or, failing that, this title or this folder."""
    known = bundles()
    if name in known:
        return known[name]
    titled = [
        key for key, e in known.items() if folded_title(e.manifest.name) == folded_title(name)
    ]
    if len(titled) > 1:
        choices = " or ".join(map(quote, titled))
        raise TetrisError(f"Several bundles are called {quote(name)}. Say {choices}.")
    in_folder = [key for key, each in known.items() if each.folder.name == name]
    return known.get([*titled, *in_folder, folded_title(name)][0])


def bundles_on_trial() -> list[Path]:
    """The folders that `on_trial` has been given, for another process to do the same."""
    return [bundle.folder for bundle in _on_trial]


@contextlib.contextmanager
def on_trial(bundle: Bundle) -> Iterator[None]:
    """Treat a bundle as installed for a while, so its Python may run. The user must have agreed."""
    _on_trial.insert(0, bundle)
    try:
        yield
    finally:
        _on_trial.remove(bundle)
