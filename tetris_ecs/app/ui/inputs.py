"""The widgets that hold a value."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from typing import Generic, TypeVar

from tetris_ecs.app.ui.keys import NAV, PAD, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import PADDING, Widget
from tetris_ecs.rules.translatable import as_text, tr, tr_context, tr_number
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, Painter

T = TypeVar("T")
Words = str | Callable[[], str]  # A function, where finding them costs the reading of a file.
_PAD_LETTERS = "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 "
_LABEL_GAP = 6  # Between a label and a text field.
_MOST_GIVEN = 24  # The width that a text field gives up to a long label.


def typable(text: str) -> str:
    """The text without its control characters and lone surrogates."""
    return "".join(each for each in text if unicodedata.category(each) not in ("Cc", "Cs"))


def number_words(number: float) -> str:
    """The words for a slider's value that has no unit."""
    return tr_number(number, "g")


class ValueRow(Widget):
    """The base of a row with a label on the left, and a value on the right."""

    share = 0.6  # The fraction of the row's width that the value has.

    @property
    def has_label(self) -> bool:
        return self.share < 0.9

    def field(self, box: Box) -> Box:
        return box.trimmed(left=box.width * (1 - self.share), right=PADDING)

    def draw_label(self, stage: Stage, box: Box, focused: bool) -> None:
        if self.has_label:
            super().draw(stage, box.trimmed(right=box.width * self.share - PADDING - 4), focused)

    def draw_stepped(self, stage: Stage, box: Box, text: str, focused: bool) -> None:
        """Draw the value between two arrows."""
        painter, skin, field = stage.painter, stage.painter.skin, self.field(box)
        arrows, y, room = skin.accent if focused else skin.quiet, box.mid_y, field.width - 24
        painter.text("‹", field.x, y - 2, arrows, MEDIUM, bold=True)
        painter.text("›", field.right, y - 2, arrows, MEDIUM, bold=True, align="right")
        painter.text(text, field.mid_x, y, skin.text, self.size, align="centre", room=room)


class Choice(ValueRow, Generic[T]):
    """A choice of options, which left and right step through. `act` is given the new one."""

    steps = True
    wraps = True

    def __init__(
        self,
        label: str,
        options: Mapping[T, Words],
        value: T,
        act: Callable[[T], object],
        about: str = "",
    ) -> None:
        super().__init__(label, about)
        self.options = dict(options) if value in options else {**options, value: as_text(value)}
        self.value = value
        self.act = act

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        self.draw_label(stage, box, focused)
        words = self.options[self.value]
        self.draw_stepped(stage, box, words if isinstance(words, str) else words(), focused)

    def choose(self, index: int) -> None:
        values = list(self.options)
        value = values[index % len(values) if self.wraps else max(0, min(len(values) - 1, index))]
        if value != self.value:
            self.value = value
            self.act(value)

    def step(self, by: int) -> None:
        self.choose(list(self.options).index(self.value) + by)

    def activate(self) -> None:
        self.step(1)

    def click(self, stage: Stage, box: Box) -> None:
        field = self.field(box)
        self.step(-1 if field.x - PADDING < stage.pointer[0] < field.x + field.width / 3 else 1)


class Slider(Choice[float]):
    """A choice among numbers, with a track to drag along. It stops at each end."""

    wraps = False
    _dragging = False

    def __init__(
        self,
        label: str,
        values: Sequence[float],
        value: float,
        act: Callable[[float], object],
        words: Callable[[float], str] = number_words,
        about: str = "",
    ) -> None:
        options = {each: words(each) for each in sorted({*values, value})}
        super().__init__(label, options, value, act, about)

    def _track(self, box: Box) -> Box:
        field = self.field(box)
        return Box(field.x + 24, box.bottom - 9, field.width - 48, 3)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        super().draw(stage, box, focused)
        painter, skin, track = stage.painter, stage.painter.skin, self._track(box)
        share = list(self.options).index(self.value) / max(1, len(self.options) - 1)
        painter.panel(track, skin.line, 2)
        painter.panel(
            track._replace(width=track.width * share),
            skin.accent if focused else skin.quiet,
            2,
        )

    def activate(self) -> None:
        """Do nothing, since Enter has no meaning for a slider."""

    def click(self, stage: Stage, box: Box) -> None:
        track, x = self._track(box), stage.pointer[0]
        self._dragging = track.x <= x <= track.right
        if self._dragging:
            self.drag(stage, box)
        elif x > track.x - 40:
            self.step(1 if x > track.right else -1)

    def drag(self, stage: Stage, box: Box) -> None:
        if self._dragging:
            track = self._track(box)
            self.choose(round((stage.pointer[0] - track.x) / track.width * (len(self.options) - 1)))


