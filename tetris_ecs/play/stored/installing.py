"""Puts bundles into the user's folder, and takes them out. Each change is one renaming.

Scores, progress and the code that has played are not in a bundle's folder, so they outlast an
upgrade and an uninstall.
"""

import contextlib
import secrets
import shutil
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content.files.bundles import (
    BUNDLES,
    CONTENT_FOLDERS,
    RECEIPT,
    Bundle,
    bundle_named,
    own_bundles,
    present_keys,
)
from tetris_ecs.content.files.folders import home
from tetris_ecs.content.files.places import MODS
from tetris_ecs.content.files.saving import (
    disk_errors,
    free_name,
    is_there,
    locked,
    move,
    set_aside,
)
from tetris_ecs.content.sharing.archive import BundleArchive, read_archive
from tetris_ecs.content.sharing.contents import contents_of, contents_words, load_all, unpacked
from tetris_ecs.content.sharing.matching import key_to_install
from tetris_ecs.play.stored.migration import claim_before_upgrade, migrate_folder
from tetris_ecs.play.stored.mod_versions import PYTHON_WARNING, archive_mod_files, mark_uninstalled
from tetris_ecs.rules.errors import DiskError, TetrisError, quote, suggest
from tetris_ecs.rules.limits import MAX_BUNDLE_FILES
from tetris_ecs.rules.translatable import tr, tr_join, tr_list, tr_plural

_SCRAP = ".scrap-"


class Installed(NamedTuple):
    """The key that a bundle has been given, and words on what was done."""

    key: str
    words: str


def trust_words(archive: BundleArchive, most: int = MAX_BUNDLE_FILES) -> str:
    """The warning to show before a bundle's Python is trusted. It names up to `most` files."""
    names = archive.python_files[:most]
    if more := len(archive.python_files) - len(names):
        names.append(tr_plural("and {count} more", "and {count} more", more))
    name, author, files = archive.manifest.name, archive.manifest.author[:60], tr_list(names)
    if author:
        fact = tr(
            "{name}, by {author}, has Python: {files}.", name=name, author=author, files=files
        )
    else:
        fact = tr("{name} has Python: {files}.", name=name, files=files)
    return tr_join(" ", (fact, PYTHON_WARNING))


def install(archive: BundleArchive, source: Path) -> Installed:
    """Install or upgrade a bundle. If it has Python, the user must have agreed already."""
    with unpacked(archive, source) as tried:
        load_all(tried)
        if not contents_of(tried):
            folders = ", ".join(CONTENT_FOLDERS)
            raise TetrisError(
                tr(
                    "{path} has nothing to install. Files go straight into {folders}.",
                    path=source,
                    folders=folders,
                )
            )
        words = contents_words(tried)
    root, manifest = home() / BUNDLES, archive.manifest
    with locked(root), disk_errors(root):
        if any(source.resolve().is_relative_to(each.folder.resolve()) for each in own_bundles()):
            raise TetrisError(
                tr("{path} is in your folder already, so it needs no installing.", path=source)
            )
        olds = _copies_of(key := key_to_install(archive))
        if is_there(root / key) and all(old.folder != root / key for old in olds):
            raise TetrisError(
                tr("{path} is in the way, and is not this bundle. Rename it.", path=root / key)
            )
        _keep_what_games_need(olds, is_upgrade=True)
        known = present_keys()
        known.note(manifest, key)
        known.save()
        if archive.python_files:  # One with none was never asked about, and so vouches for nothing.
            mark_uninstalled(key, False)
        draft = root / f"{_SCRAP}{secrets.token_hex(6)}"
        try:
            files = archive.files | {RECEIPT: archive.digest.encode()}
            archive._replace(files=files).write_to(draft)
            _swap_in(draft, root / key)
            news = _remove_replaced(key, archive)
        finally:
            _sweep(root)
    return Installed(key, tr_join(" ", (_done_words(archive, key, olds, words), *news)))


def _done_words(archive: BundleArchive, key: str, olds: list[Bundle], contents: str) -> str:
    """The sentence for a bundle that has been installed under this key, in place of any `olds`."""
    new = {"name": archive.manifest.name, "version": archive.manifest.version, "contents": contents}
    if not olds:
        if key == archive.key:
            return tr("Installed {name}, version {version}: {contents}.", **new)
        return tr("Installed {name}, version {version}, as {key}: {contents}.", key=key, **new)
    old = olds[0].manifest
    if old.name == archive.manifest.name:
        return tr(
            "Replaced version {old_version} of {name} with version {version}: {contents}.",
            old_version=old.version,
            **new,
        )
    return tr(
        "Replaced version {old_version} of {old_name} with {name}, version {version}: {contents}.",
        old_version=old.version,
        old_name=old.name,
        **new,
    )


