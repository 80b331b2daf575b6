"""The settings, beside a board that shows the theme."""

from typing import cast

from tetris_ecs.app.screens.options.controls import ControlsScreen
from tetris_ecs.app.screens.options.handling import HandlingScreen
from tetris_ecs.app.ui.inputs import TextField, Words
from tetris_ecs.app.ui.language_choice import language_options
from tetris_ecs.app.ui.model_form import ModelForm
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.unlocks import on_offer
from tetris_ecs.app.ui.widgets import Button, Heading
from tetris_ecs.content.files.places import THEMES, TUNES
from tetris_ecs.play.game import Game
from tetris_ecs.play.stored.settings import BY_RULES
from tetris_ecs.play.stored.shown_names import shown_player_name
from tetris_ecs.rules.translatable import tr, tr_context, tr_join
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.scene import Scene

_ABOUT_LANGUAGE = tr("The translations were made by a model. The manual tells how to correct one.")
_ABOUT_TUNE = tr("A game that has music of its own plays that instead.")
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

    title = tr("Settings")

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        stage.skins.reload()
        stage.read_language()
        now = stage.settings
        themes, self._more_themes = on_offer(stage, THEMES, now.theme)
        tunes, self._more_tunes = on_offer(stage, TUNES, now.tune)
        self.themes: dict[str, Words] = {BY_RULES: tr("As the rules say"), **themes}
        self.tunes: dict[str, Words] = {"": tr("Each in turn"), **tunes}
        self.scene = Scene(stage.painter)
        sample = Game(seed=1, board=_SAMPLE, queue="JT")
        sample.tap("hold", *["soft_drop"] * 4)
        self.scene.show(sample.board)
        self._fill()

    def _fill(self) -> None:
        stage, now = self.stage, self.stage.settings
        self._shown = now.muted, now.full_screen
        row = ModelForm(now, stage.change).row
        own_themes = tr("Your own go in {folder}.", folder=THEMES.user_folder)
        about_theme = tr_join(" ", (self._more_themes, own_themes))
        about_tune = tr_join(" ", (self._more_tunes, _ABOUT_TUNE))
        name = cast("TextField", ModelForm(now, self._rename).row("name"))
        name.shown_as = shown_player_name
        widgets = [
            Button(tr("Controls"), lambda: stage.open(ControlsScreen), note=tr("Keys and gamepad")),
            Button(tr("Handling"), lambda: stage.open(HandlingScreen), note=tr("DAS, ARR and SDF")),
            name,
            row("language", options=language_options(), description=_ABOUT_LANGUAGE),
            Heading(tr_context("a group of settings", "Look")),
            row("theme", options=self.themes, description=about_theme),
            *map(row, ("ghost", "grid", "backdrop", "figures", "calm", "full_screen")),
            Heading(tr("Sound")),
            *map(row, ("effects_volume", "music_volume")),
            row("tune", options=self.tunes, description=about_tune),
            row("muted"),
            Heading(tr_context("a group of settings", "Play")),
            *map(row, ("countdown_seconds", "screen_buttons", "dead_zone")),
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
