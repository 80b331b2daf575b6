"""The editor's screen: its toolbar, its tabs, and where the keys go."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.editor.file_menu import FileMenu, Then
from tetris_ecs.editor.model.desk import Desk
from tetris_ecs.editor.model.document import Document
from tetris_ecs.editor.model.recovery import Recovery, left_behind
from tetris_ecs.editor.pane import Pane
from tetris_ecs.editor.puzzle_pane import PuzzlePane
from tetris_ecs.editor.shape_pane import ShapePane
from tetris_ecs.editor.solving import SolveScreen
from tetris_ecs.files.authored.setups import Recipe, new_seed
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import MEDIUM
from tetris_ecs.ui.keys import NAV, Nav
from tetris_ecs.ui.legend import Entry, draw_legend
from tetris_ecs.ui.menu import Menu, MenuScreen
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import draw_button

LEFT, GRID, RIGHT = range(3)
KEEP_EVERY_SECONDS = 0.5
_RIGHT_WIDTH = 304


class EditorScreen(MenuScreen):
    """Edits a pack or a puzzle. `play` is given the recipe when the user asks to try it."""

    back_word = "leave"
    toolbar_height = 56

    def __init__(
        self,
        stage: Stage,
        document: Document | None,
        play: Callable[[Recipe], object],
        play_word: str = "Test play",
    ) -> None:
        super().__init__(stage)
        self.play, self.play_word = play, play_word
        self.file_menu = FileMenu(self)
        self._asked = False
        self._keep_in = KEEP_EVERY_SECONDS
        self._use(Desk(document or Document.new("shapes")))

    @property
    def document(self) -> Document:
        return self.desk.document

    def edit(self, document: Document, recovery: Recovery | None = None) -> None:
        self.stage.retries.save(self.desk, self.desk.forget)
        self._use(Desk(document, recovery))

    def _use(self, desk: Desk) -> None:
        self.desk, document = desk, desk.document
        self.shapes = ShapePane(self.stage, document)
        self.puzzle = (
            PuzzlePane(self.stage, document, self.solve) if document.kind == "puzzle" else None
        )
        self.show(self.puzzle or self.shapes)
        if document.path is not None and document.text:
            self.file_menu.remember(document.path)
        for note in document.notes:
            self.stage.notices.add(note)

    def show(self, pane: Pane) -> None:
        self.pane = pane
        self._focus(GRID)
        pane.fill()
        self._filled: object = self.document.tables

    def show_shapes(self) -> None:
        if self.desk.is_only_a_look:
            self.show_other_document()
        self.show(self.shapes)

    def show_puzzle(self) -> None:
        """From a pack, this starts a puzzle that has the pack's shapes."""
        if self.puzzle is None:
            self.desk.start_puzzle()
            self._use(self.desk)
        else:
            self.show(self.puzzle)

    def show_other_document(self) -> None:
        self.desk.swap()
        self._use(self.desk)

    def undo(self) -> None:
        if self.desk.can_undo_to_pack:
            self.show_other_document()
        else:
            self.document.undo()

    def _focus(self, zone: int) -> None:
        self.zone = zone % 3
        self.menu = (self.pane.left, Menu(self.stage), self.pane.right)[self.zone]
        self.pane.left.active, self.pane.right.active = self.zone == LEFT, self.zone == RIGHT

    # Playing.

    def _recipe(self) -> Recipe:
        seed = self.document.whole().get("seed", new_seed())
        return self.document.recipe.changed(seed=seed)

    def test(self) -> None:
        self.keep_safe()
        self.play(self._recipe())

    def solve(self) -> None:
        self.stage.push(SolveScreen(self.stage, self._recipe()))

    # Keeping the work.

    def keep_safe(self) -> None:
        self._keep_in = KEEP_EVERY_SECONDS
        self.stage.retries.save(self.desk, self.desk.keep)

    def _offer_recovery(self) -> None:
        if found := left_behind():
            recovery, document = found
            answers: dict[str, Then] = {
                "Open it": partial(
                    self.file_menu.when_safe, partial(self.edit, document, recovery)
                ),
                "Not now": recovery.release,
                "Throw it away": recovery.forget,
            }
            words = f"The editor closed before “{document.name}” was saved."
            self.file_menu.ask("There is unsaved work", words, answers)

    def leave(self, then: Callable[[], object], advice: str = "") -> None:
        def go() -> None:
            for document, _ in self.desk.everything:
                document.saved = document.tables
            then()

        self.file_menu.when_safe(go, advice)

    def back(self) -> None:
        self.leave(self.stage.pop)

    def may_close(self) -> bool:
        if not self.desk.unsaved():
            return True
        self.stage.back_to(self)
        self.leave(self.stage.ask_to_close)
        return False

    def close(self) -> None:
        def keep_and_let_go() -> None:
            self.desk.keep()
            self.desk.release()

        self.stage.retries.save(self.desk, keep_and_let_go)

    def blur(self) -> None:
        self.pane.end()

    def update(self, seconds: float) -> None:
        if self._filled is not self.document.tables and not self.takes_every_key:
            self.pane.fill()
            self._filled = self.document.tables
        self._keep_in -= seconds
        if self._keep_in <= 0 and self.pane.erasing is None:
            self.keep_safe()
        if not self._asked:
            self._asked = True
            self._offer_recovery()

    # Input.

    def _chords(self) -> dict[str, Callable[[], object]]:
        file_menu, document, shifted = self.file_menu, self.document, self.stage.holds("shift")
        return {
            "z": document.redo if shifted else self.undo,
            "y": document.redo,
            "s": file_menu.save_as if shifted else file_menu.save,
            "o": file_menu.choose,
            "n": lambda: file_menu.replace(Document.new(document.kind)),
            "c": file_menu.copy,
            "v": file_menu.paste,
        }

    def _keys(self) -> dict[str, Callable[[], object]]:
        onward, backward = (partial(self._focus, self.zone + by) for by in (1, -1))
        return self.pane.keys | {
            "tab": backward if self.stage.holds("shift") else onward,
            "pad:rightshoulder": onward,
            "pad:leftshoulder": backward,
            "f1": self.show_shapes,
            "f2": self.show_puzzle,
            "f5": self.test,
            "pad:start": self.test,
            "f10": self.file_menu.menu,
            "pad:back": self.file_menu.menu,
            "pad:y": self.undo,
        }

    def press(self, key: str) -> None:
        self._filled = None  # A change that is refused must not stay on show.
        if NAV.get(key) not in (Nav.LEFT, Nav.RIGHT) and self.pane.erasing is None:
            self.document.seal()
        shortcuts = self._chords() if self.stage.holds("ctrl") else self._keys()
        if self.takes_every_key:
            super().press(key)
        elif act := shortcuts.get(self.stage.keyboard.letter(key)):
            self.pane.end()
            act()
        elif self.zone != GRID or NAV.get(key) is Nav.BACK:
            super().press(key)
        elif key in ("enter", "num_enter"):
            self.test()
        else:
            self.pane.press(key)

    def release(self, key: str) -> None:
        self.pane.release(key)

    def _zone_at_pointer(self) -> int:
        x = self.stage.pointer[0]
        return LEFT if x < self._middle.x else RIGHT if x > self._middle.right else GRID

    def before_click(self, label: str) -> None:
        self._filled = None
        self.document.seal()
        if label != self.menu.focused.label:
            self.menu.focused.finish()
        self._focus(self._zone_at_pointer() if self.stage.pointer[1] > self._middle.y else GRID)

    def scroll(self, steps: int) -> None:
        if not self.takes_every_key:
            self._focus(self._zone_at_pointer())
            super().scroll(steps)

    # Drawing.

    _middle = Box(0, 0, 0, 0)

    def draw(self, seconds: float) -> None:
        area, pane = self.painter.area, self.pane
        self._draw_toolbar(area._replace(height=self.toolbar_height))
        body = area.centred(min(1280, area.width), area.height).trimmed(
            left=16, top=72, right=24, bottom=52
        )
        self._middle = body.trimmed(left=pane.left_width + 24, right=_RIGHT_WIDTH + 16)
        pane.left.draw(body._replace(width=pane.left_width))
        pane.right.draw(body.trimmed(left=body.width - _RIGHT_WIDTH))
        pane.draw(self._middle, focused=self.zone == GRID)
        tab = Entry("Tab", "next panel", partial(self._focus, self.zone + 1))
        if self.zone == GRID:
            own = [Entry("Space", "paint or erase"), *pane.legend(), tab]
            play = Entry("Enter", self.play_word.lower(), self.test)
            draw_legend(
                self.stage,
                [
                    *own,
                    play,
                    Entry("F10", "file", self.file_menu.menu),
                    Entry("Esc", "leave", self.back),
                ],
            )
        else:
            self.draw_legend(tab, Entry("F5", self.play_word.lower(), self.test))

    def _draw_toolbar(self, bar: Box) -> None:
        painter, skin, stage, document = self.painter, self.painter.skin, self.stage, self.document
        painter.card(bar, 0)
        x = bar.right - 136
        draw_button(stage, Box(x, 12, 112, 32), self.play_word, self.test, lit=True)
        buttons = {
            "Share": self.file_menu.share,
            "Save": self.file_menu.save,
            "File": self.file_menu.menu,
            "Redo": document.redo if document.redos else None,
            "Undo": self.undo if document.undos or self.desk.can_undo_to_pack else None,
        }
        for label, act in buttons.items():
            x -= 72
            draw_button(stage, Box(x, 12, 64, 32), label, act)
        x = min(x - 200, bar.mid_x - 84)
        on_shapes = self.pane is self.shapes
        draw_button(stage, Box(x, 12, 80, 32), "Shapes", self.show_shapes, lit=on_shapes)
        draw_button(stage, Box(x + 88, 12, 80, 32), "Puzzle", self.show_puzzle, lit=not on_shapes)
        used = painter.text(document.name, 16, 28, skin.text, MEDIUM, bold=True, room=x - 104)
        painter.text("unsaved" if self.desk.unsaved() else "", 28 + used, 29, skin.quiet)
