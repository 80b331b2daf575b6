"""A column of widgets with a focus, and the screen that is built round one."""

from collections.abc import Callable, Sequence
from functools import partial

from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Widget
from tetris_ecs.view.render.geometry import Box

GAP = 4


def draw_scroll_bar(
    stage: Stage, area: Box, shown: range, count: int, follow: Callable[[float], object]
) -> None:
    """Beside an area that shows some of `count` rows. `follow` gets the row dragged to."""
    recording = Box(area.right + 8, area.y, 4, area.height)
    top, height = (
        recording.y + recording.height * shown.start / count,
        recording.height * len(shown) / count,
    )
    stage.painter.panel(recording, stage.painter.skin.panel, 2)
    stage.painter.panel(recording._replace(y=top, height=height), stage.painter.skin.quiet, 2)

    def drag() -> None:
        follow((stage.pointer[1] - recording.y) / recording.height * count)

    stage.hit_areas.append(
        HitArea(recording.centred(20, recording.height), "scroll bar", drag, drag=drag)
    )


class Menu:
    """Draws its widgets, scrolls to keep the focus in view, and hands the focused one its keys."""

    def __init__(self, stage: Stage, widgets: Sequence[Widget] = ()) -> None:
        self.stage = stage
        self.widgets: list[Widget] = []
        self.active = True  # It shows its focus.
        self._focus = self._first = 0
        self._shown = range(0)
        self.fill(widgets)

    def fill(self, widgets: Sequence[Widget], focus: str | int = "") -> None:
        """Replace the widgets. The focus goes to this label or place, or stays where it is."""
        if isinstance(focus, int):
            self._focus = focus
        self.widgets = list(widgets)
        labels = [widget.label for widget in widgets]
        kept = (
            labels.index(str(focus))
            if focus and focus in labels
            else min(self._focus, len(labels) - 1)
        )
        self._focus = max(0, kept)
        if not self.focused.can_focus:
            self.move(1)

    @property
    def focused(self) -> Widget:
        return self.widgets[self._focus] if self.widgets else Widget("")

    @property
    def height(self) -> float:
        return sum(widget.height + GAP for widget in self.widgets) - GAP

    def move(self, by: int, *, wrap: bool = True) -> None:
        count = len(self.widgets)
        for index in range(self._focus + by, self._focus + by * (count + 1), by):
            if (wrap or 0 <= index < count) and self.widgets[index % count].can_focus:
                self._focus = index % count
                return

    def scroll(self, steps: int) -> None:
        """Bring more rows into view, or move the focus if there are none that way."""
        edge = self._shown.stop - 1 if steps > 0 else self._shown.start
        if 0 < edge < len(self.widgets) - 1:
            self._focus = edge
        self.move(1 if steps > 0 else -1, wrap=False)

    def press(self, key: str) -> None:
        widget, nav = self.focused, NAV.get(key)
        if nav is not None and not widget.busy:
            self.stage.speaker.play("menu")
        if widget.busy:
            widget.press(key)
        elif key == "tab":
            self.move(-1 if self.stage.holds("shift") else 1)
        elif nav is Nav.ACCEPT:
            widget.activate()
        elif nav in (Nav.UP, Nav.DOWN):
            self.move(-STEPS[nav][1])
        elif nav in (Nav.LEFT, Nav.RIGHT):
            widget.step(STEPS[nav][0])
        else:
            widget.press(key)

    def draw(self, area: Box) -> None:
        """As many rows as fit, scrolled so that the focus is among them."""
        self._shown = shown = self._in_view(area.height)
        y = area.y
        for index in shown:
            box = Box(area.x, y, area.width, self.widgets[index].height)
            self._draw_widget(index, box)
            y = box.bottom + GAP
        if len(shown) < len(self.widgets):
            self._draw_bar(area._replace(height=y - GAP - area.y), shown)

    def _draw_widget(self, index: int, box: Box) -> None:
        stage, widget, focused = (
            self.stage,
            self.widgets[index],
            index == self._focus and self.active,
        )
        if widget.can_focus:
            widget.draw_ground(stage, box, focused)
            click, drag = partial(self._click, widget, box), partial(widget.drag, stage, box)
            stage.hit_areas.append(
                HitArea(box, widget.key, click, partial(self._hover, index), drag)
            )
        widget.draw(stage, box, focused)

    def _in_view(self, room: float) -> range:
        heights = [widget.height + GAP for widget in self.widgets]
        self._first = min(self._first, self._focus)
        is_under_heading = self._first and not self.widgets[self._first - 1].can_focus
        if is_under_heading and self._first == self._focus:
            self._first -= 1  # Keep a heading with its first row.
        while (
            self._first < self._focus and sum(heights[self._first : self._focus + 1]) > room + GAP
        ):
            self._first += 1
        end = self._first
        while end < len(heights) and sum(heights[self._first : end + 1]) <= room + GAP:
            end += 1
        return range(self._first, end)

    def _draw_bar(self, area: Box, shown: range) -> None:
        count = len(self.widgets)

        def follow(row: float) -> None:
            self._hover(max(0, min(count - 1, int(row))))

        draw_scroll_bar(self.stage, area, shown, count, follow)

    def _hover(self, index: int) -> None:
        if not self.focused.busy and index < len(self.widgets) and self.widgets[index].can_focus:
            self._focus = index

    def _click(self, widget: Widget, box: Box) -> None:
        if widget is not self.focused:
            self.focused.finish()
        if widget in self.widgets:  # The menu may have been filled again since it was drawn.
            self._focus = self.widgets.index(widget)
            widget.click(self.stage, box)


class MenuScreen(Screen):
    """The base of a screen whose keys go to one menu, and which Esc leaves."""

    back_word = "back"
    arrows = "↑ ↓"  # Those that move the focus.

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.menu = Menu(stage)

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
        if NAV.get(key) is Nav.BACK and not self.takes_every_key:
            self.back()
        elif self.stage.chord(key) == "v" and self.takes_every_key:
            self.type(self.stage.clipboard.text[:1000])
        else:
            self.menu.press(key)

    def type(self, text: str) -> None:
        self.menu.focused.type(text)

    def scroll(self, steps: int) -> None:
        if not self.takes_every_key:
            self.menu.scroll(steps)

    def close(self) -> None:
        self.menu.focused.finish()

    def draw_legend(self, *more: LegendEntry) -> None:
        stage, widget = self.stage, self.menu.focused
        accept, back = ("Pad A", "Pad B") if stage.using_pad else ("Enter", "Esc")
        shared = [
            LegendEntry(self.arrows if len(self.menu.widgets) > 1 else "", "move"),
            LegendEntry("← →" if widget.steps else "", "change"),
            LegendEntry(accept if widget.verb else "", widget.verb, widget.activate),
        ]
        last = LegendEntry(back if self.back_word else "", self.back_word, self.back)
        own = widget.legend(stage)
        draw_legend(stage, own if widget.busy else [*shared, *own, *more, last])
