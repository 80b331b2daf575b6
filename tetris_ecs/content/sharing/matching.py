"""Tells whether a bundle that is to be installed is an upgrade, and of which."""

import contextlib
from pathlib import Path

from tetris_ecs.content.files.bundles import BUNDLES, new_key, own_bundles, present_keys
from tetris_ecs.content.files.folders import home
from tetris_ecs.content.files.manifest import folded_title
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.files.toml_reader import toml_in
from tetris_ecs.content.sharing.archive import BundleArchive, read_archive
from tetris_ecs.rules.errors import TetrisError


def key_to_install(archive: BundleArchive) -> str:
    """The key that this bundle has or has had here, or else a new one."""
    known, manifest = present_keys(), archive.manifest
    key = known.key_of(manifest)
    if manifest.id not in known.by_id and not manifest.author and (levels := _levels_in(archive)):
        # Any two authors may have kept the editor's title. Only a level in common shows an upgrade.
        title = folded_title(manifest.name)
        alike = {
            each.key: _levels_in_folder(each.folder)
            for each in own_bundles()
            if (each.manifest.id, each.manifest.author, folded_title(each.manifest.name))
            == ("", "", title)
        }
        unrelated = None if alike.get(key or "") else key
        key = next((each for each, theirs in alike.items() if theirs & levels), unrelated)
    return key or new_key(manifest, known, (each.name for each in (home() / BUNDLES).glob("*")))


def _levels_in(archive: BundleArchive) -> set[str]:
    """The board and the queue of each of its puzzles, as they are typed. No mod is run."""
    found = set()
    for name, data in archive.files.items():
        if name.startswith(f"{PUZZLES.folder}/"):
            with contextlib.suppress(TetrisError):
                tables = toml_in(data, Path(name))
                found.add(repr([tables.get("board"), tables.get("queue")]))
    return found


def _levels_in_folder(folder: Path) -> set[str]:
    try:
        return _levels_in(read_archive(folder))
    except TetrisError:
        return set()
