"""Choosing a game: mode, rules, level, size and shapes."""

from collections.abc import Callable
from typing import Any

from tetris_ecs.app.screens.navigator import open_mods, play_screen
from tetris_ecs.app.screens.options.choices import OWN_GAME, chosen_game, plain_game
from tetris_ecs.app.screens.options.mod_settings import setting_rows
from tetris_ecs.app.ui.inputs import Choice, Slider, TextField, Words
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.content.catalogue import Catalogue
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.files.places import MODES, RULES, SHAPES, Shelf
from tetris_ecs.content.modes import choose_mode, load_mode
from tetris_ecs.content.options import split_settings
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.game import game_from
from tetris_ecs.play.stored.settings import GameChoice
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_SIDE, MIN_SIDE
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.speed import top_level
from tetris_ecs.rules.words import counted
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.scene import Scene


class SetupScreen(Page):
    """The options of a solo or a versus game, beside the board that they would give."""

    title = "Set up a game"

    def __init__(
        self, stage: Stage, *, versus: bool = False, start: GameChoice | None = None
    ) -> None:
        """`start` is shown in place of the stored game, which stays until something is changed."""
        super().__init__(stage)
        self._unstored = start
        self.key = "versus" if versus else "game"  # Of the settings.
        self.scene = Scene(stage.painter)
        self.items = {shelf: Catalogue(shelf) for shelf in (MODES, RULES, SHAPES)}
        self.words: list[str] = []  # What is wrong with the choice, or had to be changed.
        # Rules and shapes that are made for one of our games, and mean little without its mod.
        self._parts = {
            f"{bundle.key}.{name}"
            for bundle in bundles().values()
            for shelf in (RULES, SHAPES)
            for name in (shelf.files_of(bundle) if bundle.is_shipped else ())
        }
        self.uncover()

    @property
    def choice(self) -> GameChoice:
        settings = self.stage.settings
        return self._unstored or (settings.game if self.key == "game" else settings.versus)

    def change(self, **changes: Any) -> None:
        self.stage.change(**{self.key: vars(self.choice) | changes})
        self._unstored = None
        if self.key == "game":
            self.stage.change(last_played=OWN_GAME)
        self.uncover()

    def uncover(self) -> None:
        choice = self.choice
        try:
            recipe = plain_game(choice, self.stage.settings)
            self.scene.show(game_from(recipe).board)
            is_whole = choose_mode(choice.mode).file.is_whole_game
            self.words, setup = list(recipe.notices), recipe.setup
        except TetrisError as error:
            self.scene.close()
            self.words, setup, is_whole = [str(error)], None, False
        mode = str(split_settings(choice.mode)[0])
        start = Button("Start", self._start, "It stays on the home screen, under Custom game.")
        widgets: list[Widget] = [
            start if self.key == "game" else Button("Done", self.back),
            self._choice("Mode", MODES, mode, lambda key: self.change(mode=key)),
            *(self._mode_option(mode, setup) if setup else ()),
            *(self._mods_rows(recipe) if is_whole else self._board_rows(setup)),
            TextField(
                "Seed",
                choice.seed,
                lambda text: self.change(seed=text),
                "The same number or word always deals the same pieces. It ranks apart.",
                empty="Random",
            ),
            Button(
                "Mods",
                lambda: open_mods(self.stage),
                note=", ".join(self.stage.settings.mods) or "None",
            ),
        ]
        self.menu.fill(widgets, self.menu.focused.label)

    def _mods_rows(self, recipe: Recipe) -> list[Widget]:
        """A whole game brings its own rules and board, so only its settings are left to choose."""
        return [row for each in recipe.mods for row in setting_rows(self.stage, each, self.uncover)]

    def _board_rows(self, setup: Setup | None) -> list[Widget]:
        choice, own = self.choice, {"start_level": -1, "width": 0, "height": 0}
        return [
            self._choice("Rules", RULES, choice.rules, lambda key: self.change(rules=key, **own)),
            self._choice("Shapes", SHAPES, choice.shapes, lambda key: self.change(shapes=key)),
            *(
                self._numbers(setup)
                if setup
                else [Button("Usual size", lambda: self.change(**own))]
            ),
        ]

    def _choice(self, label: str, shelf: Shelf, key: str, act: Callable[[str], None]) -> Widget:
        elsewhere = ("puzzle", "versus" if self.key == "game" else "endless")
        items = self.items[shelf]
        options: dict[str, Words] = {"": "As the rules say"} if shelf is SHAPES else {}
        options |= {
            name: title
            for name, title in items.titles().items()
            if name == key or (name not in elsewhere if shelf is MODES else name not in self._parts)
        }
        return Choice(label, options, key, act, items[key].about if key in items else "")

    def _mode_option(self, name: str, setup: Setup) -> list[Widget]:
        """The one number of a mode that a player is most likely to want changed."""
        usual, mode = load_mode(name), setup.mode

        def slider(
            label: str, key: str, values: list[int], value: float, unit: str
        ) -> list[Widget]:
            def act(chosen: float) -> None:
                self.change(mode=f"{name}:{key}={chosen:g}")

            words = (lambda n: counted(n, unit)) if unit else "{:g}".format
            return [Slider(label, values, value, act, words)]

        if usual.junk_height:
            return slider("Junk height", "height", list(range(6)), mode.junk_height, "")
        if usual.garbage_rows:
            rows = list(range(1, setup.room_for_rows + 1))
            return slider("Garbage", "rows", rows, mode.garbage_rows, "row")
        if usual.goal.lines:
            lines = [10, 20, 40, 100, 150, 200, 400, 1000, usual.goal.lines]
            return slider("Goal", "lines", lines, mode.goal.lines, "line")
        if usual.goal.seconds:
            return slider(
                "Time", "seconds", [30, 60, 120, 180, 300, 600], mode.goal.seconds, "second"
            )
        return []

    def _numbers(self, setup: Setup) -> list[Widget]:
        levels = range(setup.rules.level.first, top_level(setup.rules) + 1)
        sides = range(max(MIN_SIDE, setup.shape_set.span), MAX_SIDE + 1)
        return [
            Slider("Start level", levels, setup.start_level, lambda n: self.change(start_level=n)),
            Slider("Width", sides, setup.width, lambda n: self.change(width=n)),
            Slider("Height", sides, setup.height, lambda n: self.change(height=n)),
        ]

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
