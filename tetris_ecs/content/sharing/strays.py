"""Finds the files of a bundle that are meant for the game, and lie where it would never look."""

import difflib
import re
from pathlib import Path, PurePosixPath

from tetris_ecs.content.files.bundles import CONTENT_FOLDERS
from tetris_ecs.content.files.manifest import MANIFEST
from tetris_ecs.content.files.places import BACKDROPS, MODS, PACKAGE_FILE
from tetris_ecs.engine.modding.assets import ASSETS
from tetris_ecs.rules.errors import error_at, quote
from tetris_ecs.rules.translatable import tr, tr_join

_OTHER_TOOLS = ("pyproject.toml", "ruff.toml")
_TYPED = (".toml", ".py")
_SHADERS = (BACKDROPS.suffix, ".frag", ".fs")
_A_KEY = re.compile(rb"(?m)^\w+ *= ")


def refuse_strays(source: Path, files: dict[str, bytes]) -> None:
    """Refuse the first misplaced file. One that another file mentions is in use where it is."""
    texts = b""
    for name in files:
        if remedy := _remedy_for(path := PurePosixPath(name), files):
            texts = texts or b"\n".join(
                data for each, data in files.items() if each.lower().endswith(_TYPED)
            )
            is_mentioned = re.search(rb"(?<![\w-])" + re.escape(path.name.encode()), texts)
            if path.suffix.lower() not in _TYPED or not is_mentioned:
                problem = tr("the game would never find {name}.", name=quote(name))
                raise error_at(source, tr_join(" ", (problem, remedy)))


def _remedy_for(path: PurePosixPath, files: dict[str, bytes]) -> str:
    """How to mend a misplaced file, or "" if it is in its place or is not for the game."""
    top, suffix, depth = path.parts[0], path.suffix.lower(), len(path.parts)
    is_in_package = top == MODS.folder and "/".join([*path.parts[:2], PACKAGE_FILE]) in files
    is_left_out = any(part.startswith("_") for part in path.parts)
    if is_in_package or is_left_out or top == ASSETS or str(path) in (MANIFEST, *_OTHER_TOOLS):
        return ""
    [meant] = difflib.get_close_matches(top, CONTENT_FOLDERS, 1, 0.8) or [""]
    if suffix == ".txt" and path.stem.lower().endswith(_TYPED):
        return tr("Take .txt off its name, or start its name with _ to leave it out.")
    is_typed = meant != MODS.folder and _A_KEY.search(files[str(path)][:1000])
    if suffix in ("", ".txt") and meant and depth > 1 and is_typed:
        return tr("End its name with .toml, or start its name with _ to leave it out.")
    is_in_place = top == meant and depth == 2
    if suffix == ".toml" and (not is_in_place or meant == MODS.folder):
        if meant in ("", MODS.folder):
            return tr(
                "Put it straight into the folder for its kind, or start its name with _ to "
                "leave it out."
            )
        return tr(
            "Put it straight into {folder}, or start its name with _ to leave it out.", folder=meant
        )
    is_backdrop = is_in_place and suffix == BACKDROPS.suffix
    if suffix in _SHADERS and meant == BACKDROPS.folder and not is_backdrop:
        return tr(
            "Put it straight into backdrops, and end its name with .glsl, or start its name with _ "
            "to leave it out."
        )
    if suffix == ".py" and meant and not (is_in_place and meant == MODS.folder):
        return tr(
            "Put it straight into mods, or in a folder there with an __init__.py, or start its "
            "name with _ to leave it out."
        )
    return ""
