"""The results of a game: how it went, what to work on, and what to do next."""

from functools import partial
from pathlib import Path

from tetris_ecs.ai.review import Review
from tetris_ecs.ai.thinkers import think_for
from tetris_ecs.app.screens.inspector.inspector import RELOAD_KEY
from tetris_ecs.app.screens.navigator import open_lesson, open_scores, open_viewer, play_screen
from tetris_ecs.app.screens.options.offered import offered_game
from tetris_ecs.app.screens.solo import result_cards
from tetris_ecs.app.screens.solo.daily import copy_result, day_of
from tetris_ecs.app.screens.solo.debrief import Debrief
from tetris_ecs.app.screens.solo.outcome import Outcome
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.screens.solo.report import Report
from tetris_ecs.app.screens.solo.stack_card import StackCard
from tetris_ecs.app.screens.solo.tip_card import draw_new_figure, draw_tip
from tetris_ecs.app.ui.controls import RESTART, UNDO
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.inputs import TextField, Toggle
from tetris_ecs.app.ui.keys import NAV
from tetris_ecs.app.ui.legend import LegendEntry, shortcut
from tetris_ecs.app.ui.spatial import SpatialScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, draw_figures, in_a_grid, in_a_row
from tetris_ecs.content.offers import mode_offer
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.coaching import can_be_reviewed, drill_for
from tetris_ecs.play.coaching.figures import EXPLANATIONS
from tetris_ecs.play.coaching.first_game import JOURNEY, choose_the_gentlest_way
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored.achievements import STACKING_LESSON
from tetris_ecs.play.stored.shown_names import shown_player_name
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.confetti import draw_confetti
from tetris_ecs.view.render.figures import readings_of
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import SMALL

THINKING_SECONDS = 0.008  # In one frame.
READING_SECONDS = 2.0  # A new figure that was on show for less is explained again next time.
_LEFT_WIDTH, _DRILL_WIDTH, _TIP_HEIGHT, _NEW_FIGURE_HEIGHT = 300, 96, 128, 72
_TOP_HEIGHT = 336  # Of the headline and the details, which in portrait stand over the rest.


