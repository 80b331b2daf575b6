"""Makes a campaign's levels name its pack and its rules, in place of having copies of them."""

import contextlib
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.app.editor.model import boards
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.project import Project, TypedTables
from tetris_ecs.app.editor.model.propagation import Edit, copy_of, name_from
from tetris_ecs.app.editor.model.shape_uses import own_names, with_names_changed
from tetris_ecs.content.files.places import RULES, SHAPES
from tetris_ecs.content.files.tables import Tables, as_list, changed, value_at
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.puzzles import puzzle_from
from tetris_ecs.content.references import as_if_at, references_in
from tetris_ecs.content.rulesets import load_rules, rules_for
from tetris_ecs.content.setups import Recipe
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.play.stored.level_keys import level_key, shape_key
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.shape import Pack, Shape

Choice = Path | Tables | None  # A file that is there, or the tables for a new one.


def pack_to_share(project: Project, levels: Sequence[TypedTables]) -> Choice:
    """The pack that most levels name, or else one that has most of their copies, or a new one."""
    named = (_file_named(project, level, "shapes") for level in levels)
    counts = Counter(path for path in named if path and path not in SHAPES.built_in.values())
    if counts:
        return counts.most_common(1)[0][0]
    copies, mix_with = dict[str, Shape](), None
    for level in (each for each in levels if each.tables.get("shape")):
        with contextlib.suppress(TetrisError):
            recipe = _loaded(level)
            copies |= {n: e for n, e in _own_shapes(level, recipe).items() if n not in copies}
            usual = str(level.tables.get("shapes", recipe.setup.rules.shapes))
            mix_with = mix_with or (usual if usual in SHAPES.built_in else None)
    for pack in (each for each in project.sources if each.kind == "shapes"):
        with contextlib.suppress(TetrisError):
            is_likely = copies.keys() & set(own_names(pack.tables))
            if is_likely and 2 * len(_partners(copies, load_pack(pack.place))) > len(copies):
                return pack.place
    if not copies:
        return None
    shapes = [*map(copy_of, copies.values())]
    return changed({}, mix_with=mix_with, shape=shapes)


def rules_to_share(project: Project, levels: Sequence[TypedTables]) -> Choice:
    """The rules that most levels have: the file that they name or are copies of, or a new one."""
    counts = Counter(str(level.tables.get("rules", "modern")) for level in levels)
    most = max(levels, key=lambda e: counts[str(e.tables.get("rules", "modern"))], default=None)
    if most is None or not isinstance(copy := most.tables.get("rules"), dict):
        return most and (_file_named(project, most, "rules") or RULES.built_in["modern"])
    try:
        rules = _play_of(rules_for(most.place, copy))
    except TetrisError:
        return None
    for each in project.sources:
        with contextlib.suppress(TetrisError):
            is_likely = each.kind == "rules" and each.title == copy.get("name")
            if is_likely and _play_of(load_rules(each.place)) == rules:
                return each.place
    return changed(as_if_at(copy, most.place, RULES.user_folder / "new.toml"), name=None)


def _file_named(project: Project, level: TypedTables, key: str) -> Path | None:
    named = (each for each in references_in(level.tables) if each.place == (key,))
    found = next((project.target(each, level.place) for each in named), None)
    source = found and project.source_at(found)
    return source.place if source else found


def _play_of(rules: Rules) -> Any:
    return rules.model_dump(exclude={"name", "about", "shapes"})


def _loaded(level: TypedTables, tables: Tables | None = None) -> Recipe:
    return puzzle_from(level.tables if tables is None else tables, level.place, seed=0)


def _own_shapes(level: TypedTables, recipe: Recipe) -> dict[str, Shape]:
    names = own_names(level.tables)
    return {shape.name: shape for shape in recipe.setup.pack.shapes if shape.name in names}


