"""`Playhead`: runs a playback in time with the window, seeks in it, and draws the bar for that."""

import time
from collections.abc import Callable

from tetris_ecs.app.ui.clock import Clock, next_speed
from tetris_ecs.app.ui.key_display import GLOW_STEPS
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.play.playback import Playback
from tetris_ecs.rules.translatable import tr, tr_number
from tetris_ecs.rules.words import clock_text
from tetris_ecs.view.render.geometry import Box

SPEEDS = (1 / 32, 1 / 16, 0.125, 0.25, 0.5, 1, 2, 4, 8, 16)
WORK_SECONDS = 0.012  # In one frame. A longer seek goes on in the next.


def first_speed(playback: Playback) -> float:
    """The speed at which a replay starts. It is slow if a program played many keys a tick."""
    inputs = max(len(recording.inputs) // 2 for recording in playback.replay.recordings)
    a_tick = inputs / max(1, playback.length)
    if a_tick <= 2:  # A press and a release.
        return 1
    return max([speed for speed in SPEEDS if a_tick * speed <= 1], default=SPEEDS[0])


class Playhead:
    """The tick that is wanted of one round of a playback, and the way there."""

    def __init__(self, playback: Playback, speed: float, on_jump: Callable[[], object]) -> None:
        """`on_jump` is called when the playback's games are new objects, before they go on."""
        self.playback, self.speed, self._on_jump = playback, speed, on_jump
        self.rate = playback.replay.header.setup.rules.ticks_per_second
        self.wanted = 0
        self.paused = self.is_seeking = False
        self.played = 0  # The ticks that the last frame has played, unless it was seeking.
        self._clock = Clock(self.rate)

    @property
    def is_at_end(self) -> bool:
        return self.wanted == self.playback.length

    def seek(self, tick: int) -> None:
        self.wanted, self.is_seeking = max(0, min(self.playback.length, tick)), True

    def step(self, by: int) -> None:
        self.paused = True
        self.seek(self.wanted + by)

    def stop(self) -> None:
        """Pause where the playback is, even in the middle of a seek."""
        self.wanted, self.is_seeking, self.paused = self.playback.tick, False, True

    def change_speed(self, by: int, *, wrap: bool = False) -> None:
        self.speed = next_speed(SPEEDS, self.speed, by, wrap=wrap)

    def advance(self, seconds: float) -> None:
        """Play or seek for one frame, which lasted this long."""
        playback, games = self.playback, self.playback.games
        if self.is_seeking:
            playback.approach(self.wanted, lead=GLOW_STEPS)  # So that the last taps are seen.
        elif not self.paused and playback.tick == self.wanted:
            due = self._clock.due(seconds, speed=self.speed)
            self.wanted = min(playback.length, self.wanted + due)
        if playback.games is not games:
            self._on_jump()
        start, deadline = playback.tick, time.perf_counter() + WORK_SECONDS
        while playback.tick < self.wanted:
            playback.step(min(16, self.wanted - playback.tick))
            if time.perf_counter() > deadline:
                break
        self.played = 0 if self.is_seeking else playback.tick - start
        self.is_seeking &= playback.tick != self.wanted

    def draw_bar(self, stage: Stage, bar: Box) -> None:
        painter, skin, playback = stage.painter, stage.painter.skin, self.playback
        length = max(1, playback.length)
        painter.panel(bar, skin.line, 3)
        painter.panel(bar._replace(width=bar.width * playback.tick / length), skin.accent, 3)
        knob = Box(bar.x + bar.width * self.wanted / length - 7, bar.mid_y - 7, 14, 14)
        painter.panel(knob, skin.text, 7)
        now = clock_text(playback.tick, self.rate)
        if self.paused:
            now = tr("tick {number}", number=tr_number(playback.tick))
        painter.text(now, bar.x - 16, bar.mid_y, skin.text, align="right", room=bar.x - 20)
        painter.text(clock_text(playback.length, self.rate), bar.right + 16, bar.mid_y, skin.quiet)

        def follow() -> None:
            self.seek(round((stage.pointer[0] - bar.x) / bar.width * length))

        stage.hit_areas.append(HitArea(bar.inset(-12), "seek", follow, drag=follow))
