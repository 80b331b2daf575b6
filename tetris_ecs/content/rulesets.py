"""Loads rule sets."""

import functools
from pathlib import Path
from typing import Any

from tetris_ecs.content.files.places import RULES, SHAPES, THEMES, Named
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.kind_key import model_fields_in
from tetris_ecs.content.references import find_for
from tetris_ecs.rules.errors import error_at
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.translatable import tr

MAX_EXTENDS = 16
_PACE_KEYS = ("ms_per_row", "ticks_per_row")


def load_rules(named: Named) -> Rules:
    """A built-in rule set by its name, or the user's by name or path."""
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
    data = model_fields_in("rules", tables, path)
    chain = (*children, path.resolve())
    if chain[-1] in children or len(children) > MAX_EXTENDS:
        names = " -> ".join(each.name for each in chain)
        problem = tr("extends goes in a circle or too deep: {names}. Remove one.", names=names)
        raise error_at(path, problem)
    if isinstance(shapes := data.get("shapes"), str):
        found = find_for(path, "shapes", shapes)
        data["shapes"] = found.stem if found in SHAPES.built_in.values() else str(found.absolute())
    if isinstance(theme := data.get("theme"), str):
        data["theme"] = THEMES.full_name(theme, path)
    if "extends" in data:
        parent = _read_rules(find_for(path, "extends", data.pop("extends")), chain)
        data = merged_rules(parent.model_dump(exclude={"about"}), data)
    return Rules.read(data, str(path))


def rules_for(path: Path, named: Any) -> Rules:
    """The rule set that another file names, or holds as a table."""
    if isinstance(named, dict):
        return rules_from(named, path)
    return load_rules(find_for(path, "rules", named))


def merged_rules(parent: dict[str, Any], child: dict[str, Any]) -> dict[str, Any]:
    """A rule set over the one that it extends. Tables merge, and all else is replaced whole."""
    # A pace in one unit replaces the parent's pace in either.
    replaced = _PACE_KEYS if any(key in child for key in _PACE_KEYS) else ()
    merged = {key: value for key, value in parent.items() if key not in replaced}
    for key, value in child.items():
        both = isinstance(value, dict) and isinstance(parent.get(key), dict)
        merged[key] = merged_rules(parent[key], value) if both else value
    return merged
