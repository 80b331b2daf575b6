"""The replay viewer, which can pause, step, seek, review a game and take it over."""

import time
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from pathlib import Path

from tetris_ecs.ai.pilot import think_for
from tetris_ecs.ai.review import Mistake, Review
from tetris_ecs.app.screens.navigator import play_screen
from tetris_ecs.app.screens.records import coach
from tetris_ecs.app.ui.clock import Clock, next_speed
from tetris_ecs.app.ui.controls import PAUSE, RESTART
from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend
from tetris_ecs.app.ui.replay_trust import replay_screen
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.themes import suggested_theme
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.coaching import can_be_reviewed
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.words import clock_text
from tetris_ecs.view.audio.audio_system import AudioSystem
from tetris_ecs.view.render.banners import draw_heading
from tetris_ecs.view.render.components import Alarm, EventQueue, Labels, NoBanner, NoGhosts
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.scene import Scene

SPEEDS = (1 / 32, 1 / 16, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
JUMP_SECONDS = 5
WORK_SECONDS = 0.012  # In one frame. A longer seek goes on in the next.
_STEP_KEYS = {"comma": -1, "period": 1, "pad:leftshoulder": -1, "pad:rightshoulder": 1}


def _first_speed(playback: Playback) -> float:
    """The speed at which a replay starts. It is slow if a program played many keys a tick."""
    inputs = max(len(recording.inputs) // 2 for recording in playback.replay.recordings)
    a_tick = inputs / max(1, playback.length)
    if a_tick <= 2:  # A press and a release.
        return 1
    return max([speed for speed in SPEEDS if a_tick * speed <= 1], default=SPEEDS[0])


class ViewerScreen(Screen):
    """The boards of a playback, over a bar that seeks through it."""

    shows_boards = only_own_tune = True

    def __init__(self, stage: Stage, playback: Playback, review: Review | None = None) -> None:
        """Pass `review` if a review of this replay is already under way."""
        super().__init__(stage)
        self.playback, self.review = playback, review
        first, *others = playback.games
        shown = parts_shown(first)
        self.can_review = ScreenPart.REVIEW in shown and not others and can_be_reviewed(first)
        self.can_take_over = ScreenPart.PRACTICE in shown
        self._awaits_review = False
        self.scene = Scene(stage.painter, AudioSystem(stage.speaker))
        self.paused = False
        self.speed = _first_speed(playback)
        self.wanted = 0  # The tick to show.
        self._seeking = False
        self._has_reported = self._has_shown_mark = False
        self._begin_round()

    def _begin_round(self) -> None:
        """Show the playback's round. In a room, its rules may differ from the last round's."""
        rules = self.playback.replay.header.setup.rules
        self.rate, self.theme = rules.ticks_per_second, suggested_theme(rules)
        self.clock = Clock(self.rate)
        self._show()
        for notice in self.playback.notices:
            self.stage.notices.add(notice, bad=True)

    def _show(self) -> None:
        entities = self.scene.show(*(game.board for game in self.playback.games))
        for entity, name in zip(entities, self.playback.names, strict=True):
            entity.get(Labels).name = name

    def seek(self, tick: int) -> None:
        self.wanted, self._seeking = max(0, min(self.playback.length, tick)), True

    def next_round(self) -> None:
        self.playback.open_round((self.playback.round + 1) % len(self.playback.rounds))
        self.wanted, self.paused = 0, False
        self._begin_round()

    @property
    def mistake(self) -> Mistake | None:
        """The mistake at which the replay is paused, if there is one."""
        mistakes = self.review.mistakes if self.review and self.paused else []
        return next((each for each in mistakes if each.step == self.playback.tick), None)

    def next_mistake(self) -> None:
        """Go to the review's next mistake. The review is begun if need be, and is waited for."""
        if self.review is None:
            self.review = Review(self.playback)
        self.paused, self._awaits_review = True, not self.review.is_done
        if mistakes := self.review.mistakes:
            later = (
                each for each in mistakes if each.step > self.wanted or not self._has_shown_mark
            )
            self._go_to_mistake(next(later, mistakes[0]))

    def _go_to_mistake(self, mistake: Mistake) -> None:
        self.paused = self._has_shown_mark = True
        self.seek(mistake.step)

    def take_over(self) -> None:
        """Play on from here. In a match, the player is asked whose board."""
        names = self.playback.names
        if len(names) == 1:
            self._take_over(0)
            return
        answers: Acts = {
            f"{n + 1} · {name}": partial(self._take_over, n) for n, name in enumerate(names)
        }
        self.stage.open(QuestionDialog, "Take over whose board?", "", answers)

    def _take_over(self, seat: int) -> None:
        playback, self.paused = self.playback, True
        self.wanted, self._seeking = playback.tick, False
        recipe, is_retry = playback.games[seat].recipe, self.mistake is not None
        play = self.stage.open(play_screen, recipe, branch=partial(playback.branch, seat))
        if is_retry:  # There is time to think, and the bot's choice stays in view.
            play.assistant.set_waiting(True)
            play.arena.set_countdown(0)
            play.hint.toggle()

    def step(self, by: int) -> None:
        self.paused = True
        self.seek(self.wanted + by)

    def toggle(self) -> None:
        if self.wanted == self.playback.length:
            self.next_round()
        else:
            self.paused = not self.paused

    def change_speed(self, by: int, *, wrap: bool = False) -> None:
        self.speed = next_speed(SPEEDS, self.speed, by, wrap=wrap)

    def press(self, key: str) -> None:
        nav, command = NAV.get(key), self.stage.controls.command(key)
        letter = self.stage.keyboard.letter(key)
        if letter in ("n", "pad:y"):
            (self.next_mistake if self.can_review else self.next_round)()
        elif letter in ("t", "pad:x") and self.can_take_over:
            self.take_over()
        elif nav is Nav.BACK:
            self.stage.pop()
        elif nav is Nav.ACCEPT or command == PAUSE:
            self.toggle()
        elif nav in STEPS:
            across, up = STEPS[nav]
            self.change_speed(up)
            if across:
                self.seek(self.wanted + round(across * JUMP_SECONDS * self.rate))
        elif key in _STEP_KEYS:
            self.step(_STEP_KEYS[key])
        elif key in ("home", "end") or command == RESTART:
            self.seek(self.playback.length if key == "end" else 0)

    def update(self, seconds: float) -> None:
        if (
            self.review is not None
            and think_for([self.review], WORK_SECONDS / 2)
            and self._awaits_review
        ):
            self.next_mistake()
        playback, games = self.playback, self.playback.games
        if self._seeking:
            playback.approach(self.wanted)
        elif not self.paused and playback.tick == self.wanted:
            due = self.clock.due(seconds, speed=self.speed)
            self.wanted = min(playback.length, self.wanted + due)
        deadline = time.perf_counter() + WORK_SECONDS
        while playback.tick < self.wanted:
            playback.step(min(16, self.wanted - playback.tick))
            if time.perf_counter() > deadline:
                break
        if playback.games is not games:
            self._show()
        if self._seeking:
            self._seeking = playback.tick != self.wanted
            for entity in self.scene.entities:
                entity.get(EventQueue).pending.clear()
        self.leading_board = max(
            (game.board for game in playback.games), key=lambda board: board.ticks
        )
        self.music = not (self.paused or self._seeking)
        self.danger = max(entity.get(Alarm).level for entity in self.scene.entities)
        if not self._has_reported and (problem := playback.desync or playback.error):
            self._has_reported = True
            self.stage.notices.add(str(problem), bad=True)

    def draw(self, seconds: float) -> None:
        area, ended = self.painter.area, self.wanted == self.playback.length
        for entity in self.scene.entities:
            entity.mark(NoBanner, self.paused)
            entity.mark(NoGhosts, self.mistake is not None)
        still = self.paused and not ended
        alone = len(self.scene.entities) == 1
        boards = area.trimmed(bottom=24) if alone else area.trimmed(top=24, bottom=72)
        has_panel = self.review is not None and self.paused
        well = self.scene.entities[0].viewport.layout.well
        # In a wide window, there is room beside a narrow board as it is.
        if has_panel and (area.width < 1240 or well.width > 0.55 * well.height):
            boards = boards.trimmed(right=coach.PANEL_WIDTH)
        self.scene.draw(0 if still else seconds, boards, calm=self.stage.settings.calm)
        draw_heading(self.painter, self.scene.entities[0].viewport, alone=alone)
        self._draw_bar(bar := Box(area.mid_x - 360, area.bottom - 60, 720, 6))
        if self.review is not None:
            coach.draw_marks(self.stage, bar, self.review, self._go_to_mistake)
            if has_panel:
                self._draw_review(self.review)
        self._draw_legend(ended)

    def _draw_review(self, review: Review) -> None:
        acts: Acts = (
            {"Retry from here": self.take_over} if self.mistake and self.can_take_over else {}
        )
        if review.mistakes:
            acts["Next mistake"] = self.next_mistake
        if self.mistake is not None:
            coach.draw_choices(self.painter, self.scene.entities[0].viewport, self.mistake)
        area = self.painter.area
        box = Box(area.right - coach.PANEL_WIDTH - 16, area.mid_y - 296, coach.PANEL_WIDTH, 0)
        box = box._replace(height=288 if self.mistake else 168)
        coach.draw_panel(self.stage, box, review, self.mistake, acts)

    def _draw_legend(self, ended: bool) -> None:
        pad, word = self.stage.using_pad, "again" if ended else "play" if self.paused else "pause"
        rounds, label = len(self.playback.rounds), self.stage.keyboard.label
        word = "next round" if ended and rounds > 1 else word
        which = f"round {self.playback.round + 1} of {rounds}"
        next_key = "Pad Y" if pad else "N"
        legend = [
            LegendEntry(next_key if rounds > 1 else "", which, self.next_round),
            LegendEntry(
                next_key if self.can_review else "",
                "next mistake" if self.review else "review",
                self.next_mistake,
            ),
            LegendEntry(
                ("Pad X" if pad else "T") if self.can_take_over else "",
                "retry" if self.mistake else "take over",
                self.take_over,
            ),
            LegendEntry("Pad A" if pad else "Space", word, self.toggle),
            LegendEntry("← →", f"{JUMP_SECONDS} seconds"),
            LegendEntry(
                "↑ ↓", f"speed ×{Fraction(self.speed)}", lambda: self.change_speed(1, wrap=True)
            ),
            LegendEntry("Pad B" if pad else "Esc", "back", self.stage.pop),
            LegendEntry("LB" if pad else label("comma"), "previous tick", lambda: self.step(-1)),
            LegendEntry("RB" if pad else label("period"), "next tick", lambda: self.step(1)),
        ]
        draw_legend(self.stage, legend)

    def _draw_bar(self, bar: Box) -> None:
        painter, skin, playback = self.painter, self.painter.skin, self.playback
        length = max(1, playback.length)
        painter.panel(bar, skin.line, 3)
        painter.panel(bar._replace(width=bar.width * playback.tick / length), skin.accent, 3)
        knob = Box(bar.x + bar.width * self.wanted / length - 7, bar.mid_y - 7, 14, 14)
        painter.panel(knob, skin.text, 7)
        now = f"tick {playback.tick:,}" if self.paused else clock_text(playback.tick, self.rate)
        painter.text(now, bar.x - 16, bar.mid_y, skin.text, align="right")
        painter.text(clock_text(playback.length, self.rate), bar.right + 16, bar.mid_y, skin.quiet)

        def follow() -> None:
            self.seek(round((self.stage.pointer[0] - bar.x) / bar.width * length))

        self.stage.hit_areas.append(HitArea(bar.inset(-12), "seek", follow, drag=follow))

    def close(self) -> None:
        self.scene.close()


def viewer_for(
    stage: Stage,
    replay: Path,
    mods: Sequence[Mod] = (),
    review: Review | None = None,
    *,
    at_mistake: bool = False,
) -> Screen:
    """Read a replay's file, and make the screen that plays it, from its start or first mistake."""

    def viewer(playback: Playback) -> ViewerScreen:
        screen = ViewerScreen(stage, playback, review=review)
        if at_mistake:
            screen.next_mistake()
        return screen

    return replay_screen(stage, replay, viewer, mods)
