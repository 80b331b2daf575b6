"""Loads rule sets and modes."""

import functools
import os
from pathlib import Path
from typing import Any

from tetris_ecs.ecs.errors import TetrisError, quote, suggest
from tetris_ecs.files.authored.options import split_settings
from tetris_ecs.files.places import MODES, RULES, SHAPES, Named, Shelf
from tetris_ecs.files.toml_reader import read_toml
from tetris_ecs.rules.mode import Mode
from tetris_ecs.rules.ruleset import Rules

MAX_EXTENDS = 16
_PACE_KEYS = ("ms_per_row", "ticks_per_row")


def load_rules(named: Named) -> Rules:
    """A built-in rule set by its name, or the user's by name or path."""
    if isinstance(named, str) and named in RULES.built_in:
        return _built_in_rules(named)
    return _read_rules(RULES.find(named), ())


@functools.cache
def _built_in_rules(name: str) -> Rules:
    return rules_from(read_toml(RULES.built_in[name]), RULES.built_in[name])


def _read_rules(path: Path, children: tuple[Path, ...]) -> Rules:
    if path == RULES.built_in.get(path.stem):
        return _built_in_rules(path.stem)
    return rules_from(read_toml(path), path, children)


def rules_from(tables: dict[str, Any], path: Path, children: tuple[Path, ...] = ()) -> Rules:
    """A rule set from the tables of a file. `children` are the files that extend that one."""
    data = {"name": path.stem[:60]} | tables
    chain = (*children, path.resolve())
    if chain[-1] in children or len(children) > MAX_EXTENDS:
        names = " -> ".join(each.name for each in chain)
        raise TetrisError(f"{path}: extends goes in a circle or too deep: {names}. Remove one.")
    if isinstance(shapes := data.get("shapes"), str):
        found = find_for(path, "shapes", SHAPES, shapes)
        data["shapes"] = found.stem if found in SHAPES.built_in.values() else str(found.absolute())
    if "extends" in data:
        parent = _read_rules(find_for(path, "extends", RULES, data.pop("extends")), chain)
        data = _merged(parent.model_dump(exclude={"about"}), data)
    return Rules.read(data, str(path))


def find_for(path: Path, key: str, shelf: Shelf, named: Any) -> Path:
    """The file that a key of another file names."""
    try:
        found = shelf.find(named, beside=path)
    except TetrisError as error:
        raise TetrisError(f"{path}: {key}: {error}") from None
    if not os.path.isfile(found):  # noqa: PTH113 (Path's raises on a name that is too long)
        raise TetrisError(f"{path}: {key}: there is no file {quote(named)} beside it.")
    return found


def _merged(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """Tables merge key by key. Anything else, lists included, is replaced whole."""
    # A pace in one unit replaces the parent's pace in either.
    replaced = _PACE_KEYS if any(key in child for key in _PACE_KEYS) else ()
    merged = {key: value for key, value in parent.items() if key not in replaced}
    for key, value in child.items():
        both = isinstance(value, dict) and isinstance(parent.get(key), dict)
        merged[key] = _merged(parent[key], value) if both else value
    return merged


# What may follow a mode's name, as in "sprint:lines=20", and the key that each one sets.
_GOAL_OPTIONS = ("lines", "score", "seconds", "pieces")
_MODE_OPTIONS = {"rows": "garbage_rows", "height": "junk_height", "fixed_level": "fixed_level"}


def load_mode(named: Named) -> Mode:
    """A built-in mode by its name, or the user's by name or path."""
    if isinstance(named, str) and named in MODES.built_in:
        return _built_in_mode(named)
    return _read_mode(named)


@functools.cache
def _built_in_mode(name: str) -> Mode:
    return _read_mode(name)


def _read_mode(named: Named) -> Mode:
    name, options = split_settings(named)
    path = MODES.find(name)
    mode = Mode.read({"name": path.stem[:60]} | read_toml(path), str(path))
    data = mode.model_dump()
    for key, value in options.items():
        if key in _GOAL_OPTIONS:
            data["goal"][key] = value
        elif key in _MODE_OPTIONS:
            data[_MODE_OPTIONS[key]] = value
        else:
            remedy = suggest(key, (*_GOAL_OPTIONS, *_MODE_OPTIONS))
            raise TetrisError(f"A mode has no option {quote(key)}. {remedy}")
    if "rows" in options and mode.goal.garbage:
        data["goal"]["garbage"] = options["rows"]
    changed = Mode.read(data, f"The mode {quote(named)}")
    if changed == mode:
        return mode
    words = ", ".join(f"{key.replace('_', ' ')} {value}" for key, value in options.items())
    return changed.model_copy(update={"name": f"{mode.name} ({words})"[:60]})
