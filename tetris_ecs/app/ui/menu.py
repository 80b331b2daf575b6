"""A grid of widgets that can be drawn and used, and the base of screens that have one."""

from collections.abc import Sequence
from functools import partial

from tetris_ecs.app.ui.grid import PAGE_KEYS, Grid, Placed, load_some
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Widget
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box


class Menu(Grid):
    """A grid that draws and loads the widgets in view, and passes keys and clicks on to them."""

    def __init__(self, stage: Stage, widgets: Sequence[Widget] = ()) -> None:
        super().__init__(stage)
        self.active = True  # Whether the focus is drawn.
        self.follows_pointer = True  # Whether the focus goes to whatever the pointer is over.
        self.fill(widgets)

    def fill(self, widgets: Sequence[Widget], focus: str | int = "") -> None:
        super().fill(widgets, focus)
        self._to_load: list[Widget] = []

    def load(self, then: Sequence[Widget] = ()) -> None:
        """Load a few of the widgets that were last drawn, and then of these. Call it each frame.

        New widgets are therefore drawn once before they are loaded, so a screen opens at once.
        """
        load_some([*self._to_load, *then])

    def press(self, key: str) -> None:
        widget, nav = self.focused, NAV.get(key)
        if nav is not None and not widget.busy:
            self.stage.speaker.play("menu")
        if widget.busy:
            widget.press(key)
        elif key == "tab":
            self.cycle(-1 if self.stage.holds("shift") else 1)
        elif key in PAGE_KEYS:
            self.turn_page(PAGE_KEYS[key])
        elif nav is Nav.ACCEPT:
            widget.activate()
        elif nav in (Nav.LEFT, Nav.RIGHT) and self.columns == 1:
            widget.step(STEPS[nav][0])
        elif nav is not None and nav in STEPS:
            self.follow_arrow(nav)
        else:
            widget.press(key)

    def draw(self, area: Box) -> None:
        """Draw as many rows as fit, scrolled so that the focus is among them."""
        placed, shown = self.lay_out(area), self.in_view
        self._draw_widgets(placed, shown.start)
        self.draw_scroll_bar()
        # The rows just out of view are loaded too, so that they do not scroll in blank.
        self._to_load += self.widgets[
            max(0, shown.start - self.columns) : shown.stop + self.columns
        ]

    def _draw_widgets(self, placed: Placed, first_index: int) -> None:
        stage, self._to_load = self.stage, list(placed)
        for index, (widget, box) in enumerate(placed.items(), first_index):
            focused = index == self.index and self.active
            if widget.can_focus:
                widget.draw_ground(stage, box, focused)
                click, drag = partial(self._click, widget, box), partial(widget.drag, stage, box)
                hover = partial(self.point_at, index) if self.follows_pointer else None
                stage.hit_areas.append(HitArea(box, widget.key, click, hover, drag))
            widget.draw(stage, box, focused)

    def _click(self, widget: Widget, box: Box) -> None:
        if widget is not self.focused:
            self.focused.finish()
        if widget in self.widgets:  # The menu may have been filled again since it was drawn.
            self.move_to(self.widgets.index(widget))
            widget.click(self.stage, box)


class MenuScreen(Screen):
    """The base of a screen whose keys go to one menu, and which Esc leaves."""

    back_word = tr("back")
    arrows = "↑ ↓"  # The keys that the legend shows for moving the focus.
    ignores_space = False  # For a screen that cuts into play, where Space is a hard drop.

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.menu = Menu(stage)

    @property
    def is_portrait(self) -> bool:
        return self.painter.area.is_portrait

    @property
    def takes_every_key(self) -> bool:
        return self.menu.focused.busy

    @property
    def is_typing(self) -> bool:
        return self.menu.focused.busy

    def back(self) -> None:
        self.menu.focused.finish()
        self.stage.pop()

    def press(self, key: str) -> None:
        if key == "space" and self.ignores_space and not self.takes_every_key:
            return
        if NAV.get(key) is Nav.BACK and not self.takes_every_key:
            self.back()
        elif self.stage.chord(key) == "v" and self.takes_every_key:
            self.type(self.stage.clipboard.text[:1000])
        elif not self.run_shortcut(key):
            self.menu.press(key)

    def more_legend(self) -> list[LegendEntry]:
        """The screen's own entries in the legend. One that `shortcut` makes binds its keys too."""
        return []

    def run_shortcut(self, key: str) -> bool:
        """Act on a key that the legend binds, unless typing goes on. Returns whether it did."""
        if self.takes_every_key:
            return False
        stage = self.stage
        names = {stage.keyboard.letter(key), f"ctrl+{stage.chord(key)}"}
        for entry in [*self.menu.focused.legend(stage), *self.more_legend()]:
            if entry.click is not None and names.intersection(entry.presses):
                entry.click()
                return True
        return False

    def type(self, text: str) -> None:
        self.menu.focused.type(text)

    def scroll(self, steps: int) -> None:
        if not self.takes_every_key:
            self.menu.scroll(steps)

    def update(self, seconds: float) -> None:
        self.menu.load()

    def close(self) -> None:
        self.menu.focused.finish()

    def draw_legend(self, *more: LegendEntry) -> None:
        stage, widget = self.stage, self.menu.focused
        accept, back = ("Pad A", "Pad B") if stage.using_pad else ("Enter", "Esc")
        shared = [
            LegendEntry(self.arrows if len(self.menu.widgets) > 1 else "", tr("move")),
            LegendEntry("← →" if widget.steps else "", tr("change")),
            LegendEntry(accept if widget.verb else "", widget.verb, widget.activate),
        ]
        last = LegendEntry(back if self.back_word else "", self.back_word, self.back)
        own = widget.legend(stage)
        draw_legend(
            stage, own if widget.busy else [*shared, *own, *self.more_legend(), *more, last]
        )