class ResultsScreen(SpatialScreen):
    """The results of a game on one board. Its review is worked out while the player reads."""

    back_word = tr("menu")
    ignores_space = True
    shows_boards = True  # So that notices do not cover its figures.
    fits_narrow = True

    def __init__(self, stage: Stage, play: PlayScreen, outcome: Outcome) -> None:
        super().__init__(stage)
        self.play, self.outcome, self.theme = play, outcome, play.theme
        self.leading_board = play.leading_board
        self.mods = [mod for mod, _ in play.recipe.mods]
        game = play.game
        self.debrief = debrief = Debrief(play)
        self.tip, shown = debrief.tip, debrief.shown
        self._stack_card = None
        if self.tip is not None and debrief.is_about_the_stack:
            self._stack_card = StackCard(
                self.painter, game.board, self.tip, has_offer=debrief.offers_gentler_game
            )
        self.review: Review | None = None
        self._wants_review = (
            ScreenPart.REVIEW in shown and can_be_reviewed(game) and game.pieces > 0
        )
        with play.entity.world:
            self._readings = readings_of(play.entity.id, play.viewport.board)
        self._shown_for = 0.0
        self._read()
        if self.report.is_triumph:
            stage.speaker.play("fanfare")

    def _read(self) -> None:
        self._record = self.outcome.record
        self.report = Report(self.play.game, self.outcome, self._readings, self.debrief.shown)
        place = len(self.report.others) if self.report.own.cards else 0  # A game's own come first.
        self.report.others[place:place] = self.debrief.plain_figures()
        self.refresh()

    def _parts(self) -> tuple[Box, Box, Box, Box]:
        """The headline's column, the details, the cards of figures and graphs, and the buttons."""
        page = self.page
        if self.is_portrait:
            top = page._replace(height=_TOP_HEIGHT)
            cards = page.trimmed(top=top.height + 16, bottom=128)
            details = top.trimmed(left=_LEFT_WIDTH + 32)
            buttons = page.trimmed(top=page.height - 112)
            return top._replace(width=_LEFT_WIDTH), details, cards, buttons
        body = page.trimmed(bottom=60)
        left = body._replace(width=_LEFT_WIDTH)
        right = body.trimmed(left=_LEFT_WIDTH + (48 if page.width > 1000 else 32))
        return left, left.trimmed(top=180, bottom=84), right, page.trimmed(top=page.height - 44)

    def _main_box(self) -> Box:
        """The room under the cards of figures, and under any figure that is being explained."""
        top = 116 if self.report.figures else 0
        return self._parts()[2].trimmed(
            top=top + (_NEW_FIGURE_HEIGHT + 12 if self.debrief.new_figure else 0)
        )

    def _coachs_buttons(self) -> Placed:
        if self.tip is None:
            return {}
        box = self._main_box()
        if self._stack_card is None:
            corner = Box(box.right - _DRILL_WIDTH - 16, box.bottom - 52, _DRILL_WIDTH, 40)
            label = tr("Drill it") if self.tip.drill else tr("Learn it")
            return {Pill(label, self._follow_tip, raised=True): corner}
        parts = self._stack_card.parts(box)
        placed: Placed = {
            Pill(tr("Learn to stack"), self._follow_tip, raised=True): parts.lesson_button
        }
        if self.debrief.offers_gentler_game:
            pill = Pill(tr("Take a Stroll"), self._play_gently, raised=True)
            placed[pill] = parts.offer_button
        return placed

    def lay_out(self) -> Placed:
        stage, play, outcome = self.stage, self.play, self.outcome
        record, (left, _, _, row) = outcome.record, self._parts()
        acts = {tr("Next puzzle"): play.then} if play.game.won and play.then is not None else {}
        acts[tr("Again")] = play.restart
        if self._can_undo:
            acts[tr("Undo")] = self._undo
        if day_of(play.recipe.setup):
            acts[tr("Copy result")] = self._copy_result
        if outcome.replay is not None:
            if self._wants_review:
                acts[tr("Review")] = partial(self._watch, outcome.replay, at_mistake=True)
            acts[tr("Watch the replay")] = partial(self._watch, outcome.replay)
        if record is not None:
            acts[tr("High scores")] = lambda: open_scores(stage, record, self.mods)
        acts[tr("Menu")] = play.leave
        pills = [Pill(label, act, lit=not n) for n, (label, act) in enumerate(acts.items())]
        placed = in_a_row(self.painter, pills, row, 12)
        if self.is_portrait:
            placed = in_a_grid(pills, row, (len(pills) + 1) // 2, 2)
        placed |= self._coachs_buttons()
        if record is not None:
            name = TextField(tr("Name"), record.name, self._rename)
            name.shown_as = shown_player_name
            name.share = 0.72
            pin = Toggle(tr("Pin the replay"), bool(record.pinned), outcome.pin)
            for place, widget in enumerate((name, pin)):
                widget.size = SMALL
                placed[widget] = Box(left.x, left.bottom - 76 + 40 * place, left.width, 36)
        return placed

    @property
    def _can_undo(self) -> bool:
        play = self.play
        return UNDO in play.commands() and play.assistant.timeline.can_undo and not play.game.won

    def _undo(self) -> None:
        self.play.undo()
        self.stage.back_to(self.play)

    def _copy_result(self) -> None:
        copy_result(self.stage, self.play.game)

    def _watch(self, replay: Path, *, at_mistake: bool = False) -> None:
        self._begin_review()
        open_viewer(self.stage, replay, self.mods, self.review, at_mistake=at_mistake)

    def _follow_tip(self) -> None:
        assert self.tip is not None
        if self.tip.drill:
            self._play_instead(drill_for(self.tip, self.play.game))
        else:
            self.play.leave()
            open_lesson(self.stage, STACKING_LESSON, self.tip.topic)

    def _play_gently(self) -> None:
        screen = self._play_instead(offered_game(self.stage, mode_offer(JOURNEY)))
        choose_the_gentlest_way(screen.game)
        self.stage.change(last_played=JOURNEY)

    def _play_instead(self, recipe: Recipe) -> PlayScreen:
        """Leave for another game. If that cannot start, the results stay."""
        screen = play_screen(self.stage, recipe)
        self.play.leave()
        self.stage.push(screen)
        return screen

    def _begin_review(self) -> None:
        if self.review is None and self._wants_review and self.outcome.replay is not None:
            self._wants_review = False  # So that a replay which cannot be read is reported once.
            self.review = Review(Playback(self.outcome.replay, self.mods))
            self._wants_review = True

    def update(self, seconds: float) -> None:
        if self._record is None and self.outcome.record is not None:  # A retry has stored it.
            self._read()
        if self._shown_for > 0.3:  # So that the screen appears without delay.
            self._begin_review()
        if self._shown_for >= READING_SECONDS and self.debrief.new_figure is not None:
            self.stage.achievements.learn(self.debrief.new_figure)
        if self.review is not None:
            think_for([self.review], THINKING_SECONDS)

    def _rename(self, name: str) -> None:
        self.outcome.rename(name)
        self.refresh()

    def back(self) -> None:
        self.play.leave()

    def press(self, key: str) -> None:
        command = None if self.takes_every_key or key in NAV else self.stage.controls.command(key)
        if command == RESTART:
            self.play.restart()
        elif command == UNDO and self._can_undo:
            self._undo()
        elif key == RELOAD_KEY:
            self.play.reload()
        else:
            super().press(key)

    def draw_page(self, seconds: float) -> None:
        self._shown_for += min(seconds, 0.1)
        stage = self.stage
        facts = self.report, self.painter.area, stage.using_pad
        if self.report.is_triumph and not stage.settings.calm:  # Behind what is to be read.
            draw_confetti(self.painter, self.painter.area, self._shown_for)
        self.painter.cached(self, facts, self._draw_report)

    def more_legend(self) -> list[LegendEntry]:
        again = self.stage.controls.label(RESTART, pad=self.stage.using_pad)
        entries = [LegendEntry(again, tr("again"), self.play.restart)]
        if day_of(self.play.recipe.setup) and not self.stage.using_pad:
            entries.append(shortcut(self.stage, ("ctrl+c",), tr("copy result"), self._copy_result))
        return entries

    def _draw_report(self) -> None:
        painter, report, (left, details, right, _) = self.painter, self.report, self._parts()
        result_cards.draw_headline(painter, left, report)
        result_cards.draw_details(painter, details, report)
        draw_figures(painter, right._replace(height=104), report.figures)
        main = self._main_box()
        if (figure := self.debrief.new_figure) is not None:
            box = main._replace(y=main.y - _NEW_FIGURE_HEIGHT - 12, height=_NEW_FIGURE_HEIGHT)
            draw_new_figure(painter, box, EXPLANATIONS[figure])
        if self._stack_card is not None:
            self._stack_card.draw(main)
            return
        bottom = 0 if self.tip is None else _TIP_HEIGHT + 12
        result_cards.draw_main_card(painter, main.trimmed(bottom=bottom), report)
        if self.tip is not None:
            box = right.trimmed(top=right.height - _TIP_HEIGHT)
            draw_tip(self.stage, box, report.game.board, self.tip, _DRILL_WIDTH)
