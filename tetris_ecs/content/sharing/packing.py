"""Makes a bundle stand alone, by gathering those of the user's files that it names."""

from pathlib import Path

from tetris_ecs.content.files.bundles import Bundle, bundle_at, bundle_of
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.manifest import MANIFEST
from tetris_ecs.content.files.places import (
    BACKDROPS,
    LANGUAGES,
    MODES,
    MODS,
    PACKAGE_FILE,
    TUNES,
    FileType,
    entry_points,
    listed_name,
)
from tetris_ecs.content.files.toml_reader import read_bytes, read_toml
from tetris_ecs.content.mod_code import load_mod, mod_name, package_files
from tetris_ecs.content.mod_summaries import summary_of
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.content.presentations import file_names
from tetris_ecs.content.references import NAMING_KEYS, references_in
from tetris_ecs.content.sharing.archive import BundleArchive, check_names, check_size, read_archive
from tetris_ecs.content.sharing.contents import (
    check_in_place,
    contents_of,
    listed_but_absent,
    load_data,
)
from tetris_ecs.content.system_copies import SYSTEMS
from tetris_ecs.content.tunes import load_tune
from tetris_ecs.engine.modding.assets import ASSETS
from tetris_ecs.rules.errors import TetrisError, error_at, quote
from tetris_ecs.rules.limits import MAX_BUNDLE_BYTES
from tetris_ecs.rules.translatable import tr


def gathered(folder: Path, *, without: Path) -> tuple[BundleArchive, list[str]]:
    """The bundle with all that it needs, and notes on that. None of its own Python is run."""
    archive, bundle = read_archive(folder), bundle_at(folder)
    if bundle is None:
        raise TetrisError(f"{folder}: this is packed already. Give a bundle's folder.")
    check_in_place(bundle, archive)
    files = {
        name: data
        for name, data in archive.files.items()
        if (folder / name).resolve() != without.resolve()
    }
    notes: dict[str, None] = {}
    wanted = contents_of(bundle)
    for file_type, name in listed_but_absent(bundle):
        beside = folder / file_type.folder / MANIFEST
        wanted.append((file_type, _found(file_type, listed_name(name), beside)))
    for file_type, path in wanted:
        named = _named_by(file_type, path)
        if bundle_of(path) != bundle:
            named += _presented_by(path) if file_type is MODS else []
            for name, source in _files_to_take(file_type, path).items():
                data = read_bytes(source, MAX_BUNDLE_BYTES)
                if files.setdefault(name, data) != data:
                    raise TetrisError(
                        tr(
                            "{path} is needed, and the bundle has another {name}.",
                            path=source,
                            name=name,
                        )
                    )
                notes[tr("Added your {file}", file=name)] = None
        for other, name in named:
            if other is MODS and name in entry_points():
                note = tr("Whoever plays it needs the package that has the mod {mod}", mod=name)
                notes[note] = None
            elif (found := _to_gather(bundle, other, name, path, notes)) is not None:
                wanted += [] if (other, found) in wanted else [(other, found)]
    load_data(bundle)
    check_size(folder, len(files), sum(map(len, files.values())))
    check_names(folder, list(files))
    return archive._replace(files=files), list(notes)


def _found(file_type: FileType, name: str, beside: Path) -> Path:
    try:
        return file_type.find(name, beside)
    except TetrisError as error:
        raise error_at(beside, error) from None


def _to_gather(
    bundle: Bundle, file_type: FileType, name: str, beside: Path, notes: dict[str, None]
) -> Path | None:
    """The file for this name, if it is one of the user's own."""
    found = _found(file_type, name, beside)
    if found.resolve().is_relative_to(bundle.folder.resolve()) and not Path(name).is_absolute():
        return None
    if file_type.is_path(name):
        problem = tr(
            "the path {name} leaves the bundle. "
            "Put that file in the bundle's {folder} folder, and give only its name.",
            name=quote(name),
            folder=file_type.folder,
        )
        raise error_at(beside, problem)
    if found.is_relative_to(resources()):
        return None
    if (other := bundle_of(found)) is not None:
        notes[tr("Whoever plays it needs the bundle {bundle} too", bundle=other.key)] = None
        return None
    return found


def _files_to_take(file_type: FileType, path: Path) -> dict[str, Path]:
    """One of the user's files, by its path in the bundle. It brings its pictures and its sounds."""
    if path.name == PACKAGE_FILE:
        folder = f"{file_type.folder}/{path.parent.name}"
        files = {f"{folder}/{name}": each for name, each in package_files(path).items()}
    else:
        files = {f"{file_type.folder}/{path.name}": path}
    if file_type is TUNES:
        (tune := load_tune(path)).check()
        files |= {f"{TUNES.folder}/{each.name}": each for each in tune.sounds}
    if file_type is MODES and (cover := choose_mode(path).cover_path()):
        files[f"{ASSETS}/{Path(cover).name}"] = Path(cover)
    if file_type is MODS:  # It is installed, so the user trusts it.
        for asset in (Path(each.path) for each in load_mod(path).assets):
            if not asset.is_relative_to(root := MODS.user_folder.parent):
                raise TetrisError(
                    tr(
                        "{path} uses {asset}. Put that in {folder}.",
                        path=path,
                        asset=asset,
                        folder=root / ASSETS,
                    )
                )
            files[asset.relative_to(root).as_posix()] = asset
    return files


def _named_by(file_type: FileType, path: Path) -> list[tuple[FileType, str]]:
    """The kind and the name of each file that this one refers to. For a mod, those it needs."""
    if file_type is MODS:
        needs = summary_of(path, mod_name(path)).needs
        return [(MODS, need) for need in needs if need not in SYSTEMS]
    if file_type in (BACKDROPS, LANGUAGES):
        return []
    return [(each.file_type, each.name) for each in references_in(read_toml(path))]


def _presented_by(mod_path: Path) -> list[tuple[FileType, str]]:
    """The files that a mod's presentations name. This runs the mod, so it must be installed."""
    mod = load_mod(mod_path)
    names = (pair for each in mod.presentations for pair in file_names(mod, each).items())
    return [(NAMING_KEYS[key], name) for key, name in names]
