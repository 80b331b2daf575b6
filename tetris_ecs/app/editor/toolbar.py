"""The row of tabs and buttons along the top of the editor."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Protocol

from tetris_ecs.app.editor.model.kind_words import KINDS
from tetris_ecs.app.editor.pane import EditorShell
from tetris_ecs.app.editor.undo_router import UndoRouter
from tetris_ecs.app.ui.stage import HitArea
from tetris_ecs.app.ui.widgets import draw_button
from tetris_ecs.rules.translatable import tr, tr_plural
from tetris_ecs.view.render.geometry import Box

TOOLBAR_HEIGHT = 56
_ROOMY = 1200
_GAP, _LEAST_TITLE = 6, 60
_TAB_NAMES = {kind: words.name for kind, words in KINDS.items()} | {"library": tr("Library")}


class ToolbarHost(EditorShell, Protocol):
    """What the toolbar needs of the editor's screen."""

    undo_router: UndoRouter
    user_count: int  # The number of files that name the document in front.

    @property
    def test_word(self) -> str: ...
    def show_file_menu(self) -> None: ...


def draw_toolbar(editor: ToolbarHost, tabs: Iterable[str]) -> None:
    """Draw the toolbar. A narrow one has no title, and no Share, which the File menu has too."""
    stage, file_menu, undo_router = editor.stage, editor.file_menu, editor.undo_router
    painter, bar = stage.painter, stage.painter.area._replace(height=TOOLBAR_HEIGHT)
    painter.card(bar, 0)

    buttons: dict[str, Callable[[], object] | None] = {
        **({tr("Share"): editor.share_menu.menu} if bar.width >= _ROOMY else {}),
        tr("Save"): file_menu.save,
        tr("File"): editor.show_file_menu,
        tr("Redo"): undo_router.redo if undo_router.can_redo else None,
        tr("Undo"): undo_router.undo if undo_router.can_undo else None,
    }
    play_width = max(112, painter.measure(editor.test_word, bold=True) + 12)
    widths = {label: max(58, painter.measure(label) + 12) for label in buttons}
    tab_widths = {tab: painter.measure(_TAB_NAMES[tab], bold=True) + 22 for tab in tabs}
    # A language with long words has all of them squeezed alike.
    gaps = 8 + _GAP * (len(buttons) + 1) + 24
    wanted = play_width + sum(widths.values()) + sum(tab_widths.values())
    squeeze = min(1, (bar.width - gaps) / wanted)

    x = bar.right - 24 - play_width * squeeze
    draw_button(
        stage, Box(x, 12, play_width * squeeze, 32), editor.test_word, editor.test, lit=True
    )
    for label, act in buttons.items():
        x -= widths[label] * squeeze + _GAP
        draw_button(stage, Box(x, 12, widths[label] * squeeze, 32), label, act)
    left = _draw_tabs(editor, {tab: width * squeeze for tab, width in tab_widths.items()}) + 16
    room = Box(left, 0, x - 16 - left, bar.height)
    if bar.width >= _ROOMY and room.width >= _LEAST_TITLE and editor.tab != "library":
        _draw_title(editor, room)


def _draw_title(editor: ToolbarHost, room: Box) -> None:
    """Draw the document's title over the number of files that use it, which a click lists."""
    stage, document, count = editor.stage, editor.workspace.document, editor.user_count
    painter, skin, y = stage.painter, stage.painter.skin, 18 if count else 28
    painter.text(
        document.name, room.mid_x, y, skin.text, bold=True, align="centre", room=room.width
    )
    if count:
        words = tr_plural("Used by {count} file", "Used by {count} files", count)
        box = room.trimmed(top=28)
        ink = skin.accent if box.holds(*stage.pointer) else skin.quiet
        painter.text(words, room.mid_x, 39, ink, align="centre", room=room.width)
        show = partial(editor.file_menu.show_users_of, document.name, document.place)
        stage.hit_areas.append(HitArea(box, "Users of this file", show))


def _draw_tabs(editor: ToolbarHost, widths: dict[str, float]) -> float:
    """Draw the tabs, with a dot on each that is unsaved. Returns the x at which they end."""
    stage, painter, skin, x = editor.stage, editor.stage.painter, editor.stage.painter.skin, 8.0
    unsaved = [each.kind for each in editor.workspace.unsaved()]
    for tab, width in widths.items():
        label, is_on = _TAB_NAMES[tab], tab == editor.tab
        box = Box(x, 0, width, TOOLBAR_HEIGHT)
        ink = skin.accent if is_on else skin.text if box.holds(*stage.pointer) else skin.quiet
        painter.text(label, box.mid_x, box.mid_y, ink, bold=True, align="centre", room=width - 8)
        if is_on:
            painter.panel(box.trimmed(left=6, right=6, top=box.height - 4), skin.accent, 2)
        if tab in unsaved:
            painter.disc(Box(box.right - 10, 15, 7, 7), skin.danger)
        stage.hit_areas.append(HitArea(box, f"{label} tab", partial(editor.show, tab)))
        x = box.right
    return x
