"""`Debrief`: what the coach says after a game, and which figures the results may show."""

import collections
import itertools

from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.play.coaching import tip_for
from tetris_ecs.play.coaching.figures import figure_to_explain
from tetris_ecs.play.coaching.first_game import needs_a_gentler_game
from tetris_ecs.play.coaching.skill import best_skill_in
from tetris_ecs.play.coaching.stack_shape import stack_shape_of
from tetris_ecs.play.coaching.suitable_games import can_be_coached
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.play.stored import history
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import as_text, tr, tr_number, tr_plural
from tetris_ecs.rules.words import duration_words


def _stored_games() -> tuple[history.Totals, list[history.Totals]]:
    """The profile's totals and its latest games, or none if they cannot be read."""
    try:
        return history.totals(), history.latest_games()
    except TetrisError:  # Storing the game has reported the same error.
        return history.Totals(), []


def _out_of(number: int, total: int) -> str:
    return tr("{number} of {total}", number=tr_number(number), total=tr_number(total))


class Debrief:
    """The coach's tip, any gentler game and any new figure, for one game's results."""

    def __init__(self, play: PlayScreen) -> None:
        self.game = game = play.game
        shown, unexplained = parts_shown(game), play.arena.figure_gate.unexplained()
        play.arena.figure_gate.save()
        self._totals, latest = _stored_games()
        self._is_coached = ScreenPart.COACH in shown and can_be_coached(game)
        self.tip = self.new_figure = None
        self.offers_gentler_game = False
        if self._is_coached:
            skill = best_skill_in(latest)
            self.tip = tip_for(game, skill, knows_finesse=ScreenPart.FINESSE not in unexplained)
            self.new_figure = figure_to_explain(game, self.tip, unexplained)
            if self.tip is not None and self.tip.topic:
                self.offers_gentler_game = needs_a_gentler_game(game, skill)
        self._held_back = unexplained.difference([self.new_figure])
        self.shown = shown - self._held_back

    @property
    def is_about_the_stack(self) -> bool:
        """Whether the stack lost the game, so that a picture of it is worth more than any graph.

        A win keeps its own large card, however it was stacked.
        """
        is_fault = self.tip is not None and self.tip.topic not in ("", "well")
        return self.offers_gentler_game or (is_fault and not self.game.won)

    def plain_figures(self) -> list[tuple[str, str]]:
        """Figures that need no explaining, each with its label. They stand in for the splits."""
        game, entries, totals = self.game, entries_of(self.game), self._totals
        if not (self._is_coached and entries and ScreenPart.PACE in self._held_back):
            return []
        runs = itertools.groupby(entry.left_a_hole for entry in entries)
        tidy = [len(list(run)) for left_a_hole, run in runs if not left_a_hole]
        rows = collections.Counter(y for _, y in stack_shape_of(game).cells)
        figures = {
            tr("Fullest row"): rows and not game.lines and _out_of(max(rows.values()), game.width),
            tr("Pieces with no hole"): tidy and _out_of(sum(tidy), len(entries)),
            tr("Best run with no hole"): tidy
            and tr_plural("{count} piece", "{count} pieces", max(tidy)),
            tr("Games so far"): totals.games and tr_number(totals.games),
            tr("Lines so far"): totals.lines > game.lines and tr_number(totals.lines, ","),
            tr("Time so far"): totals.seconds >= 60 and duration_words(totals.seconds),
        }
        return [(label, as_text(text)) for label, text in figures.items() if text]
