"""Packs a campaign as one bundle, with its levels and their rules, shapes, mods and theme."""

import tempfile
from pathlib import Path

from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.files.authored.campaigns import Campaign
from tetris_ecs.files.authored.share_codes import self_contained
from tetris_ecs.files.bundles import MANIFEST, bundles, key_for, manifest_from
from tetris_ecs.files.folders import resources
from tetris_ecs.files.kinds import unmistakable
from tetris_ecs.files.places import CAMPAIGNS, PUZZLES, THEMES
from tetris_ecs.files.saving import save
from tetris_ecs.files.sharing.contents import as_if_in
from tetris_ecs.files.sharing.packing import gathered
from tetris_ecs.files.sharing.parcel import Parcel
from tetris_ecs.files.toml_reader import read_text, read_toml
from tetris_ecs.files.toml_writer import NEW_FILE, rewritten


def exported(campaign: Campaign) -> tuple[Parcel, list[str]]:
    """The bundle, and notes on what was put in it."""
    campaign.check()
    about = campaign.file.model_dump(include={"name", "about", "author", "version"})
    key = key_for(manifest_from(about, campaign.path, "").name)
    if key in bundles() and bundles()[key].is_shipped:
        name = quote(campaign.file.name)
        raise TetrisError(f"{name} would replace one of the game's own bundles. Change its title.")
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, key)
        for name, text in _files(campaign, key).items():
            save(folder / name, text.encode())
        save(folder / MANIFEST, rewritten(NEW_FILE, about).encode())
        try:
            return gathered(folder, without=folder)
        except TetrisError as error:
            raise TetrisError(as_if_in(str(error), folder, Path(campaign.file.name))) from None


def _files(campaign: Campaign, key: str) -> dict[str, str]:
    """Each level holds its own rules and shapes, so that two can never want one file's name."""
    files, tables = {}, campaign.file.model_dump(mode="json", exclude_defaults=True)
    for number, (level, path) in enumerate(zip(tables["level"], campaign.puzzles, strict=True), 1):
        name = key_for(path.stem) or "level"
        if f"{PUZZLES.folder}/{name}.toml" in files:
            name = f"{name}-level-{number}"
        whole = unmistakable("puzzle", self_contained(read_toml(path), path))
        files[f"{PUZZLES.folder}/{name}.toml"] = rewritten(read_text(path), whole)
        level["puzzle"] = name
    theme = campaign.file.theme and THEMES.find(campaign.file.theme, campaign.path)
    if isinstance(theme, Path) and not theme.is_relative_to(resources()):
        files[f"{THEMES.folder}/{theme.name}"], tables["theme"] = read_text(theme), theme.stem
    return files | {f"{CAMPAIGNS.folder}/{key}.toml": rewritten(NEW_FILE, tables)}
