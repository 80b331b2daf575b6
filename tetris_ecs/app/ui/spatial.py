"""Menus whose widgets lie anywhere on the screen, where an arrow key goes to the nearest."""

from collections.abc import Mapping

from tetris_ecs.app.ui.grid import PAGE_KEYS, Grid, Placed
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.menu import Menu, MenuScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import PADDING, Widget
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE

TAB_KEYS = {"tab": 1, "pad:rightshoulder": 1, "pad:leftshoulder": -1}


def _distance(start: Box, end: Box, nav: Nav) -> float | None:
    """The distance from one box to another in this direction, or None if it is not that way."""
    if nav in (Nav.UP, Nav.DOWN):  # Swap x and y, so that the direction is left or right.
        start, end = (Box(box.y, box.x, box.height, box.width) for box in (start, end))
    ahead = end.x - start.right if nav in (Nav.RIGHT, Nav.DOWN) else start.x - end.right
    if ahead < -1:
        return None
    aside = max(0, end.y - start.bottom + 1, start.y - end.bottom + 1)
    return ahead + (1000 + 2 * aside if aside else 0) + abs(end.y - start.y) / 100


class SpatialMenu(Menu):
    """A menu whose widgets are each placed in a box of their own. It does not scroll."""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.boxes: Placed = {}

    def place(self, boxes: Mapping[Widget, Box], focus: str = "") -> None:
        """Replace the widgets. The focus goes to this key, or else stays with the same key."""
        keys = [widget.key for widget in boxes]
        wanted = next((each for each in (focus, self.focused.key) if each and each in keys), None)
        self.boxes = dict(boxes)
        self.fill(list(boxes), "" if wanted is None else keys.index(wanted))

    def beside(self, widget: Widget, nav: Nav) -> Widget | None:
        """The widget that an arrow leads to from this one. Any in line with it are preferred."""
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
            self.move_to(self.widgets.index(other))

    def scroll(self, steps: int) -> None:
        self.press("down" if steps > 0 else "up")

    def draw_all(self) -> None:
        self._draw_widgets(self.boxes, 0)


class SpatialScreen(MenuScreen):
    """The base of a screen whose widgets lie anywhere.

    A subclass writes `lay_out`, and calls `refresh` whenever that would return something new. It
    may also write `draw_page`, for whatever lies under the widgets.
    """

    menu: SpatialMenu
    title = ""
    arrows = "← ↑ ↓ →"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.menu = SpatialMenu(stage)
        self._laid_out_for: tuple[Box, float] | None = None

    @property
    def page(self) -> Box:
        """The part of the window that is used, above the legend."""
        area = self.painter.area
        return area.centred(min(1152, area.width - 64), area.height).trimmed(top=32, bottom=56)

    def lay_out(self) -> Placed:
        raise NotImplementedError

    def refresh(self, focus: str = "") -> None:
        self._laid_out_for = self.painter.area, self.painter.scale
        self.menu.place(self.lay_out(), focus)

    def draw(self, seconds: float) -> None:
        # The window has been resized. The scale counts too, since words are measured in pixels.
        if self._laid_out_for != (self.painter.area, self.painter.scale):
            self.stage.guarded(self.menu.focused.finish)  # What was typed may be refused.
            self.refresh()
        self.draw_page(seconds)
        self.menu.draw_all()
        self.draw_legend()

    def draw_page(self, seconds: float) -> None:
        self.draw_title(self.title)

    def draw_title(self, words: str, room: float | None = None) -> None:
        painter, page = self.painter, self.page
        room = page.width if room is None else room
        painter.text(words, page.x, page.y + 16, painter.skin.text, LARGE, bold=True, room=room)

    def tab_step(self, key: str) -> int:
        """The way that a key moves through tabs: 1 for the next, -1 for the previous, or 0."""
        if self.takes_every_key:
            return 0
        return -1 if key == "tab" and self.stage.holds("shift") else TAB_KEYS.get(key, 0)

    def tab_entry(self, meaning: str) -> LegendEntry:
        key = "LB RB" if self.stage.using_pad else "Tab"
        return LegendEntry(key, meaning, lambda: self.press("tab"))


class GridScreen(SpatialScreen):
    """The base of a screen that has a scrolling grid among its other widgets.

    A subclass fills `grid`, and includes `grid.lay_out` in its own `lay_out`.
    """

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.grid = Grid(stage)
        self.grid.gap = PADDING
        # The menu has only the part of the grid that is in view. Each follows the other's focus.
        self.grid.on_move, self.menu.on_move = self._follow_grid, self._follow_menu

    def refresh(self, focus: str = "") -> None:
        keys = [widget.key for widget in self.grid.widgets]
        if (key := focus or self.menu.focused.key) in keys:
            self.grid.index = keys.index(key)
        super().refresh(focus)

    @property
    def _is_in_grid(self) -> bool:
        return self.menu.focused in self.grid.widgets

    def _follow_grid(self) -> None:
        if not self.takes_every_key:  # Laying out again would lose what is being typed.
            super().refresh(self.grid.focused.key if self._is_in_grid else "")

    def _follow_menu(self) -> None:
        if self._is_in_grid:
            self.grid.index = self.grid.widgets.index(self.menu.focused)

    def moves_in_grid(self, nav: Nav | None) -> bool:
        """Whether this arrow takes the focus from one row of the grid to another."""
        if nav not in (Nav.UP, Nav.DOWN) or not self._is_in_grid:
            return False
        return 0 <= self.grid.row - STEPS[nav][1] < self.grid.row_count

    def press(self, key: str) -> None:
        nav = NAV.get(key)
        if nav is not None and self.moves_in_grid(nav):
            self.stage.speaker.play("menu")
            self.grid.move_to(self.grid.index - STEPS[nav][1] * self.grid.columns)
        elif key in PAGE_KEYS and not self.takes_every_key:
            self.grid.turn_page(PAGE_KEYS[key])
        else:
            super().press(key)

    def scroll(self, steps: int) -> None:
        if self.grid.can_scroll and not self.takes_every_key:
            self.grid.scroll(steps)
        else:
            super().scroll(steps)

    def draw(self, seconds: float) -> None:
        super().draw(seconds)
        self.grid.draw_scroll_bar()
