"""The graphs of the standings: attack and stack height, through one round or several in a row."""

import itertools
import math
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from operator import attrgetter
from typing import NamedTuple

from tetris_ecs.app.screens.versus.summaries import RoundSummary
from tetris_ecs.app.ui.tiles import draw_label
from tetris_ecs.app.ui.widgets import PADDING
from tetris_ecs.play.board_chart import BoardChart
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr, tr_context, tr_number
from tetris_ecs.rules.words import time_text
from tetris_ecs.view.render.art import EMBLEMS, emblem_color
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.graph import Curve, draw_graph
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import Rgba, Skin, faded

POINT_SPACING = 5  # Across a graph. With closer points, a long match would be a scribble.
MOST_COLORED = 4  # In a larger match than the colours go round, only so many players have one.
_LEAST_ATTACK = 4  # The top of that graph, so that its levels are whole rows.


class MatchGraph(NamedTuple):
    """One of the graphs: its title, the values that it takes of a chart, and its least top."""

    title: str
    values: Callable[[BoardChart], Sequence[float]]
    least_top: float


def graphs_for(rounds: Sequence[RoundSummary]) -> list[MatchGraph]:
    """The graphs that mean something in these rounds' games."""
    charts = [chart for each in rounds for chart in each.charts.values()]
    graphs = []
    if is_shown(ScreenPart.APM, rounds):
        graphs.append(MatchGraph(tr("Attack"), attrgetter("attack"), _LEAST_ATTACK))
    if any(any(chart.heights) for chart in charts):
        top = max(chart.board_height for chart in charts)
        graphs.append(MatchGraph(tr("Stack height"), attrgetter("heights"), top))
    return graphs


def is_shown(part: ScreenPart, rounds: Sequence[RoundSummary]) -> bool:
    """Whether any game of these rounds shows this part."""
    return any(part in totals.shown for each in rounds for totals in each.totals.values())


def colors_for(skin: Skin, keys: Sequence[int]) -> dict[int, Rgba]:
    """The colour of each player's card or, if two would share one, colours for the first few."""
    colors = [emblem_color(skin, number) for number in range(len(EMBLEMS))]
    if not skin.glows:  # Its pieces differ by their patterns, which a line cannot show.
        colors = list(dict.fromkeys([skin.accent, skin.text, faded(skin.text, 0.45)]))
    if len({key % len(colors) for key in keys}) == len(keys):
        return {key: colors[key % len(colors)] for key in keys}
    return dict(zip(keys, colors[: MOST_COLORED if keys[len(colors) :] else None], strict=False))


def draw_match_graph(
    painter: Painter,
    box: Box,
    graph: MatchGraph,
    rounds: Sequence[RoundSummary],
    colors: Mapping[int, Rgba],
    chosen: int | None,
) -> None:
    """Draw a graph on a card. The `chosen` player stands out, and those with no colour recede."""
    skin, inner = painter.skin, box.inset(PADDING)
    *starts, end = itertools.accumulate((each.seconds for each in rounds), initial=0.0)
    has_clock = is_shown(ScreenPart.TIME, rounds) and len(rounds) == 1
    curves = []
    for start, summary in zip(starts, rounds, strict=True):
        for key, chart in summary.charts.items():
            share = inner.width / POINT_SPACING * summary.seconds / (end or 1)
            points = [(start + x, y) for x, y in _thinned(chart, graph, share)]
            if key == chosen:
                curves.append(Curve(points, colors.get(key, skin.text), 3.5))
            elif key in colors:
                curves.append(Curve(points, faded(colors[key], 1 if chosen is None else 0.4), 2))
            else:
                curves.append(Curve(points, faded(skin.quiet, 0.25), 1))
    curves.sort(key=attrgetter("width"))
    numbers = (tr_context("short for Round", "R{number}", number=each.number) for each in rounds)
    marks = list(zip(starts, numbers, strict=True))
    painter.card(box)
    draw_label(painter, graph.title, inner.x, box.y + 22, inner.width)
    draw_graph(
        painter,
        inner.trimmed(top=24, bottom=-6),
        curves,
        partial(tr_number, form="g"),
        ("0:00", time_text(end)) if has_clock else ("", ""),
        least_top=graph.least_top,
        marks=marks if marks[1:] else (),
    )


def _thinned(chart: BoardChart, graph: MatchGraph, most: float) -> list[tuple[float, float]]:
    """About so many points of a chart at most. Each is the highest of those that it stands for."""
    seconds, values = chart.seconds, graph.values(chart)
    run = math.ceil(len(values) / max(1, most))
    ends = [*range(0, len(values) - 1, run), len(values) - 1]
    later = [(seconds[b], max(values[a + 1 : b + 1])) for a, b in itertools.pairwise(ends)]
    return [(seconds[0], values[0]), *later]