def _keep_what_games_need(leaving: list[Bundle], *, is_upgrade: bool) -> None:
    """Archive the mods and migrate the progress of bundles whose files are about to go.

    An earlier release archived no code, and knew a level only by its file.
    """
    if leaving:
        archive_mod_files(path for each in leaving for path in MODS.files_of(each).values())
        try:
            migrate_folder([])
            if is_upgrade:
                claim_before_upgrade(leaving[0])
        except DiskError:
            raise
        except TetrisError:  # Such as scores from a newer release, which has done this already.
            pass


def _swap_in(draft: Path, target: Path) -> None:
    """Move a new version into place.

    The old one stays a bundle under another name, so a kill here still leaves one whole.
    """
    older = (
        move(target, free_name(target.parent, f"{target.name}.old")) if is_there(target) else None
    )
    try:
        move(draft, target)
    except OSError:
        if older is not None:
            move(older, target)
        raise


def _remove_replaced(key: str, archive: BundleArchive) -> list[str]:
    news = []
    for old in _copies_of(key):
        if old.folder.name != key:
            with contextlib.suppress(OSError, TetrisError):  # The new one comes first anyway.
                news += _remove(old, may_be_another=_may_be_another(old, archive))
    return news


def _may_be_another(old: Bundle, new: BundleArchive) -> bool:
    """Whether a bundle that is being replaced may be someone else's, and not an older version.

    Two authors may each have left the title, the author and the version as they were.
    """
    is_alike = not old.manifest.id and old.manifest.version == new.manifest.version
    return is_alike and _receipt_of(old.folder) != new.digest


def uninstall(name: str) -> str:
    """Remove a bundle of the user's, and say what was done."""
    root = home() / BUNDLES
    with locked(root), disk_errors(root, "changed"):
        if (bundle := bundle_named(name)) is None:
            keys = [each.key for each in own_bundles()]
            remedy = suggest(name, keys) if keys else tr("You have none of your own.")
            problem = tr("No bundle {name} is installed.", name=quote(name))
            raise TetrisError(tr_join(" ", (problem, remedy)))
        if bundle not in own_bundles():
            raise TetrisError(f"{quote(name)} comes with the game, and cannot be uninstalled.")
        _keep_what_games_need(olds := _copies_of(bundle.key), is_upgrade=False)
        mark_uninstalled(bundle.key, True)
        present_keys().save()
        news = [words for old in reversed(olds) for words in _remove(old)]
        _sweep(root)
    done = tr("Uninstalled {name}. Its scores and progress stay.", name=bundle.manifest.name)
    return tr_join(" ", (done, *news))


def _copies_of(key: str) -> list[Bundle]:
    return [bundle for bundle in own_bundles() if bundle.key == key]


def _remove(bundle: Bundle, *, may_be_another: bool = False) -> list[str]:
    """Remove a bundle's folder, and return any news for the user.

    One that was made or edited here is somebody's work, so it is only moved out of the way.
    """
    folder = bundle.folder
    if folder.is_symlink():
        folder.unlink()
        return []
    if not _is_as_installed(folder):
        aside = set_aside(folder, bundle.key)
        return [
            tr("Its files were made or edited here, so they are kept in {folder}.", folder=aside)
        ]
    if may_be_another:
        aside = set_aside(folder, bundle.key)
        return [
            tr(
                "The old files had the same version and no id, so they are kept in {folder}.",
                folder=aside,
            )
        ]
    move(folder, folder.with_name(f"{_SCRAP}{secrets.token_hex(6)}"))
    return []


def _receipt_of(folder: Path) -> str:
    try:
        return (folder / RECEIPT).read_text()
    except (OSError, ValueError):
        return ""


def _is_as_installed(folder: Path) -> bool:
    try:
        # An archive leaves out such as .git and .env. Finder makes its own unasked.
        hidden = {path.name for path in folder.rglob(".*")} - {RECEIPT, ".DS_Store"}
        return not hidden and _receipt_of(folder) == read_archive(folder).digest
    except (OSError, ValueError, TetrisError):
        return False


def _sweep(root: Path) -> None:
    with contextlib.suppress(OSError):
        for scrap in root.glob(f"{_SCRAP}*"):
            shutil.rmtree(scrap, ignore_errors=True)
