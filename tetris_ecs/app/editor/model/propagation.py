"""Updates the files that refer to another when it is renamed or deleted, or its shapes are.

Each function makes an `Edit`, which is tried on every file, open or closed. An edit gives back the
very tables that it was given if they have nothing to do with the change.
"""

import contextlib
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.project import Project, TypedTables, real
from tetris_ecs.app.editor.model.shape_uses import (
    fits,
    own_names,
    shapes_used,
    symbols_in,
    with_names_changed,
    with_symbols_changed,
)
from tetris_ecs.content.files.bundles import bundle_folder_of
from tetris_ecs.content.files.places import PUZZLES, RULES, FileType
from tetris_ecs.content.files.tables import Tables, as_list, changed, value_at, with_value
from tetris_ecs.content.references import (
    NO_PACK,
    Reference,
    as_if_at,
    with_names,
    without_level,
)
from tetris_ecs.content.rulesets import merged_rules
from tetris_ecs.content.shapes import shape_table
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.shape import Pack, Shape
from tetris_ecs.rules.translatable import tr, tr_join

Edit = Callable[[TypedTables], Tables]


def in_turn(*edits: Edit) -> Edit:
    """One edit that makes each of these in turn."""

    def edit(source: TypedTables) -> Tables:
        for each in edits:
            source = source._replace(tables=each(source))
        return source.tables

    return edit


def name_from(file: Path, file_type: FileType, path: Path) -> str:
    """The shortest sure name by which a file can refer to another, which need not exist yet."""
    bundle = bundle_folder_of(file)
    if bundle is not None and path.parent == bundle / file_type.folder:
        return path.stem
    name = file_type.name_for(path)
    if not file_type.is_path(name):
        found = Reference((), file_type, name).target(file)
        is_nearer = (
            found is not None and found != path and found.is_relative_to(bundle or file.parent)
        )
        if not is_nearer:
            return name
    is_beside = path.is_relative_to(file.parent)  # Then the folder can still be moved as a whole.
    return path.relative_to(file.parent).as_posix() if is_beside else str(path)


def moved(project: Project, file_type: FileType, old: Path, new: Path) -> Edit:
    """The edit that makes whatever named the old file name the new one."""
    names: dict[Path, str] = {}  # By folder.

    def edit(source: TypedTables) -> Tables:
        file, to_old = source.place, project.references_to(old, source)

        def name_for(reference: Reference) -> str | None:
            if reference in to_old:
                names[file.parent] = names.get(file.parent) or name_from(file, file_type, new)
                return names[file.parent]
            # The new name may have led to a bundle's file, which the new one would hide.
            is_at_risk = (
                reference.file_type is file_type
                and reference.name.casefold() == new.stem.casefold()
            )
            found = reference.target(file) if is_at_risk else None
            return name_from(file, file_type, found) if found and real(found) != real(new) else None

        tables = with_names(source.tables, name_for)
        if to_old and file_type is PUZZLES:
            # A campaign that has the new file too would have it twice, so that level gives way.
            to_new = project.references_to(new, source)
            if to_new and to_new[0] not in to_old:
                return without_level(tables, to_new[0].place)
        return tables

    return edit


def deleted(project: Project, gone: TypedTables) -> Edit:
    """The edit that lets the users of a file do without it.

    A puzzle gets a copy of a pack, and any user a copy of rules. Other names are taken out.
    """
    copies = _copies_of_shapes(gone) if gone.kind == "shapes" else {}

    def edit(source: TypedTables) -> Tables:
        tables = source.tables
        if copies and source.kind == "puzzle" and project.is_played_with(source, gone.place):
            own = own_names(tables)
            shapes = [copy for name, copy in copies.items() if name not in own]
            usual = gone.tables.get("mix_with", NO_PACK)
            tables = changed(tables, shapes=usual, shape=[*shapes, *as_list(tables.get("shape"))])
        for reference in reversed(
            project.references_to(gone.place, source._replace(tables=tables))
        ):
            tables = _without(reference, source._replace(tables=tables), gone)
        return tables

    return edit


def _copies_of_shapes(pack: TypedTables) -> dict[str, Any]:
    """A pack's shapes by name, as tables that stand alone. A faulty one stays as it was typed."""
    document = Document("shapes", pack.tables, pack.path)
    loaded = {shape.name: shape for shape in document.model.shapes}
    pairs = zip(own_names(document.tables), as_list(pack.tables.get("shape")), strict=False)
    return {
        name: typed if document.faults_in(("shape", index)) else shape_table(loaded[name])
        for index, (name, typed) in enumerate(pairs)
    }


def _without(reference: Reference, source: TypedTables, gone: TypedTables) -> Tables:
    tables, place = source.tables, reference.place
    if reference.file_type is PUZZLES:
        return without_level(tables, place)
    if reference.file_type is not RULES or source.kind == "campaign":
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
    """The edit that makes a pack's users follow its renamed shapes.

    A puzzle gets a copy of a deleted one.

    If that shape comes back, as it does by an undo, the copy goes again.
    """
    before, after = ({shape.name: shape for shape in pack.shapes} for pack in (old, new))
    renamed = {was: name for was, name in renamed.items() if was in before}
    gone = before.keys() - renamed.keys() - (after.keys() - renamed.values())
    returned = [copy_of(after[name]) for name in after.keys() - before.keys()]
    taken = {shape.symbol for shape in new.shapes}

    def edit(source: TypedTables) -> Tables:
        # One that fits only the new pack was left behind by a change that is now taken back.
        if not project.speaks_of(source, path) or (not fits(source, old) and fits(source, new)):
            return source.tables
        used, own = shapes_used(source, old), own_names(source.tables)
        following = {was: name for was, name in renamed.items() if was not in own}
        copies = [each for each in before if each in gone & used and source.kind == "puzzle"]
        try:
            if clashes := {following[was] for was in used & following.keys()} & {*own, *copies}:
                raise TetrisError(tr("It needs another shape called “{name}”.", name=min(clashes)))
            tables = with_names_changed(source, old, following)
        except TetrisError as error:
            user = tr("“{title}” uses this pack.", title=source.title)
            raise TetrisError(tr_join(" ", (user, str(error), tr("Use another name.")))) from None
        shapes = as_list(tables.get("shape"))
        wanted = [_without_symbol(each, taken) for each in shapes if each not in returned]
        wanted += [copy_of(before[name]) for name in copies]
        tables = tables if wanted == shapes else changed(tables, shape=wanted or None)
        # A symbol comes from the shape's name and from its neighbours', unless it is written down.
        with contextlib.suppress(TetrisError):  # Its own shapes are at fault.
            was, now = symbols_in(source.tables, old), symbols_in(tables, new)
            symbols = {was[name]: now.get(following.get(name, name), was[name]) for name in was}
            tables = with_symbols_changed(tables, symbols)
        return tables

    return edit


def copy_of(shape: Shape) -> Tables:
    """A shape's table for another file, where its symbol may be taken."""
    return changed(shape_table(shape), symbol=None)


def _without_symbol(shape: Any, taken: Collection[str]) -> Any:
    """A puzzle's own shape, without its symbol if its pack has taken that."""
    return changed(shape, symbol=None) if str(value_at(shape, ("symbol",))) in taken else shape
