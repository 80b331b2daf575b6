"""The editor's Library tab."""

from functools import partial
from pathlib import Path

from tetris_ecs.app.editor.file_menu import nothing
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.kind_words import KINDS
from tetris_ecs.app.editor.model.kinds import BLANKS
from tetris_ecs.app.editor.model.library import LibraryFile, titles_of, works
from tetris_ecs.app.editor.pane import LEFT, MIDDLE, EditorShell, Keys, Pane, fill
from tetris_ecs.app.editor.thumbnails import FileButton, Previews, draw_preview
from tetris_ecs.app.ui.fields import Note
from tetris_ecs.app.ui.inputs import TextField, Toggle
from tetris_ecs.app.ui.keys import NAV, Nav
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Heading, Widget
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.setups import Recipe
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_plural
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import Skin

_LEAST_CARD_WIDTH, _GAP = 144, 8
_AFTER_DELETING = {
    "puzzle": tr("It will be taken out of each campaign."),
    "shapes": tr(
        "Each puzzle will keep a copy of its shapes. Anything else will have the usual ones."
    ),
    "rules": tr("Each will keep a copy of these rules."),
    "theme": tr("Each will have the usual theme."),
}


class FileCard(FileButton):
    """The card of one file in the library."""

    height = 141

    def __init__(self, pane: "LibraryPane", work: LibraryFile) -> None:
        label = f"{work.kind} {work.path.stem}"
        super().__init__(label, work.path, pane.previews, pane.click_card)
        self.pane, self.work = pane, work

    def draw_ground(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin = stage.painter, stage.painter.skin
        painter.card(box, self.radius)
        if self is self.pane.middle.focused:  # It stays marked while another panel has the keys.
            painter.outline(box, skin.accent if focused else skin.quiet, self.radius)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, inner = stage.painter, stage.painter.skin, box.inset(10)
        preview, work = self.preview, self.work
        draw_preview(painter, inner.trimmed(bottom=44), preview)
        painter.text(
            preview.title, inner.x, box.bottom - 38, skin.text, bold=True, room=inner.width
        )
        kind = KINDS[work.kind].name
        words = kind if work.is_own else tr("{kind}, built in", kind=kind)
        painter.text(words, inner.x, box.bottom - 17, skin.quiet, room=inner.width)


class LibraryPane(Pane):
    """The tab that shows the user's files as cards. Here, Undo and Redo act on whole files."""

    left_width, right_width = 184, 232

    def __init__(self, host: EditorShell, document: Document) -> None:
        super().__init__(host, document)
        self.library, self.previews = host.library, Previews()
        self.kind, self.has_built_in = "", False
        self.middle.gap, self.middle.follows_pointer = _GAP, False
        self.middle.on_move = self._card_chosen
        self._clicked: LibraryFile | None = None
        self.keys = {
            "delete": lambda: self.delete(self.work),
            "c": lambda: self.duplicate(self.work),
        }

    @property
    def has_own_keys(self) -> bool:
        return self.zone == MIDDLE

    @property
    def work(self) -> LibraryFile:
        """The file whose card is chosen."""
        if not isinstance(card := self.middle.focused, FileCard):
            raise TetrisError(tr("There is no file here yet."))
        return card.work

    def files_changed(self, chosen: Path | None = None) -> None:
        self.previews.forget()
        self._list(chosen or (self.work.path if self.middle.widgets else None))
        self.fill()

    def _list(self, chosen: Path | None) -> None:
        cards = [FileCard(self, each) for each in works(self.kind, built_in=self.has_built_in)]
        paths = [card.path for card in cards]
        self.middle.fill(cards, paths.index(chosen) if chosen in paths else self.middle.index)

    def _filter(self, kind: str, has_built_in: bool) -> None:
        self.kind, self.has_built_in, self.middle.index = kind, has_built_in, 0
        self._list(None)

    def follow_focus(self) -> None:
        if self.zone == LEFT and isinstance(self.left.focused, Button):
            self.left.focused.activate()

    def recipe(self) -> Recipe:
        document = Document.open(self.work.path)
        self.skin = Skin(document.model) if document.kind == "theme" else None
        if document.kind == "campaign" and document.puzzles:
            return load_puzzle(document.puzzles[0])
        return document.trial()

    # Changing files.

    def retitle(self, work: LibraryFile, title: str) -> None:
        self.library.retitle(work, title)
        self.files_changed()

    def rename(self, work: LibraryFile, name: str) -> None:
        self.files_changed(self.library.rename(work, name))

    def duplicate(self, work: LibraryFile) -> None:
        """Make a copy of the file as it was last saved."""
        self.files_changed(self.library.duplicate(work))

    def delete(self, work: LibraryFile) -> None:
        """Delete a file, after asking about whatever uses it and any unsaved work in it."""
        if not work.is_own:
            raise TetrisError(
                tr("It came with the game or a bundle. Duplicate it to have your own.")
            )
        host, title = self.host, self.previews[work.path].title

        def delete() -> None:
            host.show("library")
            self.library.delete(work)
            news = tr("“{title}” is deleted. Undo brings it back.", title=title)
            self.stage.notices.add(news, topic="editor")
            self.files_changed()

        safely = partial(host.file_menu.offer_to_save, delete, only=host.workspace.at(work.path))
        host.workspace.refresh()
        if users := host.workspace.users_of(work.path):
            used = tr("It is used by {titles}.", titles=titles_of(users, 6))
            words = tr_join(" ", (used, _AFTER_DELETING.get(work.kind, "")))
            host.file_menu.ask(
                tr("Delete “{title}”?", title=title),
                words,
                {tr("Keep it"): nothing, tr("Delete it"): safely},
            )
        else:
            safely()

    # The menus and the keys.

    def chords(self) -> Keys:
        return {"c": self.keys["c"]}

    def fill(self) -> None:
        rows: list[Widget] = []
        labels = {"": tr("Everything")} | {kind: words.many for kind, words in KINDS.items()}
        for kind, label in labels.items():
            rows.append(Button(label, partial(self._filter, kind, self.has_built_in)))
            rows[-1].is_marked = kind == self.kind
        switch = Toggle(tr("Built in"), self.has_built_in, partial(self._filter, self.kind))
        fill(self.left, [*rows, switch])
        fill(
            self.right,
            [
                *self._work_rows(),
                Heading(tr_context("heading over new files", "Start")),
                *map(self._new_row, BLANKS),
            ],
        )

    def _new_row(self, kind: str) -> Widget:
        replace = self.host.file_menu.replace
        return Button(KINDS[kind].new, lambda: replace(Document.new(kind)))

    def _work_rows(self) -> list[Widget]:
        if not self.middle.widgets:
            return []
        work, preview = self.work, self.previews[self.work.path]
        title = TextField(tr("Title"), preview.title, partial(self.retitle, work), most=60)
        name = TextField(tr("File"), work.path.stem, partial(self.rename, work), most=60)
        title.share = name.share = 0.72
        file_menu, count = self.host.file_menu, len(self.host.workspace.users_of(work.path))
        show_users = partial(file_menu.show_users_of, preview.title, work.path)
        users = tr_plural("{count} file", "{count} files", count) if count else tr("Nothing")
        return [
            *([title] if work.is_own and preview.document else []),
            name if work.is_own else Note(work.path.name, 1),
            Note(preview.words, 3),
            Button(tr("Open"), self._open, note=tr_context("key", "Enter")),
            Button(tr("Used by"), show_users, note=users),
            Button(tr("Duplicate"), partial(self.duplicate, work), note="C"),
            *(
                [Button(tr("Delete"), partial(self.delete, work), note=tr_context("key", "Del"))]
                if work.is_own
                else []
            ),
        ]

    def press(self, key: str) -> None:
        if NAV.get(key) is Nav.ACCEPT:
            self._open()
        else:
            self.middle.press(key)

    def click_card(self) -> None:
        """Open the chosen card if this is the second click on it. The first only chooses it."""
        if self._clicked == self.work:
            self._open()
        self._clicked = self.work

    def _card_chosen(self) -> None:
        self._clicked = None
        self.fill()

    def _open(self) -> None:
        self.host.file_menu.go_to(self.work.path)

    # Drawing.

    def update(self, seconds: float) -> None:
        self.middle.load()

    def draw(self, seconds: float) -> None:
        painter, area = self.painter, self.boxes[MIDDLE]
        self.middle.columns = max(1, int((area.width + _GAP) // (_LEAST_CARD_WIDTH + _GAP)))
        super().draw(seconds)
        if not self.middle.widgets:
            words = tr(
                "What you save is listed here. To start from one of the game's own files, "
                "switch on “Built in”."
            )
            painter.paragraph(words, area.inset(24), painter.skin.quiet)

    def legend(self) -> list[LegendEntry]:
        if self.zone != MIDDLE or not self.middle.widgets:
            return []
        opening = LegendEntry("Enter", tr("open"), self._open)
        changes = (
            LegendEntry("C", tr("duplicate"), self.keys["c"]),
            LegendEntry("Del", tr("delete"), self.keys[tr("delete")]),
        )
        return [LegendEntry("← ↑ ↓ →", tr("choose")), opening, *changes]
