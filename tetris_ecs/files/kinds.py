"""Tells what kind of file a user has given."""

import difflib
from pathlib import Path
from typing import Any

from tetris_ecs.files.places import MODES, MODS, PUZZLES, RULES, SHAPES, THEMES
from tetris_ecs.files.puzzles import PuzzleFile
from tetris_ecs.files.replays import REPLAY_SUFFIX, looks_like_replay
from tetris_ecs.files.shapes import ShapeTables
from tetris_ecs.files.themes import Theme
from tetris_ecs.files.typed import read_toml
from tetris_ecs.rules.mode import Mode
from tetris_ecs.rules.ruleset import Rules

SHELVES = {
    "rules": RULES,
    "mode": MODES,
    "shapes": SHAPES,
    "puzzle": PUZZLES,
    "theme": THEMES,
    "mod": MODS,
}
# Where the keys fit several kinds equally well, the first is taken.
_KEYS = {
    "shapes": [*ShapeTables.model_fields],
    "puzzle": [*PuzzleFile.model_fields],
    "rules": [*Rules.model_fields, "extends"],
    "theme": [*Theme.model_fields],
    "mode": [*Mode.model_fields],
}


def kind_of(path: Path) -> str:
    """A key of `SHELVES`, or "replay". A typed file goes by its keys, and then by its folder."""
    if path.suffix.lower() == MODS.suffix:
        return "mod"
    if path.suffix.lower() == REPLAY_SUFFIX or looks_like_replay(path):
        return "replay"
    return kind_of_tables(read_toml(path), path.absolute().parent.name)


def kind_of_tables(data: dict[str, Any], folder: str = "") -> str:
    if "extends" in data or isinstance(data.get("board"), dict):
        return "rules"

    def fit(kind: str) -> tuple[float, bool]:
        keys, known = [key[:60] for key in list(data)[:40]], _KEYS[kind]
        near = [key for key in keys if difflib.get_close_matches(key, known, 1, 0.75)]
        exact = [key for key in near if key in known and not isinstance(data.get(key), list)]
        return len(near) + len(exact) / 100, SHELVES[kind].folder == folder

    return max(_KEYS, key=fit)
