"""Widgets for forms: numbers, long text, a row of options, a colour, and plain words."""

import re
from collections.abc import Callable
from functools import partial
from typing import TypeVar

from tetris_ecs.app.ui.inputs import Choice, Slider, TextField, typable
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import PADDING, Button, Widget
from tetris_ecs.rules.translatable import as_text, tr
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import SMALL, Painter
from tetris_ecs.view.render.skin import faded, rgba
from tetris_ecs.view.render.text_painter import sizes_to_try

T = TypeVar("T")
W = TypeVar("W", bound=Widget)

TWO_LINES = 36  # The height of a paragraph that has two lines, a little shrunk.
_LINE = 20
_ARROW = 26
_SEGMENT_GAP = 8  # The least between the words of two options.


def compact(widget: W) -> W:
    """Give a widget small text and less height, for a form of many rows, and return it."""
    widget.size = SMALL
    if widget.height == Widget.height:
        widget.height = 36
    return widget


def needs_two_lines(painter: Painter, words: str, room: float) -> bool:
    """Whether words are too long for one line, at the size that they have in `TWO_LINES`."""
    return painter.measure(words, sizes_to_try(SMALL)[2]) > room


class Number(TextField):
    """A number that is stepped by left and right, or typed. `step_by` is given 1 or -1."""

    steps = True
    share = 0.42

    def __init__(
        self,
        label: str,
        text: str,
        act: Callable[[str], object],
        step_by: Callable[[int], object],
        about: str = "",
    ) -> None:
        super().__init__(label, text, act, about)
        self.step_by = step_by

    def step(self, by: int) -> None:
        self.step_by(by)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        if self.busy:
            super().draw(stage, box, focused)
        else:
            self.draw_label(stage, box, focused)
            self.draw_stepped(stage, box, self.text or self.empty, focused)

    def click(self, stage: Stage, box: Box) -> None:
        field, x = self.field(box), stage.pointer[0]
        if not self.busy and field.x - PADDING < x < field.x + _ARROW:
            self.step(-1)
        elif not self.busy and x > field.right - _ARROW:
            self.step(1)
        else:
            self.activate()


class TypedSlider(TextField):
    """A slider whose value can also be typed, after Enter or straight away.

    `read` gives the value of a text, or raises. What it refuses leaves the value as it was.
    """

    steps = True

    def __init__(self, slider: Slider, read: Callable[[str], float]) -> None:
        super().__init__(slider.label, "", self._enter, slider.about, most=20)
        self.slider, self._read = slider, read

    def _enter(self, text: str) -> None:
        self.text = ""
        self.slider.act(self._read(text))

    def type(self, text: str) -> None:
        # A number, or the word "instant". Other letters may be the menu's own keys.
        if re.match(r"[-\d.,iI∞]", text):
            self.activate()
        super().type(text)

    def step(self, by: int) -> None:
        self.slider.step(by)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        if self.busy:
            super().draw(stage, box, focused)
        else:
            self.slider.draw(stage, box, focused)

    def click(self, stage: Stage, box: Box) -> None:
        if not self.busy:
            self.slider.click(stage, box)

    def drag(self, stage: Stage, box: Box) -> None:
        if not self.busy:
            self.slider.drag(stage, box)


class TallField(TextField):
    """Text that is typed on one line, and shown on two if it needs them."""

    height = 58
    size = SMALL

    def draw_text(self, painter: Painter, text: str, box: Box) -> None:
        if painter.measure(text) <= box.width:
            super().draw_text(painter, text, box)
        else:
            painter.paragraph(text, box.centred(box.width, 2 * _LINE), painter.skin.text)


