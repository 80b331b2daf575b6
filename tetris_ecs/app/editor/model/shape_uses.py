"""The places where a puzzle, a mode or a rule set speaks of shapes, by name or by symbol."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tetris_ecs.app.editor.model.project import Project, TypedTables
from tetris_ecs.content.files.tables import Place, Tables, as_list, items_at, value_at, with_value
from tetris_ecs.content.shapes import ShapeTables, extended
from tetris_ecs.rules.cells import RESERVED_MARKS, spare_marks
from tetris_ecs.rules.queues import shapes_named, takes_any_shape, with_shapes_renamed
from tetris_ecs.rules.shape import Pack


def own_names(tables: Tables) -> list[str]:
    """The names in the `[[shape]]` tables of a pack or a puzzle."""
    return [str(value_at(each, ("name",))).strip() for each in as_list(tables.get("shape"))]


def _mentions(source: TypedTables) -> Iterator[tuple[Place, Any]]:
    """Yield each queue, pattern or name in a file, with its place. A name is a list of one."""
    tables, rules = source.tables, () if source.kind == "rules" else ("rules",)
    rounds = [(*place, "queue") for place, _ in items_at(tables, ("round",))]
    turns = [(*place, "name") for place, _ in items_at(tables, (*rules, "rotation", "shape"))]
    for place in (("queue",), ("hold",), *rounds, (*rules, "deal", "order"), *turns):
        if (value := value_at(tables, place)) is None:
            continue
        if place in rounds and len(as_list(value)) == 1:  # It may be a whole queue, as in ["TZ"].
            yield place, as_list(value)[0]
        else:
            yield place, [value] if place[-1] in ("hold", "name") else value


def _names_known(source: TypedTables, pack: Pack) -> list[str]:
    return [*(shape.name for shape in pack.shapes), *own_names(source.tables)]


def _drawings(tables: Tables) -> list[tuple[Place, str]]:
    """A file's boards and outlines, with their places. One typed as a list is given by rows."""
    rounds = [place for place, _ in items_at(tables, ("round",))]
    places = [("board",), *((*at, key) for at in rounds for key in ("board", "outline"))]
    return [(at, art) for each in places for at, art in items_at(tables, each) if type(art) is str]


def _legend_of(tables: Tables) -> Tables:
    return legend if isinstance(legend := tables.get("legend"), dict) else {}


def _drawn_marks(tables: Tables) -> set[str]:
    """The characters in a file's drawings that must be shapes' symbols, in either case."""
    marks = {mark for _, art in _drawings(tables) for mark in art if mark.isalnum()}
    return marks - {*RESERVED_MARKS, *_legend_of(tables)}


def _named(source: TypedTables, pack: Pack) -> set[str]:
    known = _names_known(source, pack)
    return {name for _, queue in _mentions(source) for name in shapes_named(queue, known)}


def fits(source: TypedTables, pack: Pack) -> bool:
    """Whether every shape that a file names is in this pack or is its own."""
    return _named(source, pack) <= set(_names_known(source, pack))


def shapes_used(source: TypedTables, pack: Pack) -> set[str]:
    """The pack's shapes that a file names or draws, less any that its own replace."""
    named, marks = _named(source, pack), _drawn_marks(source.tables)
    if takes_any_shape(source.tables.get("queue"), _names_known(source, pack)):
        named |= {each.name for each in pack.shapes if each.weight}
    marks |= {mark.upper() for mark in marks}
    used = {each.name for each in pack.shapes if each.name in named or each.symbol in marks}
    return used - set(own_names(source.tables))


def symbols_in(tables: Tables, pack: Pack) -> dict[str, str]:
    """The symbol of each shape that a file has with this pack. Raises if its own do not load."""
    if "shape" in tables:
        own = ShapeTables.read(
            {"name": "Own"} | {k: tables[k] for k in ("shape", "kicks") if k in tables}
        )
        pack = extended(pack, own, "", _legend_of(tables))
    return {shape.name: shape.symbol for shape in pack.shapes}


def with_symbols_changed(tables: Tables, symbols: Mapping[str, str]) -> Tables:
    """A file's tables, with each old symbol in its drawings replaced by the new one.

    A drawing with some other mark was not made with the old symbols, and is left as it is.
    """
    old = {mark: mark if mark in symbols else mark.upper() for mark in _drawn_marks(tables)}
    if not set(old.values()) <= symbols.keys():
        return tables
    marks, legend = {mark: symbols[each] for mark, each in old.items()}, _legend_of(tables)
    if all(marks[mark] == each for mark, each in old.items()):
        return tables
    spare = spare_marks({*legend, *symbols.values()})
    marks |= {mark: next(spare) for mark in legend if mark in marks.values()}  # It would win.
    if legend:
        tables = tables | {"legend": {marks.get(mark, mark): legend[mark] for mark in legend}}
    for place, art in _drawings(tables):
        tables = with_value(tables, place, art.translate(str.maketrans(marks)))
    return tables


def with_names_changed(source: TypedTables, pack: Pack, renamed: Mapping[str, str]) -> Tables:
    """A file's tables, with each shape that it mentions called by its new name."""
    tables, known = source.tables, _names_known(source, pack)
    for place, queue in _mentions(source):
        if (wanted := with_shapes_renamed(queue, known, renamed)) != queue:
            tables = with_value(
                tables, place, wanted[0] if place[-1] in ("hold", "name") else wanted
            )
    return tables


def users_by_shape(project: Project, path: Path, pack: Pack) -> dict[str, list[TypedTables]]:
    """The saved files that use each shape of a saved pack, by the shape's name."""
    users: dict[str, list[TypedTables]] = {shape.name: [] for shape in pack.shapes}
    for source in project.sources:
        for name in shapes_used(source, pack) if project.speaks_of(source, path) else ():
            users[name].append(source)
    return users
