"""Choosing a game: mode, rules, level, size and shapes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from tetris_ecs.app.screens.navigator import open_campaign, open_mods, play_screen
from tetris_ecs.app.screens.options.choices import OWN_GAME, chosen_game, mod_titles, plain_game
from tetris_ecs.app.screens.options.mod_settings import setting_rows
from tetris_ecs.app.ui.inputs import Slider, Words
from tetris_ecs.app.ui.model_form import ModelForm
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.setup_ranges import board_sides, start_levels
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.content.campaigns import campaign_beside, load_campaign
from tetris_ecs.content.catalogue import Catalogue
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.files.places import MODES, RULES, SHAPES, FileType
from tetris_ecs.content.modes import choose_mode, load_mode
from tetris_ecs.content.options import split_settings
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.game import game_from
from tetris_ecs.play.stored.settings import GameChoice
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import tr, tr_context, tr_number, tr_plural
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.scene import Scene

_NOT_OFFERED = {"game": ("puzzle", "duel", "versus"), "versus": ("puzzle", "endless")}  # Modes.
_AS_THE_RULES_SAY = {"start_level": -1, "width": 0, "height": 0}


class SetupScreen(Page):
    """The options of a solo or a versus game, beside the board that they would give."""

    title = tr("Set up a game")

    def __init__(
        self, stage: Stage, *, versus: bool = False, start: GameChoice | None = None
    ) -> None:
        """Show the stored game, or `start`, which is not stored until something is changed."""
        super().__init__(stage)
        self._unsaved_choice = start
        self.key = "versus" if versus else "game"  # Where the settings have the choice.
        self.scene = Scene(stage.painter)
        self.items = {file_type: Catalogue(file_type) for file_type in (MODES, RULES, SHAPES)}
        self.words: list[str] = []  # What is wrong with the choice, or had to be changed.
        # Rules and shapes that are made for one of our games, and mean little without its mod.
        self._game_parts = {
            f"{bundle.key}.{name}"
            for bundle in bundles().values()
            for file_type in (RULES, SHAPES)
            for name in (file_type.files_of(bundle) if bundle.is_shipped else ())
        }
        self.uncover()

    @property
    def choice(self) -> GameChoice:
        settings = self.stage.settings
        return self._unsaved_choice or (settings.game if self.key == "game" else settings.versus)

    def change(self, **changes: Any) -> None:
        self.stage.change(**{self.key: vars(self.choice) | changes})
        self._unsaved_choice = None
        if self.key == "game":
            self.stage.change(last_played=OWN_GAME)
        self.uncover()

    def uncover(self) -> None:
        choice, self._mod_settings = self.choice, self.stage.settings.mod_settings
        try:
            recipe = plain_game(choice, self.stage.settings)
            self.scene.show(game_from(recipe).board)
            is_whole = choose_mode(choice.mode).file.is_whole_game
            self.words, setup = list(recipe.notices), recipe.setup
        except TetrisError as error:
            self.scene.close()
            self.words, setup, is_whole = [str(error)], None, False
        mode, form = str(split_settings(choice.mode)[0]), ModelForm(choice, self.change)
        about_start = tr("It stays on the home screen, under Custom game.")
        start = Button(tr("Start"), self._start, about_start)
        widgets: list[Widget] = [
            start if self.key == "game" else Button(tr("Done"), self.back),
            self._file_row(form, "mode", MODES, mode),
            *(self._mode_option(mode, setup) if setup else ()),
            *(self._mods_rows(recipe) if is_whole else self._board_rows(form, setup)),
            *self._puzzles_row(mode),
            form.row("seed"),
            Button(
                tr("Mods"),
                lambda: open_mods(self.stage),
                note=mod_titles(self.stage) or tr_context("no mods", "None"),
            ),
        ]
        self.menu.fill(widgets, self.menu.focused.label)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._mod_settings != self.stage.settings.mod_settings:  # The board must show them.
            self.uncover()

    def _puzzles_row(self, mode: str) -> list[Widget]:
        """A button for the campaign that comes with this game, if one does."""
        if self.key != "game" or not (name := campaign_beside(mode)):
            return []
        label, about = tr("Puzzles"), tr("The puzzles that come with this game.")
        return [Button(label, lambda: open_campaign(self.stage, load_campaign(name)), about)]

    def _mods_rows(self, recipe: Recipe) -> list[Widget]:
        """The rows for a whole game's settings. It brings its own rules and board."""
        return [row for each in recipe.mods for row in setting_rows(self.stage, each, self.uncover)]

    def _board_rows(self, form: ModelForm, setup: Setup | None) -> list[Widget]:
        """The rows for rules, shapes, level and size. A change of rules resets the last two."""
        choice, reset = self.choice, partial(self.change, **_AS_THE_RULES_SAY)
        rows = [
            self._file_row(ModelForm(choice, reset), "rules", RULES, choice.rules),
            self._file_row(form, "shapes", SHAPES, choice.shapes),
        ]
        if setup is None:
            return [*rows, Button(tr("Reset size and level"), reset)]
        return [
            *rows,
            form.row("start_level", shown=setup.start_level, steps=start_levels(setup)),
            form.row("width", shown=setup.width, steps=board_sides(setup)),
            form.row("height", shown=setup.height, steps=board_sides(setup)),
        ]

    def _file_row(self, form: ModelForm, key: str, file_type: FileType, chosen: str) -> Widget:
        """A choice among the installed files of a kind. The chosen one is always among them."""
        items = self.items[file_type]
        options: dict[str, Words] = {"": tr("As the rules say")} if file_type is SHAPES else {}
        options |= {
            name: title
            for name, title in items.titles().items()
            if name == chosen or self.offers(file_type, name)
        }
        about = items[chosen].about if chosen in items else ""
        return form.row(key, shown=chosen, options=options, description=about)

    def offers(self, file_type: FileType, name: str) -> bool:
        """Whether this mode, rule set or pack of shapes can be chosen here."""
        if file_type is MODES:
            return name not in _NOT_OFFERED[self.key]
        return name not in self._game_parts

    def _mode_option(self, name: str, setup: Setup) -> list[Widget]:
        """A slider for the one number of a mode that a player is most likely to change, if any."""
        usual, mode = load_mode(name), setup.mode

        def slider(
            label: str, key: str, values: Sequence[int], value: float, words: Callable[[float], str]
        ) -> list[Widget]:
            def act(chosen: float) -> None:
                self.change(mode=f"{name}:{key}={chosen:g}")

            return [Slider(label, values, value, act, words)]

        if usual.junk_height:
            return slider(tr("Junk height"), "height", range(6), mode.junk_height, tr_number)
        if usual.garbage_rows:
            rows = range(1, setup.room_for_rows + 1)
            return slider(tr("Garbage"), "rows", rows, mode.garbage_rows, _rows)
        if usual.goal.lines:
            lines = [10, 20, 40, 100, 150, 200, 400, 1000, usual.goal.lines]
            return slider(tr("Goal"), "lines", lines, mode.goal.lines, _lines)
        if usual.goal.seconds:
            seconds = [30, 60, 120, 180, 300, 600]
            return slider(
                tr_context("a time limit", "Time"), "seconds", seconds, mode.goal.seconds, _seconds
            )
        return []

    def _start(self) -> None:
        stage, keep_seed = self.stage, bool(self.choice.seed)
        screen = play_screen(stage, chosen_game(stage, self.choice), keep_seed=keep_seed)
        stage.change(game=self.choice, last_played=OWN_GAME)
        stage.pop()
        stage.push(screen)

    def draw_side(self, side: Box, seconds: float) -> None:
        painter = self.painter
        lines = [line for each in self.words for line in painter.wrap(each, side.width)][:8]
        self.scene.draw(0, side.trimmed(top=-32, bottom=20 * len(lines) - 16))
        top = side.bottom - 20 * len(lines) if self.scene.entities else side.y + 12
        for index, line in enumerate(lines):
            painter.text(line, side.x, top + 20 * index, painter.skin.danger)

    def close(self) -> None:
        super().close()
        self.scene.close()


def _rows(count: float) -> str:
    return tr_plural("{count} row", "{count} rows", count)


def _lines(count: float) -> str:
    return tr_plural("{count} line", "{count} lines", count)


def _seconds(count: float) -> str:
    return tr_plural("{count} second", "{count} seconds", count)
