"""A profile's progress: totals, trends over all its games, medals and rivals."""

import contextlib
import time
from collections.abc import Callable
from functools import partial, reduce
from itertools import accumulate
from typing import NamedTuple

from tetris_ecs.app.screens.options.offered import medals_held
from tetris_ecs.app.ui.grid import LOADING_SECONDS, Placed
from tetris_ecs.app.ui.inputs import Choice
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.spatial import SpatialScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, draw_figures, draw_label, in_a_row
from tetris_ecs.app.ui.widgets import PADDING
from tetris_ecs.content.files.places import MODES
from tetris_ecs.content.offers import GameOffer, classic_offers, mode_offer, mode_offers, today
from tetris_ecs.play.stored import high_scores, history
from tetris_ecs.play.stored.achievements import RUNG_COUNT
from tetris_ecs.play.stored.history import Totals
from tetris_ecs.play.stored.shown_names import shown_seat_name
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.performance import Performance
from tetris_ecs.rules.translatable import Numeral, tr, tr_context, tr_join, tr_number, tr_plural
from tetris_ecs.rules.words import clock_text, duration_words
from tetris_ecs.view.render.art import verdict_color
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.graph import Curve, draw_graph
from tetris_ecs.view.render.painter import SMALL

RESULTS, _GAME = tr("Results"), tr("Game")
_RIVALS_WIDTH, _RIVALS_HEIGHT, _MOST_RIVALS, _MOST_ROUNDS = 288, 232, 5, 6


class Trend(NamedTuple):
    """How one trend is measured, and the words for its latest value."""

    read: Callable[[Performance], float]
    number_form: str
    words: Callable[[str], str]
    more_is_better: bool = True


_TRENDS = {
    tr("Speed"): Trend(
        lambda each: each.pieces_per_second,
        ".2f",
        lambda rate: tr("Lately {rate} pieces a second", rate=rate),
    ),
    tr("Attack"): Trend(
        lambda each: each.attack_per_minute,
        ".1f",
        lambda rate: tr("Lately {rate} rows a minute", rate=rate),
    ),
    tr("Finesse"): Trend(
        lambda each: 100 * each.finesse,
        ".0f",
        lambda share: tr("Lately {share} without a fault", share=f"{share}%"),
    ),
    tr_context("presses for each piece", "Keys"): Trend(
        lambda each: each.keys_per_piece,
        ".2f",
        lambda rate: tr("Lately {rate} keys a piece", rate=rate),
        more_is_better=False,
    ),
}


