"""The settings, beside a board that shows the theme."""

from collections.abc import Callable
from typing import Any, get_args

from tetris_ecs.app.screens.options.controls import ControlsScreen
from tetris_ecs.app.screens.options.handling import HandlingScreen
from tetris_ecs.app.ui.inputs import Choice, Slider, TextField, Toggle, Words
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Heading
from tetris_ecs.content.catalogue import Catalogue
from tetris_ecs.content.files.places import THEMES
from tetris_ecs.content.themes import Ghost, Grid
from tetris_ecs.play.game import Game
from tetris_ecs.play.stored.settings import BY_RULES
from tetris_ecs.view.audio.music import TUNES
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.scene import Scene

_TENTHS = [n / 10 for n in range(11)]
_SAMPLE = """
I.........
I.......OO
ILS.....OO
ILSS..ZZJJ
TLLS...ZZJ
TTXXX.XXXJ
TXXXX.XXXX
XXXXX.XXXX
"""


class SettingsScreen(Page):
    """The theme, the sound and the like. Each change takes effect as it is made."""

    title = "Settings"

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        stage.skins.reload()
        self.themes: dict[str, Words] = {BY_RULES: "As the rules say", **Catalogue(THEMES).titles()}
        self.scene = Scene(stage.painter)
        sample = Game(seed=1, board=_SAMPLE, queue="JT")
        sample.tap("hold", *["soft_drop"] * 4)
        self.scene.show(sample.board)
        self._fill()

    def _set(self, name: str) -> Callable[[Any], None]:
        return lambda value: self.stage.change(**{name: value})

    def _fill(self) -> None:
        stage, now = self.stage, self.stage.settings
        self._shown = now.muted, now.full_screen
        percent = "{:.0%}".format
        themes = f"Your own go in {THEMES.user_folder}."
        calm = "No shaking and no flashing."
        buttons = "Play by mouse or touch screen alone."
        dead_zone = "How far a gamepad's stick must lean before it counts."
        name = "The profile's, for its scores."
        ghosts, grids = (
            {each: each.capitalize() for each in get_args(kind)} for kind in (Ghost, Grid)
        )
        figures = "Pieces a second, attack a minute, finesse and pace, as suits the mode."
        backdrop = "The moving picture behind a theme that has one."
        widgets = [
            Button("Controls", lambda: stage.open(ControlsScreen), note="Keys and gamepad"),
            Button("Handling", lambda: stage.open(HandlingScreen), note="DAS, ARR and SDF"),
            TextField("Name", now.name, self._rename, name),
            Heading("Look"),
            Choice("Theme", self.themes, now.theme, self._set("theme"), themes),
            Choice("Ghost", ghosts, now.ghost, self._set("ghost"), "Where the piece will land."),
            Choice("Grid", grids, now.grid, self._set("grid")),
            Toggle("Background", now.backdrop, self._set("backdrop"), backdrop),
            Toggle("Live figures", now.figures, self._set("figures"), figures),
            Toggle("Calm effects", now.calm, self._set("calm"), calm),
            Toggle("Full screen", now.full_screen, self._set("full_screen")),
            Heading("Sound"),
            Slider("Sounds", _TENTHS, now.effects_volume, self._set("effects_volume"), percent),
            Slider("Music", _TENTHS, now.music_volume, self._set("music_volume"), percent),
            Choice("Tune", {"": "Each in turn", **TUNES}, now.tune, self._set("tune")),
            Toggle("Mute", now.muted, self._set("muted")),
            Heading("Play"),
            Slider(
                "Countdown",
                [n / 2 for n in range(7)],
                now.countdown_seconds,
                self._set("countdown_seconds"),
                lambda seconds: f"{seconds:g} s" if seconds else "None",
            ),
            Toggle("On-screen buttons", now.screen_buttons, self._set("screen_buttons"), buttons),
            Slider(
                "Dead zone",
                _TENTHS[1:-1],
                now.dead_zone,
                self._set("dead_zone"),
                percent,
                dead_zone,
            ),
        ]
        for widget in widgets:
            widget.height = 40 if widget.can_focus else 28
        self.menu.fill(widgets)

    def _rename(self, name: str) -> None:
        self.stage.guarded(lambda: self.stage.rename(name))
        self._fill()

    def update(self, seconds: float) -> None:
        now = self.stage.settings
        self.music = self.menu.focused.label in ("Music", "Tune")
        if self._shown != (now.muted, now.full_screen):  # They have keys of their own too.
            self._fill()

    def draw_side(self, side: Box, seconds: float) -> None:
        self.scene.draw(0, side.trimmed(top=-32, bottom=-16))

    def close(self) -> None:
        super().close()
        self.scene.close()
