"""Opening and saving, with the questions that keep work from being lost."""

import os
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import Protocol

from tetris_ecs.app.editor.fumen_pages import FumenPagesDialog
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.kind_words import KINDS
from tetris_ecs.app.editor.model.kinds import BLANKS
from tetris_ecs.app.editor.model.library import Library, titles_of, works
from tetris_ecs.app.editor.model.project import TypedTables
from tetris_ecs.app.editor.model.workspace import Workspace
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts, Button, Heading, Widget
from tetris_ecs.content import fumen
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.fumen_puzzles import FUMEN_TITLE
from tetris_ecs.content.kinds import FILE_TYPES, code_in
from tetris_ecs.content.share_codes import (
    codes_in,
    import_text,
    left_out,
)
from tetris_ecs.content.starters import free_path, path_for
from tetris_ecs.rules.translatable import tr, tr_context, tr_plural

MOST_RECENT = 8
Then = Callable[[], object]


def nothing() -> None:
    """The answer that leaves things as they are."""


class Editor(Protocol):
    """What the file menu needs of the editor's screen."""

    stage: Stage
    workspace: Workspace
    library: Library

    def edit(self, document: Document) -> None: ...
    def show(self, tab: str, holder: str = "") -> None: ...
    def autosave(self) -> None: ...


