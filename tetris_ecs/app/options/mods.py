"""Switching mods on, and choosing their settings."""

from functools import partial
from typing import Any

from tetris_ecs.app.options.choices import chosen_mods, configured, switch_mod
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.setting import Scalar, Setting
from tetris_ecs.files.authored.mods import (
    choose_mod,
    mod_names,
)
from tetris_ecs.files.places import MODS
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import LARGE, MEDIUM
from tetris_ecs.ui.inputs import Choice, Slider, TextField, Toggle
from tetris_ecs.ui.legend import Entry
from tetris_ecs.ui.page import Page
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import Button, Widget

_INDENT = "    "


class ModsScreen(Page):
    """Every mod that is installed or switched on, even one that does not load."""

    title = "Mods"
    about_height = 0

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._load()

    def _load(self) -> None:
        self.mods: dict[str, Mod | str] = {}  # Each one, or why it does not load.
        for name in sorted({*mod_names(), *self.stage.settings.mods}, key=str.casefold):
            try:
                self.mods[name] = choose_mod(name).mod
            except TetrisError as error:
                self.mods[name] = str(error)
        self._fill()

    def _fill(self) -> None:
        self.rows: dict[Widget, tuple[str, str]] = {}  # Each one's mod, and words on its setting.
        for name, mod in self.mods.items():
            on = name in self.stage.settings.mods
            if isinstance(mod, str):
                off = partial(self._switch, name, False)
                self.rows[Button(name, off, note="Does not load")] = name, ""
                continue
            self.rows[Toggle(name, on, partial(self._switch, name))] = name, ""
            for key, value in configured(mod, self.stage.settings).values.items() if on else ():
                self.rows[self._control(name, mod.settings[key], value)] = (
                    name,
                    mod.settings[key].about,
                )
        self.menu.fill(list(self.rows))

    def _switch(self, name: str, on: bool) -> None:
        switch_mod(self.stage, name, on)
        chosen_mods(self.stage)  # So that a clash is told of now.
        self._fill()

    def _control(self, mod: str, setting: Setting[Any], value: Any) -> Widget:
        label = _INDENT + setting.name.replace("_", " ").capitalize()
        act = partial(self._set, mod, setting)
        if isinstance(value, bool):
            return Toggle(label, value, act)
        if setting.choices:
            return Choice(label, {each: str(each) for each in setting.choices}, value, act)
        if isinstance(value, str) or setting.min is None or setting.max is None:
            return TextField(label, str(value), act)
        return Slider(label, _steps(setting.min, setting.max, setting.default), value, act)

    def _set(self, mod: str, setting: Setting[Any], given: Scalar) -> None:
        prefix = f"{mod}:{setting.name}="
        try:
            stored = prefix + str(setting.parse(given))
        except TetrisError as error:
            self._fill()
            raise TetrisError(f"The mod {mod}: {error}") from None
        others = [each for each in self.stage.settings.mod_settings if not each.startswith(prefix)]
        self.stage.change(mod_settings=sorted([*others, stored]))

    def press(self, key: str) -> None:
        if key == "f5":
            self._load()
        else:
            super().press(key)

    def more_legend(self) -> list[Entry]:
        return [Entry("F5", "look again", self._load)]

    def draw_side(self, side: Box, seconds: float) -> None:
        painter, skin = self.painter, self.painter.skin
        name, about_setting = self.rows[self.menu.focused]
        mod = self.mods[name]
        painter.text(name, side.x, side.y + 20, skin.text, LARGE, bold=True, room=side.width)
        if isinstance(mod, str):
            painter.paragraph(mod, side.trimmed(top=56), skin.danger)
        else:
            y = painter.paragraph(mod.about, side.trimmed(top=56, bottom=240), skin.text, MEDIUM)
            needs = f"It brings in {', '.join(mod.needs)}." if mod.needs else ""
            keys = [f"It adds a key: {each.label}." for each in mod.actions.values()]
            for words in filter(None, (about_setting, needs, *keys[:3], mod.path)):
                y = painter.paragraph(
                    words, side.trimmed(top=y + 12 - side.y, bottom=96), skin.quiet
                )
        own = (
            f"Your own go in {MODS.user_folder}. The command “tetris-ecs new mod NAME” starts one. "
            "A mod is a program with your rights, so install only those that you trust."
        )
        painter.paragraph(own, side.trimmed(top=side.height - 84), skin.quiet)


def _steps(least: float, most: float, default: float) -> list[float]:
    """Round values for a slider, at most a couple of hundred."""
    step = next(
        each * 10**power
        for power in range(0 if isinstance(default, int) else -3, 400)
        for each in (1, 5)
        if (most - least) / (each * 10**power) <= (200 if isinstance(default, int) else 20)
    )
    inside = (round(n * step, 3) for n in range(int(least / step), int(most / step) + 1))
    return sorted(
        {default, *(type(default)(n) for n in (least, most, *inside) if least <= n <= most)}
    )
