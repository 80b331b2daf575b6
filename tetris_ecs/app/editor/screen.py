"""The editor's screen: which tab is in view, where the keys go, and how it is left."""

from collections.abc import Callable
from functools import partial
from typing import cast

from tetris_ecs.app.editor.autosaver import Autosaver
from tetris_ecs.app.editor.banner import BANNER_HEIGHT, Banner
from tetris_ecs.app.editor.campaign_pane import CampaignPane
from tetris_ecs.app.editor.disk_watch import DiskWatch
from tetris_ecs.app.editor.file_menu import FileMenu
from tetris_ecs.app.editor.fixing import ask_to_fix
from tetris_ecs.app.editor.form_panes import FormPane, RulesPane, ThemePane
from tetris_ecs.app.editor.library_pane import LibraryPane
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.faults import Fault
from tetris_ecs.app.editor.model.library import Library
from tetris_ecs.app.editor.model.workspace import Workspace
from tetris_ecs.app.editor.pane import GUTTER, Keys, Pane
from tetris_ecs.app.editor.puzzle_pane import PuzzlePane
from tetris_ecs.app.editor.shape_pane import ShapePane
from tetris_ecs.app.editor.share_menu import ShareMenu
from tetris_ecs.app.editor.solving import SolveScreen
from tetris_ecs.app.editor.toolbar import TOOLBAR_HEIGHT, draw_toolbar
from tetris_ecs.app.editor.undo_router import UndoRouter
from tetris_ecs.app.ui.keys import NAV, Nav
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend
from tetris_ecs.app.ui.menu import Menu, MenuScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.files.transactions import finish_interrupted
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.game import Game
from tetris_ecs.rules.translatable import as_text, tr, tr_context, tr_join, tr_plural
from tetris_ecs.view.render.geometry import Box

TEST_WORD = tr("Test play")
# Each tab, with its key and its class. F5 and F6 are taken by test play and the solver.
TABS: dict[str, tuple[str, type[Pane]]] = {
    "shapes": ("f1", ShapePane),
    "puzzle": ("f2", PuzzlePane),
    "rules": ("f3", RulesPane),
    "mode": ("f4", FormPane),
    "theme": ("f7", ThemePane),
    "campaign": ("f8", CampaignPane),
    "library": ("f9", LibraryPane),
}
# These end the typing, as Ctrl+S does.
_KEYS_WHILE_TYPING = {key for key, _ in TABS.values()} | {"f5", "f6", "f10"}


