"""Tells what kind of file a user has given."""

import difflib
from pathlib import Path
from typing import Any

from tetris_ecs.content.campaigns import CampaignFile
from tetris_ecs.content.files.places import CAMPAIGNS, MODES, MODS, PUZZLES, RULES, SHAPES, THEMES
from tetris_ecs.content.files.toml_reader import read_text, read_toml
from tetris_ecs.content.modes import ModeFile
from tetris_ecs.content.puzzles import PuzzleFile, puzzle_from
from tetris_ecs.content.shapes import PackFile, pack_from
from tetris_ecs.content.share_codes import Imported, import_text, looks_like_code
from tetris_ecs.content.themes import Palette, Theme
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.ruleset import Rules

SHELVES = {
    "rules": RULES,
    "mode": MODES,
    "shapes": SHAPES,
    "puzzle": PUZZLES,
    "campaign": CAMPAIGNS,
    "theme": THEMES,
    "mod": MODS,
}
# Where the keys fit several kinds equally well, the first is taken.
_KEYS = {
    "shapes": [*PackFile.model_fields],
    "puzzle": [*PuzzleFile.model_fields],
    "rules": [*Rules.model_fields, "extends"],
    "theme": [*Theme.model_fields],
    "mode": [*ModeFile.model_fields],
    "campaign": [*CampaignFile.model_fields],
}
_COMMON_KEYS = {"name", "about", "author", "version", "id", "theme", "mods"}
# For each kind, a key that tells it from those it could be taken for, with its usual value.
_MARKS: dict[str, dict[str, Any]] = {
    "puzzle": {"rules": "modern"},
    "rules": {"ticks_per_second": 60},
    "mode": {"rank_by": "score"},
    "theme": {"blocks": "smooth"},
    "campaign": {"level": []},
}


def kind_of_file(tables: dict[str, Any], path: Path) -> str:
    """A key of `SHELVES`, for a TOML file that has been read."""
    folder = path.absolute().parent.name
    if tables.keys() <= {"name", "about"}:
        for kind, shelf in SHELVES.items():
            if shelf.folder == folder and shelf is not MODS:
                return kind
        problem = "has only a name or a description" if tables else "is empty"
        raise TetrisError(
            f"{path}: the file {problem}, so nothing says what it is. "
            "`tetris-ecs new KIND NAME` writes one to start from."
        )
    return kind_of_tables(tables, folder)


def is_plainly(kind: str, tables: dict[str, Any]) -> bool:
    """Whether most of its keys are of this kind, and not only those that any program might have."""
    known = tables.keys() & set(_KEYS[kind])
    return 2 * len(known) > len(tables) and bool(known - _COMMON_KEYS)


def code_in(path: Path) -> str:
    """The text of a file that holds a share code or a fumen. For any other file, nothing."""
    suffix = path.suffix.lower()
    text = "" if suffix == ".toml" else read_text(path)
    is_code = suffix == ".fumen" or (looks_like_code(text) and " = " not in text)
    return text if is_code else ""


def read_drawing(path: Path, page: int = 1) -> Imported:
    """A pack or a puzzle that is known to load, from its own file or from one that holds a code."""
    if code := code_in(path):
        try:
            return import_text(code, page)
        except TetrisError as error:
            raise TetrisError(f"{path}: {error}") from None
    tables = read_toml(path)
    kind = kind_of_file(tables, path)
    if kind not in ("shapes", "puzzle"):
        raise TetrisError(f"{path}: this is a {SHELVES[kind].noun}. Give a shape pack or a puzzle.")
    (pack_from if kind == "shapes" else puzzle_from)(tables, path)
    return Imported(kind, tables)


def unmistakable(kind: str, tables: dict[str, Any]) -> dict[str, Any]:
    """Tables to be saved. A puzzle that has only a name and shapes would read as a pack."""
    if kind_of_tables(tables) == kind:
        return tables
    return _MARKS.get(kind, {}) | tables


def kind_of_tables(data: dict[str, Any], folder: str = "") -> str:
    """The kind whose keys fit best, allowing for slips. The folder breaks a tie."""
    if "extends" in data or isinstance(data.get("board"), dict):
        return "rules"
    level = data.get("level")
    if isinstance(level, list) or (isinstance(level, dict) and "puzzle" in level):
        return "campaign"
    if data.keys() & Palette.model_fields.keys() - {"line"}:  # That may be a slip for "lines".
        return "theme"

    def fit(kind: str) -> tuple[float, bool]:
        keys, known = [key[:60] for key in list(data)[:40]], _KEYS[kind]
        near = [key for key in keys if difflib.get_close_matches(key, known, 1, 0.75)]
        exact = [key for key in near if key in known and not isinstance(data.get(key), list)]
        return len(near) + len(exact) / 100, SHELVES[kind].folder == folder

    return max(_KEYS, key=fit)
