"""Packs a campaign as one bundle, with its levels and their rules, shapes, mods and theme."""

import contextlib
import tempfile
from functools import partial
from pathlib import Path

from tetris_ecs.content.campaigns import Campaign, load_campaign
from tetris_ecs.content.files.bundles import bundle_of
from tetris_ecs.content.files.folders import exports_folder, resources
from tetris_ecs.content.files.manifest import MANIFEST, key_for, manifest_from, new_bundle_id
from tetris_ecs.content.files.places import BACKDROPS, CAMPAIGNS, PUZZLES, THEMES, FileType
from tetris_ecs.content.files.saving import is_there, numbered, save, saving
from tetris_ecs.content.files.toml_reader import read_text, read_toml
from tetris_ecs.content.files.toml_writer import NEW_FILE, retyped, rewritten
from tetris_ecs.content.kind_key import new_file_text
from tetris_ecs.content.references import NO_PACK, Reference, with_names
from tetris_ecs.content.sharing.archive import ZIP_SUFFIX, BundleArchive, read_archive
from tetris_ecs.content.sharing.contents import as_if_in
from tetris_ecs.content.sharing.packing import gathered
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr


def exported(campaign: Campaign) -> tuple[BundleArchive, list[str]]:
    """A campaign as a bundle, and notes on what was put in it."""
    campaign.check()
    _check_own_id(campaign)
    about = campaign.file.model_dump(include={"id", "name", "about", "author", "version"})
    key = key_for(manifest_from(about, campaign.path, "").name)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, key)
        for name, text in _files(campaign, key).items():
            save(folder / name, text.encode())
        save(folder / MANIFEST, rewritten(NEW_FILE, about).encode())
        try:
            return gathered(folder, without=folder)
        except TetrisError as error:
            source = Path(campaign.file.name)
            raise TetrisError(as_if_in(str(error), folder, source)) from None


def export_to(out: Path, campaign: Campaign) -> tuple[BundleArchive, list[str]]:
    """Write a campaign's zip. The first export puts an id in its file, so later ones upgrade it."""
    archive, notes = exported(with_id(campaign))
    path = campaign.path
    with saving(out) as file:  # Around the id, so that a zip which is refused changes nothing.
        file.write(archive.zipped())
        # The file of a shipped or an installed campaign is not the user's.
        if not (campaign.file.id or path.is_relative_to(resources()) or bundle_of(path)):
            save(path, retyped(read_text(path), {"id": archive.manifest.id}, keep=True).encode())
            notes.append(
                tr("{path} now has an id, so the next export upgrades this one", path=path)
            )
    return archive, notes


def with_id(campaign: Campaign) -> Campaign:
    """The campaign with a new id, unless it has its own."""
    bundle_id = campaign.file.id or new_bundle_id()
    return campaign._replace(file=campaign.file.model_copy(update={"id": bundle_id}))


def export_path(archive: BundleArchive) -> Path:
    """A file in `exports` that is free, or holds an earlier version of this very bundle."""
    for stem in numbered(archive.key):
        if not is_there(path := exports_folder() / f"{stem}{ZIP_SUFFIX}"):
            break
        with contextlib.suppress(TetrisError):
            if read_archive(path).manifest.id in ("", archive.manifest.id):
                break
    return path


def _check_own_id(campaign: Campaign) -> None:
    """Refuse a campaign with another's id, as one that began as a copy of its file may have."""
    others = []
    for path in CAMPAIGNS.files_in(CAMPAIGNS.user_folder).values():
        with contextlib.suppress(TetrisError):
            is_other = path.resolve() != campaign.path.resolve()
            if is_other and load_campaign(path).file.id == campaign.file.id:
                others.append(path)
    if others:
        raise TetrisError(
            tr(
                "{one} has the same id as {other}, so installing one would replace the other. "
                "Delete the id of the one that is a copy.",
                one=campaign.path,
                other=others[0],
            )
        )


def _files(campaign: Campaign, key: str) -> dict[str, str]:
    """The text of the campaign and of each file that it leads to, by its path in the bundle."""
    names: dict[tuple[FileType, Path], str] = {}
    waiting: list[tuple[FileType, Path]] = []

    def name_in_bundle(file: Path, reference: Reference) -> str | None:
        file_type, found = reference.file_type, reference.target(file)
        if found is None or _comes_with_the_game(file_type, found):
            return None if found is None else file_type.name_for(found)
        if (wanted := (file_type, found.resolve())) not in names:
            # Inside a bundle, its own file would hide a built-in one of the same name.
            taken = {name for (each, _), name in names.items() if each is file_type}
            taken |= set() if file_type is PUZZLES else {*file_type.built_in, NO_PACK}
            stems = numbered(key_for(found.stem) or file_type.folder)
            names[wanted] = next(stem for stem in stems if stem not in taken)
            waiting.append((file_type, found))
        return names[wanted]

    tables = campaign.file.model_dump(mode="json", exclude_defaults=True)
    tables = with_names(tables, partial(name_in_bundle, campaign.path))
    files = {f"{CAMPAIGNS.folder}/{key}.toml": new_file_text("campaign", tables)}
    for file_type, path in waiting:  # It grows as it is walked.
        name = names[file_type, path.resolve()]
        if file_type is BACKDROPS:
            files[f"{file_type.folder}/{name}{file_type.suffix}"] = read_text(path)
            continue
        tables = read_toml(path)
        if name != path.stem:  # A file with no title goes by its name.
            tables = {"name": path.stem[:60]} | tables
        tables = with_names(tables, partial(name_in_bundle, path))
        files[f"{file_type.folder}/{name}.toml"] = new_file_text(
            file_type.kind, tables, read_text(path)
        )
    return files


def _comes_with_the_game(file_type: FileType, path: Path) -> bool:
    """Whether everyone has this file already, so it need not be packed. Levels always are."""
    if file_type is THEMES:
        return path.is_relative_to(resources())
    return file_type is not PUZZLES and path == file_type.built_in.get(path.stem)
