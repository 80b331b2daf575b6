"""Puts bundles into the user's folder, and takes them out. Each change is one renaming.

Scores and progress are not in a bundle's folder, so they outlast an upgrade and an uninstall.
"""

import contextlib
import secrets
import shutil
from pathlib import Path

from tetris_ecs.ecs.errors import TetrisError, quote, suggest
from tetris_ecs.files.bundles import BUNDLES, SHELF_FOLDERS, Bundle, bundles, bundles_in, key_for
from tetris_ecs.files.folders import home
from tetris_ecs.files.saving import disk_errors, free_name, is_there, locked
from tetris_ecs.files.sharing.contents import contents_of, contents_words, load_all, unpacked
from tetris_ecs.files.sharing.parcel import Parcel, read_parcel
from tetris_ecs.rules.limits import MAX_BUNDLE_FILES

_RECEIPT = ".installed"  # The digest of what was installed, to tell if it has been edited since.
_SCRAP = ".scrap-"


def trust_words(parcel: Parcel, most: int = MAX_BUNDLE_FILES) -> str:
    """What the user must know before they agree to a bundle with Python, naming `most` files."""
    names = parcel.python_files[:most]
    if more := len(parcel.python_files) - len(names):
        names.append(f"and {more:,} more")
    by = f", by {parcel.manifest.author[:60]}," if parcel.manifest.author else ""
    return (
        f"{parcel.manifest.name}{by} has Python: {', '.join(names)}. It runs with your rights, "
        "and can do anything that you can."
    )


def install(parcel: Parcel, source: Path) -> str:
    """Install or upgrade it, and say what was done. If it has Python, the user has agreed."""
    with unpacked(parcel, source) as tried:
        load_all(tried)
        if not contents_of(tried):
            folders = ", ".join(SHELF_FOLDERS)
            raise TetrisError(f"{source} has nothing to install. Files go straight into {folders}.")
        words = contents_words(tried)
    shelf = home() / BUNDLES
    with locked(shelf), disk_errors(shelf):
        olds = _copies_of(parcel.key)
        if any(source.resolve().is_relative_to(old.folder.resolve()) for old in olds):
            raise TetrisError(f"{source} is in your folder already, so it needs no installing.")
        draft = shelf / f"{_SCRAP}{secrets.token_hex(6)}"
        try:
            receipt = {_RECEIPT: parcel.digest.encode()}
            parcel._replace(files=parcel.files | receipt).write_to(draft)
            news = _swap_in(draft, shelf / parcel.key, parcel.key)
        finally:
            _sweep(shelf)
    name, version = parcel.manifest.name, parcel.manifest.version
    done = f"Installed {name}, version {version}"
    if olds:
        done = f"Replaced version {olds[0].manifest.version} of {name} with version {version}"
    return " ".join([f"{done}: {words}.", *news])


def _swap_in(draft: Path, target: Path, key: str) -> list[str]:
    """The old one stays a bundle under another name, so a kill here still leaves one whole."""
    older = None
    if is_there(target):
        if all(old.folder != target for old in _copies_of(key)):
            raise TetrisError(f"{target} is in the way, and is not this bundle. Rename it.")
        older = target.rename(free_name(target.parent, f"{key}.old"))
    try:
        draft.rename(target)
    except OSError:
        if older is not None:
            older.rename(target)
        raise
    news = []
    for old in _copies_of(key):
        if old.folder != target:
            with contextlib.suppress(OSError, TetrisError):  # The new one comes first anyway.
                news += _remove(old)
    return news


def uninstall(name: str) -> str:
    """Remove a bundle of the user's, and say what was done."""
    shelf, key = home() / BUNDLES, key_for(name)
    with locked(shelf), disk_errors(shelf, "changed"):
        olds = _copies_of(key) or [each for each in bundles_in(shelf) if each.folder.name == name]
        if not olds:
            if key in bundles():
                raise TetrisError(f"{quote(name)} comes with the game, and cannot be uninstalled.")
            keys = [each.key for each in bundles_in(shelf)]
            remedy = suggest(name, keys) if keys else "You have none of your own."
            raise TetrisError(f"No bundle {quote(name)} is installed. {remedy}")
        news = [words for old in reversed(olds) for words in _remove(old)]
        _sweep(shelf)
    return " ".join([f"Uninstalled {olds[0].manifest.name}. Its scores and progress stay.", *news])


def _copies_of(key: str) -> list[Bundle]:
    return [bundle for bundle in bundles_in(home() / BUNDLES) if bundle.key == key]


def _remove(bundle: Bundle) -> list[str]:
    """One that was made or edited here is somebody's work, so it is only moved out of the way."""
    folder = bundle.folder
    if folder.is_symlink():
        folder.unlink()
        return []
    if _is_as_installed(folder):
        folder.rename(folder.with_name(f"{_SCRAP}{secrets.token_hex(6)}"))
        return []
    (aside := home() / "set-aside").mkdir(exist_ok=True)
    moved = folder.rename(free_name(aside, bundle.key))
    return [f"Its files were made or edited here, so they are kept in {moved}."]


def _is_as_installed(folder: Path) -> bool:
    try:
        # A parcel leaves out such as .git and .env. Finder makes its own unasked.
        hidden = {path.name for path in folder.rglob(".*")} - {_RECEIPT, ".DS_Store"}
        return not hidden and (folder / _RECEIPT).read_text() == read_parcel(folder).digest
    except (OSError, ValueError, TetrisError):
        return False


def _sweep(shelf: Path) -> None:
    with contextlib.suppress(OSError):
        for scrap in shelf.glob(f"{_SCRAP}*"):
            shutil.rmtree(scrap, ignore_errors=True)
