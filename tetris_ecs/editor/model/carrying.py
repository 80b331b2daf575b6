"""How the users of a file follow it, when it is renamed or deleted or its shapes are.

Each function makes an `Edit`, which is tried on every file, open or closed. An edit gives back the
very tables that it was given if they have nothing to do with the change.
"""

import contextlib
from collections.abc import Callable, Mapping
from pathlib import Path

from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.editor.model.project import Project, Source, real
from tetris_ecs.editor.model.shape_uses import own_names, shapes_used, with_names_changed
from tetris_ecs.files.authored.references import NO_PACK, Reference, as_if_at, with_names
from tetris_ecs.files.authored.rulesets import merged_rules
from tetris_ecs.files.authored.shapes import pack_from, shape_table
from tetris_ecs.files.bundles import bundle_folder_of
from tetris_ecs.files.places import PUZZLES, RULES, Shelf
from tetris_ecs.files.tables import Tables, as_list, changed, value_at, with_value
from tetris_ecs.rules.shape import Pack, Shape

Edit = Callable[[Source], Tables]


def in_turn(*edits: Edit) -> Edit:
    """One edit that makes each of these. With none, it changes nothing."""

    def edit(source: Source) -> Tables:
        for each in edits:
            source = source._replace(tables=each(source))
        return source.tables

    return edit


def name_from(file: Path, shelf: Shelf, path: Path) -> str:
    """The shortest sure name by which a file can refer to another, which need not exist yet."""
    bundle = bundle_folder_of(file)
    if bundle is not None and path.parent == bundle / shelf.folder:
        return path.stem
    name = shelf.name_for(path)
    if not shelf.is_path(name):
        found = Reference((), shelf, name).target(file)
        is_nearer = (
            found is not None and found != path and found.is_relative_to(bundle or file.parent)
        )
        if not is_nearer:
            return name
    is_beside = path.is_relative_to(file.parent)  # Then the folder can still be moved as a whole.
    return path.relative_to(file.parent).as_posix() if is_beside else str(path)


def moved(project: Project, shelf: Shelf, old: Path, new: Path) -> Edit:
    """Whatever named the old file names the new one."""
    names: dict[Path, str] = {}  # By folder.

    def edit(source: Source) -> Tables:
        file, to_old = source.place, project.references_to(old, source)

        def name_for(reference: Reference) -> str | None:
            if reference in to_old:
                names[file.parent] = names.get(file.parent) or name_from(file, shelf, new)
                return names[file.parent]
            # The new name may have led to a bundle's file, which the new one would hide.
            is_at_risk = (
                reference.shelf is shelf and reference.name.casefold() == new.stem.casefold()
            )
            found = reference.target(file) if is_at_risk else None
            return name_from(file, shelf, found) if found and real(found) != real(new) else None

        return with_names(source.tables, name_for)

    return edit


def deleted(project: Project, gone: Source) -> Edit:
    """A puzzle keeps a copy of a pack, and any user a copy of rules. Other names are taken out."""
    pack = None
    if gone.kind == "shapes":
        with contextlib.suppress(TetrisError):  # Nothing can have played with it.
            pack = pack_from(gone.tables, gone.place)

    def edit(source: Source) -> Tables:
        tables = source.tables
        if (
            pack is not None
            and source.kind == "puzzle"
            and project.is_played_with(source, gone.place)
        ):
            drawn = set(own_names(gone.tables)) - set(own_names(tables))
            copies = [shape_table(each) for each in pack.shapes if each.name in drawn]
            tables = changed(
                tables,
                shapes=gone.tables.get("mix_with", NO_PACK),
                shape=[*copies, *as_list(tables.get("shape"))],
            )
        for reference in reversed(
            project.references_to(gone.place, source._replace(tables=tables))
        ):
            tables = _without(reference, source._replace(tables=tables), gone)
        return tables

    return edit


def _without(reference: Reference, source: Source, gone: Source) -> Tables:
    tables, place = source.tables, reference.place
    if reference.shelf is PUZZLES:  # Its whole level goes.
        return with_value(tables, place[:-1] if place[-1] == "puzzle" else place, None)
    if reference.shelf is not RULES or source.kind == "campaign":
        return with_value(tables, place, None)
    rules = as_if_at(gone.tables, gone.place, source.place)
    if place[-1] == "rules":
        return with_value(tables, place, rules | {"name": gone.title[:60]})
    child = changed(value_at(tables, place[:-1]), extends=None)
    return with_value(
        tables, place[:-1], merged_rules(changed(rules, name=None, about=None), child)
    )


def reshaped(
    project: Project, path: Path, old: Pack, new: Pack, renamed: Mapping[str, str]
) -> Edit:
    """The users of a pack follow its renamed shapes. A puzzle keeps a copy of a deleted one.

    If that shape comes back, as it does by an undo, the copy goes again.
    """
    before, after = ({shape.name: shape for shape in pack.shapes} for pack in (old, new))
    gone = before.keys() - after.keys() - renamed.keys()
    returned = [_copy_of(after[name], old) for name in after.keys() - before.keys()]

    def edit(source: Source) -> Tables:
        if not project.is_played_with(source, path):
            return source.tables
        used, own = shapes_used(source, old), own_names(source.tables)
        following = {name: renamed[name] for name in used & renamed.keys()}
        for name in set(following.values()).intersection(own):
            raise TetrisError(
                f"“{source.title}” has a shape “{name}” of its own. Use another name."
            )
        try:
            tables = with_names_changed(source, old, following)
        except TetrisError as error:
            raise TetrisError(f"“{source.title}” uses this pack. {error}") from None
        shapes = as_list(tables.get("shape"))
        wanted = [each for each in shapes if each not in returned]
        wanted += [_copy_of(shape, new) for name, shape in before.items() if name in gone & used]
        is_kept = source.kind != "puzzle" or wanted == shapes
        return tables if is_kept else changed(tables, shape=wanted or None)

    return edit


def _copy_of(shape: Shape, beside: Pack) -> Tables:
    """It keeps its symbol, which a board may be drawn with, unless the pack has need of that."""
    is_taken = any(each.symbol == shape.symbol for each in beside.shapes)
    return changed(shape_table(shape), symbol=None if is_taken else shape.symbol)


def with_symbols_kept(tables: Tables, old: Pack, new: Pack, renamed: Mapping[str, str]) -> Tables:
    """A pack whose shapes have the symbols that they had, so that boards keep their meaning.

    Unless it is written down, a symbol comes from the shape's name and from its neighbours'.
    """
    wanted = {renamed.get(shape.name, shape.name): shape.symbol for shape in old.shapes}
    now = {shape.name: shape.symbol for shape in new.shapes}
    shapes, names = as_list(tables.get("shape")), own_names(tables)
    free = {name for name, shape in zip(names, shapes, strict=True) if "symbol" not in shape}
    taken = {symbol for name, symbol in now.items() if name not in free}
    if all(wanted.get(name, now[name]) in (now[name], *taken) for name in free):
        return tables
    for index, name in enumerate(names):
        if name in free and name in wanted and wanted[name] not in taken:
            tables = with_value(tables, ("shape", index, "symbol"), wanted[name])
    return tables