class Toggle(Widget):
    """A switch: Enter flips it, right turns it on, and left turns it off."""

    verb = tr_context("what Enter does to an on/off row", "switch")

    def __init__(
        self, label: str, on: bool, act: Callable[[bool], object], about: str = ""
    ) -> None:
        super().__init__(label, about)
        self.on = on
        self.act = act

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, word = stage.painter, stage.painter.skin, tr("On") if self.on else tr("Off")
        super().draw(stage, box.trimmed(right=max(88, 60 + painter.measure(word))), focused)
        track = Box(box.right - PADDING - 44, box.mid_y - 12, 44, 24)
        painter.panel(track, skin.accent if self.on else skin.line, 12)
        knob = Box(track.x + (23 if self.on else 3), track.y + 3, 18, 18)
        painter.panel(knob, skin.ground if self.on else skin.quiet, 9)
        painter.text(word, track.x - 8, box.mid_y, skin.quiet, align="right")

    def activate(self) -> None:
        self.on = not self.on
        self.act(self.on)

    def step(self, by: int) -> None:
        if self.on != (by > 0):
            self.activate()


class TextField(ValueRow):
    """One line of text to edit.

    Enter starts the typing and ends it. The first character typed replaces the old text.
    """

    verb = tr_context("on a keyboard", "type")

    def __init__(
        self,
        label: str,
        text: str,
        act: Callable[[str], object],
        about: str = "",
        empty: str = "",
        most: int = 40,
    ) -> None:
        super().__init__(label, about)
        self.text = self._before = text
        self.act = act
        self.empty = empty  # What is shown in place of no text.
        self.most = most
        self.join_lines: Callable[[str], str] = str  # Makes one line of a paste that has several.
        self.shown_as: Callable[[str], str] = str  # Gives the words for its text, between edits.
        self._selected = False

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin = stage.painter, stage.painter.skin
        field = self.field(box).trimmed(top=6, bottom=6, right=-8)
        if self.has_label:
            field = self._draw_label_before(painter, box, field)
        painter.panel(field, skin.well, 6)
        painter.outline(field, skin.line, 6, 1)
        shown, x, room = self.text, field.x + 8, field.width - 20
        # A slice is never translated, so a file's own words are shown as they would be typed.
        shown = shown[-120:] if self.busy else self.shown_as(shown[:120])
        while self.busy and shown and painter.measure(shown, self.size) > room:
            shown = shown[1:]
        if self.busy:
            width = painter.measure(shown, self.size)
            mark = (
                (x - 2, width + 4, skin.line) if self._selected else (x + width + 1, 2, skin.accent)
            )
            painter.panel(Box(mark[0], field.y + 4, mark[1], field.height - 8), mark[2], 0)
        if shown or self.busy:
            self.draw_text(painter, shown, field._replace(x=x, width=room))
        else:
            painter.text(self.empty, x, box.mid_y, skin.quiet, self.size, room=room)

    def _draw_label_before(self, painter: Painter, box: Box, field: Box) -> Box:
        """Draw the label, and return what it leaves of the field."""
        x = box.x + PADDING
        room = field.x + _MOST_GIVEN - _LABEL_GAP - x
        used = painter.text(self.label, x, box.mid_y, painter.skin.text, self.size, room=room)
        return field.trimmed(left=max(0, x + used + _LABEL_GAP - field.x))

    def draw_text(self, painter: Painter, text: str, box: Box) -> None:
        painter.text(text, box.x, box.mid_y, painter.skin.text, self.size, room=box.width)

    def activate(self) -> None:
        if not self.busy:
            self.busy, self._selected, self._before = True, bool(self.text), self.text

    def type(self, text: str) -> None:
        text = typable(self.join_lines(text) if "\n" in text else text)
        # The space that opened the field arrives as text too.
        if self.busy and text and (text.strip() or (self.text and not self._selected)):
            self.text = (("" if self._selected else self.text) + text)[: self.most]
            self._selected = False

    def press(self, key: str) -> None:
        if not self.busy:
            return
        nav = NAV.get(key) if len(key) > 1 and key != "space" else None
        if nav is Nav.BACK:
            self.text, self.busy = self._before, False
        elif nav is Nav.ACCEPT or key == "tab":
            self.finish()
        elif key in ("backspace", "delete"):
            self.text, self._selected = "" if self._selected else self.text[:-1], False
        elif nav in STEPS:
            if key.startswith(PAD):
                self._spell(*STEPS[nav])
            self._selected = False

    def _spell(self, across: int, up: int) -> None:
        """Spell by gamepad: up and down change the last letter, right adds one, left drops one."""
        if self._selected or not self.text or across > 0:
            self.text = ("" if self._selected else self.text)[: self.most - 1] + _PAD_LETTERS[0]
        elif across:
            self.text = self.text[:-1]
        else:
            place = (_PAD_LETTERS.find(self.text[-1].upper()) + up) % len(_PAD_LETTERS)
            self.text = self.text[:-1] + _PAD_LETTERS[place]

    @property
    def is_edited(self) -> bool:
        """Whether it holds typing that has not been entered yet."""
        return self.busy and self.text != self._before

    def finish(self) -> None:
        if self.busy:
            self.busy = False
            if self.text != self._before:
                self.act(self.text.strip())

    def legend(self, stage: Stage) -> list[LegendEntry]:
        if not self.busy:
            return []
        pad = stage.using_pad
        return [
            LegendEntry("↑ ↓" if pad else "", tr("letter")),
            LegendEntry("← →" if pad else "", tr("fewer, more")),
            LegendEntry("Pad A" if pad else "Enter", tr("done"), self.finish),
            LegendEntry(
                "Pad B" if pad else "Esc",
                tr("cancel"),
                lambda: self.press("escape"),
            ),
        ]
