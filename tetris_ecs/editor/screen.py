"""The editor's screen: which tab is in view, where the keys go, and the keeping of the work."""

from collections.abc import Callable
from functools import partial
from typing import cast

from tetris_ecs.editor.campaign_pane import CampaignPane
from tetris_ecs.editor.file_menu import FileMenu, Then
from tetris_ecs.editor.form_panes import FormPane, RulesPane, ThemePane
from tetris_ecs.editor.library_pane import LibraryPane
from tetris_ecs.editor.model.desk import Desk
from tetris_ecs.editor.model.document import Document
from tetris_ecs.editor.model.recovery import Recovery, left_behind
from tetris_ecs.editor.pane import GUTTER, Keys, Pane
from tetris_ecs.editor.puzzle_pane import PuzzlePane
from tetris_ecs.editor.shape_pane import ShapePane
from tetris_ecs.editor.solving import SolveScreen
from tetris_ecs.editor.toolbar import TABS, TOOLBAR_HEIGHT, draw_toolbar
from tetris_ecs.files.authored.setups import Recipe
from tetris_ecs.ui.keys import NAV, Nav
from tetris_ecs.ui.legend import Entry, draw_legend
from tetris_ecs.ui.menu import Menu, MenuScreen
from tetris_ecs.ui.stage import Stage

KEEP_EVERY_SECONDS = 0.5
TEST_WORD = "Test play"
_KEYS_WHILE_TYPING = {*TABS.values(), "f5", "f6", "f10"}  # These end it, as Ctrl+S does.
_PANES: dict[str, type[Pane]] = {
    "shapes": ShapePane,
    "puzzle": PuzzlePane,
    "rules": RulesPane,
    "mode": FormPane,
    "theme": ThemePane,
    "campaign": CampaignPane,
    "library": LibraryPane,
}


