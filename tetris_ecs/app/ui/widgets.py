"""The rows of a menu. Each works by keyboard, mouse and gamepad."""

from collections.abc import Callable

from tetris_ecs.app.ui.keys import NAV, STEPS
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, SMALL
from tetris_ecs.view.render.skin import faded

PADDING = 16
Acts = dict[str, Callable[[], object]]  # Buttons, by their labels.


class Widget:
    """The base of every row. By itself it is a label that takes the focus and does nothing."""

    height = 44
    can_focus = True
    busy = False  # It takes every key, until it has finished.
    verb = ""  # What Enter does, for the legend.
    steps = False  # Left and right change it.
    size = MEDIUM  # The size of its text.
    radius = 8
    is_marked = False  # It is the chosen one of a list, or its value has been set.
    is_faulty = False  # Its value is one that the game refuses.

    def __init__(self, label: str, about: str = "") -> None:
        self.label = label
        self.key = label  # Identifies it in its menu. It differs where labels repeat.
        self.about = about

    def draw_ground(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin = stage.painter, stage.painter.skin
        painter.card(box, self.radius)
        if self.is_faulty:
            painter.panel(box, faded(skin.danger, 0.16), self.radius)
            painter.outline(box, skin.danger, self.radius, 1.5)
        if self.is_marked:
            painter.panel(Box(box.x + 4, box.y + 9, 3, box.height - 18), skin.accent, 1.5)
        if focused:
            painter.panel(box, faded(skin.accent, 0.12 if skin.glows else 0.0), self.radius)
            painter.outline(box, skin.accent, self.radius, 2 if skin.glows else 4)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        """Draw the row, over its ground."""
        painter = stage.painter
        room = box.width - 2 * PADDING
        painter.text(
            self.label, box.x + PADDING, box.mid_y, painter.skin.text, self.size, room=room
        )

    def activate(self) -> None:
        """Handle Enter."""

    def click(self, stage: Stage, box: Box) -> None:
        self.activate()

    def drag(self, stage: Stage, box: Box) -> None:
        """Handle a move of the pointer with its button down."""

    def step(self, by: int) -> None:
        """Handle left (-1) or right (1)."""

    def press(self, key: str) -> None:
        """Handle any key while it is busy, and otherwise one that the menu does not use."""

    def type(self, text: str) -> None:
        """Handle text that is typed while it has the focus."""

    def finish(self) -> None:
        """Stop being busy."""

    def legend(self, stage: Stage) -> list[LegendEntry]:
        """The legend's entries for its own keys. While it is busy, they are the whole legend."""
        return []


class Button(Widget):
    """A row that calls `act` when it is chosen."""

    verb = tr("choose")

    def __init__(
        self, label: str, act: Callable[[], object], about: str = "", note: str = ""
    ) -> None:
        super().__init__(label, about)
        self.act = act
        self.note = note  # Quiet text at the right.

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, inner = stage.painter, box.inset(PADDING)
        quiet, room = painter.skin.quiet, inner.width * 0.6
        used = painter.text(
            self.note, inner.right, box.mid_y, quiet, SMALL, align="right", room=room
        )
        super().draw(stage, box._replace(width=box.width - used - 8), focused)

    def activate(self) -> None:
        self.act()


class ArrowWidget(Widget):
    """A row that takes all four arrows after Enter, until Enter or Esc gives them back."""

    def move(self, across: int, up: int) -> None:
        """Handle an arrow."""

    def activate(self) -> None:
        self.busy = True

    def press(self, key: str) -> None:
        if self.busy and (nav := NAV.get(key)):
            self.busy = nav in STEPS
            if self.busy:
                self.move(*STEPS[nav])

    def finish(self) -> None:
        self.busy = False


class Heading(Widget):
    """A small title over a group of rows, which the focus passes by."""

    height = 32
    can_focus = False

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, title = stage.painter, stage.painter.capitals(self.label)
        painter.text(title, box.x, box.bottom - 10, painter.skin.quiet, bold=True, room=box.width)


def draw_button(
    stage: Stage, box: Box, label: str, act: Callable[[], object] | None, *, lit: bool = False
) -> None:
    """Draw a small button outside any menu, for what also has a key. With no `act` it is dim."""
    painter, skin = stage.painter, stage.painter.skin
    ink = skin.ground if lit else skin.text if act else faded(skin.quiet, 0.6)
    if lit:
        painter.panel(box, skin.accent)
    else:
        hovered = act is not None and box.holds(*stage.pointer)
        painter.outline(box, skin.accent if hovered else skin.line, width=1.5)
    painter.text(label, box.mid_x, box.mid_y, ink, bold=lit, align="centre", room=box.width - 8)
    if act is not None:
        stage.hit_areas.append(HitArea(box, label, act))
