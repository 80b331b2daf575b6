"""The Library tab."""

from functools import partial
from pathlib import Path

from tetris_ecs.app.editor.file_menu import nothing
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.kinds import BLANKS, NOUNS
from tetris_ecs.app.editor.model.library import KINDS, Work, titles_of, works
from tetris_ecs.app.editor.pane import LEFT, MIDDLE, Keys, Pane, Studio, fill
from tetris_ecs.app.editor.thumbnails import Previews, draw_preview
from tetris_ecs.app.ui.fields import Note
from tetris_ecs.app.ui.inputs import TextField, Toggle
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.menu import draw_scroll_bar
from tetris_ecs.app.ui.stage import HitArea
from tetris_ecs.app.ui.widgets import Button, Heading, Widget
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.content.setups import Recipe
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.words import counted
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import Skin

_LEAST_WIDTH, _HEIGHT, _GAP = 144, 141, 8  # Of a card.
_AFTER_DELETING = {
    "puzzle": "It will be taken out of each campaign.",
    "shapes": "Each puzzle will keep a copy of its shapes. Anything else will have the usual ones.",
    "rules": "Each will keep a copy of these rules.",
    "theme": "Each will have the usual theme.",
}


class LibraryPane(Pane):
    """The user's files as cards. Undo and Redo here are for changes to whole files."""

    left_width, right_width = 184, 232

    def __init__(self, studio: Studio, document: Document) -> None:
        super().__init__(studio, document)
        self.library, self.previews = studio.library, Previews()
        self.kind, self.has_built_in = "", False
        self.works: list[Work] = []
        self.index = self._first_row = 0
        self._across = 1
        self._clicked: Work | None = None
        self.keys = {
            "delete": lambda: self.delete(self.work),
            "c": lambda: self.duplicate(self.work),
        }

    @property
    def has_own_keys(self) -> bool:
        return self.zone == MIDDLE

    @property
    def work(self) -> Work:
        if not self.works:
            raise TetrisError("There is no file here yet.")
        return self.works[self.index]

    def files_changed(self, chosen: Path | None = None) -> None:
        self.previews.forget()
        self._list(chosen or (self.work.path if self.works else None))
        self.fill()

    def _list(self, chosen: Path | None) -> None:
        self.works = works(self.kind, built_in=self.has_built_in)
        paths = [each.path for each in self.works]
        self.select(paths.index(chosen) if chosen in paths else self.index)

    def select(self, index: int) -> None:
        self.index = max(0, min(index, len(self.works) - 1))

    def _filter(self, kind: str, has_built_in: bool) -> None:
        self.kind, self.has_built_in, self.index = kind, has_built_in, 0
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

    def retitle(self, work: Work, title: str) -> None:
        self.library.retitle(work, title)
        self.files_changed()

    def rename(self, work: Work, name: str) -> None:
        self.files_changed(self.library.rename(work, name))

    def duplicate(self, work: Work) -> None:
        """Of the file as it was last saved."""
        self.files_changed(self.library.duplicate(work))

    def delete(self, work: Work) -> None:
        """It first says what uses the file, and asks about any unsaved work in it."""
        if not work.is_own:
            raise TetrisError("It came with the game or a bundle. Duplicate it to have your own.")
        studio, title = self.studio, self.previews[work.path].title

        def delete() -> None:
            studio.show("library")
            self.library.delete(work)
            self.stage.notices.add(f"“{title}” is deleted. Undo brings it back.", topic="editor")
            self.files_changed()

        safely = partial(studio.file_menu.when_safe, delete, only=studio.workspace.at(work.path))
        studio.workspace.refresh()
        if users := studio.workspace.users_of(work.path):
            words = f"It is used by {titles_of(users, 6)}. {_AFTER_DELETING.get(work.kind, '')}"
            studio.file_menu.ask(
                f"Delete “{title}”?", words, {"Keep it": nothing, "Delete it": safely}
            )
        else:
            safely()

    # The menus and the keys.

    def chords(self) -> Keys:
        return {"c": self.keys["c"]}

    def fill(self) -> None:
        rows: list[Widget] = []
        for kind, label in ({"": "Everything"} | KINDS).items():
            rows.append(Button(label, partial(self._filter, kind, self.has_built_in)))
            rows[-1].is_marked = kind == self.kind
        switch = Toggle("Built in", self.has_built_in, partial(self._filter, self.kind))
        fill(self.left, [*rows, switch])
        fill(self.right, [*self._work_rows(), Heading("Start"), *map(self._new_row, BLANKS)])

    def _new_row(self, kind: str) -> Widget:
        replace = self.studio.file_menu.replace
        return Button(f"New {NOUNS[kind]}", lambda: replace(Document.new(kind)))

    def _work_rows(self) -> list[Widget]:
        if not self.works:
            return []
        work, preview = self.work, self.previews[self.work.path]
        title = TextField("Title", preview.title, partial(self.retitle, work), most=60)
        name = TextField("File", work.path.stem, partial(self.rename, work), most=60)
        title.share = name.share = 0.72
        file_menu, count = self.studio.file_menu, len(self.studio.workspace.users_of(work.path))
        show_users = partial(file_menu.show_users_of, preview.title, work.path)
        return [
            *([title] if work.is_own and preview.document else []),
            name if work.is_own else Note(work.path.name, 1),
            Note(preview.words, 3),
            Button("Open", partial(file_menu.go_to, work.path), note="Enter"),
            Button("Used by", show_users, note=counted(count, "file") if count else "Nothing"),
            Button("Duplicate", partial(self.duplicate, work), note="C"),
            *([Button("Delete", partial(self.delete, work), note="Del")] if work.is_own else []),
        ]

    def press(self, key: str) -> None:
        nav = NAV.get(key)
        if nav is Nav.ACCEPT:
            self.studio.file_menu.go_to(self.work.path)
        elif nav is not None and nav in STEPS:
            self.select(self.index + STEPS[nav][0] - STEPS[nav][1] * self._across)

    def scroll(self, steps: int) -> None:
        if self.zone == MIDDLE:
            self.select(self.index + steps * self._across)
            self.fill()
        else:
            super().scroll(steps)

    def _click(self, index: int) -> None:
        """The first click chooses a card, and the next opens it."""
        if index == self.index and self._clicked == self.work:
            self.studio.file_menu.go_to(self.work.path)
        self.select(index)
        self._clicked = self.work

    # Drawing.

    def draw(self, seconds: float) -> None:
        super().draw(seconds)
        self._draw_cards()
        self.previews.start_frame()

    def _draw_cards(self) -> None:
        painter, area = self.painter, self.boxes[MIDDLE]
        if not self.works:
            words = "What you save is listed here. To start from one of the game's own files, "
            painter.paragraph(f"{words}switch on “Built in”.", area.inset(24), painter.skin.quiet)
            return
        self._across = across = max(1, int((area.width + _GAP) // (_LEAST_WIDTH + _GAP)))
        down, pitch = int((area.height + _GAP) // (_HEIGHT + _GAP)), (area.width + _GAP) / across
        row, rows = self.index // across, -(-len(self.works) // across)
        self._first_row = first = max(
            min(self._first_row, row, max(0, rows - down)), row - down + 1
        )
        for index in range(first * across, min(len(self.works), (first + down) * across)):
            y, x = divmod(index - first * across, across)
            card = Box(area.x + x * pitch, area.y + y * (_HEIGHT + _GAP), pitch - _GAP, _HEIGHT)
            self._draw_card(card, index)
        if rows > down:
            shown = range(first, first + down)
            draw_scroll_bar(self.stage, area, shown, rows, lambda row: self._drag_to(int(row)))

    def _drag_to(self, row: int) -> None:
        self.select(row * self._across)
        self.fill()

    def _draw_card(self, box: Box, index: int) -> None:
        painter, skin, work = self.painter, self.painter.skin, self.works[index]
        preview, inner = self.previews.soon(work.path), box.inset(10)
        painter.card(box, 8)
        if index == self.index:
            painter.outline(box, skin.accent if self.zone == MIDDLE else skin.quiet, 8)
        draw_preview(painter, inner.trimmed(bottom=44), preview)
        painter.text(
            preview.title, inner.x, box.bottom - 38, skin.text, bold=True, room=inner.width
        )
        words = work.kind.capitalize() + ("" if work.is_own else ", built in")
        painter.text(words, inner.x, box.bottom - 17, skin.quiet, room=inner.width)
        label = f"{work.kind} {work.path.stem}"
        self.stage.hit_areas.append(HitArea(box, label, partial(self._click, index)))

    def legend(self) -> list[LegendEntry]:
        if self.zone != MIDDLE or not self.works:
            return []
        opening = LegendEntry("Enter", "open", partial(self.studio.file_menu.go_to, self.work.path))
        changes = (
            LegendEntry("C", "duplicate", self.keys["c"]),
            LegendEntry("Del", "delete", self.keys["delete"]),
        )
        return [LegendEntry("← ↑ ↓ →", "choose"), opening, *changes]
