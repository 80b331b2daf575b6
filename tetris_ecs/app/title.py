"""The first screen."""

from collections.abc import Callable

from tetris_ecs.ai.pilot import Pilot, think_for
from tetris_ecs.app.navigator import Route, go_to
from tetris_ecs.app.options.choices import chosen_game
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.authored.shapes import load_pack
from tetris_ecs.files.stored import high_scores
from tetris_ecs.play.game import Game
from tetris_ecs.play.kept_games import kept_game_words, kept_games
from tetris_ecs.play.runner import board_of, runner_of
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.lettering import columns_of, draw_word
from tetris_ecs.render.painter import MEDIUM
from tetris_ecs.render.scene import Scene
from tetris_ecs.render.skin import faded
from tetris_ecs.ui.clock import Clock
from tetris_ecs.ui.menu import MenuScreen
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import Button

_MENU_WIDTH, _SCORES_WIDTH = 368, 320
_ROW_HEIGHT = 30
_SCROLL_A_SECOND = 24


class TitleScreen(MenuScreen):
    """The main menu, with the high scores and a board that a bot plays."""

    back_word = ""

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.rows: list[
            high_scores.Record | str
        ] = []  # High scores, under the titles of their tables.
        self._scrolled = 0.0
        self._was_kept = self._awaits_disk = False
        self.scene, self.clock = Scene(stage.painter), Clock(60)
        self.pilot: Pilot | None = None

    def update(self, seconds: float) -> None:
        """A bot plays beside the menu."""
        if self._awaits_disk and not self.stage.retries.problem:
            self.uncover()  # A kept game or a score may have arrived.
        self._awaits_disk = bool(self.stage.retries.problem)
        if self.pilot is None or self.pilot.game.over:
            game = Game(mode="zen", start_level=3)
            runner_of(game).track = None  # It may play for days.
            self.pilot = Pilot(game, "hard", pace=1.5)
            self.scene.show(board_of(game))
            return
        think_for([self.pilot], 0.002)
        for _ in range(self.clock.due(seconds)):
            self.pilot.act()
            self.pilot.game.tick()

    def close(self) -> None:
        self.scene.close()

    def uncover(self) -> None:
        stage, kept = self.stage, kept_games()
        try:
            setup, mods = chosen_game(stage, stage.settings.game)[:2]
            stage.use_keys_of(mod for mod, _ in mods)
            play = Button("Play", self._play, note=f"{setup.mode.name} · {setup.rules.name}")
        except TetrisError:  # Its files have gone. Set-up says so.
            play = Button("Play", self._opener(Route.SETUP))
        resume = []
        if kept:
            note = f"{len(kept)} games" if len(kept) > 1 else kept_game_words(kept[0][1])
            resume.append(Button("Continue", self._opener(Route.CONTINUE), note=note))
        buttons = [
            play,
            Button("Set up a game", self._opener(Route.SETUP)),
            Button("Games", self._opener(Route.GAMES), note="Master, Pairs, Sand and more"),
            Button("Versus", self._opener(Route.LOBBY), note="People and bots, here"),
            Button("Network", self._opener(Route.NETWORK), note="Host or join"),
            Button("Puzzles", self._opener(Route.PUZZLES)),
            Button("Editor", self._opener(Route.EDITOR), note="Draw shapes and puzzles"),
            Button("Mods", self._opener(Route.MODS), note=", ".join(stage.settings.mods)),
            Button("High scores", self._opener(Route.SCORES)),
            Button("Replays", self._opener(Route.REPLAYS)),
            Button("Settings", self._opener(Route.SETTINGS)),
            Button("How to play", self._opener(Route.HELP)),
            Button("Quit", lambda: stage.back_to(None)),
        ]
        for button in resume + buttons:
            button.height = 30 if resume else 33
        self.menu.fill(resume + buttons, 0 if bool(kept) != self._was_kept else "")
        self._was_kept, self.rows = bool(kept), []
        stage.guarded(self._read_scores)

    def _read_scores(self) -> None:
        for table in high_scores.tables(high_scores.records()).values():
            self.rows += [table[0].title, *table, ""]

    def _opener(self, route: Route) -> Callable[[], object]:
        return lambda: go_to(self.stage, route)

    def _play(self) -> None:
        settings = self.stage.settings
        recipe = chosen_game(self.stage, settings.game)
        go_to(self.stage, Route.PLAY, recipe, keep_seed=bool(settings.game.seed))

    def back(self) -> None:
        self.menu.fill(self.menu.widgets, "Quit")

    def draw(self, seconds: float) -> None:
        area = self.painter.area
        page = area.centred(min(1120, area.width - 64), 720).trimmed(top=48, bottom=56)
        middle = page.trimmed(left=_MENU_WIDTH, right=_SCORES_WIDTH, bottom=-28)
        self.scene.draw(seconds, middle.centred(min(340, middle.width), middle.height), calm=True)
        self._draw_logo(page.x, page.y)
        self.menu.draw(page.trimmed(top=136)._replace(width=_MENU_WIDTH))
        self._draw_scores(page.trimmed(left=page.width - _SCORES_WIDTH), seconds)
        self.draw_legend()

    def _draw_logo(self, x: float, y: float) -> None:
        painter, skin = self.painter, self.painter.skin
        shapes = load_pack("tetrominoes").shapes
        colors = [skin.shape_look(n, shapes[n].color)[0] for n in (4, 6, 1, 3, 0, 2)]
        cell = _MENU_WIDTH / columns_of("TETRIS")
        draw_word(painter, "TETRIS", x + _MENU_WIDTH / 2, y, cell, colors)
        width = painter.text("ECS", x, y + 5 * cell + 26, skin.accent, MEDIUM, bold=True)
        painter.text(
            "Blocks that see each other", x + width + 12, y + 5 * cell + 26, skin.quiet, MEDIUM
        )

    def _draw_scores(self, box: Box, seconds: float) -> None:
        painter, skin = self.painter, self.painter.skin
        painter.card(box)
        painter.text("HIGH SCORES", box.x + 20, box.y + 28, skin.quiet, bold=True)
        inner, rows = (
            box.inset(20).trimmed(top=36),
            self.rows or ["None yet. Yours will be the first."],
        )
        fit = int(inner.height / _ROW_HEIGHT)
        scrolls = len(rows) > fit
        self._scrolled = self._scrolled + seconds * _SCROLL_A_SECOND if scrolls else 0.0
        first, shift = divmod(self._scrolled, _ROW_HEIGHT)
        for index in range(fit + 1 if scrolls else len(rows)):
            row = rows[(int(first) + index) % len(rows)]
            y = inner.y + (index + 0.5) * _ROW_HEIGHT - shift
            edge = min(y - inner.y + 8, inner.bottom - y) / 23
            text, quiet = (faded(each, max(0, min(1, edge))) for each in (skin.text, skin.quiet))
            if isinstance(row, str):
                painter.text(row, inner.x, y, faded(skin.accent, text[3]), room=inner.width)
                continue
            painter.text(str(row.rank), inner.x + 18, y, quiet, align="right")
            width = painter.text(row.merit, inner.right, y, text, bold=True, align="right")
            painter.text(row.name, inner.x + 30, y, text, room=inner.width - width - 40)
