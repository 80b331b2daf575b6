"""The legend: the row of keys and their meanings at the bottom of every screen."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from tetris_ecs.app.ui.keys import PAD, key_label, shown_keys
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import Rgba
from tetris_ecs.view.render.text_painter import sizes_to_try

CAP_HEIGHT = 24
_GAP = 20
_ROW_PITCH = 26  # Where there are two rows.
# Zooms, each with its number of rows. In a wide window, a second row nearly touches the board.
_IN_TWO_ROWS = [(zoom, 2) for zoom in sizes_to_try(1)]
_IN_ONE_ROW_FIRST = [(zoom, 1) for zoom in sizes_to_try(1)[:-1]] + _IN_TWO_ROWS


class LegendEntry(NamedTuple):
    """One key of a legend, and what a click on it does."""

    key: str  # As an English player sees it, such as "Ctrl+S". Its names are translated for it.
    meaning: str
    click: Callable[[], object] | None = None
    presses: Sequence[str] = ()  # The keys that do as a click does, on a `MenuScreen`.


Row = list[tuple[LegendEntry, float]]  # Each entry has its width.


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
    return max(CAP_HEIGHT, painter.measure(shown_keys(label)) + 14)


def draw_cap(painter: Painter, label: str, x: float, y: float, edge: Rgba | None = None) -> Box:
    """Draw a key cap with the middle of its left side at x and y, and return its box."""
    box = Box(x, y - CAP_HEIGHT / 2, cap_width(painter, label), CAP_HEIGHT)
    painter.panel(box, painter.skin.panel, 6)
    painter.outline(box, edge or painter.skin.line, 6, 1)
    painter.text(shown_keys(label), box.mid_x, y, painter.skin.text, align="centre")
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
    """Draw a legend, without the entries that have no key.

    One that is a little too wide shrinks. A wider one takes a second row, then shrinks, and only
    then loses its last entries.
    """
    painter = stage.painter
    shown = [entry for entry in entries if entry.key and not stage.covered]
    for zoom, most_rows in _IN_TWO_ROWS if painter.area.is_portrait else _IN_ONE_ROW_FIRST:
        with painter.zoomed(zoom):
            rows = _in_rows(painter, shown, painter.area.width / zoom)
        if len(rows) <= most_rows:
            break
    with painter.zoomed(zoom):
        if len(rows) == 1:
            _draw_row(stage, rows[0], painter.area.bottom - 24, 36, zoom)
        else:
            _draw_row(stage, rows[0], painter.area.bottom - 14 - _ROW_PITCH, _ROW_PITCH, zoom)
            _draw_row(stage, rows[1], painter.area.bottom - 14, _ROW_PITCH, zoom)


def _in_rows(painter: Painter, entries: Sequence[LegendEntry], room: float) -> list[Row]:
    """The entries in as many rows as they need, and at least one."""
    rows: list[Row] = [[]]
    used = 0.0
    for entry in entries:
        width = cap_width(painter, entry.key) + 8 + painter.measure(entry.meaning)
        if rows[-1] and used + width + _GAP > room:
            rows.append([])
            used = 0
        rows[-1].append((entry, width))
        used += width + _GAP
    return rows


def _draw_row(stage: Stage, row: Row, mid_y: float, height: float, zoom: float) -> None:
    """Draw a row while the painter is zoomed. `mid_y` and `height` are in the window's units."""
    painter, skin = stage.painter, stage.painter.skin
    x = painter.area.mid_x / zoom - (sum(width + _GAP for _, width in row) - _GAP) / 2
    y = mid_y / zoom
    for entry, width in row:
        box = Box((x - 6) * zoom, mid_y - height / 2, (width + 12) * zoom, height)
        lit = entry.click is not None and box.holds(*stage.pointer)
        cap = draw_cap(painter, entry.key, x, y, skin.accent if lit else None)
        painter.text(entry.meaning, cap.right + 8, y, skin.text if lit else skin.quiet)
        if entry.click is not None:
            stage.hit_areas.append(HitArea(box, f"legend: {entry.meaning}", entry.click))
        x += width + _GAP
