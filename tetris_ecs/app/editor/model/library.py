"""The user's own files, and every change that the editor makes to them on the disk."""

import os
import re
from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.editor.model import levels, linking, propagation
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.file_history import FileHistory, UndoStep, carry_out, planned
from tetris_ecs.app.editor.model.kind_words import KINDS
from tetris_ecs.app.editor.model.project import TypedTables
from tetris_ecs.app.editor.model.recovery import copies_following
from tetris_ecs.app.editor.model.saving import saving_of
from tetris_ecs.app.editor.model.shapes import free_name
from tetris_ecs.app.editor.model.workspace import Workspace
from tetris_ecs.content.campaigns import SHARED_KEYS
from tetris_ecs.content.files.folders import home
from tetris_ecs.content.files.saving import free_name as free_file
from tetris_ecs.content.files.saving import is_there
from tetris_ecs.content.files.tables import Tables, changed
from tetris_ecs.content.files.transactions import FileChange, bytes_of, commit
from tetris_ecs.content.kind_key import new_file_text
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.references import find_for
from tetris_ecs.content.starters import free_path, free_paths, path_for
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_list, tr_number, tr_plural


class LibraryFile(NamedTuple):
    """One file of the library."""

    kind: str
    path: Path
    is_own: bool = True


def works(kind: str = "", *, built_in: bool = False) -> list[LibraryFile]:
    """The library's files of one kind, or of all. The user's come first."""
    file_types = {each: FILE_TYPES[each] for each in KINDS if kind in ("", each)}
    own = [
        LibraryFile(each, path)
        for each, file_type in file_types.items()
        for _, path in sorted(
            file_type.files_in(file_type.user_folder).items(), key=_in_counting_order
        )
    ]
    others = [
        LibraryFile(each, path, is_own=False)
        for each, file_type in file_types.items()
        for path in (file_type.names().values() if built_in else ())
        if path.parent != file_type.user_folder
    ]
    return own + others


def _in_counting_order(named: tuple[str, Path]) -> str:
    """A sort key that puts level-2 before level-10."""
    return re.sub(r"[0-9]+", lambda number: number[0].zfill(9), named[0].casefold())


def titles_of(sources: Sequence[TypedTables], most: int = 3) -> str:
    """Some files' titles in words, such as "“Heart”, “Eyes” and 4 more"."""
    titles = [tr("“{title}”", title=each.title) for each in sources[:most]]
    if len(titles) < 2:
        return tr_list(titles)
    first, others = tr_list(titles[:-1]), len(sources) - len(titles) + 1
    if others > 1:
        return tr("{titles} and {number} more", titles=first, number=tr_number(others))
    return tr("{titles} and {last}", titles=first, last=titles[-1])


