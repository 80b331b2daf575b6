"""Tuning how held keys feel, beside a board to try it on."""

import dataclasses
import math
from collections.abc import Callable
from typing import Any

from tetris_ecs.app.ui.clock import Clock
from tetris_ecs.app.ui.controls import PAUSE
from tetris_ecs.app.ui.inputs import Slider, Toggle
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.seat import Seat
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Button
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.words import counted
from tetris_ecs.view.audio.audio_system import AudioSystem
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.scene import Scene

_TICKS = {
    "das": ("DAS", 30, "Delayed auto shift: how long a direction is held before it repeats."),
    "arr": ("ARR", 12, "Auto repeat rate: the time between repeats. At 0 it goes to the wall."),
    "das_cut": ("DAS cut", 20, "A held direction waits this long after a spawn."),
    "drop_guard": ("Drop guard", 20, "No hard drop for this long after a piece locks by itself."),
}
_FACTORS = [1, 2, 3, 5, 8, 10, 15, 20, 25, 30, 40, 60, math.inf]


def _tick_words(ticks: float) -> str:
    return f"{counted(ticks, 'tick')} · {ticks * 1000 / 60:.0f} ms"


class HandlingScreen(Page):
    """DAS, ARR and the rest. Each change is stored at once, and restarts the board."""

    title = "Handling"

    def __init__(
        self,
        stage: Stage,
        handling: Handling | None = None,
        store: Callable[[Handling], object] | None = None,
    ) -> None:
        """For the player's usual handling, unless a seat's own is given."""
        super().__init__(stage)
        self.store = store or (lambda chosen: stage.change(handling=chosen))
        self.scene = Scene(stage.painter, AudioSystem(stage.speaker))
        self.clock = Clock(60)
        self._use(handling or stage.settings.handling)

    def _use(self, handling: Handling) -> None:
        self.handling = handling
        self.store(handling)
        self.game = Game(mode="zen", handling=handling)
        self.seat = Seat(self.game)
        self.viewport = self.scene.show(self.game.board)[0].viewport
        soft_drop = Slider(
            "SDF",
            _FACTORS,
            handling.soft_drop or math.inf,
            lambda factor: self._change("soft_drop", factor),
            lambda factor: "Instant" if factor == math.inf else f"{factor:g} × gravity",
            "Soft drop factor: how much faster a piece falls while down is held.",
        )
        buffering = "A turn or hold that is held through a delay applies to the next piece."
        note = "A new game uses what you set here. The Game Boy and NES rules have their own."
        self.menu.fill(
            [
                *map(self._slider, _TICKS),
                soft_drop,
                Toggle(
                    "Buffering",
                    handling.buffering,
                    lambda on: self._change("buffering", on),
                    buffering,
                ),
                Toggle(
                    "Keep DAS through a tap",
                    handling.keep_charge,
                    lambda on: self._change("keep_charge", on),
                    "A held direction keeps its charge while you tap the other way.",
                ),
                Button("Try it on the board", self._switch, note, "Tab"),
                Button("Restore the defaults", lambda: self._use(Handling())),
            ]
        )

    def _slider(self, name: str) -> Slider:
        label, most, about = _TICKS[name]
        value = getattr(self.handling, name)
        return Slider(
            label, range(most + 1), value, lambda n: self._change(name, n), _tick_words, about
        )

    def _change(self, name: str, value: Any) -> None:
        self._use(dataclasses.replace(self.handling, **{name: value}))

    def _switch(self) -> None:
        """Between the menu and the board, since both want the arrows."""
        self.repeats = self.menu.active = not self.menu.active
        self.seat.release_all()

    def press(self, key: str) -> None:
        command = self.stage.controls.command(key)
        if key == "tab" or (not self.menu.active and (key == "escape" or command == PAUSE)):
            self._switch()
        elif self.menu.active:
            super().press(key)
        else:
            self.seat.press(key, command)

    def release(self, key: str) -> None:
        self.seat.release(key)

    def update(self, seconds: float) -> None:
        if not self.menu.active:
            self.game.tick(self.clock.due(seconds, eager=bool(world_of(self.game).inbox)))

    def draw_side(self, side: Box, seconds: float) -> None:
        self.scene.draw(seconds, side.trimmed(top=-32, bottom=-16), calm=self.stage.settings.calm)
        layout = self.viewport.layout
        if not self.menu.active:
            self.painter.outline(
                layout.well.inset(-5).scaled(layout.zoom), self.painter.skin.accent
            )
        self.stage.hit_areas.append(HitArea(side, "board", self._switch))

    def draw_legend(self, *more: LegendEntry) -> None:
        key = "Pad Start" if self.stage.using_pad else "Tab"
        if self.menu.active:
            try_key = "" if self.stage.using_pad else "Tab"
            super().draw_legend(LegendEntry(try_key, "try it", self._switch))
        else:
            draw_legend(self.stage, [LegendEntry(key, "back to the menu", self._switch)])

    def close(self) -> None:
        self.scene.close()