class ProgressScreen(SpatialScreen):
    """The screen of a profile's totals, graphs and rivals.

    Medals are counted a few games in each frame, since each count reads that game's files.
    """

    title = tr("Progress")
    fits_narrow = True

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.totals, self.trend = history.totals(), history.trend()
        self.rivals, self.rounds = history.rivals(), high_scores.latest_matches(_MOST_ROUNDS)
        self.days = history.days_running(today())
        self.bests = {each[0].kind: each[0] for each in high_scores.latest_tables(12, 1)}
        self.kind = next(iter(self.bests), "")
        self.medals = self.all_medals = 0
        self._uncounted: list[GameOffer] | None = None
        self._is_drawn = False
        # Games with no pieces or no rows add to no trend, but they do have results.
        self._show(RESULTS if self.bests and not self.trend else next(iter(_TRENDS)))

    @property
    def _has_no_pieces(self) -> bool:
        """Whether the profile has finished games, and none of them had a piece."""
        return self.totals.games > 0 and not (self.totals.pieces or self.trend)

    @property
    def _graph(self) -> Box:
        if self.is_portrait:
            return self.page.trimmed(top=340, bottom=_RIVALS_HEIGHT + 12)
        return self.page.trimmed(top=224, right=_RIVALS_WIDTH + 12)

    @property
    def _rivals_card(self) -> Box:
        page = self.page
        if self.is_portrait:
            return page.trimmed(top=page.height - _RIVALS_HEIGHT)
        return page.trimmed(top=176, left=page.width - _RIVALS_WIDTH)

    def lay_out(self) -> Placed:
        trends = () if self._has_no_pieces and self.bests else _TRENDS
        graph, names = self._graph, [*trends, *([RESULTS] if self.bests else [])]
        tabs = [Pill(name, partial(self._show, name), lit=name == self.shown) for name in names]
        placed = in_a_row(self.painter, tabs, graph._replace(y=graph.y - 48, height=36))
        if self.shown == RESULTS:
            titles = {kind: best.full_title for kind, best in self.bests.items()}
            choice = Choice(_GAME, titles, self.kind, partial(self._show, RESULTS))
            choice.share, choice.size = 0.96, SMALL
            placed[choice] = graph.inset(8)._replace(height=36)
        return placed

    def _show(self, name: str, kind: str = "") -> None:
        self.shown, self.kind = name, kind or self.kind
        self.results: list[float] = history.results_of(self.kind) if name == RESULTS else []
        self.refresh(_GAME if kind else name)

    def press(self, key: str) -> None:
        if step := self.tab_step(key):
            names = [each.label for each in self.menu.widgets if isinstance(each, Pill)]
            self._show(names[(names.index(self.shown) + step) % len(names)])
            return
        super().press(key)
        if isinstance(tab := self.menu.focused, Pill) and not tab.lit:
            self._show(tab.label)

    def update(self, seconds: float) -> None:
        if not self._is_drawn:
            return
        if self._uncounted is None:
            self._uncounted = [*map(mode_offer, MODES.built_in), *classic_offers(), *mode_offers()]
            self.all_medals = sum(len(each.medals) for each in self._uncounted)
        deadline = time.perf_counter() + LOADING_SECONDS
        while self._uncounted and time.perf_counter() < deadline:
            with contextlib.suppress(TetrisError):  # Its tile on the home screen reports that.
                self.medals += medals_held(self._uncounted.pop())

    def draw_page(self, seconds: float) -> None:
        self._is_drawn = True
        facts = self.painter.area, self.shown, self.kind, self.medals, self.all_medals
        self.painter.cached(self, facts, self._draw_cards)

    def more_legend(self) -> list[LegendEntry]:
        return [self.tab_entry(tr("next graph"))]

    def _figures(self) -> list[tuple[str, str, str]]:
        """The cards over the graph, each as a label, a number and the words under it."""
        totals, ladder = self.totals, self.stage.achievements.ladder
        pieces = tr_plural("{count} piece", "{count} pieces", totals.pieces)
        medals = tr_context("under a number of medals", "of {total}", total=self.all_medals)
        bots = tr_context("under a number of bots", "of {total} beaten", total=RUNG_COUNT)
        figures = [
            (
                tr_context("how many were played", "Games"),
                tr_number(totals.games),
                duration_words(totals.seconds),
            ),
            (tr("Lines"), tr_number(totals.lines, ","), pieces),
            (tr("Medals"), str(self.medals), medals if self.all_medals else ""),
            (tr("Daily deal"), str(self.days), tr_plural("day running", "days running", self.days)),
            (tr("Bot ladder"), str(ladder), bots),
        ]
        if self._has_no_pieces and not totals.lines:
            del figures[1]
        return figures

    def _draw_cards(self) -> None:
        painter, page, figures = self.painter, self.page, self._figures()
        self.draw_title(tr_join(" · ", (self.title, self.stage.settings.name)), page.width)
        for place, row in enumerate(
            [figures[:-3], figures[-3:]] if self.is_portrait else [figures]
        ):
            draw_figures(painter, Box(page.x, page.y + 56 + 116 * place, page.width, 104), row)
        painter.card(self._graph)
        draw = self._draw_results if self.shown == RESULTS else self._draw_trend
        draw(self._graph.inset(PADDING))
        self._draw_rivals(self._rivals_card)

    def _draw_trend(self, box: Box) -> None:
        painter, skin = self.painter, self.painter.skin
        read, number_form, lately, more_is_better = _TRENDS[self.shown]
        if not self.trend:
            words = tr("Finish a game without help, and your trend starts here.")
            painter.text(words, box.mid_x, box.mid_y, skin.quiet, align="centre", room=box.width)
            return
        # A third at each end, so that one good or bad game does not pass for a trend.
        third = max(1, len(self.trend) // 3)
        first, last = (
            read(reduce(Totals.plus, part).performance)
            for part in (self.trend[:third], self.trend[-third:])
        )
        words = lately(tr_number(last, number_form))
        x = box.x + painter.text(words, box.x, box.y + 10, skin.text, bold=True, room=box.width / 2)
        if len(self.trend) > 1 and first:
            color = verdict_color(skin, last - first if more_is_better else first - last)
            share = format(last / first - 1, "+.0%").replace("-", "−")
            change = tr("{change} since you began", change=Numeral(share))
            painter.text(change, x + 16, box.y + 10, color, room=box.right - x - 16)
        curve = Curve(list(enumerate(read(each.performance) for each in self.trend)), skin.accent)
        ends = tr("First game"), tr("Game {number}", number=tr_number(self.totals.games))
        draw_graph(painter, box.trimmed(top=36), [curve], tr_number, ends, from_zero=False)

    def _draw_results(self, box: Box) -> None:
        best, skin = self.bests[self.kind], self.painter.skin

        def words(value: float) -> str:
            if best.rank_by == "time":
                return clock_text(round(value * 100), 100).removesuffix(".00")
            return tr_number(value)

        so_far = accumulate(self.results, min if best.lower_is_better else max)
        curves = [
            Curve([*enumerate(so_far)], skin.quiet, 2),
            Curve([*enumerate(self.results)], skin.accent),
        ]
        latest = tr_plural(
            "Your last {count} result", "Your last {count} results", len(self.results)
        )
        ends = latest, tr("Best {result}", result=best.merit)
        draw_graph(self.painter, box.trimmed(top=44), curves, words, ends, from_zero=False)

    def _draw_rivals(self, box: Box) -> None:
        painter, skin, inner = self.painter, self.painter.skin, box.inset(PADDING)
        painter.card(box)
        draw_label(painter, tr("Rivals"), inner.x, y := box.y + 24, inner.width)
        if not self.rivals and not self.rounds:
            words = tr("Play a match, and who won will be here.")
            painter.paragraph(words, inner.trimmed(top=28), skin.quiet)
            return
        if self.is_portrait:  # The card is wide, so the two lists stand side by side.
            inner = inner._replace(width=inner.width / 2 - PADDING)
        for name, won, lost in self.rivals[:_MOST_RIVALS]:
            y += 36
            tally = tr_join(" – ", (tr_number(won), tr_number(lost)))
            used = painter.text(tally, inner.right, y - 4, skin.text, bold=True, align="right")
            painter.text(
                shown_seat_name(name), inner.x, y - 4, skin.text, room=inner.width - used - 8
            )
            bar = Box(inner.x, y + 10, inner.width, 4)
            painter.panel(bar, skin.line, 2)
            if won:
                painter.panel(bar._replace(width=bar.width * won / (won + lost)), skin.accent, 2)
        y += 48
        if self.is_portrait:
            inner, y = inner._replace(x=box.mid_x + PADDING), box.y + 24
        draw_label(painter, tr("Latest rounds"), inner.x, y, inner.width)
        for record in self.rounds:
            y += 26
            used = painter.text(record.played[5:10], inner.right, y, skin.quiet, align="right")
            painter.text(record.verdict, inner.x, y, skin.text, room=inner.width - used - 8)