class EditorScreen(MenuScreen):
    """Edits one file of each kind. `play` is given the recipe when the user asks to try one."""

    back_word = tr_context("the editor", "leave")
    toolbar_height = TOOLBAR_HEIGHT

    def __init__(
        self, stage: Stage, document: Document | None, play: Callable[[Recipe], object]
    ) -> None:
        super().__init__(stage)
        self.play, self.play_word = play, TEST_WORD  # For the Shapes tab they may be replaced.
        self._play_trial = play
        self.file_menu = FileMenu(self)
        self.share_menu = ShareMenu(self.file_menu)
        self.workspace = Workspace(document or Document.new("shapes"))
        self.library = Library(self.workspace)
        self.disk = DiskWatch(stage, self.library, self.file_menu)
        self.library.on_renamed = self.file_menu.rename_in_settings
        self.banner: Banner | None = None
        self.user_count = 0
        self._trial: tuple[object, Tables] | None = None  # The last test play, and of what.
        self._panes: dict[str, Pane] = {}
        self.undo_router, self.autosaver = UndoRouter(self), Autosaver(self)
        stage.guarded(finish_interrupted)
        self.arrived(self.document)

    @property
    def document(self) -> Document:
        return self.workspace.document

    @property
    def menu(self) -> Menu:
        return self.pane.menus[self.pane.zone]

    @menu.setter
    def menu(self, _: Menu) -> None:
        """Ignore the base class's menu, since the tabs have their own."""

    @property
    def shapes(self) -> ShapePane:
        """The Shapes tab, which this brings into view."""
        if self.tab != "shapes":
            self.show("shapes")
        return cast("ShapePane", self.pane)

    # Tabs.

    def edit(self, document: Document) -> None:
        """Open a document, in place of the open one of its kind."""
        self.workspace.put(document)
        self.arrived(document)
        self.autosave()

    def arrived(self, document: Document) -> None:
        """Show a document that has just been opened."""
        self.show(document.kind, document.kind)
        for fault in document.faults[:1]:
            self._go_to(fault)
        if document.has_file:
            self.file_menu.remember(document.place)
        for note in document.notes:
            self.stage.notices.add(note)

    def show(self, tab: str, holder: str = "") -> None:
        """Switch to a tab. `holder` is the kind of document whose shapes or rules it is to edit."""
        if tab != "library":
            self.workspace.bring(holder or self.workspace.holder_of(tab))
        pane = self._panes.get(tab)
        if pane is None or (pane.document is not self.document and tab != "library"):
            _, pane_class = TABS[tab]
            pane = pane_class(self, self.document)
        if self._panes:
            self.pane.close()
        self.tab, self._panes[tab] = tab, pane
        self.pane: Pane = pane
        pane.opened()
        self.fill()

    def _step_tab(self, by: int) -> None:
        tabs = [*TABS]
        self.show(tabs[(tabs.index(self.tab) + by) % len(tabs)])

    def fill(self) -> None:
        """Bring the tab, the banner and the toolbar up to date with the document."""
        document = self.document
        self._filled: object = document.tables
        self.pane.fill()
        if not self.pane.is_stroking:  # The grid must not move under the pointer.
            self.banner = self._banner()
            self.toolbar_height = TOOLBAR_HEIGHT + (BANNER_HEIGHT + 8 if self.banner else 0)
            self.user_count = (
                len(self.workspace.users_of(document.place)) if document.has_file else 0
            )

    def _banner(self) -> Banner | None:
        """The most urgent banner, if there is any."""
        document = self.document
        if self.tab == "library":
            return None
        if banner := self.disk.banner(document):
            return banner
        for other in self.workspace.unsaved_under(document):
            words = tr("The changes to “{title}” show here once that is saved.", title=other.name)
            return Banner(words, tr("Save it"), partial(self._save_other, other))
        for fault in document.faults[:1]:
            count = tr_plural("{count} fault.", "{count} faults.", len(document.faults))
            words = tr_join(" ", (count if document.faults[1:] else "", fault.words))
            return Banner(words, tr("Fix it"), partial(self._fix, fault), is_bad=True)
        return self.pane.banner()

    def _save_other(self, other: Document) -> None:
        back = partial(self.show, self.tab, self.document.kind)
        self.show(other.kind, other.kind)
        self.file_menu.save(back)

    def _go_to(self, fault: Fault) -> None:
        """Bring a fault's row into view."""
        self.pane.show_part(fault.place)
        self.fill()
        for menu in self.pane.menus:
            for row in [each for each in menu.widgets if each.about == fault.words][:1]:
                menu.fill(menu.widgets, menu.widgets.index(row))

    def _fix(self, fault: Fault) -> None:
        self._go_to(fault)
        ask_to_fix(self.stage, self.document, fault)

    def show_file_menu(self) -> None:
        """Open the File menu. It has the banner's action too, so that a gamepad can reach that."""
        file_menu, document = self.file_menu, self.document
        users = partial(file_menu.show_users_of, document.name, document.place)
        answers: Acts = {
            **({self.banner.label: self.banner.act} if self.banner else {}),
            tr("New"): file_menu.new,
            tr("Open"): file_menu.choose,
            tr("Save"): file_menu.save,
            tr("Save as"): file_menu.save_as,
            **({tr("Used by"): users} if document.has_file else {}),
            tr("Share"): self.share_menu.menu,
            tr("Leave the editor"): self.back,
        }
        file_menu.ask(
            tr("File"), as_text(document.path or tr("It has not been saved yet.")), answers
        )

    # Playing.

    @property
    def test_word(self) -> str:
        return self.play_word if self.tab == "shapes" else TEST_WORD

    def test(self) -> None:
        self.autosave()
        (self.play if self.tab == "shapes" else self._play_trial)(self.pane.recipe())
        if self.pane.skin is not None:
            self.stage.top.skin = self.pane.skin
        self._trial = self.stage.top, self.document.typed

    def won_trial(self, document: Document) -> Game | None:
        """The last test play, if it was won, and the document is still as it was then."""
        screen, tables = self._trial or (None, None)
        game = getattr(screen, "game", None)
        return game if tables is document.typed and game is not None and game.won else None

    def solve(self) -> None:
        document = self.document if self.tab == "puzzle" else None
        self.stage.open(SolveScreen, self.pane.recipe(), self.file_menu, document)

    # Saving and leaving.

    def autosave(self) -> None:
        self.autosaver.autosave()

    def leave(self, then: Callable[[], object], advice: str = "") -> None:
        def go() -> None:
            for document in self.workspace.documents:
                document.saved = document.typed
            then()

        self.file_menu.offer_to_save(go, advice)

    def back(self) -> None:
        self.leave(self.stage.pop)

    def may_close(self) -> bool:
        self.stage.guarded(self.menu.focused.finish)
        if not self.workspace.unsaved():
            return True
        self.stage.back_to(self)
        self.leave(self.stage.ask_to_close)
        return False

    def close(self) -> None:
        def autosave_and_release() -> None:
            self.workspace.autosave()
            self.workspace.release()

        self.pane.close()
        self.stage.retries.save(self.workspace, autosave_and_release)

    def blur(self) -> None:
        self.pane.end()

    def uncover(self) -> None:
        self._filled = None

    def update(self, seconds: float) -> None:
        is_at_rest = not self.takes_every_key and not self.pane.is_stroking
        if is_at_rest and self.disk.update(seconds):
            self.pane.files_changed()
            self._filled = None
        if self.tab != "library" and self.pane.document is not self.document:  # Its file has gone.
            self.show(self.tab)
        if self._filled is not self.document.tables and not self.takes_every_key:
            self.fill()
        self.pane.update(seconds)
        self.autosaver.update(seconds)

    # Input.

    def _chords(self) -> Keys:
        file_menu, shifted = self.file_menu, self.stage.holds("shift")
        chords: Keys = {
            "z": self.undo_router.redo if shifted else self.undo_router.undo,
            "y": self.undo_router.redo,
            "s": file_menu.save_as if shifted else file_menu.save,
            "o": file_menu.choose,
            "n": lambda: file_menu.replace(Document.new(self.document.kind)),
            "c": self.share_menu.copy,
            "v": file_menu.paste,
            "tab": partial(self._step_tab, -1 if shifted else 1),
        }
        return chords | ({"enter": self.banner.act} if self.banner else {}) | self.pane.chords()

    def _keys(self) -> Keys:
        onward, backward = (partial(self.pane.focus, self.pane.zone + by) for by in (1, -1))
        return {
            **self.pane.keys,
            **{key: partial(self.show, tab) for tab, (key, _) in TABS.items()},
            "tab": backward if self.stage.holds("shift") else onward,
            "pad:rightshoulder": onward,
            "pad:leftshoulder": backward,
            "pad:righttrigger": partial(self._step_tab, 1),
            "pad:lefttrigger": partial(self._step_tab, -1),
            "f5": self.test,
            "pad:start": self.test,
            "f10": self.show_file_menu,
            "pad:back": self.show_file_menu,
            "pad:y": self.undo_router.undo,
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
        draw_toolbar(self, TABS)
        body = area.centred(min(1280, area.width), area.height)
        body = body.trimmed(left=16, top=72, right=24, bottom=52)
        if self.banner is not None:
            self.banner.draw(self.stage, Box(body.x, body.y - 8, body.width, BANNER_HEIGHT - 2))
            body = body.trimmed(top=BANNER_HEIGHT)
        pane.boxes = pane.lay_out(body)
        pane.draw(seconds)
        onward = LegendEntry("Tab", tr("next panel"), partial(pane.focus, pane.zone + 1))
        if pane.has_own_keys:
            last = (
                LegendEntry("F10", tr("file"), self.show_file_menu),
                LegendEntry("Esc", tr_context("the editor", "leave"), self.back),
            )
            draw_legend(self.stage, [*pane.legend(), onward, *last])
        else:
            play = tr("test play") if self.test_word == TEST_WORD else tr("play")
            self.draw_legend(*pane.legend(), onward, LegendEntry("F5", play, self.test))