class EditorScreen(MenuScreen):
    """Edits one file of each kind. `play` is given the recipe when the user asks to try one."""

    back_word = "leave"
    toolbar_height = TOOLBAR_HEIGHT

    def __init__(
        self,
        stage: Stage,
        document: Document | None,
        play: Callable[[Recipe], object],
        play_word: str = TEST_WORD,
    ) -> None:
        super().__init__(stage)
        self.play, self.play_word = play, play_word  # For the Shapes tab they may be replaced.
        self._play_trial = play
        self.file_menu = FileMenu(self)
        self.desk = Desk(document or Document.new("shapes"))
        self._panes: dict[str, Pane] = {}
        self._asked = False
        self._keep_in = KEEP_EVERY_SECONDS
        self._arrived(self.document)

    @property
    def document(self) -> Document:
        return self.desk.document

    @property
    def menu(self) -> Menu:
        return self.pane.menus[self.pane.zone]

    @menu.setter
    def menu(self, _: Menu) -> None:
        """The tabs have their own."""

    @property
    def shapes(self) -> ShapePane:
        """The Shapes tab, which this brings into view."""
        if self.tab != "shapes":
            self.show("shapes")
        return cast("ShapePane", self.pane)

    # Tabs.

    def edit(self, document: Document, recovery: Recovery | None = None) -> None:
        """In place of the open one of its kind."""
        self.desk.put(document, recovery)
        self._arrived(document)
        self.keep_safe()

    def _arrived(self, document: Document) -> None:
        self.show(document.kind, document.kind)
        if document.path is not None and document.text:
            self.file_menu.remember(document.path)
        for note in document.notes:
            self.stage.notices.add(note)

    def show(self, tab: str, holder: str = "") -> None:
        """`holder` is the kind of document whose shapes or rules are wanted."""
        if tab != "library":
            self.desk.bring(holder or self.desk.holder_of(tab))
        pane = self._panes.get(tab)
        if pane is None or (pane.document is not self.document and tab != "library"):
            pane = _PANES[tab](self, self.document)
        if self._panes:
            self.pane.close()
        self.tab, self._panes[tab] = tab, pane
        self.pane: Pane = pane
        pane.opened()
        self._fill()

    def _step_tab(self, by: int) -> None:
        tabs = [*TABS]
        self.show(tabs[(tabs.index(self.tab) + by) % len(tabs)])

    def _fill(self) -> None:
        self._filled: object = self.document.tables
        self.pane.fill()

    @property
    def can_undo(self) -> bool:
        return bool(self.pane.history.undos) or (
            self.tab == "puzzle" and self.desk.can_undo_to_pack
        )

    def undo(self) -> None:
        if self.pane.history.undos:
            self.pane.history.undo()
        elif self.can_undo:
            self.show("shapes", "shapes")

    # Playing.

    @property
    def test_word(self) -> str:
        return self.play_word if self.tab == "shapes" else TEST_WORD

    def test(self) -> None:
        self.keep_safe()
        (self.play if self.tab == "shapes" else self._play_trial)(self.pane.recipe())
        if self.pane.skin is not None:
            self.stage.top.skin = self.pane.skin

    def solve(self) -> None:
        document = self.document if self.tab == "puzzle" else None
        self.stage.push(SolveScreen(self.stage, self.pane.recipe(), self.file_menu, document))

    # Keeping the work.

    def keep_safe(self) -> None:
        self._keep_in = KEEP_EVERY_SECONDS
        self.stage.retries.save(self.desk, self.desk.keep)

    def _offer_recovery(self) -> None:
        """There may be a file of each kind, so each answer but "Not now" leads to the next."""
        if (found := left_behind()) is None:
            return
        recovery, document = found

        def settle(how: Then) -> None:
            how()
            self._asked = False

        take = partial(settle, partial(self.edit, document, recovery))
        replaced = self.desk.get(document.kind)
        answers: dict[str, Then] = {
            "Open it": partial(self.file_menu.when_safe, take, only=[replaced]),
            "Not now": recovery.release,
            "Throw it away": partial(settle, recovery.forget),
        }
        words = f"The editor closed before “{document.name}” was saved."
        self.file_menu.ask("There is unsaved work", words, answers)

    def leave(self, then: Callable[[], object], advice: str = "") -> None:
        def go() -> None:
            for document in self.desk.documents:
                document.saved = document.tables
            then()

        self.file_menu.when_safe(go, advice)

    def back(self) -> None:
        self.leave(self.stage.pop)

    def may_close(self) -> bool:
        self.stage.guarded(self.menu.focused.finish)
        if not self.desk.unsaved():
            return True
        self.stage.back_to(self)
        self.leave(self.stage.ask_to_close)
        return False

    def close(self) -> None:
        def keep_and_let_go() -> None:
            self.desk.keep()
            self.desk.release()

        self.pane.close()
        self.stage.retries.save(self.desk, keep_and_let_go)

    def blur(self) -> None:
        self.pane.end()

    def uncover(self) -> None:
        self._filled = None

    def update(self, seconds: float) -> None:
        if self._filled is not self.document.tables and not self.takes_every_key:
            self._fill()
        self.pane.update(seconds)
        self._keep_in -= seconds
        if self._keep_in <= 0 and not self.pane.is_stroking:
            self.keep_safe()
        if not self._asked:
            self._asked = True
            self._offer_recovery()

    # Input.

    def _chords(self) -> Keys:
        file_menu, history, shifted = self.file_menu, self.pane.history, self.stage.holds("shift")
        chords: Keys = {
            "z": history.redo if shifted else self.undo,
            "y": history.redo,
            "s": file_menu.save_as if shifted else file_menu.save,
            "o": file_menu.choose,
            "n": lambda: file_menu.replace(Document.new(self.document.kind)),
            "c": file_menu.copy,
            "v": file_menu.paste,
            "tab": partial(self._step_tab, -1 if shifted else 1),
        }
        return chords | self.pane.chords()

    def _keys(self) -> Keys:
        onward, backward = (partial(self.pane.focus, self.pane.zone + by) for by in (1, -1))
        return {
            **self.pane.keys,
            **{key: partial(self.show, tab) for tab, key in TABS.items()},
            "tab": backward if self.stage.holds("shift") else onward,
            "pad:rightshoulder": onward,
            "pad:leftshoulder": backward,
            "pad:righttrigger": partial(self._step_tab, 1),
            "pad:lefttrigger": partial(self._step_tab, -1),
            "f5": self.test,
            "pad:start": self.test,
            "f10": self.file_menu.menu,
            "pad:back": self.file_menu.menu,
            "pad:y": self.undo,
        }

    def press(self, key: str) -> None:
        pane = self.pane
        self._filled = None  # A change that is refused must not stay on show.
        if NAV.get(key) not in (Nav.LEFT, Nav.RIGHT) and not pane.is_stroking:
            self.document.seal()
        shortcuts = self._chords() if self.stage.holds("ctrl") else self._keys()
        act = shortcuts.get(self.stage.keyboard.letter(key))
        if act and (self.stage.chord(key) == "s" or key in _KEYS_WHILE_TYPING):
            self.menu.focused.finish()
        if self.takes_every_key:
            super().press(key)
        elif act:
            pane.end()
            act()
        elif pane.has_own_keys and NAV.get(key) is not Nav.BACK:
            pane.press(key)
        else:
            super().press(key)
            if NAV.get(key) in (Nav.UP, Nav.DOWN):
                pane.follow_focus()

    def release(self, key: str) -> None:
        self.pane.release(key)

    def _focus_at_pointer(self) -> None:
        (x, y), boxes = self.stage.pointer, self.pane.boxes[: self.pane.zones]
        if boxes[0].y <= y <= boxes[0].bottom:
            self.pane.focus(sum(x >= box.right + GUTTER for box in boxes[:-1]))

    def before_click(self, label: str) -> None:
        self._filled = None
        self.document.seal()
        if label != self.menu.focused.key:
            self.menu.focused.finish()
        self._focus_at_pointer()

    def scroll(self, steps: int) -> None:
        if not self.takes_every_key:
            self._focus_at_pointer()
            self.pane.scroll(steps)

    # Drawing.

    def draw(self, seconds: float) -> None:
        area, pane = self.painter.area, self.pane
        draw_toolbar(self)
        body = area.centred(min(1280, area.width), area.height)
        pane.boxes = pane.lay_out(body.trimmed(left=16, top=72, right=24, bottom=52))
        pane.draw(seconds)
        onward = Entry("Tab", "next panel", partial(pane.focus, pane.zone + 1))
        if pane.has_own_keys:
            last = Entry("F10", "file", self.file_menu.menu), Entry("Esc", "leave", self.back)
            draw_legend(self.stage, [*pane.legend(), onward, *last])
        else:
            self.draw_legend(*pane.legend(), onward, Entry("F5", self.test_word.lower(), self.test))
