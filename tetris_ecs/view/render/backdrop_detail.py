"""Chooses how finely and how often a backdrop is painted, so that a slow GPU keeps its frames."""

import math
import time
from collections.abc import Callable
from typing import NamedTuple

import arcade.gl

BUDGET_SECONDS = 0.006  # Of the GPU's time in each frame.
_SHARP_ROWS = 360  # Any coarser is plainly blurred, so it is better to paint less often.
_FEWEST_ROWS = 90
_MOST_STRIPS = 20
_PROBES = (256, 144), (1280, 720)
_LONG_ENOUGH_SECONDS = 0.002  # To be timed well, beside the cost of waiting for the GPU at all.


class Detail(NamedTuple):
    """The size at which a backdrop is painted, and the strips that it is cut into, one a frame."""

    pixels: tuple[int, int]
    strips: int = 1


def detail_for(window: tuple[int, int], pixel_seconds: float, stretch_seconds: float = 0) -> Detail:
    """The best that fits the budget, for a backdrop that takes `pixel_seconds` over each pixel.

    A smaller picture must be stretched over the window, at `stretch_seconds` a pixel. With software
    OpenGL that can cost more than it saves.
    """
    width, height = window
    if width * height * (pixel_seconds - stretch_seconds) <= BUDGET_SECONDS:
        return Detail(window)
    rows_at_once = height * math.sqrt(BUDGET_SECONDS / (width * height * pixel_seconds))
    rows_at_most = max(rows_at_once * math.sqrt(_MOST_STRIPS), _FEWEST_ROWS)
    rows = min(height, int(max(rows_at_once, min(_SHARP_ROWS, rows_at_most))))
    strips = min(rows, math.ceil((rows / rows_at_once) ** 2))
    return Detail((max(1, width * rows // height), rows), strips)


def seconds_a_pixel(context: arcade.gl.Context, paint: Callable[[tuple[int, int]], None]) -> float:
    """The time that the GPU takes over each pixel, found by having `paint` fill small pictures."""
    for pixels in _PROBES:
        times = []
        with context.framebuffer(color_attachments=[context.texture(pixels)]).activate():
            for _ in range(3):  # The quickest counts, since a driver compiles at the first.
                context.finish()
                start = time.perf_counter()
                paint(pixels)
                context.finish()
                times.append(time.perf_counter() - start)
        if min(times) > _LONG_ENOUGH_SECONDS:
            break
    return min(times) / math.prod(pixels)
