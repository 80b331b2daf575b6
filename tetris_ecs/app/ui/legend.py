"""The legend: the row of keys and their meanings at the bottom of every screen."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tetris_ecs.app.ui.keys import PAD, key_label
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MIN_WIDTH, Painter
from tetris_ecs.view.render.skin import Rgba

CAP_HEIGHT = 24
_GAP = 20
_ROW_PITCH = 27  # Where there are two rows.


class LegendEntry(NamedTuple):
    """One key of a legend, and what a click on it does."""

    key: str  # As the player sees it.
    meaning: str
    click: Callable[[], object] | None = None
    presses: Sequence[str] = ()  # The keys that do as a click does, on a `MenuScreen`.


def shortcut(
    stage: Stage, presses: Sequence[str], meaning: str, act: Callable[[], object]
) -> LegendEntry:
    """An entry that both shows a key and binds it. It shows the first on the device in use.

    A letter goes by what its key types, and is written "ctrl+v" if it needs Ctrl.
    """
    shown = next((key for key in presses if key.startswith(PAD) == stage.using_pad), presses[0])
    return LegendEntry("Del" if shown == "delete" else key_label(shown), meaning, act, presses)


def cap_width(painter: Painter, label: str) -> float:
    """How wide `draw_cap` draws this label."""
    return max(CAP_HEIGHT, painter.measure(label) + 14)


def draw_cap(painter: Painter, label: str, x: float, y: float, edge: Rgba | None = None) -> Box:
    """Draw a key cap with the middle of its left side at x and y, and return its box."""
    box = Box(x, y - CAP_HEIGHT / 2, cap_width(painter, label), CAP_HEIGHT)
    painter.panel(box, painter.skin.panel, 6)
    painter.outline(box, edge or painter.skin.line, 6, 1)
    painter.text(label, box.mid_x, y, painter.skin.text, align="centre")
    return box


class CachedLegend:
    """A legend that is worked out again only when something that it shows has changed."""

    def __init__(self, stage: Stage, entries: Callable[[], Iterable[LegendEntry]]) -> None:
        self.stage, self.entries = stage, entries
        self._hit_areas: list[HitArea] = []

    def draw(self, facts: object) -> None:
        stage = self.stage
        pointer = stage.pointer if stage.pointer[1] > stage.painter.area.height - 56 else None
        stage.painter.cached(self, (facts, pointer, stage.controls, stage.using_pad), self._draw)
        stage.hit_areas += self._hit_areas

    def _draw(self) -> None:
        start = len(self.stage.hit_areas)
        draw_legend(self.stage, self.entries())
        self._hit_areas, self.stage.hit_areas[start:] = self.stage.hit_areas[start:], []


def draw_legend(stage: Stage, entries: Iterable[LegendEntry]) -> None:
    """Draw a legend, without entries that have no key or that overflow the window's width.

    A narrow layout has a second row for them.
    """
    area = stage.painter.area
    shown = [entry for entry in entries if entry.key and not stage.covered]
    first = _fitting(stage.painter, shown)
    if len(first) == len(shown) or round(area.width) >= MIN_WIDTH:
        _draw_row(stage, first, area.bottom - 24, 36)
        return
    second = _fitting(stage.painter, shown[len(first) :])
    _draw_row(stage, first, area.bottom - 15 - _ROW_PITCH, _ROW_PITCH)
    _draw_row(stage, second, area.bottom - 15, _ROW_PITCH)


def _fitting(painter: Painter, entries: Sequence[LegendEntry]) -> list[tuple[LegendEntry, float]]:
    """As many of the first entries as fit in one row, each with its width."""
    widths = [cap_width(painter, each.key) + 8 + painter.measure(each.meaning) for each in entries]
    while sum(widths) + _GAP * len(widths) > painter.area.width:
        del widths[-1]
    return list(zip(entries, widths, strict=False))


def _draw_row(stage: Stage, row: list[tuple[LegendEntry, float]], y: float, height: float) -> None:
    painter = stage.painter
    x = painter.area.mid_x - (sum(width + _GAP for _, width in row) - _GAP) / 2
    for entry, width in row:
        box = Box(x - 6, y - height / 2, width + 12, height)
        lit = entry.click is not None and box.holds(*stage.pointer)
        cap = draw_cap(painter, entry.key, x, y, painter.skin.accent if lit else None)
        painter.text(
            entry.meaning, cap.right + 8, y, painter.skin.text if lit else painter.skin.quiet
        )
        if entry.click is not None:
            stage.hit_areas.append(HitArea(box, f"legend: {entry.meaning}", entry.click))
        x += width + _GAP