class FileMenu:
    """The commands that create, open and save whole documents, and the dialogs that they ask in."""

    def __init__(self, editor: Editor) -> None:
        self.editor, self.stage = editor, editor.stage

    @property
    def document(self) -> Document:
        return self.editor.workspace.document

    def ask(self, title: str, words: str, answers: Acts) -> QuestionDialog:
        return self.stage.open(QuestionDialog, title, words, answers)

    def tell(self, news: Iterable[str]) -> None:
        for each in filter(None, news):
            self.stage.notices.add(each)

    def show_users(self, title: str, users: Sequence[TypedTables]) -> None:
        """List the files that use something, each of which opens when it is chosen."""
        words = (
            tr_plural(
                "{count} file. Choose one to open it.",
                "{count} files. Choose one to open it.",
                len(users),
            )
            if users
            else tr("No file uses it.")
        )
        question = self.ask(tr("What uses “{title}”", title=title), words, {})
        rows = (
            Button(
                e.title,
                partial(question.answer, partial(self.go_to, e.path, e.kind)),
                note=KINDS[e.kind].name,
            )
            for e in users
        )
        question.menu.fill([*rows] or [Button(tr("Back"), self.stage.pop)])

    def show_users_of(self, title: str, path: Path) -> None:
        self.editor.workspace.refresh()
        self.show_users(title, self.editor.workspace.users_of(path))

    def offer_to_save(
        self, then: Then, advice: str = "", only: Collection[Document | None] | None = None
    ) -> None:
        """Offer to save each unsaved document, or each that is among `only`, and call `then`."""
        unsaved = [each for each in self.editor.workspace.unsaved() if only is None or each in only]
        if not unsaved:
            then()
            return
        self.editor.show(unsaved[0].kind, unsaved[0].kind)
        go_on = partial(self.offer_to_save, then, advice, unsaved[1:])
        answers: Acts = {
            tr("Save"): partial(self.save, go_on),
            tr("Don't save"): go_on,
            tr("Keep editing"): nothing,
        }
        words = advice or tr("“{title}” has not been saved.", title=self.document.name)
        self.ask(tr("Save your changes?"), words, answers)

    # Opening.

    def new(self) -> None:
        answers: Acts = {
            KINDS[kind].new: partial(self.replace, Document.new(kind)) for kind in BLANKS
        }
        self.ask(tr("New"), "", answers)

    def replace(self, document: Document) -> None:
        """Open a document in place of the one of its kind, after offering to save that."""
        old = self.editor.workspace.get(document.kind)
        self.offer_to_save(partial(self.editor.edit, document), only=[old])

    def open(self, path: Path) -> None:
        self._with_page(code_in(path), lambda page: self.replace(Document.open(path, page)))

    def go_to(self, path: Path | None, kind: str = "") -> None:
        """Open a file, or show it if it is open already. With no path, show the one of a kind."""
        found = self.editor.workspace.at(path) if path else []
        if path and not found:
            self.open(path)
        else:
            self.editor.show(kind := found[0].kind if found else kind, kind)

    def paste(self) -> None:
        text = self.stage.clipboard.text
        self._with_page(text, lambda page: self.take(Document(*import_text(text, page))))

    def take(self, document: Document) -> None:
        """Open a document that is in no file yet, and so counts as unsaved."""
        document.saved = None
        self.replace(document)

    def take_levels(self, puzzles: Sequence[Tables]) -> None:
        """Save these puzzles as a new campaign, and open that."""

        def add() -> None:
            path = self.editor.library.add_campaign(FUMEN_TITLE, puzzles)
            self.editor.edit(Document.open(path))
            news = tr_plural(
                "{count} level and its campaign are in your library.",
                "{count} levels and their campaign are in your library.",
                len(puzzles),
            )
            self.tell([news])

        self.offer_to_save(add, only=[self.editor.workspace.get("campaign")])

    def _with_page(self, text: str, then: Callable[[int], object]) -> None:
        """Call `then` with a page number, which is asked for if the text is a fumen of several."""
        if note := left_out(text, page=1):
            self.stage.notices.add(note)
        first = [*codes_in(text), ""][0]
        if fumen.looks_like_fumen(first) and fumen.count_pages(first) > 1:
            self.stage.open(FumenPagesDialog, first, then, self.take, self.take_levels)
        else:
            then(1)

    def choose(self) -> None:
        question = self.ask(tr("Open"), tr("A file can also be dropped on the window."), {})

        def opened(path: Path) -> None:
            self.open(Path(os.path.expanduser(path)))  # noqa: PTH111 (Path's raises on "~nobody")

        def group(title: str, paths: list[Path]) -> list[Widget]:
            acts = ((path, partial(question.answer, partial(opened, path))) for path in paths)
            rows = [Button(path.stem, act, note=path.parent.name) for path, act in acts]
            return [Heading(title), *rows] if rows else []

        recent = [each for each in self.recent_files if os.path.isfile(each)]  # noqa: PTH113
        own, kind = [work.path for work in works()], self.document.kind
        typed = TextField(
            tr("Path"),
            "",
            lambda text: question.answer(partial(opened, Path(text.strip("\"'")))),
            most=1000,
        )
        typed.share = 0.8
        question.menu.fill(
            [
                *group(tr_context("files", "Recent"), recent),
                *group(tr_context("files", "Yours"), [path for path in own if path not in recent]),
                Heading(tr("Any other file")),
                typed,
                *group(KINDS[kind].built_in, [*FILE_TYPES[kind].built_in.values()]),
            ]
        )

    @property
    def recent_files(self) -> list[Path]:
        return [*map(Path, self.stage.settings.recent_files)]

    def rename_in_settings(self, kind: str, old: Path, new: Path) -> None:
        """Make the recent files, the chosen theme and the chosen games follow a renamed file."""
        settings = self.stage.settings
        recent = [str(new if each == old else each) for each in self.recent_files]
        changes: Tables = {"recent_files": recent}
        if kind == "theme" and settings.theme == old.stem:
            changes["theme"] = new.stem
        for key, choice in ("game", settings.game), ("versus", settings.versus):
            if getattr(choice, kind, None) == old.stem:
                changes[key] = choice.model_copy(update={kind: new.stem})
        self.stage.change(**changes)

    def remember(self, path: Path) -> None:
        others = [each for each in self.stage.settings.recent_files if each != str(path)]
        if len(str(path)) <= 1000:
            self.stage.change(recent_files=[str(path), *others][:MOST_RECENT])

    # Saving.

    def save(self, then: Then = nothing) -> None:
        document, workspace = self.document, self.editor.workspace
        if workspace.is_changed_on_disk(document):
            self.tell(workspace.follow_disk())
        if document.path is None:
            self.save_as(then)
        elif workspace.is_changed_on_disk(document):
            self.ask_which_version(document, then)
        else:
            self.write(document.path, then)

    def ask_which_version(self, document: Document, then: Then = nothing) -> None:
        """Ask which version to use of the document in front, which another program has changed."""

        def take_theirs() -> None:
            self.editor.workspace.reread(document)
            news = tr(
                "“{title}” has been reloaded. Undo brings back what you had.", title=document.name
            )
            self.tell([news])
            then()

        answers: Acts = {
            tr("Keep editing"): nothing,
            tr("Save mine, and set the other aside"): partial(self.write, document.place, then),
            tr("Load the other"): take_theirs,
        }
        words = tr(
            "{path} has been changed by another program, and differs from yours.",
            path=document.path,
        )
        self.ask(tr("There are two versions"), words, answers)

    def when_saved(self, then: Then) -> None:
        """Call `then` once the document in front is in its file, saving it first if need be."""
        if self.document.unsaved or not self.document.has_file:
            self.save(then)
        else:
            then()

    def save_as(self, then: Then = nothing) -> None:
        self.document.check_drawn()
        file_type = FILE_TYPES[self.document.kind]
        name = TextField(
            tr("File"), free_path(file_type, self.document.name).stem, lambda _: None, most=1000
        )
        name.share = 0.8
        words = tr(
            "It goes in {folder}, and shows in the menus. A whole path works too.",
            folder=file_type.user_folder,
        )
        menu = self.ask(
            tr("Save as"), words, {tr("Save"): lambda: self._save_named(name.text, then)}
        ).menu
        menu.fill([name, *menu.widgets], 1)

    def _save_named(self, text: str, then: Then) -> None:
        text = text.strip().strip("\"'")
        if "/" in text or "\\" in text:
            named = text if text.lower().endswith(".toml") else f"{text}.toml"
            path = Path(os.path.expanduser(named)).absolute()  # noqa: PTH111
        else:
            path = path_for(FILE_TYPES[self.document.kind], text)
        if path != self.document.path and os.path.lexists(path):
            answers: Acts = {
                tr("Keep it"): nothing,
                tr("Replace it"): partial(self._ask_about_users, path, then),
            }
            self.ask(tr("Replace the file?"), tr("{path} is there already.", path=path), answers)
        else:
            self._ask_about_users(path, then)

    def _ask_about_users(self, path: Path, then: Then) -> None:
        document, workspace = self.document, self.editor.workspace
        if not document.has_file:
            self.write(path, then)
            return
        if path == document.path:
            self.save(then)
            return
        workspace.refresh()
        if users := workspace.users_of(document.place):
            old, write = document.place.name, partial(self.write, path, then)
            answers: Acts = {
                tr("The new one, {file}", file=path.name): partial(write, moves_users=True),
                tr("The old one, {file}", file=old): write,
            }
            words = tr(
                "{file} is used by {titles}. Both files will stay.",
                file=old,
                titles=titles_of(users),
            )
            title = (
                tr("Which file should they use?") if users[1:] else tr("Which file should it use?")
            )
            self.ask(title, words, answers)
        else:
            self.write(path, then)

    def write(self, path: Path, then: Then = nothing, *, moves_users: bool = False) -> None:
        """Save the document in front, with no more questions."""
        document = self.document
        if document.path is None and document.name == BLANKS[document.kind]["name"]:
            usual = free_path(FILE_TYPES[document.kind], document.name).stem
            if path.stem != usual or usual[-1].isdigit():  # Else the menus fill with one title.
                document.set(name=path.stem[:60])
        news = self.editor.library.save(document, path, moves_users=moves_users)
        self.stage.notices.add(tr("Saved as {path}", path=path), topic="editor")
        self.tell(news)
        if document.kind == "theme":
            self.stage.skins.reload()
        self.remember(path)
        self.editor.autosave()
        then()
