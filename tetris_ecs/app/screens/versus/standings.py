"""The standings: everyone's figures and graphs after a match, or after a round in a room."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from tetris_ecs.app.screens.navigator import open_viewer
from tetris_ecs.app.screens.versus.standings_graphs import (
    colors_for,
    draw_match_graph,
    graphs_for,
    is_shown,
)
from tetris_ecs.app.screens.versus.standings_table import ranked, table_of
from tetris_ecs.app.screens.versus.summaries import PlayerTotals, RoundSummary
from tetris_ecs.app.ui.controls import RESTART
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.spatial import GridScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, in_a_row, with_unique_keys
from tetris_ecs.app.ui.whose_board import ask_whose_board
from tetris_ecs.app.ui.widgets import PADDING, Acts
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural
from tetris_ecs.rules.words import time_text
from tetris_ecs.view.render.art import gold
from tetris_ecs.view.render.confetti import draw_confetti
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import HERO

_TITLE_HEIGHT, _TABS_HEIGHT, _HEADINGS_HEIGHT, _PITCH, _FOOT_HEIGHT = 80, 40, 32, 42, 80
_LEAST_GRAPH_HEIGHT, _MOST_GRAPH_HEIGHT = 200, 640
_PORTRAIT = 1.4  # A page that is this much taller than it is wide has one graph over the other.
_MOST_TABS = 7  # For rounds. Of more, those around the open one are shown.
_LEGEND_WORDS = {  # By the labels of the buttons that have a key.
    "Rematch": tr("rematch"),
    "Next round": tr("next round"),
    "Watch the replay": tr("watch the replay"),
    "Chat": tr("chat"),
    "Back to the room": tr("back to the room"),
    "Leave": tr("leave"),
}


def _legend_word(label: str) -> str:
    return _LEGEND_WORDS.get(label, label)


class StandingsScreen(GridScreen):
    """A table and graphs, for the whole match or one round, over buttons for what to do next."""

    ignores_space = True

    def __init__(
        self,
        stage: Stage,
        title: str,
        totals: Mapping[int, PlayerTotals],
        rounds: Sequence[RoundSummary],
        going_on: Acts,
        leaving: Acts,
        *,
        cheers: bool,
        status: Callable[[], str] = str,
    ) -> None:
        """The replay's buttons stand between the two sets of others.

        The first button is also on the restart key, and the last on Esc. `status` gives a line of
        news for each frame, such as who has asked for a rematch.
        """
        super().__init__(stage)
        self.title, self.totals, self.cheers, self.status = title, totals, cheers, status
        self._going_on, self._leaving = going_on, leaving
        self._rounds, self.back_word = list(rounds), _legend_word([*leaving][-1])
        self._forfeit = next((each.forfeit for each in totals.values() if each.forfeit), "")
        wins = sorted((each.wins for each in totals.values()), reverse=True)
        self._score = " – ".join(map(str, wins)) if len(wins) == 2 and sum(wins) > 1 else ""
        own = [[*each.totals][seat] for each in rounds for seat in each.own_seats]
        self._color_order = list(dict.fromkeys([*own, *ranked(totals)]))  # Our own people first.
        self._shown_for = 0.0
        self.grid.gap = 4
        self._open_tab(0)
        if cheers:
            stage.speaker.play("fanfare")

    def _open_tab(self, tab: int, focus: str = "") -> None:
        """Show the whole match for 0, and otherwise the round at this place, counted from 1."""
        self._tab, self._in_tab = tab, self._rounds[tab - 1 : tab] if tab else self._rounds
        totals = self._in_tab[0].totals if tab else self.totals
        self._headings, self._rows = table_of(totals, is_one_round=tab > 0)
        self._graphs = graphs_for(self._in_tab)
        watching: Acts = {tr("Watch the replay"): self._watch} if self._in_tab else {}
        watching |= {tr("Review"): self._review} if self._round_to_review else {}
        self.actions = self._going_on | watching | self._leaving
        self.grid.fill(with_unique_keys([*self._rows.values()]))
        self.refresh(focus)

    # The replay.

    def _watch(self) -> None:
        self._open_viewer(self._in_tab[0], None)

    @property
    def _round_to_review(self) -> RoundSummary | None:
        """The latest of the rounds on show, and one that we have played in if there is any."""
        rounds = [each for each in reversed(self._in_tab) if each.can_review]
        return max(rounds, key=lambda each: bool(each.own_seats), default=None)

    def _review(self) -> None:
        """Review our own board. Whoever has only watched may choose any."""
        if (summary := self._round_to_review) is not None:
            names = [each.name for each in summary.totals.values()]
            seats = {seat: names[seat] for seat in summary.own_seats or range(len(names))}
            question = tr("Review whose board?")
            ask_whose_board(self.stage, question, seats, partial(self._open_viewer, summary))

    def _open_viewer(self, summary: RoundSummary, seat: int | None) -> None:
        index, mods = summary.index_in_replay, summary.mods
        open_viewer(self.stage, summary.replay, mods, round_index=index, reviewed_seat=seat)

    # Layout.

    def lay_out(self) -> Placed:
        """Give the graphs their least height, then the rows theirs, and the graphs what is left."""
        page, count = self.page, len(self._graphs)
        graph_rows = count if page.height > _PORTRAIT * page.width else min(1, count)
        head = _TITLE_HEIGHT + _TABS_HEIGHT * (len(self._rounds) > 1) + _HEADINGS_HEIGHT
        room = page.height - head - _FOOT_HEIGHT
        least = graph_rows * max(_LEAST_GRAPH_HEIGHT, page.height / 5)
        self.grid.rows = rows = min(len(self._rows), int(room - least) // _PITCH)
        graphs_height = min(graph_rows * _MOST_GRAPH_HEIGHT, room - rows * _PITCH)
        height = head + rows * _PITCH + graphs_height + _FOOT_HEIGHT
        self._body = body = page.centred(page.width, height)
        table = body.trimmed(top=head)._replace(height=rows * _PITCH - self.grid.gap)
        graphs = body._replace(y=table.bottom, height=graphs_height)
        self._graph_boxes = _boxes_in(graphs, count, graph_rows)
        pills = [Pill(*each, lit=not n) for n, each in enumerate(self.actions.items())]
        placed = in_a_row(self.painter, pills, body.trimmed(top=body.height - 44), 12)
        placed[self._headings] = table._replace(
            y=table.y - _HEADINGS_HEIGHT, height=_HEADINGS_HEIGHT
        )
        tabs = body._replace(y=body.y + _TITLE_HEIGHT, height=_TABS_HEIGHT - 4)
        return placed | self.grid.lay_out(table) | in_a_row(self.painter, self._tabs(), tabs)

    def _tab_label(self, tab: int) -> str:
        return tr("Round {number}", number=self._rounds[tab - 1].number) if tab else tr("Match")

    def _tabs(self) -> list[Pill]:
        """A pill for the match, and for the rounds near the open one. A lone round has none."""
        count = len(self._rounds)
        first = max(1, min(self._tab - _MOST_TABS // 2, count + 1 - _MOST_TABS))
        pills = []
        for tab in [0, *range(first, count + 1)[:_MOST_TABS]] if count > 1 else []:
            key = f"tab {tab}"
            pills.append(
                Pill(self._tab_label(tab), partial(self._open_tab, tab, key), lit=tab == self._tab)
            )
            pills[-1].key = key
        return pills

    # Keys.

    def back(self) -> None:
        [*self.actions.values()][-1]()

    def press(self, key: str) -> None:
        if self.stage.controls.command(key) == RESTART:
            next(iter(self.actions.values()))()
        elif (step := self.tab_step(key)) and self._rounds[1:]:
            tab = (self._tab + step) % (len(self._rounds) + 1)
            self.stage.speaker.play("menu")
            self._open_tab(tab, f"tab {tab}" if self.menu.focused.key == f"tab {self._tab}" else "")
        else:
            super().press(key)

    def more_legend(self) -> list[LegendEntry]:
        label, act = next(iter(self.actions.items()))
        key = self.stage.controls.label(RESTART, pad=self.stage.using_pad)
        entries = [self.tab_entry(tr("round"))] if self._rounds[1:] else []
        if summary := self._round_to_review:
            numbered = tr("review round {number}", number=summary.number)
            words = numbered if self._rounds[1:] else tr("review")
            entries.append(shortcut(self.stage, ("v", "pad:y"), words, self._review))
        return [*entries, LegendEntry(key, _legend_word(label), act)]

    # Drawing.

    def draw(self, seconds: float) -> None:
        super().draw(seconds)
        painter, colors = self.painter, colors_for(self.painter.skin, self._color_order)
        for key, row in self._rows.items() if self._graphs else ():
            if (box := self.menu.boxes.get(row)) and key in colors:
                painter.panel(Box(box.x + PADDING, box.mid_y - 2, 16, 4), colors[key], 2)

    def draw_page(self, seconds: float) -> None:
        self._shown_for += min(seconds, 0.1)
        painter, skin, body = self.painter, self.painter.skin, self._body
        if self.cheers and not self.stage.settings.calm:
            draw_confetti(painter, painter.area, self._shown_for)
        self._draw_title()
        headings = self.menu.boxes[self._headings].inset(PADDING)
        room = headings.width * self._headings.columns[1][1]  # The names have no heading.
        painter.text(self._caption(), headings.x, headings.mid_y, skin.text, room=room)
        colors = colors_for(skin, self._color_order)
        chosen = next((key for key, row in self._rows.items() if row is self.menu.focused), None)
        for graph, box in zip(self._graphs, self._graph_boxes, strict=True):
            given = painter, box, graph, self._in_tab, colors, chosen
            facts = self._headings, box, chosen  # Each tab has headings of its own.
            painter.cached(("standings", graph.title), facts, draw_match_graph, *given)
        rest, y = len(self._rows) - self.grid.in_view.stop, body.bottom - 62
        more = tr_plural("And {count} more below", "And {count} more below", rest)
        about = self.menu.focused.about or (more if rest > 0 else self._forfeit)
        used = painter.text(
            self.status(), body.right, y, skin.accent, align="right", room=body.width
        )
        if (room := body.width - used - PADDING) > 4 * PADDING:
            painter.text(about, body.x, y, skin.quiet, room=room)

    def _draw_title(self) -> None:
        """Draw the verdict, with the score of a match between two at its right."""
        painter, skin, body = self.painter, self.painter.skin, self._body
        y = body.y + _TITLE_HEIGHT / 2 - 12
        used = painter.text(self._score, body.right, y, skin.text, HERO, bold=True, align="right")
        color, room = gold(skin) if self.cheers else skin.text, body.width - used - 2 * PADDING
        size = HERO if painter.measure(self.title, HERO, True) <= room else HERO // 2
        painter.text(self.title, body.x, y, color, size, bold=True, room=room)

    def _caption(self) -> str:
        """How long the rounds on show took, and how many they are or who won the only one."""
        rounds = self._in_tab
        if not rounds:
            return ""
        if self._tab:
            winner = rounds[0].winner
            words = tr("{name} won", name=winner) if winner else tr("Nobody won")
        elif rounds[0].number > 1:  # We came late, and have no figures for the rest.
            words = tr("From round {number}", number=rounds[0].number)
        else:
            words = tr_plural("{count} round", "{count} rounds", len(rounds))
        time = time_text(sum(each.seconds for each in rounds))
        return tr_join(" · ", (time, words)) if is_shown(ScreenPart.TIME, rounds) else words


def _boxes_in(area: Box, count: int, rows: int) -> list[Box]:
    """Boxes for the graphs, side by side or in as many rows. Each has a gap over it."""
    if not count:
        return []
    across = count // rows
    width, height = (area.width + 12) / across, area.height / rows
    return [
        Box(
            area.x + n % across * width, area.y + n // across * height + 12, width - 12, height - 12
        )
        for n in range(count)
    ]