def _partners(copies: dict[str, Shape], pack: Pack) -> dict[str, str]:
    """The shape of the pack that plays as each copy does. It may have been renamed since."""
    keys = {shape.name: shape_key(shape, with_colors=False) for shape in pack.shapes}
    found: dict[str, str] = {}
    for name, copy in copies.items():
        free = (each for each in keys if each not in copies and each not in found.values())
        key = shape_key(copy, with_colors=False)
        if partner := next((each for each in (name, *free) if keys.get(each) == key), None):
            found[name] = partner
    return found


class Linked(NamedTuple):
    """A level's tables once it has been linked as far as it can be."""

    level: TypedTables  # As it was.
    tables: Tables
    is_whole: bool  # It has no copy left of anything that is shared, and names all of that.


def linked(level: TypedTables, shared: dict[str, Path], *, may_differ: bool = False) -> Linked:
    """A level that names each shared file which leaves it the same level.

    With `may_differ`, it need only load.
    """
    original, is_whole = level, True
    for key, path in shared.items():
        try:
            before, name = _loaded(level), name_from(level.place, FILE_TYPES[key], path)
            tables = _LINKERS[key](level, before, name, may_differ)
            if level_key(_loaded(level, tables)) == level_key(before) or may_differ:
                level = level._replace(tables=tables)
            else:
                is_whole = False
        except TetrisError:
            is_whole = False
    if "shapes" in shared:
        names = (shape.name for shape in load_pack(shared["shapes"]).shapes)
        is_whole &= set(own_names(level.tables)).isdisjoint(names)
    return Linked(original, level.tables, is_whole)


def edit_for(campaign: Document, shared: dict[str, Path], results: Sequence[Linked]) -> Edit:
    """The edit that gives these levels their linked tables, and their campaign what it lacks."""
    by_path = {each.level.path: each for each in results}
    names = {key: name_from(campaign.place, FILE_TYPES[key], path) for key, path in shared.items()}

    def edit(source: TypedTables) -> Tables:
        tables, result = source.tables, by_path.get(source.path)
        if (source.kind, source.path) == ("campaign", campaign.path):
            return tables | {key: name for key, name in names.items() if key not in tables}
        return result.tables if result and result.level.tables == tables else tables

    return edit


def _with_pack(level: TypedTables, before: Recipe, name: str, may_differ: bool) -> Tables:
    pack, copies = load_pack(SHAPES.find(name, level.place)), _own_shapes(level, before)
    namesakes = {each.name: each.name for each in pack.shapes if may_differ and each.name in copies}
    partners = namesakes | _partners(copies, pack)
    tables = with_names_changed(level, before.setup.pack, partners)
    own = zip(own_names(tables), as_list(tables.get("shape")), strict=True)
    kept = [changed(shape, symbol=None) for each, shape in own if each not in partners]
    kicks = tables.get("kicks") if kept else None
    tables = changed(tables, shapes=name, shape=kept or None, kicks=kicks)
    # Blocks that were painted in a copy's colour take the colour of the pack's shape.
    after = _loaded(level, changed(tables, board=None)).setup
    colors = {copies[n].color: after.shape_set.forms[to].shape.color for n, to in partners.items()}
    meant = {
        mark: colors.get(paint, paint) for mark, paint in boards.meanings(before.setup).items()
    }
    if all(boards.meanings(after).get(m) == meant.get(m) for m in set("".join(before.setup.board))):
        return tables
    paints = boards.paints_of(before.setup)
    return boards.with_paints(tables, after, {at: colors.get(p, p) for at, p in paints.items()})


def _with_rules(level: TypedTables, before: Recipe, name: str, may_differ: bool) -> Tables:
    """A level's tables, naming the shared rules. One that extends those is linked already."""
    if name in (level.tables.get("rules", "modern"), value_at(level.tables, ("rules", "extends"))):
        return level.tables
    return changed(level.tables, rules=name)


_LINKERS = {"shapes": _with_pack, "rules": _with_rules}
