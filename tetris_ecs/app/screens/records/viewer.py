"""The replay viewer, which can pause, step, seek, review a game and take it over."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path

from tetris_ecs.ai.review import Mistake, Review
from tetris_ecs.ai.thinkers import think_for
from tetris_ecs.app.screens.navigator import play_screen
from tetris_ecs.app.screens.records import coach
from tetris_ecs.app.screens.records.playhead import WORK_SECONDS, Playhead, first_speed
from tetris_ecs.app.screens.records.replay_boards import ReplayBoards
from tetris_ecs.app.ui.controls import PAUSE, RESTART
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav, key_label
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend, shortcut
from tetris_ecs.app.ui.replay_trust import replay_screen
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.whose_board import ask_whose_board
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.themes import suggested_theme
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.coaching import offers_review
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import as_text, tr, tr_context, tr_join, tr_plural
from tetris_ecs.view.render.components import Alarm, EventQueue, NoBanner, NoGhosts
from tetris_ecs.view.render.geometry import Box

JUMP_SECONDS = 5
_NEXT_KEYS: tuple[str, ...] = ("n", "pad:y")
_ROUND_KEYS: tuple[str, ...] = ("tab", "pad:righttrigger")
_REVIEW_KEYS: tuple[str, ...] = ("v", "pad:lefttrigger")
_STEP_KEYS = {"comma": -1, "period": 1, "pad:leftshoulder": -1, "pad:rightshoulder": 1}


class ViewerScreen(Screen):
    """The boards of a playback, over a bar that seeks through it."""

    shows_boards = only_own_tune = True

    def __init__(self, stage: Stage, playback: Playback, review: Review | None = None) -> None:
        """Pass `review` if a review of this replay is already under way."""
        super().__init__(stage)
        self.playback, self.review = playback, review
        self._awaits_review = False
        self.boards = ReplayBoards(stage)
        self.scene = self.boards.scene
        self.speed = first_speed(playback)
        self._has_reported = self._has_shown_mark = False
        self._begin_round()

    def _begin_round(self) -> None:
        """Show the playback's round. In a room, its game may differ from the last round's."""
        rules, first = self.playback.replay.header.setup.rules, self.playback.games[0]
        self.theme = suggested_theme(rules)
        self.can_review = offers_review(first)
        self.can_take_over = ScreenPart.PRACTICE in parts_shown(first)
        self.playhead = Playhead(self.playback, self.speed, self._show)
        self._show()
        for notice in self.playback.notices:
            self.stage.notices.add(notice, bad=True)

    @property
    def _names_on_show(self) -> dict[int, str]:
        """Each board's name, by its seat. A board that is under review is shown alone."""
        names = dict(enumerate(self.playback.names))
        return names if self.review is None else {self.review.seat: names[self.review.seat]}

    def _show(self) -> None:
        names = self._names_on_show
        self.boards.show([self.playback.games[seat] for seat in names], [*names.values()])

    def seek(self, tick: int) -> None:
        self.playhead.seek(tick)

    def next_round(self) -> None:
        """Go to the start of the next round. With only one, its review stays."""
        playback = self.playback
        playback.open_round((playback.round + 1) % len(playback.rounds))
        if len(playback.rounds) > 1:
            self.review = None
        self._begin_round()

    @property
    def mistake(self) -> Mistake | None:
        """The mistake at which the replay is paused, if there is one."""
        mistakes = self.review.mistakes if self.review and self.playhead.paused else []
        return next((each for each in mistakes if each.step == self.playback.tick), None)

    def toggle_review(self) -> None:
        """Begin a review or, in a match, leave it for all the boards."""
        if self.review is None:
            ask_whose_board(
                self.stage, tr("Review whose board?"), self._names_on_show, self.begin_review
            )
        elif len(self.playback.games) > 1:
            self.review = None
            self._show()

    def begin_review(self, seat: int) -> None:
        self.review, self._has_shown_mark = Review(self.playback, seat), False
        self._show()
        self.next_mistake()

    def next_mistake(self) -> None:
        """Go to the review's next mistake. The review is begun if need be, and is waited for."""
        if self.review is None:
            self.toggle_review()
            return
        self.playhead.paused, self._awaits_review = True, not self.review.is_done
        if mistakes := self.review.mistakes:
            later = (
                each
                for each in mistakes
                if each.step > self.playhead.wanted or not self._has_shown_mark
            )
            self._go_to_mistake(next(later, mistakes[0]))

    def _go_to_mistake(self, mistake: Mistake) -> None:
        self.playhead.paused = self._has_shown_mark = True
        self.seek(mistake.step)

    def take_over(self) -> None:
        """Play on from here. In a match, the player is asked whose board."""
        ask_whose_board(
            self.stage, tr("Take over whose board?"), self._names_on_show, self._take_over
        )

    def _take_over(self, seat: int) -> None:
        playback = self.playback
        self.playhead.stop()
        recipe, is_retry = playback.games[seat].recipe, self.mistake is not None
        play = self.stage.open(play_screen, recipe, branch=partial(playback.branch, seat))
        if is_retry:  # There is time to think, and the bot's choice stays in view.
            play.assistant.set_waiting(True)
            play.arena.set_countdown(0)
            play.hint.toggle()

    def toggle(self) -> None:
        if self.playhead.is_at_end:
            self.next_round()
        else:
            self.playhead.paused = not self.playhead.paused

    def press(self, key: str) -> None:
        nav, command = NAV.get(key), self.stage.controls.command(key)
        letter = self.stage.keyboard.letter(key)
        acts = [each.click for each in self._commands() if each.click and letter in each.presses]
        if acts:
            acts[0]()
        elif nav is Nav.BACK:
            self.stage.pop()
        elif nav is Nav.ACCEPT or command == PAUSE:
            self.toggle()
        elif nav in STEPS:
            across, up = STEPS[nav]
            self.playhead.change_speed(up)
            if across:
                self.seek(self.playhead.wanted + round(across * JUMP_SECONDS * self.playhead.rate))
        elif key in _STEP_KEYS:
            self.playhead.step(_STEP_KEYS[key])
        elif key in ("home", "end") or command == RESTART:
            self.seek(self.playback.length if key == "end" else 0)

    def update(self, seconds: float) -> None:
        budget = WORK_SECONDS if self.playhead.paused else WORK_SECONDS / 2
        if self.review is not None and think_for([self.review], budget) and self._awaits_review:
            self.next_mistake()
        playback, playhead, was_seeking = self.playback, self.playhead, self.playhead.is_seeking
        playhead.advance(seconds)
        if was_seeking:
            for entity in self.scene.entities:
                entity.get(EventQueue).pending.clear()
        self.leading_board = max(
            (game.board for game in playback.games), key=lambda board: board.ticks
        )
        self.music, self.speed = not (playhead.paused or playhead.is_seeking), playhead.speed
        self.danger = max(entity.get(Alarm).level for entity in self.scene.entities)
        if not self._has_reported and (problem := playback.desync or playback.error):
            self._has_reported = True
            self.stage.notices.add(as_text(problem), bad=True)

    def draw(self, seconds: float) -> None:
        area, playhead = self.painter.area, self.playhead
        paused, ended = playhead.paused, playhead.is_at_end
        for entity in self.scene.entities:
            entity.mark(NoBanner, paused)
            entity.mark(NoGhosts, self.mistake is not None)
        viewport, alone = self.scene.entities[0].viewport, len(self.scene.entities) == 1
        boards = area.trimmed(bottom=56) if alone else area.trimmed(top=24, bottom=80)
        review = self.review if paused else None
        if review is not None:
            boards, panel = coach.make_room(boards, viewport, is_tall=self.mistake is not None)
        seconds, still = 0 if paused and not ended else seconds, paused or ended
        self.boards.draw(seconds, boards, self.playback.tick, playhead.played, still=still)
        bar = Box(area.mid_x - 360, area.bottom - 60, 720, 6)
        playhead.draw_bar(self.stage, bar)
        if self.review is not None:
            length = self.playback.length
            coach.draw_marks(self.stage, bar, self.review, length, self._go_to_mistake)
        if review is not None:
            self._draw_review(review, panel)
        draw_legend(self.stage, self._legend(ended))

    def _draw_review(self, review: Review, panel: Box) -> None:
        acts: Acts = (
            {tr("Retry from here"): self.take_over} if self.mistake and self.can_take_over else {}
        )
        if review.mistakes:
            acts[tr("Next mistake")] = self.next_mistake
        if self.mistake is not None:
            coach.draw_choices(self.painter, self.scene.entities[0].viewport, self.mistake)
        coach.draw_panel(self.stage, panel, review, self.mistake, acts)

    def _commands(self) -> list[LegendEntry]:
        """The keys for the round, the review and taking over, as far as this replay has them."""
        playback, entries = self.playback, []
        rounds, is_match = len(playback.rounds), len(playback.games) > 1
        # N is whatever comes next: a mistake, or else a round, or else the review.
        next_keys, round_keys, review_keys = _NEXT_KEYS, _ROUND_KEYS, _REVIEW_KEYS
        if self.review is not None:
            entries.append(shortcut(self.stage, next_keys, tr("next mistake"), self.next_mistake))
        elif rounds > 1:
            round_keys += next_keys
        else:
            review_keys = next_keys + review_keys
        if rounds > 1:
            which = tr("round {number} of {total}", number=playback.round + 1, total=rounds)
            entries.append(shortcut(self.stage, round_keys, which, self.next_round))
        if self.can_review and (self.review is None or is_match):
            word = tr("all boards") if self.review else tr("review")
            entries.append(shortcut(self.stage, review_keys, word, self.toggle_review))
        if self.can_take_over:
            word = tr("retry") if self.mistake else tr("take over")
            entries.append(shortcut(self.stage, ("t", "pad:x"), word, self.take_over))
        return entries

    def _legend(self, ended: bool) -> list[LegendEntry]:
        word = (
            tr("again")
            if ended
            else tr_context("a replay", "play")
            if self.playhead.paused
            else tr("pause")
        )
        pad = self.stage.using_pad
        label, faster = self.stage.keyboard.label, partial(self.playhead.change_speed, 1, wrap=True)
        steppers = "LB RB" if pad else tr_join(" ", map(label, ("comma", "period")))
        word = tr("next round") if ended and len(self.playback.rounds) > 1 else word
        return [
            *self._commands(),
            LegendEntry(key_label("pad:a" if pad else "space"), word, self.toggle),
            LegendEntry(key_label("pad:b" if pad else "escape"), tr("back"), self.stage.pop),
            LegendEntry("← →", tr_plural("{count} second", "{count} seconds", JUMP_SECONDS)),
            LegendEntry("↑ ↓", tr("speed ×{times}", times=Fraction(self.playhead.speed)), faster),
            LegendEntry(steppers, tr("one tick"), partial(self.playhead.step, 1)),
        ]

    def close(self) -> None:
        self.boards.close()


def viewer_for(
    stage: Stage,
    replay: Path,
    mods: Sequence[Mod] = (),
    review: Review | None = None,
    *,
    round_index: int = 0,
    reviewed_seat: int | None = None,
    at_mistake: bool = False,
) -> Screen:
    """Read a replay's file, and make the screen that plays one of its rounds.

    It opens at the first mistake of a `reviewed_seat` or, if `at_mistake`, of the given review.
    """

    def viewer(playback: Playback) -> ViewerScreen:
        if round_index:
            playback.open_round(round_index)
        screen = ViewerScreen(stage, playback, review=review)
        if reviewed_seat is not None:
            screen.begin_review(reviewed_seat)
        elif at_mistake:
            screen.next_mistake()
        return screen

    return replay_screen(stage, replay, viewer, mods)
