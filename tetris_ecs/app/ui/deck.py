"""Widgets that lie anywhere on a screen, such as tiles and cards. An arrow goes to the nearest."""

from collections.abc import Mapping

from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.menu import Menu, MenuScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Widget
from tetris_ecs.view.render.geometry import Box

Placed = dict[Widget, Box]
TAB_KEYS = {"tab": 1, "pad:rightshoulder": 1, "pad:leftshoulder": -1}


def _distance(start: Box, end: Box, nav: Nav) -> float | None:
    """How far off a box is, going this way, or None if it does not lie that way."""
    if nav in (Nav.UP, Nav.DOWN):  # Turned on its side, so that the way is left or right.
        start, end = (Box(box.y, box.x, box.height, box.width) for box in (start, end))
    ahead = end.x - start.right if nav in (Nav.RIGHT, Nav.DOWN) else start.x - end.right
    if ahead < -1:
        return None
    aside = max(0, end.y - start.bottom + 1, start.y - end.bottom + 1)
    return ahead + (1000 + 2 * aside if aside else 0) + abs(end.y - start.y) / 100


class Deck(Menu):
    """A menu whose widgets each have a box of their own."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.boxes: Placed = {}

    def place(self, boxes: Mapping[Widget, Box], focus: str = "") -> None:
        """Replace the widgets. The focus goes to this key, or else stays with its own."""
        keys = [widget.key for widget in boxes]
        wanted = next((each for each in (focus, self.focused.key) if each and each in keys), None)
        self.boxes = dict(boxes)
        self.fill(list(boxes), "" if wanted is None else keys.index(wanted))

    def beside(self, widget: Widget, nav: Nav) -> Widget | None:
        """The one that an arrow leads to from this one. One in line with it comes first."""
        if widget not in self.boxes:
            return None
        found = {
            other: distance
            for other, box in self.boxes.items()
            if other.can_focus and (distance := _distance(self.boxes[widget], box, nav)) is not None
        }
        return min(found, key=found.__getitem__, default=None)

    def press(self, key: str) -> None:
        widget, nav = self.focused, NAV.get(key)
        changes = widget.steps and nav in (Nav.LEFT, Nav.RIGHT)
        if nav is None or nav not in STEPS or widget.busy or changes:
            super().press(key)
        elif (other := self.beside(widget, nav)) is not None:
            self.stage.speaker.play("menu")
            self._focus = self.widgets.index(other)

    def scroll(self, steps: int) -> None:
        self.press("down" if steps > 0 else "up")

    def draw_all(self) -> None:
        for index, box in enumerate(self.boxes.values()):
            self._draw_widget(index, box)


class DeckScreen(MenuScreen):
    """A subclass writes `lay_out`, and calls `refresh` whenever that would give something new."""

    menu: Deck
    arrows = "← ↑ ↓ →"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.menu = Deck(stage)
        self._laid_out_for: Box | None = None

    @property
    def page(self) -> Box:
        """The part of the window that is used, above the legend."""
        area = self.painter.area
        return area.centred(min(1152, area.width - 64), 720).trimmed(top=32, bottom=56)

    def lay_out(self) -> Placed:
        raise NotImplementedError

    def refresh(self, focus: str = "") -> None:
        self._laid_out_for = self.painter.area
        self.menu.place(self.lay_out(), focus)

    def fit_window(self) -> None:
        """Call this before drawing."""
        if self._laid_out_for != self.painter.area:
            self.stage.guarded(self.menu.focused.finish)  # What was typed may be refused.
            self.refresh()

    def tab_step(self, key: str) -> int:
        """1 or -1 for a key that goes to the next tab or the one before, and otherwise 0."""
        if self.takes_every_key:
            return 0
        return -1 if key == "tab" and self.stage.holds("shift") else TAB_KEYS.get(key, 0)

    def tab_entry(self, meaning: str) -> LegendEntry:
        key = "LB RB" if self.stage.using_pad else "Tab"
        return LegendEntry(key, meaning, lambda: self.press("tab"))
