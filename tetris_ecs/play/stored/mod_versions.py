"""The archive of each version of a mod that has played a saved game, so that it always replays.

The versions are in `code/OWNER/mods`, each named by its hash, and the owner is its bundle's key. A
replay may be anywhere, so none is ever pruned. Pictures and sounds do not affect play and may be
large, so an owner's versions share one `assets` folder. Other files may affect play, so a version
that has any is one folder deeper, under the hash of those files. `resources/code` is the same kind
of archive, for the shipped mods.
"""

import contextlib
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

from tetris_ecs.content.files.bundles import bundle_of, bundles
from tetris_ecs.content.files.folders import home, resources
from tetris_ecs.content.files.places import MODS, PACKAGE_FILE, TUNES
from tetris_ecs.content.files.saving import disk_errors, is_there, remove, save
from tetris_ecs.content.mod_code import (
    data_files,
    data_fingerprint,
    has_fingerprint,
    load_as,
    mod_name,
    package_files,
    read_source,
    source_fingerprint,
)
from tetris_ecs.content.mods import ChosenMod
from tetris_ecs.engine.modding.assets import (
    ASSET_SUFFIXES,
    ASSETS,
    allow_missing_assets,
    asset_folders,
)
from tetris_ecs.engine.modding.mod import Mod, ModSource
from tetris_ecs.play.stored.replays import ModNote
from tetris_ecs.rules.errors import DiskError, ModError, TetrisError, quote
from tetris_ecs.rules.translatable import tr, tr_join

CODE = "code"
PYTHON_WARNING = tr("It runs with your rights, and can do anything that you can.")
_LOOSE = "_loose"  # The owner of mods that are in no bundle. No key starts so.
_UNINSTALLED = "uninstalled"  # An empty file in an owner's folder.
_HASH = re.compile(r"[0-9a-f]{16}")


class UninstalledCode(TetrisError):
    """A game needs the Python of a bundle that has been uninstalled. The user must agree first."""


def archive_mods(mods: Iterable[ChosenMod]) -> None:
    """Archive these mods as they were loaded, before a replay is saved. It is safe to repeat."""
    for mod, _ in mods:
        if mod.source is not None and not mod.original_path:
            assets = (Path(each.path) for each in mod.assets)
            with disk_errors(home() / CODE):
                _archive(
                    _archive_folder(mod.bundle, mod.data_hash), Path(mod.path), mod.source, assets
                )


def archive_mod_files(paths: Iterable[Path]) -> None:
    """Archive the mods in these files, without running them.

    A file that is not text is skipped, since it can never have played.
    """
    for path in paths:
        try:
            source, bundle = read_source(path), bundle_of(path)
        except DiskError:
            raise
        except TetrisError:
            continue
        top = bundle.folder if bundle else asset_folders(str(path))[-1] / ASSETS
        assets = (
            each
            for each in top.rglob("*")
            if each.suffix.lower() in ASSET_SUFFIXES and each.parent != top / TUNES.folder
        )
        with disk_errors(home() / CODE):
            _archive(
                _archive_folder(bundle.key if bundle else "", data_fingerprint(path)),
                path,
                source,
                assets,
            )


def _archive_folder(bundle: str, data_hash: str) -> Path:
    """The folder in the archive that stands for a bundle's own folder."""
    return home() / CODE / (bundle or _LOOSE) / data_hash


def _archive(top: Path, path: Path, source: ModSource, assets: Iterable[Path]) -> None:
    fingerprint = source_fingerprint(source)
    folder = top / MODS.folder / fingerprint
    main = folder.with_suffix(MODS.suffix) if isinstance(source, str) else folder / PACKAGE_FILE
    if has_fingerprint(main, fingerprint):
        return
    copies = {top / ASSETS / name: file for name, file in _named_assets(path, assets)}
    copies |= {top / name: file for name, file in data_files(path).items() if name[0] != "."}
    texts = {main: source} if isinstance(source, str) else {folder / n: t for n, t in source}
    if not isinstance(source, str):
        copies |= {folder / name: file for name, file in package_files(path).items()}
    for copy in copies.keys() - texts.keys():
        if copy.suffix != MODS.suffix:
            _copy(copies[copy], copy)
    save(_origin_file(main), os.fsencode(path))
    # The main file is last, since the mod counts as archived once that is there.
    for file in sorted(texts, key=lambda file: file == main):
        save(file, texts[file].encode(errors="replace"))


