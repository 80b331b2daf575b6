"""Draws a mod's own chart on the large card of the results: a list, with any bars and pictures."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from tetris_ecs.app.ui.tiles import draw_label
from tetris_ecs.app.ui.widgets import PADDING
from tetris_ecs.engine.modding.results import ChartRow, value_words
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, SMALL, Painter
from tetris_ecs.view.render.skin import Rgba, faded, rgba

_LEAST_PITCH, _MOST_PITCH = 22, 56
_LARGE_TYPE_FROM = 44  # The pitch at which values have room to be larger.
_GAP = 16


class ChartColumns(NamedTuple):
    """The width of each column of a chart, with the gap after it. One that is empty has none."""

    label: float
    bar: float
    image: float
    value: float
    remark: float


def draw_chart(painter: Painter, box: Box, title: str, rows: Sequence[ChartRow]) -> None:
    """Draw a title, and under it as many of the last rows as fit."""
    inner = box.inset(PADDING)
    area = inner.trimmed(top=28, bottom=-6)
    shown = rows[-max(1, int(area.height // _LEAST_PITCH)) :]
    painter.card(box)
    last = tr("The last {shown} of {total}", shown=len(shown), total=len(rows))
    count = last if len(shown) < len(rows) else ""
    used = painter.text(count, inner.right, box.y + 24, painter.skin.quiet, align="right")
    draw_label(painter, title, inner.x, box.y + 24, inner.width - used)
    pitch = min(_MOST_PITCH, area.height / len(shown))
    size = MEDIUM if pitch >= _LARGE_TYPE_FROM else SMALL
    columns = _columns(painter, shown, area.width + _GAP, pitch, size)
    longest = max(row.bar or 0 for row in shown) or 1
    for place, row in enumerate(shown):
        line = Box(area.x, area.y + place * pitch, area.width, pitch)
        _draw_row(painter, line, columns, row, size)
        if row.bar is not None:
            track = line._replace(x=line.x + columns.label, width=columns.bar - _GAP)
            _draw_bar(painter, track.centred(track.width, 0.45 * pitch), row, row.bar / longest)


def _columns(
    painter: Painter, rows: Sequence[ChartRow], room: float, pitch: float, size: int
) -> ChartColumns:
    """Each column is as wide as its words, up to a share of the room. The bars have the rest."""

    def widest(texts: Iterable[str], share: float, size: int = SMALL, bold: bool = False) -> float:
        width = max(painter.measure(text, size, bold) for text in texts)
        return min(width + 1 + _GAP, share * room) if width else 0

    label = widest((row.label for row in rows), 0.3)
    value = widest((value_words(row.value) for row in rows), 0.3, size, bold=True)
    image = min(pitch, 44) + 7 if any(row.image for row in rows) else 0
    left = room - label - value - image
    if all(row.bar is None for row in rows):
        return ChartColumns(label, 0, image, value, left)
    remark = widest((row.remark for row in rows), 0.7 * left / room)
    return ChartColumns(label, left - remark, image, value, remark)


def _draw_row(painter: Painter, line: Box, columns: ChartColumns, row: ChartRow, size: int) -> None:
    def write(words: str, x: float, column: float, color: Rgba, **style: Any) -> None:
        if words:  # An empty column has no room, and would show an ellipsis.
            painter.text(words, x, y, color, room=column - _GAP, **style)

    skin, x, y = painter.skin, line.x, line.mid_y
    write(row.label, x, columns.label, skin.text)
    x += columns.label + columns.bar
    if row.image is not None:
        side = columns.image - 10
        painter.tile(
            row.image.path, Box(painter.snap(x), painter.snap(y - side / 2), side, side), 0, 1
        )
    x += columns.image
    # Numbers beside bars are compared by their last digits.
    align, at = ("right", x + columns.value - _GAP) if columns.bar else ("left", x)
    write(value_words(row.value), at, columns.value, skin.text, size=size, bold=True, align=align)
    write(row.remark, x + columns.value, columns.remark, skin.quiet)


def _draw_bar(painter: Painter, track: Box, row: ChartRow, share: float) -> None:
    skin = painter.skin
    painter.panel(track, faded(skin.line, 0.45), 4)
    if share:
        color = skin.accent if row.color is None else rgba(row.color)
        painter.panel(track._replace(width=max(4, share * track.width)), color, 4)