class Library:
    """Saves, renames, copies and deletes the user's files.

    Each change updates the files that refer to the one changed, and is made whole or not at all.
    """

    def __init__(self, workspace: Workspace) -> None:
        self.workspace, self.project = workspace, workspace.project
        self.history = FileHistory(workspace)
        self.on_renamed: Callable[[str, Path, Path], object] = lambda kind, old, new: None
        self.at_risk: list[Path] = []  # Users that a change may have broken, still to be looked at.
        self._propagated: set[Document] = set()  # Those whose saves changed other files.

    # Saving.

    def save(self, document: Document, path: Path, *, moves_users: bool = False) -> list[str]:
        """Save a document, and return news of what else that has done."""
        campaign, old = self.workspace.campaign_joined_by(document), document.place
        change = saving_of(self.workspace, document, path, moves_users=moves_users)
        carry_out(self.workspace, change)
        self.workspace.forget_pack_within(document)
        if moves_users:
            words = tr("the move from {old} to {new}", old=old.name, new=path.name)
            self.history.add_change(words, change, document)
        news = []
        if (aside := change.files[0].path) != path:
            news.append(tr("The version that was made elsewhere is kept as {path}.", path=aside))
        if campaign is not None:
            self.workspace.joining = None
            has_joined = change.users or any(e.kind == "campaign" for e in change.documents)
            news += [tr("It is a level of “{title}”.", title=campaign.name)] if has_joined else []
        elif change.users:
            self._propagated.add(document)
            news.append(tr("{titles} changed with it.", titles=titles_of(change.users)))
        if document.kind in SHARED_KEYS:
            self.at_risk += [each.place for each in self.project.users_of(path)]
        return news

    def undo_edit(self, document: Document, *, redo: bool = False) -> str:
        """Undo or redo a document's own edit.

        If saving it changed other files, they follow at once, and news of that is returned.
        """
        state, was_saved = document.state, not document.unsaved
        document.redo() if redo else document.undo()
        if not (was_saved and document.kind == "shapes" and document in self._propagated):
            return ""
        try:
            change = saving_of(self.workspace, document, document.place)
        except TetrisError:  # It stays unsaved, and its users stay as they fit its file.
            return ""
        if not change.users:
            return ""
        try:
            carry_out(self.workspace, change)
        except TetrisError:
            document.restore(state)
            document.reload()
            raise
        return tr(
            "“{title}” is saved again, and {titles} changed with it.",
            title=document.name,
            titles=titles_of(change.users),
        )

    # Whole files.

    def retitle(self, work: LibraryFile, title: str) -> None:
        """Change a file's title.

        Other files refer to it by its file name, so they stay as they are.
        """

        def set_title(name: object) -> None:
            def edit(source: TypedTables) -> Tables:
                return (
                    changed(source.tables, name=name) if source.path == work.path else source.tables
                )

            self.workspace.refresh()
            carry_out(self.workspace, planned(self.workspace, edit))

        document = Document.open(work.path)
        undo = partial(set_title, document.typed.get("name"))
        document.set(name=title)  # It refuses a title that the game would.
        set_title(title)
        words = tr("the new title of {file}", file=work.path.name)
        self.history.add(UndoStep(words, undo, partial(set_title, title)))

    def rename(self, work: LibraryFile, name: str) -> Path:
        """Give the file another name. Undo renames it back, whatever has been edited since."""
        old, new = work.path, path_for(FILE_TYPES[work.kind], name)
        if new != old:
            self._move(work.kind, old, new)
            undo, redo = (partial(self._move, work.kind, *way) for way in ((new, old), (old, new)))
            self.history.add(UndoStep(tr("the renaming of {file}", file=old.name), undo, redo))
        return new

    def _move(self, kind: str, old: Path, new: Path) -> None:
        file_type, data = FILE_TYPES[kind], bytes_of(old)
        others = file_type.files_in(new.parent).keys() - {old.stem}
        if is_there(new) or new.stem.casefold() in map(str.casefold, others):
            raise TetrisError(
                tr("A file is called “{name}” already, in one case or another.", name=new.stem)
            )
        if data is None:
            raise TetrisError(tr("{path} has gone, so it cannot be renamed here.", path=old))
        if os.path.islink(old):  # noqa: PTH114 (Path's may raise)
            raise TetrisError(tr("{path} is a link, so it cannot be renamed here.", path=old))
        self.workspace.refresh()
        files = [
            FileChange(new, None, data),
            FileChange(old, data, None),
            *copies_following(old, new),
        ]
        # The campaign that a new level is to join may have been closed meanwhile.
        documents = [
            *self.workspace.at(old),
            *([self.workspace.joining.campaign] if self.workspace.joining else []),
        ]
        states = {each: each.state._replace(path=new) for each in documents if each.path == old}
        edit = propagation.moved(self.project, file_type, old, new)
        carry_out(self.workspace, planned(self.workspace, edit, files, states))
        self.on_renamed(kind, old, new)

    def duplicate(self, work: LibraryFile) -> Path:
        self.workspace.refresh()
        document, file_type = Document.open(work.path), FILE_TYPES[work.kind]
        taken = (each.title for each in self.project.sources if each.kind == work.kind)
        title = free_name(document.name, [document.name, *taken])
        # Without its id, it is another campaign.
        tables = changed(document.as_if_in(file_type.user_folder), name=title, id=None)
        file = _new_file(work.kind, free_path(file_type, title), tables, document.text)
        words = tr("the copy of {file}", file=work.path.name)
        self.history.make(words, planned(self.workspace, None, [file]))
        return file.path

    def delete(self, work: LibraryFile) -> None:
        """Delete a file. A copy stays in `set-aside`, until the deletion is undone."""
        self.workspace.refresh()
        path, data = work.path, bytes_of(work.path)
        aside = free_file(home() / "set-aside", f"{path.parent.name}-{path.name}")
        files = [FileChange(aside, None, data), FileChange(path, data, None)]
        source, users = self.project.source_at(path), self.project.users_of(path)
        if source is None and work.kind not in SHARED_KEYS:  # There is no need to read it.
            source = TypedTables(work.kind, path, {})
        edit = source and propagation.deleted(self.project, source)
        words = tr("the deletion of {file}", file=path.name)
        self.history.make(words, planned(self.workspace, edit, files))
        self.at_risk += [each.place for each in users]

    def add_campaign(self, title: str, puzzles: Sequence[Tables]) -> Path:
        """Make a file for each level, and one for a campaign of them."""
        path = free_path(FILE_TYPES["campaign"], title)
        paths = free_paths(FILE_TYPES["puzzle"], f"{path.stem} level")
        files = [_new_file("puzzle", *pair) for pair in zip(paths, puzzles, strict=False)]
        listed = [{"puzzle": each.path.stem} for each in files]
        files.append(_new_file("campaign", path, {"name": title, "level": listed}))
        words = tr_plural(
            "the import of {count} level", "the import of {count} levels", len(puzzles)
        )
        self.history.make(words, planned(self.workspace, None, files))
        return path

    # Sharing a pack and rules.

    def link(
        self, campaign: Document, only: Collection[Path] | None = None, *, may_differ: bool = False
    ) -> tuple[list[TypedTables], list[TypedTables]]:
        """Link a campaign's levels, or `only` some.

        Returns those changed and those left unlinked.
        """
        self.workspace.refresh()
        own = filter(None, map(self.project.source_at, campaign.puzzles))
        shared, files = self._shared_files(campaign, sources := [*own])
        commit(files)  # First, since each level is tried with them.
        try:
            chosen = (each for each in sources if only is None or each.path in only)
            results = [linking.linked(each, shared, may_differ=may_differ) for each in chosen]
            change = planned(self.workspace, linking.edit_for(campaign, shared, results))
            carry_out(self.workspace, change)
        except TetrisError:
            commit([each.undone() for each in files])
            raise
        if only is None and (change.files or change.documents):
            change = change._replace(files=[*files, *change.files])
            self.history.add_change(tr("the linking of the levels"), change, campaign)
        done = [each.level for each in results if each.tables != each.level.tables]
        return done, [each.level for each in results if not each.is_whole]

    def next_level(self, campaign: Document, before: Document | None) -> tuple[Document, str]:
        """A new level, and any news. The first levels give their campaign its pack and rules."""
        own, news = {*before.typed} if before else set(), ""
        own |= {"shapes"} if "shape" in own else set()
        if before and before.path and own & {*SHARED_KEYS} - campaign.typed.keys():
            if self.link(campaign, [before.path])[0]:
                news = tr(
                    "“{title}” now shares files with the next levels, in place of copies.",
                    title=before.name,
                )
            before = self.workspace.as_it_stands(before.path)
        return levels.next_level(campaign, before), news

    def _shared_files(
        self, campaign: Document, sources: list[TypedTables]
    ) -> tuple[dict[str, Path], list[FileChange]]:
        """A campaign's pack and rules by their keys, and those of them still to be written."""
        shared, files = {}, []
        for key, choose in ("shapes", linking.pack_to_share), ("rules", linking.rules_to_share):
            named, title = campaign.typed.get(key), f"{campaign.name[:53]} {key}"
            chosen = (
                find_for(campaign.place, key, named) if named else choose(self.project, sources)
            )
            if isinstance(chosen, dict):
                path = free_path(FILE_TYPES[key], title)
                files.append(_new_file(key, path, {"name": title} | chosen))
                shared[key] = path
            elif chosen is not None:
                shared[key] = chosen
        return shared, files


def _new_file(kind: str, path: Path, tables: Tables, text: str = "") -> FileChange:
    return FileChange(path, None, new_file_text(kind, tables, text).encode())
