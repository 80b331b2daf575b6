"""Line graphs, for the results, the standings and progress."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import Rgba


class Curve(NamedTuple):
    """One line of a graph."""

    points: Sequence[tuple[float, float]]
    color: Rgba
    width: float = 3


def levels_for(least: float, most: float) -> list[float]:
    """Two to five round numbers, from at or below `least` to at or above `most`."""
    span = most - least or abs(most) or 1
    power = 10 ** math.floor(math.log10(span / 3))
    step = next(each * power for each in (1, 2, 5, 10) if each * power >= span / 3)
    first = math.floor(least / step + 1e-9)
    return [n * step for n in range(first, max(first + 1, math.ceil(most / step - 1e-9)) + 1)]


def draw_graph(
    painter: Painter,
    box: Box,
    curves: Sequence[Curve],
    words: Callable[[float], str],
    ends: tuple[str, str],
    *,
    from_zero: bool = True,
    least_top: float = -math.inf,
    marks: Sequence[tuple[float, str]] = (),
) -> None:
    """Draw curves in a box. `words` labels each level, and `ends` the two ends of the x axis.

    The levels reach at least to `least_top`. Each of the `marks` is an x at which a labelled
    section begins.
    """
    skin, points = painter.skin, [point for curve in curves for point in curve.points]
    if not points:
        return
    xs, ys = zip(*points, strict=True)
    levels = levels_for(min(0, *ys) if from_zero else min(ys), max(least_top, *ys))
    labels = [words(level) for level in levels]
    plot = box.trimmed(left=max(map(painter.measure, labels)) + 10, top=8, bottom=26, right=4)
    first, across = min(0, *xs), max(xs) - min(0, *xs)

    def place(x: float, y: float) -> tuple[float, float]:
        up = (y - levels[0]) / (levels[-1] - levels[0])
        return plot.x + plot.width * ((x - first) / across if across else 0.5), (
            plot.bottom - plot.height * up
        )

    for level, label in zip(levels, labels, strict=True):
        y = place(first, level)[1]
        painter.panel(Box(plot.x, y, plot.width, 1), skin.line, 0)
        painter.text(label, plot.x - 10, y, skin.quiet, align="right")
    painter.text(ends[0], plot.x, box.bottom - 8, skin.quiet)
    painter.text(ends[1], plot.right, box.bottom - 8, skin.quiet, align="right")
    edges = [place(x, 0)[0] for x, _ in marks] + [plot.right]
    for (left, right), (_, label) in zip(itertools.pairwise(edges), marks, strict=True):
        painter.panel(Box(left, plot.y, 1, plot.height + 8), skin.line, 0)
        if painter.measure(label) + 4 <= right - left:
            painter.text(label, (left + right) / 2, box.bottom - 8, skin.quiet, align="centre")
    for curve in curves:
        placed = [place(*point) for point in curve.points]
        for start, end in itertools.pairwise(placed):
            painter.line(start, end, curve.color, curve.width)
        for x, y in placed[-1:]:
            painter.disc(Box(x, y, 0, 0).inset(-curve.width - 1), curve.color)
