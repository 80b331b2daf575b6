"""The base of the editor's tabs: panels side by side, one of which has the focus."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Protocol

from tetris_ecs.app.editor.banner import Banner
from tetris_ecs.app.editor.file_menu import Editor, FileMenu
from tetris_ecs.app.editor.fixing import with_faults
from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.app.editor.model.faults import Fault
from tetris_ecs.app.editor.model.recovery import Joining
from tetris_ecs.app.editor.model.workspace import HOLDERS
from tetris_ecs.app.editor.share_menu import ShareMenu
from tetris_ecs.app.ui.fields import compact
from tetris_ecs.app.ui.inputs import Choice
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.menu import Menu
from tetris_ecs.app.ui.widgets import Widget
from tetris_ecs.content.files.tables import Place
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.game import Game
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import Skin

LEFT, MIDDLE, RIGHT = range(3)
GUTTER = 20  # Between panels. A scroll bar lies in it.
Keys = dict[str, Callable[[], object]]

_HOLDER_WORDS = {
    "shapes": tr("A pack"),
    "rules": tr("A rule set"),
    "puzzle": tr("This puzzle"),
    "mode": tr("This mode"),
}


class EditorShell(Editor, Protocol):
    """What the tabs, undo and autosave need of the editor's screen."""

    file_menu: FileMenu
    share_menu: ShareMenu
    tab: str
    pane: "Pane"

    @property
    def menu(self) -> Menu: ...
    def arrived(self, document: Document) -> None: ...
    def fill(self) -> None: ...
    def solve(self) -> None: ...
    def test(self) -> None: ...
    def won_trial(self, document: Document) -> Game | None: ...


class Pane:
    """The base of a tab. A subclass fills its three menus, and draws."""

    left_width, right_width = 216, 272
    zones = 3  # The number of its panels, from the left, that can have the focus.
    skin: Skin | None = None  # The look of its test play, in place of the player's theme.
    is_stroking = False  # Something is being dragged, so the document is not yet as meant.

    def __init__(self, host: EditorShell, document: Document) -> None:
        self.host, self.stage, self.painter = host, host.stage, host.stage.painter
        self.document = document
        self.menus = [Menu(self.stage) for _ in range(3)]
        self.left, self.middle, self.right = self.menus
        self.boxes = [Box(0, 0, 0, 0)] * 3  # Where each was drawn.
        self.keys: Keys = {}
        self.focus(MIDDLE)

    def focus(self, zone: int) -> None:
        self.zone = zone % self.zones
        for each, menu in enumerate(self.menus):
            menu.active = each == self.zone

    @property
    def has_own_keys(self) -> bool:
        """Whether the focus is on a panel that is no menu, whose keys go to `press`."""
        return False

    def chords(self) -> Keys:
        """The tab's own Ctrl shortcuts at present, which win over the editor's."""
        return {}

    def opened(self) -> None:
        """Prepare to come into view. Files may have changed since it last was."""
        self.files_changed()

    def files_changed(self) -> None:
        """Forget whatever has been read from the disk."""

    def banner(self) -> Banner | None:
        """The banner that it wants over its panels at present, if any."""
        return None

    @property
    def part(self) -> Place:
        """The place in the file of the shape, the level or the page that it is showing."""
        return ()

    def show_part(self, place: Place) -> None:
        """Show the shape, the level or the page that has this place in it."""

    def fill(self) -> None:
        """Bring the menus up to date with the document."""
        raise NotImplementedError

    def recipe(self) -> Recipe:
        """The game that a test play starts."""
        return self.document.trial()

    def lay_out(self, body: Box) -> list[Box]:
        left = body._replace(width=self.left_width)
        right = body.trimmed(left=body.width - self.right_width)
        return [left, body.trimmed(left=left.width + GUTTER, right=right.width + GUTTER), right]

    def draw(self, seconds: float) -> None:
        for menu, box in zip(self.menus, self.boxes, strict=True):
            menu.draw(box)

    def legend(self) -> list[LegendEntry]:
        """The legend's entries for its own keys, in the panel that has the focus."""
        return []

    def update(self, seconds: float) -> None:
        """Advance by one frame."""

    def press(self, key: str) -> None:
        """Handle a key, while it `has_own_keys`."""

    def release(self, key: str) -> None:
        """Handle the release of a key."""

    def scroll(self, steps: int) -> None:
        self.menus[self.zone].scroll(steps)

    def follow_focus(self) -> None:
        """React to a move of a menu's focus by an arrow."""

    def end(self) -> None:
        """End any drag, and with it the present step of undo."""
        self.document.seal()

    def close(self) -> None:
        """Clean up, as it leaves the view."""

    def holder_choice(self, tab: str) -> list[Widget]:
        """The row that chooses whose shapes or rules a tab edits: their own file's, or another's.

        There is no row unless a puzzle or a mode that can hold them is open.
        """
        kinds = [each for each in HOLDERS[tab] if each == tab or self.host.workspace.get(each)]
        options = {kind: _HOLDER_WORDS[kind] for kind in kinds}

        def choose(kind: str) -> None:
            if kind == tab:
                self.host.workspace.open_named(kind)
            self.host.show(tab, kind)

        choice = Choice("For", options, self.document.kind, choose)
        choice.share = 0.95
        return [compact(choice)] if len(kinds) > 1 else []

    def start_level(
        self, puzzle: Document, campaign: Document, replaces: Path | None = None
    ) -> None:
        """Open a puzzle that joins the campaign once it is saved."""

        def start() -> None:
            self.host.workspace.joining = Joining(puzzle, campaign, replaces)
            self.host.edit(puzzle)

        self.host.file_menu.offer_to_save(start, only=[self.host.workspace.get("puzzle")])

    def start_level_after(self, before: Document | None, campaign: Document) -> None:
        puzzle, news = self.host.library.next_level(campaign, before)
        self.host.file_menu.tell([news])
        self.start_level(puzzle, campaign)

    def with_faults(self, rows: Sequence[Widget], faults: Iterable[Fault]) -> list[Widget]:
        return with_faults(self.stage, self.document, rows, faults)


def fill(menu: Menu, widgets: Sequence[Widget]) -> None:
    """Fill a menu with compact rows. The focus stays with its row, even if others come or go."""
    keys = [each.key for each in widgets]
    is_there = keys.count(menu.focused.key) == 1
    menu.fill([*map(compact, widgets)], keys.index(menu.focused.key) if is_there else "")