class TextArea(TextField):
    """Text on several lines, with a caret, so that it can be read as it is typed."""

    size = SMALL

    def __init__(
        self, label: str, text: str, act: Callable[[str], object], most: int, lines: int = 3
    ) -> None:
        super().__init__(label, text, act, most=most)
        self.lines, self.height = lines, 44 + _LINE * lines
        self.caret, self._has_had_press = 0, False
        self._wrapped: tuple[object, list[int]] = None, [0]

    def field(self, box: Box) -> Box:
        return box.trimmed(left=PADDING, top=34, right=PADDING, bottom=10)

    def _starts(self, painter: Painter, room: float) -> list[int]:
        """The index in the text at which each wrapped line starts."""
        if self._wrapped[0] != (facts := (self.text, room, painter.scale)):
            starts = [0]
            for word in re.finditer(r"\S+", self.text):
                if painter.measure(self.text[starts[-1] : word.end()]) <= room:
                    continue
                if word.start() > starts[-1]:
                    starts.append(word.start())
                for end in range(word.start() + 2, word.end() + 1):  # It may be longer than a line.
                    if painter.measure(self.text[starts[-1] : end]) > room:
                        starts.append(end - 1)
            self._wrapped = facts, starts
        return self._wrapped[1]

    def _shown(self, painter: Painter, field: Box) -> list[tuple[int, str]]:
        """The lines in view, each with its start. The caret's is among them."""
        starts = self._starts(painter, field.width)
        ends = [*starts[1:], len(self.text)]
        last = sum(start <= self.caret for start in starts) if self.busy else 0
        first = max(0, last - self.lines)
        spans = [*zip(starts, ends, strict=True)][first : first + self.lines]
        return [(start, re.sub(r"\s", " ", self.text[start:end])) for start, end in spans]

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, field = stage.painter, stage.painter.skin, self.field(box)
        Widget.draw(self, stage, box._replace(height=32), focused)
        ground = field.trimmed(left=-8, right=-8, top=-3, bottom=-3)
        painter.panel(ground, skin.well, 6)
        painter.outline(ground, skin.line, 6, 1)
        shown, caret = self._shown(painter, field), None
        for row, (start, line) in enumerate(shown):
            y = field.y + (row + 0.5) * _LINE
            if not self.busy and row == self.lines - 1 and start + len(line) < len(self.text):
                line = f"{line.rstrip()}…"
            painter.text(line.rstrip(), field.x, y, skin.text, room=field.width + 6)
            if start <= self.caret:
                across = min(field.width, painter.measure(line[: self.caret - start]))
                caret = Box(field.x + across, y - 8, 2, 16)
        if self.busy and caret:
            painter.panel(caret, skin.accent, 0)

    def activate(self) -> None:
        if not self.busy:
            super().activate()
            self.caret, self._selected, self._has_had_press = len(self.text), False, False

    def click(self, stage: Stage, box: Box) -> None:
        painter, field, (x, y) = stage.painter, self.field(box), stage.pointer
        shown = self._shown(painter, field)
        self.activate()
        if 0 <= (row := int((y - field.y) // _LINE)) < len(shown):
            start, line = shown[row]
            places = range(len(line) + 1)
            self.caret = start + min(
                places, key=lambda n: abs(field.x + painter.measure(line[:n]) - x)
            )

    def type(self, text: str) -> None:
        text = typable(text.replace("\n", " "))[: max(0, self.most - len(self.text))]
        # The space that opened the field arrives as text too, with no press of its own.
        if self.busy and (text != " " or self._has_had_press):
            self._replace(self.caret, self.caret, text)

    def _replace(self, start: int, end: int, text: str) -> None:
        self.text, self.caret = self.text[:start] + text + self.text[end:], start + len(text)

    def press(self, key: str) -> None:
        starts, caret = self._wrapped[1], self.caret
        row = max(0, sum(start <= caret for start in starts) - 1)
        above, below = starts[max(0, row - 1)], [*starts, len(self.text)][row + 1]
        places = {"left": caret - 1, "right": caret + 1, "home": 0, "end": len(self.text)}
        places |= {"up": caret - starts[row] + above, "down": caret - starts[row] + below}
        if not self.busy:
            return
        self._has_had_press = True
        if key in places:
            self.caret = max(0, min(len(self.text), places[key]))
        elif key == "backspace":
            self._replace(max(0, caret - 1), caret, "")
        elif key == "delete":
            self._replace(caret, caret + 1, "")
        else:
            before = self.text
            super().press(key)
            if self.text != before:  # A gamepad spells at the end.
                self.caret = len(self.text)


class Segments(Choice[T]):
    """A choice among a few options, which are all in view."""

    height = 36

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, inner = stage.painter, stage.painter.skin, box.inset(4)
        size, widths = self._fitted(painter, inner.width)
        x, spare = inner.x, (inner.width - sum(widths)) / len(widths)
        for index, (value, words) in enumerate(self.options.items()):
            part, is_on = inner._replace(x=x, width=widths[index] + spare), value == self.value
            if is_on:
                painter.panel(part, skin.accent, 6)
            ink = skin.ground if is_on else skin.text
            text, y, room = as_text(words), part.mid_y, part.width - 4
            painter.text(text, part.mid_x, y, ink, size, bold=is_on, align="centre", room=room)
            stage.hit_areas.append(
                HitArea(part, f"{self.label}: {words}", partial(self.choose, index))
            )
            x = part.right

    def _fitted(self, painter: Painter, width: float) -> tuple[float, list[float]]:
        """The one size of text that keeps all the options apart, and the width of each."""
        for size in sizes_to_try(SMALL):
            widths = [painter.measure(as_text(each), size, True) for each in self.options.values()]
            if sum(widths) + _SEGMENT_GAP * len(widths) <= width:
                break
        squeeze = min(1, (width - 4 * len(widths)) / sum(widths))
        return size, [each * squeeze for each in widths]

    def click(self, stage: Stage, box: Box) -> None:
        """Do nothing, since each option has a hit area of its own."""


class ColorRow(Button):
    """A colour's name and a patch of it. None is no colour."""

    def __init__(self, label: str, color: str | None, act: Callable[[], object]) -> None:
        super().__init__(label, act, note=color or tr("Not set"))
        self.color = color

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        super().draw(stage, box.trimmed(right=44), focused)
        patch = Box(box.right - 48, box.y + 7, 36, box.height - 14)
        if self.color:
            stage.painter.panel(patch, rgba(self.color), 5)
        stage.painter.outline(patch, faded(stage.painter.skin.text, 0.5), 5, 1)


class Note(Widget):
    """A few lines of quiet words, which the focus passes by."""

    can_focus = False

    def __init__(self, words: str, lines: int = 2) -> None:
        super().__init__(words)
        self.height = _LINE * lines + 6

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        stage.painter.paragraph(self.label, box.trimmed(top=3, left=2), stage.painter.skin.quiet)
