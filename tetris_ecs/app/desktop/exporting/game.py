"""`GameToExport`: a bundle that has been checked, with the name and the icon that it will have."""

import hashlib
import os
from pathlib import Path
from typing import NamedTuple

from PIL import Image

from tetris_ecs.app.desktop.branding import file_name_for
from tetris_ecs.app.desktop.exporting.game_icon import icon_of
from tetris_ecs.content.files.bundles import Bundle
from tetris_ecs.content.files.folders import is_shipped
from tetris_ecs.content.files.manifest import MANIFEST, Manifest, folded_title
from tetris_ecs.content.files.places import CAMPAIGNS, MODES, PUZZLES
from tetris_ecs.content.files.toml_reader import decoded
from tetris_ecs.content.files.toml_writer import retyped
from tetris_ecs.content.sharing.archive import BundleArchive, read_archive
from tetris_ecs.content.sharing.contents import check_manifest, unpacked
from tetris_ecs.content.sharing.packing import gathered
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_join

_NEEDS_MORE = "Whoever plays it needs"  # How `gathered` begins a note on what it could not take.


class GameToExport(NamedTuple):
    """A bundle that stands alone, with its icon and any notes for its author."""

    manifest: Manifest
    files: dict[str, bytes]
    icon: Image.Image
    notes: list[str]

    @property
    def name(self) -> str:
        """The name of its program, and of the folder that holds that."""
        return file_name_for(self.manifest.name)

    @property
    def identity(self) -> str:
        """A name that is the same in every version of this game, and no other game's."""
        manifest = self.manifest
        words = ["", *map(folded_title, (manifest.name, manifest.author))]
        return hashlib.sha256((manifest.id or "\n".join(words)).encode()).hexdigest()[:20]


def game_to_export(source: Path) -> GameToExport:
    """The game in a bundle's folder or zip, checked as for packing. None of its Python is run."""
    source = source.parent if source.name == MANIFEST else source
    if os.path.isdir(source):  # noqa: PTH112 (Path's raises on a name that is too long)
        archive, notes = _standing_alone(source)
    else:
        with unpacked(read_archive(source), source) as bundle:
            archive, notes = _standing_alone(bundle.folder)
    with unpacked(archive, source) as bundle:
        check_manifest(bundle)
        _check_has_game(bundle)
        icon = icon_of(bundle)
    manifest = archive.manifest
    if not (manifest.id or is_shipped(source)):
        notes.append(tr("Its bundle.toml has no id, so a new name or author will start new saves."))
    # A bundle with no name goes by its folder's, and in the program that is its identity.
    named = retyped(decoded(archive.files[MANIFEST], source), {"name": manifest.name}, keep=True)
    return GameToExport(manifest, archive.files | {MANIFEST: named.encode()}, icon, notes)


def _standing_alone(folder: Path) -> tuple[BundleArchive, list[str]]:
    archive, notes = gathered(folder, without=folder)
    if needs := [note for note in notes if note.startswith(_NEEDS_MORE)]:
        name = archive.manifest.name
        raise TetrisError(tr("{name} does not stand alone. {need}.", name=name, need=needs[0]))
    return archive, [tr_join("", (note, ".")) for note in notes]


def _check_has_game(bundle: Bundle) -> None:
    if not any(kind.files_of(bundle) for kind in (MODES, CAMPAIGNS, PUZZLES)):
        name = bundle.manifest.name
        raise TetrisError(tr("{name} has no mode, campaign or puzzle to play.", name=name))
