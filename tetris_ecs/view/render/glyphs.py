"""The glyph atlas: text as rectangles in one texture, drawn in the same call as everything else.

pyglet's labels take about 3 ms to change twenty, and the clock changes on every frame. Here Pillow
draws each word once, and each digit apart, so a changing number costs no drawing at all.
"""

import functools
import math
import re
from typing import NamedTuple

import arcade.gl
from PIL import Image, ImageDraw, ImageFont

from tetris_ecs.view.render.direction import as_seen, has_right_to_left
from tetris_ecs.view.render.fonts import font_at, font_runs, prefer_language
from tetris_ecs.view.render.wrapping import UNSPACED

ATLAS_SIDE = 2048
_MOST_LINES = 400  # More than a screen shows. A running clock would fill any cache.
# Chinese and Japanese are drawn a character at a time, since their "words" are whole sentences.
_RUNS = re.compile(rf"[0-9{UNSPACED}][\u3099\u309a]?|\s|[^0-9{UNSPACED}\s]{{1,40}}")
_CAP_HEIGHT = 0.69  # Of Liberation Sans, as a share of its size.


# One run of text: its x and y from the start of its line and the middle of a capital, its width and
# height, and its place in the atlas, all in pixels.
GlyphQuad = tuple[int, int, int, int, int, int]
AtlasEntry = tuple[int, int, int, int, int, int, float]  # A quad, and its advance.


class GlyphLine(NamedTuple):
    """A line of text as quads from the glyph atlas, and its width in pixels."""

    quads: tuple[GlyphQuad, ...]
    width: float


class AtlasFull(Exception):
    """The atlas has no room left. Draw whatever uses it, clear it, and ask again."""


def runs_of(text: str) -> list[str]:
    """A line split into the runs that are drawn, from left to right. Each needs only one font."""
    if text.isascii() and text.isprintable():
        return _RUNS.findall(text)
    words = _RUNS.findall(as_seen(printable(text)))
    return [run for word in words for run, _ in font_runs(word, bold=False)]


def font_for(run: str, pixels: int, bold: bool) -> ImageFont.FreeTypeFont:
    """The font that has this run's characters, at this size."""
    return font_at(font_runs(run, bold)[-1][1], pixels, shapes=not has_right_to_left(run))


@functools.lru_cache(maxsize=1024)
def _advance(run: str, pixels: int, bold: bool) -> float:
    return float(font_for(run, pixels, bold).getlength(run))


def printable(text: str) -> str:
    """The text as one line with no control characters. Joiners stay, as some scripts need them."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)


@functools.lru_cache(maxsize=1024)
def measure(text: str, pixels: int, bold: bool) -> float:
    """The width of a text in pixels."""
    return sum(_advance(run, pixels, bold) for run in runs_of(text))


class Glyphs:
    """A texture that holds the text drawn so far, and where each part of it is."""

    def __init__(self, context: arcade.gl.Context) -> None:
        self.texture = context.texture((ATLAS_SIDE, ATLAS_SIDE), components=1)
        self._runs: dict[tuple[str, int, bool], AtlasEntry] = {}
        self._lines: dict[tuple[str, int, bool], GlyphLine] = {}
        self._x = self._y = self._row_height = 0

    def clear(self) -> None:
        self._runs.clear()
        self._lines.clear()
        self._x = self._y = self._row_height = 0

    def use_language(self, code: str) -> None:
        """Draw with the fonts that suit this language."""
        prefer_language(code)
        _advance.cache_clear()
        measure.cache_clear()
        self.clear()

    def line(self, text: str, pixels: int, bold: bool) -> GlyphLine:
        key = text, pixels, bold
        line = self._lines.get(key)
        if line is None:
            if len(self._lines) > _MOST_LINES:
                self._lines.clear()
            quads, pen, runs = [], 0.0, self._runs
            for run in runs_of(text):
                x, y, width, height, u, v, advance = runs.get((run, pixels, bold)) or self._draw(
                    run, pixels, bold
                )
                if width:
                    quads.append((round(pen) + x, y, width, height, u, v))
                pen += advance
            line = self._lines[key] = GlyphLine(tuple(quads), pen)
        return line

    def _draw(self, run: str, pixels: int, bold: bool) -> AtlasEntry:
        if run.isspace():
            return self._runs.setdefault(
                (run, pixels, bold), (0, 0, 0, 0, 0, 0, _advance(run, pixels, bold))
            )
        font = font_for(run, pixels, bold)
        left, top, right, bottom = map(math.floor, font.getbbox(run, anchor="ls"))
        width, height = min(right - left + 1, ATLAS_SIDE), min(bottom - top + 1, ATLAS_SIDE)
        if self._x + width > ATLAS_SIDE:
            self._x, self._y, self._row_height = 0, self._y + self._row_height, 0
        if self._y + height > ATLAS_SIDE:
            raise AtlasFull
        image = Image.new("L", (width, height))
        ImageDraw.Draw(image).text((-left, -top), run, fill=255, font=font, anchor="ls")
        self.texture.write(image.tobytes(), viewport=(self._x, self._y, width, height))
        top += round(pixels * _CAP_HEIGHT / 2)
        entry = left, top, width, height, self._x, self._y, _advance(run, pixels, bold)
        self._runs[run, pixels, bold] = entry
        self._x += width
        self._row_height = max(self._row_height, height)
        return entry
