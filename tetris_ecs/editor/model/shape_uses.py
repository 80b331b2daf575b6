"""The places where a puzzle, a mode or a rule set speaks of shapes, by name or by symbol."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from tetris_ecs.editor.model.project import Project, Source
from tetris_ecs.files.tables import Place, Tables, as_list, items_at, value_at, with_value
from tetris_ecs.rules.queues import shapes_named, with_shapes_renamed
from tetris_ecs.rules.shape import Pack


def own_names(tables: Tables) -> list[str]:
    """Those of the `[[shape]]` tables of a pack or a puzzle."""
    return [str(value_at(each, ("name",))).strip() for each in as_list(tables.get("shape"))]


def _mentions(source: Source) -> Iterator[tuple[Place, Any]]:
    """Each queue, pattern or single name, as it is typed. A name is given as a list of one."""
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


def _names_known(source: Source, pack: Pack) -> list[str]:
    return [*(shape.name for shape in pack.shapes), *own_names(source.tables)]


def drawn_marks(source: Source) -> set[str]:
    """The characters of its boards and outlines, any of which may be a shape's symbol."""
    tables = source.tables
    places = [(*at, key) for at, _ in items_at(tables, ("round",)) for key in ("board", "outline")]
    art = "".join(str(row) for at in (("board",), *places) for row in as_list(value_at(tables, at)))
    legend = tables.get("legend")
    return {*art, *art.upper()} - set(legend if isinstance(legend, dict) else ())


def shapes_used(source: Source, pack: Pack) -> set[str]:
    """Those of the pack that it names or draws, and has no shape of its own in place of."""
    known, marks = _names_known(source, pack), drawn_marks(source)
    named = {name for _, queue in _mentions(source) for name in shapes_named(queue, known)}
    used = {each.name for each in pack.shapes if each.name in named or each.symbol in marks}
    return used - set(own_names(source.tables))


def with_names_changed(source: Source, pack: Pack, renamed: Mapping[str, str]) -> Tables:
    """Its tables, speaking of the same shapes by their new names."""
    tables, known = source.tables, _names_known(source, pack)
    for place, queue in _mentions(source):
        if (wanted := with_shapes_renamed(queue, known, renamed)) != queue:
            tables = with_value(
                tables, place, wanted[0] if place[-1] in ("hold", "name") else wanted
            )
    return tables


def users_by_shape(project: Project, path: Path, pack: Pack) -> dict[str, list[Source]]:
    """For each shape of a saved pack, the saved files that use it."""
    users: dict[str, list[Source]] = {shape.name: [] for shape in pack.shapes}
    for source in project.sources:
        for name in shapes_used(source, pack) if project.is_played_with(source, path) else ():
            users[name].append(source)
    return users
