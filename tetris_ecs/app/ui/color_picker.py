"""A colour picker, as four rows of a menu: shade, hue, swatches and hex."""

import colorsys
from collections.abc import Callable

from tetris_ecs.app.ui.inputs import TextField
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import ArrowWidget, Widget
from tetris_ecs.rules.color import checked_color
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import WHITE, Rgba, rgba

SWATCHES = ("#ea5560", "#f0953c", "#f0c93c", "#57c867", "#36c3dd", "#4f7bea", "#a862e0", "#f27fc0")
_BLACK = (0.0, 0.0, 0.0, 1.0)
_STRIPS = 64


def _color(hue: float, saturation: float, value: float) -> Rgba:
    return (*colorsys.hsv_to_rgb(hue, saturation, value), 1.0)


def _clamped(value: float) -> float:
    return max(0.0, min(1.0, value))


class ColorPicker:
    """The colour that is being picked, and its rows. `act` is given each new one, in hex.

    It stores the hue itself, since a grey has none to read back.
    """

    def __init__(self, act: Callable[[str], object]) -> None:
        self.act = act
        self.color = ""
        self.hsv = (0.0, 0.0, 0.0)

    def widgets(self, color: str) -> list[Widget]:
        if color != self.color:
            self.color, self.hsv = color, colorsys.rgb_to_hsv(*rgba(color)[:3])
        typed = TextField(
            tr_context("of a colour", "Hex"),
            color,
            lambda text: self.act(checked_color(text)),
            most=24,
        )
        return [
            _Shade(tr_context("of a colour", "Shade"), self),
            _Hue(tr("Hue"), self),
            _Swatches(tr("Swatches"), self),
            typed,
        ]

    def pick(self, hue: float, saturation: float, value: float) -> None:
        self.hsv = _clamped(hue), _clamped(saturation), _clamped(value)
        self.color = checked_color([round(255 * part) for part in _color(*self.hsv)[:3]])
        self.act(self.color)


class _PickerRow(Widget):
    steps = True

    def __init__(self, label: str, picker: ColorPicker) -> None:
        super().__init__(label)
        self.picker = picker

    def click(self, stage: Stage, box: Box) -> None:
        self.drag(stage, box)

    def drag(self, stage: Stage, box: Box) -> None:
        (x, y), inner = stage.pointer, box.inset(8)
        self.point(
            _clamped((x - inner.x) / inner.width), _clamped((inner.bottom - y) / inner.height)
        )

    def point(self, across: float, up: float) -> None:
        """Pick what is at these fractions of its width and height."""

    def draw_strips(self, stage: Stage, box: Box, color: Callable[[float], Rgba]) -> None:
        for index in range(_STRIPS):
            left = box.x + box.width * index / _STRIPS
            strip = Box(left, box.y, min(box.width / _STRIPS + 2, box.right - left), box.height)
            stage.painter.panel(strip, color(index / (_STRIPS - 1)), 0)

    def draw_ring(self, stage: Stage, x: float, y: float) -> None:
        stage.painter.outline(Box(x, y, 0, 0).inset(-8), _BLACK, 8, 4)
        stage.painter.outline(Box(x, y, 0, 0).inset(-7), WHITE, 8, 2)


class _Shade(_PickerRow, ArrowWidget):
    height = 120
    verb = tr("move in the square")

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        inner, (hue, saturation, value) = box.inset(8), self.picker.hsv
        self.draw_strips(stage, inner, lambda share: _color(hue, share, 1))
        stage.painter.fade(inner, _BLACK, 0, 1)
        self.draw_ring(
            stage, inner.x + saturation * inner.width, inner.bottom - value * inner.height
        )

    def point(self, across: float, up: float) -> None:
        self.picker.pick(self.picker.hsv[0], across, up)

    def step(self, by: int) -> None:
        self.move(by, 0)

    def move(self, across: int, up: int) -> None:
        self.point(self.picker.hsv[1] + across / 20, self.picker.hsv[2] + up / 20)

    def legend(self, stage: Stage) -> list[LegendEntry]:
        if not self.busy:
            return []
        return [
            LegendEntry("← ↑ ↓ →", tr_context("of a colour", "shade")),
            LegendEntry("Enter", tr("done"), self.finish),
        ]


class _Hue(_PickerRow):
    height = 32

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        inner = box.inset(8)
        self.draw_strips(stage, inner, lambda share: _color(share, 0.85, 1))
        self.draw_ring(stage, inner.x + self.picker.hsv[0] * inner.width, inner.mid_y)

    def point(self, across: float, up: float) -> None:
        self.picker.pick(across, *self.picker.hsv[1:])

    def step(self, by: int) -> None:
        self.point((self.picker.hsv[0] + by / 36) % 1, 0)


class _Swatches(_PickerRow):
    height = 40

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        inner = box.inset(8)
        pitch = inner.width / len(SWATCHES)
        for index, color in enumerate(SWATCHES):
            swatch = Box(inner.x + index * pitch + 2, inner.y, pitch - 4, inner.height)
            stage.painter.panel(swatch, rgba(color), 5)
            if color == self.picker.color:
                stage.painter.outline(swatch.inset(-2), stage.painter.skin.text, 7)

    def point(self, across: float, up: float) -> None:
        self.picker.act(SWATCHES[min(len(SWATCHES) - 1, int(across * len(SWATCHES)))])

    def step(self, by: int) -> None:
        now = SWATCHES.index(self.picker.color) if self.picker.color in SWATCHES else -1
        self.picker.act(SWATCHES[(now + by) % len(SWATCHES)])
