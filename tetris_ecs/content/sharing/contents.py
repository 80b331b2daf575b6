"""What a bundle holds, and whether it all loads."""

import contextlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

from tetris_ecs.content.campaigns import listed_puzzles
from tetris_ecs.content.files import places
from tetris_ecs.content.files.bundles import CONTENT_FOLDERS, Bundle, on_trial, own_bundles
from tetris_ecs.content.files.manifest import MANIFEST
from tetris_ecs.content.loaders import LOADERS
from tetris_ecs.content.mod_code import mod_name
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.references import references_in
from tetris_ecs.content.sharing.archive import BundleArchive
from tetris_ecs.content.sharing.strays import refuse_strays
from tetris_ecs.engine.modding.assets import ASSETS
from tetris_ecs.rules.errors import TetrisError, error_at, quote, reworded, with_suggestion
from tetris_ecs.rules.limits import MAX_CAMPAIGN_LEVELS
from tetris_ecs.rules.translatable import tr, tr_context, tr_list


def contents_of(bundle: Bundle) -> list[tuple[places.FileType, Path]]:
    """The kind and the path of each file of a bundle that the game loads."""
    return [
        (file_type, path) for file_type in LOADERS for path in file_type.files_of(bundle).values()
    ]


def contents_words(bundle: Bundle) -> str:
    """A bundle's contents in words, such as "1 mode, 2 mods"."""
    file_types = [file_type for file_type, _ in contents_of(bundle)]
    words = [
        each.words.counted(file_types.count(each)) for each in dict.fromkeys(reversed(file_types))
    ]
    return tr_list(words) or tr_context("what a bundle has in it", "nothing yet")


def check_in_place(bundle: Bundle, archive: BundleArchive) -> None:
    """Refuse what is amiss in a bundle that is used where it lies, and is not unpacked afresh."""
    refuse_strays(bundle.folder, archive.files)
    for top in sorted({name.partition("/")[0] for name in archive.files if "/" in name}):
        if top in (*CONTENT_FOLDERS, ASSETS) and not (bundle.folder / top).is_dir():
            problem = tr("write the folder {folder} in lower case.", folder=quote(top))
            raise error_at(bundle.folder, problem)
    own = [each for each in own_bundles() if each.manifest.id == bundle.manifest.id != ""]
    if len({each.key for each in own}) > 1:
        raise TetrisError(
            tr(
                "{one} and {other} have the same id, so installing one would replace the other. "
                "Change the id in the bundle.toml of the one that is a copy.",
                one=own[0].folder,
                other=own[1].folder,
            )
        )


def games_by_mod(bundle: Bundle) -> dict[str, Path]:
    """The first of a bundle's modes to name each of its mods, by the mod's name. No mod is run."""
    found: dict[str, Path] = {}
    for path in places.MODES.files_of(bundle).values():
        with contextlib.suppress(TetrisError):  # Whatever shows that mode tells of it.
            for reference in references_in({"mods": [*choose_mode(path).file.mods]}):
                if own := places.MODS.in_bundle_of(path, reference.name):
                    found.setdefault(mod_name(own), path)
    return found


def listed_but_absent(bundle: Bundle) -> Iterator[tuple[places.FileType, str]]:
    """Yield the kind and the name of each file that the manifest lists and the bundle lacks."""
    for file_type in (places.PUZZLES, places.MODES):
        known = file_type.files_of(bundle)
        for name in bundle.manifest.order_of(file_type.folder):
            if places.lookup(known, places.listed_name(name)) is None:
                yield file_type, name


def check_manifest(bundle: Bundle) -> None:
    """Refuse a manifest that does not load, or lists a file that is missing."""
    if bundle.problem:
        raise TetrisError(bundle.problem)
    path = bundle.folder / MANIFEST
    for file_type, name in listed_but_absent(bundle):
        if file_type is places.MODES:
            problem = tr("there is no mode {name} in the bundle.", name=quote(name))
        else:
            problem = tr("there is no puzzle {name} in the bundle.", name=quote(name))
        known = file_type.files_of(bundle)
        raise error_at(path, file_type.folder, with_suggestion(problem, name, known))
    looks = places.THEMES.files_of(bundle) | places.TUNES.files_of(bundle)
    for name in bundle.manifest.locked:
        if name not in looks:
            problem = tr("there is no theme or tune {name} in the bundle.", name=quote(name))
            raise error_at(path, "locked", with_suggestion(problem, name, looks))
    if extra := listed_puzzles(bundle)[MAX_CAMPAIGN_LEVELS:]:
        problem = tr(
            "{name} is past the limit of {limit} levels. Share them out among campaigns.",
            name=quote(extra[0]),
            limit=MAX_CAMPAIGN_LEVELS,
        )
        raise error_at(path, "puzzles", problem)


def load_all(bundle: Bundle) -> None:
    """Load every file, and raise at the first fault. Python runs, so the user must have agreed."""
    with on_trial(bundle):
        check_manifest(bundle)
        for file_type, path in contents_of(bundle):
            LOADERS[file_type].check(path)


def load_data(bundle: Bundle) -> None:
    """Load as much of a bundle as can be loaded without running any Python."""
    for file_type, path in contents_of(bundle):
        if file_type is places.TUNES:
            LOADERS[file_type].check(path)
        elif file_type not in (places.MODS, places.PUZZLES):
            LOADERS[file_type].read(path)


@contextlib.contextmanager
def unpacked(archive: BundleArchive, source: Path) -> Iterator[Bundle]:
    """The bundle in a temporary folder. Errors speak of its files as being in `source`."""
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, archive.key)
        try:
            refuse_strays(source, archive.files)
            archive.write_to(folder)
            yield Bundle(archive.key, folder, archive.manifest)
        except TetrisError as error:
            raise TetrisError(as_if_in(str(error), folder, source)) from None


def as_if_in(words: str, folder: Path, source: Path) -> str:
    """The words, with the path of a temporary folder changed to the one that the user knows."""
    return reworded(words, lambda part: part.replace(f"{folder}{os.sep}", f"{source}{os.sep}"))