def _named_assets(mod_path: Path, assets: Iterable[Path]) -> Iterator[tuple[Path, Path]]:
    """Yield the name by which a mod asks for each of its assets, with that asset's file."""
    places = [each for folder in asset_folders(str(mod_path)) for each in (folder / ASSETS, folder)]
    for file in (Path(os.path.normpath(each.absolute())) for each in assets):
        if place := next((each for each in places if file.is_relative_to(each)), None):
            yield file.relative_to(place), file


def _copy(file: Path, copy: Path) -> None:
    if file.is_file():  # It may have gone since the game began.
        data = file.read_bytes()
        if not copy.is_file() or copy.read_bytes() != data:
            save(copy, data)


def _origin_file(main: Path) -> Path:
    """The file that records a mod's original path, where a modder's later edits are."""
    return (main.parent if main.name == PACKAGE_FILE else main).with_suffix(".origin")


def mark_uninstalled(key: str, is_gone: bool) -> None:
    """Record whether a bundle has been uninstalled, which withdraws trust from its archived code.

    A mark is needed because a shipped bundle may have the same key.
    """
    mark = _archive_folder(key, "") / _UNINSTALLED
    if not is_gone:
        remove(mark)
    elif is_there(mark.parent):
        save(mark, b"")


def archived_version(note: ModNote, *, trusted: bool) -> Mod | None:
    """The version of a mod that a replay names, if it has been archived and still loads.

    Unless it is `trusted`, the code of a bundle that has been uninstalled raises `UninstalledCode`.
    """
    found = sorted(_copies_of(note), key=lambda each: not _is_installed(each[0]))
    if not found:
        return None
    owner, main = found[0]
    if not trusted and not _is_installed(owner):
        kept = tr("Your folder still has that Python.")
        raise UninstalledCode(tr_join(" ", (_uninstalled_words(note), kept, PYTHON_WARNING)))
    if (mod := _load(main, note)) is not None:
        mod.data_hash = main.relative_to(owner).parts[0].removeprefix(MODS.folder)
    return mod


def _uninstalled_words(note: ModNote) -> str:
    if note.bundle:
        return tr(
            "It was played with the bundle {bundle}, version {version}, which has been "
            "uninstalled.",
            bundle=quote(note.bundle),
            version=note.version,
        )
    return tr("It was played with the mod {mod}, which has been uninstalled.", mod=quote(note.name))


def archived_by_name(note: ModNote) -> Mod | None:
    """The latest archived mod with this name and no bundle, for when its version is missing."""
    origins = [] if note.bundle else [*_archive_folder("", "").rglob("*.origin")]
    with disk_errors(home() / CODE, "read"):
        for origin in sorted(origins, key=lambda each: -each.stat().st_mtime):
            if mod_name(Path(os.fsdecode(origin.read_bytes()))) == note.name:
                return _load(_main_file(origin.with_suffix("")), note)
    return None


def _main_file(stem: Path) -> Path:
    return stem / PACKAGE_FILE if os.path.isdir(stem) else stem.with_suffix(MODS.suffix)  # noqa: PTH112


def _load(main: Path, note: ModNote) -> Mod | None:
    try:
        with allow_missing_assets():
            mod = load_as(main, note.name, note.bundle)
    except ModError:  # Such as one that imports from a Python package that has changed.
        return None
    mod.original_path, mod.bundle_version = str(main), note.version
    with contextlib.suppress(OSError):
        mod.original_path = os.fsdecode(_origin_file(main).read_bytes())
    return mod


def _copies_of(note: ModNote) -> Iterator[tuple[Path, Path]]:
    """The owner's folder and the main file of each archived copy of a mod.

    The hashes come from a replay, so they may be any text, and are checked before use in a path.
    """
    if not all(map(_HASH.fullmatch, filter(None, (note.hash or "?", note.data)))):
        return
    for owner in (each for root in (resources(), home()) for each in (root / CODE).glob("*")):
        # An earlier release recorded no hash of the data, and its version was archived first.
        with_data = sorted(owner.glob("?" * 16), key=os.path.getctime)
        for top in [owner / note.data] if note.data else [owner, *with_data]:
            if has_fingerprint(main := _main_file(top / MODS.folder / note.hash), note.hash):
                yield owner, main


def _is_installed(owner: Path) -> bool:
    is_marked = is_there(owner / _UNINSTALLED)
    return owner.name == _LOOSE or (owner.name in bundles() and not is_marked)
