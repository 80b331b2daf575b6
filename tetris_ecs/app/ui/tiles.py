"""Tiles with a picture, pills for tabs and buttons, and functions that lay them out."""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from tetris_ecs.app.ui.grid import LazyButton, Placed
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import PADDING, Button, Widget
from tetris_ecs.view.render.art import MEDAL_WIDTH, draw_art, draw_medals
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import fitting_size
from tetris_ecs.view.render.painter import MEDIUM, SMALL, Painter
from tetris_ecs.view.render.skin import faded

AnyWidget = TypeVar("AnyWidget", bound=Widget)
# Of width to height. A tile may have any, but this suits its picture and words.
_TILE_RATIO = 4 / 3


def _pitch_in(tile: Box) -> int:
    """The distance from one of a tile's lines of text to the next."""
    return 24 if tile.height > 180 else 21


class Tile(LazyButton):
    """A large button with a picture, a title, a line about it, and the player's best result."""

    radius = 12
    remembered_as = ""  # Its name in the setting `last_played`, if it can be stored there.
    has_options = False

    def __init__(
        self, label: str, act: Callable[[], object], about: str = "", picture: Sequence[str] = ()
    ) -> None:
        super().__init__(label, act, about)
        self.picture = picture
        self.medals = 0, 0  # The number won, and the number on offer.

    def draw_picture(self, painter: Painter, box: Box) -> None:
        draw_art(painter, self.picture, box, 36 if painter.area.is_portrait else 26)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        facts = box, self.note, self.medals, self.is_loaded
        stage.painter.cached(self, facts, self._draw, stage.painter, box)

    def picture_box(self, box: Box) -> Box:
        pitch = _pitch_in(box)
        return box.inset(PADDING).trimmed(top=pitch - 25, bottom=3 * pitch + 6)

    def _draw(self, painter: Painter, box: Box) -> None:
        skin, inner, pitch = painter.skin, box.inset(PADDING), _pitch_in(box)
        y = box.bottom - pitch
        self.draw_picture(painter, self.picture_box(box))
        room = inner.width + 8
        painter.text(
            self.label, inner.x, y - 2 * pitch - 4, skin.text, MEDIUM, bold=True, room=room
        )
        painter.text(self.about, inner.x, y - pitch - 2, skin.quiet, room=room)
        width = MEDAL_WIDTH * self.medals[1]
        painter.text(self.note, inner.x, y + 2, skin.accent, room=inner.width - width)
        draw_medals(painter, inner.right - width + 3, y + 2, *self.medals)


class Pill(Button):
    """A button as wide as its label. It is `lit` if it is the open tab or the main action."""

    radius = 10

    def __init__(
        self, label: str, act: Callable[[], object], *, lit: bool = False, raised: bool = False
    ) -> None:
        """Pass `raised` for a pill that lies on a card, so that it stands out."""
        super().__init__(label, act)
        self.lit, self.raised, self.size = lit, raised, SMALL

    def draw_ground(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin = stage.painter, stage.painter.skin
        if not self.lit:
            super().draw_ground(stage, box, focused)
            if self.raised and not focused and skin.glows:
                painter.panel(box, skin.line, self.radius)
            return
        painter.panel(box, skin.accent, self.radius)
        if focused:
            painter.outline(box.inset(-4), faded(skin.text, 0.9), self.radius + 4)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter = stage.painter
        ink, room = painter.skin.ground if self.lit else painter.skin.text, box.width - 8
        painter.text(
            self.label, box.mid_x, box.mid_y, ink, self.size, bold=True, align="centre", room=room
        )


def in_a_row(painter: Painter, widgets: Iterable[Widget], row: Box, gap: float = 8) -> Placed:
    """Lay widgets out from the left, each as wide as its label. All narrow if the row is full."""
    widths = {each: painter.measure(each.label, each.size, True) + 2 * PADDING for each in widgets}
    share = min(1, (row.width - gap * (len(widths) - 1)) / max(1, sum(widths.values())))
    placed, x = {}, row.x
    for widget, width in widths.items():
        placed[widget] = row._replace(x=x, width=share * width)
        x += share * width + gap
    return placed


def with_unique_keys(widgets: Sequence[AnyWidget]) -> Sequence[AnyWidget]:
    """Add its index to the key of each widget that repeats an earlier key, and return them all."""
    keys: set[str] = set()
    for place, widget in enumerate(widgets):
        widget.key += f" {place}" if widget.key in keys else ""
        keys.add(widget.key)
    return widgets


def grid_shape(
    area: Box, count: int, *, least: int = 1, most: int | None = None
) -> tuple[int, int]:
    """The columns and rows in which so many tiles are largest.

    The grid has cells for at least `least`, so that a lone tile is not huge. It need not have them
    for more than `most`, where the rest can scroll.
    """
    count = max(least, min(most or count, count))
    shapes = ((columns, math.ceil(count / columns)) for columns in range(1, count + 1))
    return max(
        shapes, key=lambda each: min(area.width / each[0], _TILE_RATIO * area.height / each[1])
    )


def in_a_grid(widgets: Sequence[Widget], area: Box, columns: int, rows: int) -> Placed:
    """Lay widgets out row by row, in cells of one size. Use a `Grid` if they may not all fit."""
    width, height = (area.width + PADDING) / columns, (area.height + PADDING) / rows
    return {
        widget: Box(
            area.x + place % columns * width,
            area.y + place // columns * height,
            width - PADDING,
            height - PADDING,
        )
        for place, widget in enumerate(with_unique_keys(widgets))
    }


def draw_label(
    painter: Painter, words: str, x: float, y: float, room: float | None = None
) -> float:
    """Draw the small capitals that stand over a figure or a card, and return their width."""
    return painter.text(painter.capitals(words), x, y, painter.skin.quiet, bold=True, room=room)


def draw_figures(painter: Painter, box: Box, figures: Sequence[tuple[str, str, str]]) -> None:
    """Draw cards side by side, each with a label, a number and a line under it."""
    width = (box.width + 12) / max(1, len(figures))
    for place, figure in enumerate(figures):
        _draw_figure(painter, box._replace(x=box.x + place * width, width=width - 12), *figure)


def _draw_figure(painter: Painter, box: Box, label: str, value: str, under: str) -> None:
    skin, inner = painter.skin, box.inset(PADDING)
    painter.card(box)
    draw_label(painter, label, inner.x, box.y + 22, inner.width + 12)
    size = fitting_size(painter, value, inner.width)
    painter.text(value, inner.x, box.y + 53, skin.text, size, bold=True, room=inner.width + 8)
    painter.text(under, inner.x, box.y + 84, skin.quiet, room=inner.width + 12)
