"""Tuning how held keys feel, beside a board to try it on."""

import dataclasses
import math
from collections.abc import Callable
from typing import Any

from tetris_ecs.app.ui.arena import Arena
from tetris_ecs.app.ui.controls import PAUSE
from tetris_ecs.app.ui.keys import key_label
from tetris_ecs.app.ui.legend import LegendEntry, draw_legend
from tetris_ecs.app.ui.model_form import ModelForm
from tetris_ecs.app.ui.model_keys import root_of
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.play.game import Game
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.translatable import tr
from tetris_ecs.rules.waits import wait_hints
from tetris_ecs.view.render.geometry import Box

_NOTE = tr("Your next game or round uses these. The Game Boy and NES rules have their own.")


class HandlingScreen(Page):
    """DAS, ARR and the rest. Each change is stored at once, and restarts the board."""

    title = tr("Handling")

    def __init__(
        self,
        stage: Stage,
        handling: Handling | None = None,
        store: Callable[[Handling], object] | None = None,
    ) -> None:
        """Edit the player's usual handling, or a seat's own if that is given with its `store`."""
        super().__init__(stage)
        self.store = store or (lambda chosen: stage.change(handling=chosen))
        self.arena = Arena(stage, is_preview=True)
        self._use(handling or stage.settings.handling)

    def _use(self, handling: Handling) -> None:
        self.handling = handling
        self.store(handling)
        self.game = Game(mode="zen", handling=handling)
        self.arena.show([self.game])
        [self.viewport] = self.arena.viewports
        self._fill()

    def _fill(self) -> None:
        form = ModelForm(self.handling, self._change)
        self.menu.fill(
            [
                *(self._wait_row(form, name) for name in ("das", "arr", "das_cut")),
                ModelForm(self.stage.settings, self._change_unit).row("wait_unit"),
                form.row("soft_drop", shown=self.handling.soft_drop or math.inf),
                *map(form.row, ("drop_guard", "buffering", "keep_charge")),
                Button(tr("Try it on the board"), self._switch, _NOTE, key_label("tab")),
                Button(tr("Restore the defaults"), lambda: self._use(Handling())),
            ]
        )

    def _wait_row(self, form: ModelForm, name: str) -> Widget:
        most_ticks = root_of(Handling).key(name).schema["steps"][-1]
        return form.row(name, **wait_hints(most_ticks, self.stage.settings.wait_unit))

    def _change_unit(self, **changes: Any) -> None:
        self.stage.change(**changes)
        self._fill()

    def _change(self, **changes: Any) -> None:
        self._use(dataclasses.replace(self.handling, **changes))

    def _switch(self) -> None:
        """Pass the keys from the menu to the board or back, since both want the arrows."""
        self.menu.focused.finish()
        self.repeats = self.menu.active = not self.menu.active
        self.arena.release_all()

    def press(self, key: str) -> None:
        command = self.stage.controls.command(key)
        if self.takes_every_key:
            super().press(key)
        elif key == "tab" or (not self.menu.active and (key == "escape" or command == PAUSE)):
            self._switch()
        elif self.menu.active:
            super().press(key)
        else:
            self.arena.press(key)

    def type(self, text: str) -> None:
        if self.menu.active:
            super().type(text)

    def release(self, key: str) -> None:
        self.arena.release(key)

    def update(self, seconds: float) -> None:
        if not self.menu.active:
            self.game.tick(self.arena.ticks_due(seconds))

    def draw_side(self, side: Box, seconds: float) -> None:
        self.arena.draw_boards(seconds, side.trimmed(top=-32, bottom=-16))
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
            super().draw_legend(LegendEntry(try_key, tr("try it"), self._switch))
        else:
            draw_legend(self.stage, [LegendEntry(key, tr("back to the menu"), self._switch)])

    def close(self) -> None:
        try:
            super().close()
        finally:
            self.arena.close()
