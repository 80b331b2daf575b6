"""The seats of a match on one screen."""

from functools import partial

from tetris_ecs.ai.roster import check_bot
from tetris_ecs.app.navigator import Route, go_to
from tetris_ecs.app.options.choices import chosen_game, chosen_mods
from tetris_ecs.app.versus.seat import device_words
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.files.authored.modes import choose_mode
from tetris_ecs.files.authored.setups import checked_players
from tetris_ecs.files.stored.settings import SeatChoice
from tetris_ecs.render.geometry import Box
from tetris_ecs.rules.limits import MAX_BOARDS
from tetris_ecs.rules.words import added_mods, board_words, counted
from tetris_ecs.ui.inputs import Slider
from tetris_ecs.ui.page import Page
from tetris_ecs.ui.players import devices_of, names_of, players_of
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import Button, Heading, Widget


def game_button(stage: Stage) -> Button:
    """It opens the set-up that versus and hosting share."""
    try:
        setup, chosen = chosen_game(stage, stage.settings.versus)[:2]
        is_whole = choose_mode(stage.settings.versus.mode).file.is_whole_game
        words = setup.mode.name if is_whole else board_words(setup)
        if mods := added_mods(setup, [mod for mod, _ in chosen]):
            words += f" · {counted(len(mods), 'mod')}"
    except TetrisError:
        words = "Does not load"
    about = "The mode, the rules, the size, the shapes and the mods."
    return Button("Game", lambda: go_to(stage, Route.SETUP, versus=True), about, words)


class LobbyScreen(Page):
    """Where people and bots are seated, and the game and the rounds to win are chosen."""

    title = "Versus"
    menu_width = 640

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.uncover()

    def uncover(self) -> None:
        stage, seats = self.stage, self.stage.settings.seats
        rounds = partial(counted, noun="round")
        keys = "Many keyboards cannot sense several keys at once. See what yours can do."
        widgets: list[Widget] = [
            Button("Start", self._start),
            game_button(stage),
            Slider(
                "First to",
                range(1, 10),
                stage.settings.first_to,
                lambda n: stage.change(first_to=n),
                rounds,
            ),
            Button("Add a person", partial(self._add, "")),
            Button(
                "Add a bot",
                partial(self._add, next((s.bot for s in seats[::-1] if s.bot), "normal")),
            ),
            Button("Test the keyboard", self._test_keys, keys),
            Heading(counted(len(seats), "seat")),
        ]
        names, devices = names_of(seats, stage.settings.name), devices_of(seats)
        for index, seat in enumerate(seats):
            notes = [f"{seat.bot} bot" if seat.bot else device_words(stage, devices[index])]
            notes += [
                f"{key} ×{value:g}"
                for key in ("speed", "garbage")
                if (value := getattr(seat, key)) != 1
            ]
            edit = partial(self._edit, index)
            widgets.append(
                Button(names[index], edit, "Change this seat, or remove it.", " · ".join(notes))
            )
        self.menu.fill(widgets)

    def _edit(self, index: int) -> None:
        go_to(self.stage, Route.SEAT, index)

    def _add(self, bot: str) -> None:
        seats = self.stage.settings.seats
        if len(seats) >= MAX_BOARDS:
            raise TetrisError(f"A match has {MAX_BOARDS} boards at most.")
        place = len(seats) if bot else sum(not seat.bot for seat in seats)
        self.stage.change(seats=[*seats[:place], SeatChoice(bot=bot), *seats[place:]])
        self.uncover()

    def _test_keys(self) -> None:
        stage, mods = self.stage, [mod for mod, _ in chosen_mods(self.stage)]
        players = players_of(stage.settings.seats, stage.controls, mods, stage.settings.name)
        go_to(stage, Route.KEY_TEST, players)

    def _start(self) -> None:
        stage, now = self.stage, self.stage.settings
        recipe = chosen_game(stage, now.versus)
        keep_seed = bool(now.versus.seed)
        if not recipe.setup.partners:
            go_to(stage, Route.MATCH, recipe, now.seats, now.first_to, keep_seed=keep_seed)
            return
        for seat in now.seats:
            if seat.bot:
                check_bot(seat.bot, recipe)
        checked_players(choose_mode(now.versus.mode).file, len(now.seats))
        go_to(stage, Route.PLAY, recipe, keep_seed=keep_seed)

    def draw_side(self, side: Box, seconds: float) -> None:
        words = (
            "Clearing rows sends garbage to your opponents, and the last one standing wins. "
            "Three people fit on one keyboard, and any number on gamepads. "
            "A seat can have its own keys, handling and handicap."
        )
        self.painter.paragraph(words, side, self.painter.skin.quiet)
