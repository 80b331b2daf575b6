"""Hosting a room, or joining one."""

from tetris_ecs.app.navigator import Route, go_to
from tetris_ecs.app.options.choices import chosen_game, chosen_mods, versus_words
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.net.admission import new_code
from tetris_ecs.net.host import Host, most_seats
from tetris_ecs.net.room import Room
from tetris_ecs.render.geometry import Box
from tetris_ecs.ui.inputs import TextField
from tetris_ecs.ui.page import Page
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import Button, Heading


class NetworkScreen(Page):
    """The player's name, and the address and code of a room to join or to host."""

    title = "Network"
    menu_width = 560

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.code = ""
        self.uncover()

    def uncover(self) -> None:
        stage, now = self.stage, self.stage.settings
        where = "0.0.0.0 is every network of this machine, and 127.0.0.1 is this machine alone."
        self.menu.fill(
            [
                TextField("Your name", now.name, stage.rename),
                Heading("Join"),
                TextField(
                    "Address",
                    now.join_address,
                    lambda text: stage.change(join_address=text),
                    "As the host's screen shows it.",
                    most=300,
                ),
                TextField("Code", self.code, lambda text: setattr(self, "code", text), most=100),
                Button("Join", self._join),
                Heading("Host"),
                Button(
                    "Game",
                    lambda: go_to(stage, Route.SETUP, versus=True),
                    "The mode, the rules, the size, the shapes and the mods.",
                    versus_words(stage),
                ),
                TextField(
                    "Listen on",
                    now.host_address,
                    lambda text: stage.change(host_address=text or now.host_address),
                    where,
                ),
                TextField(
                    "Port", str(now.host_port), lambda text: stage.change(host_port=text), most=5
                ),
                Button("Open a room", self._host, "Only now is a port opened."),
            ]
        )

    def _join(self) -> None:
        stage, now = self.stage, self.stage.settings
        if not now.join_address or not self.code:
            raise TetrisError("Type the address and the code that the host's screen shows.")
        room, mods = Room(), [mod for mod, _ in chosen_mods(stage)]
        room.sit(now.name, now.handling, address=now.join_address, code=self.code, mods=mods)
        go_to(stage, Route.ROOM, room)

    def _host(self) -> None:
        stage, now = self.stage, self.stage.settings
        recipe = chosen_game(stage, now.versus)
        room = Room(Host(recipe, new_code(), most_seats(recipe), keep_seed=bool(now.versus.seed)))
        room.sit(now.name, now.handling)
        room.open(now.host_address, now.host_port)
        go_to(stage, Route.ROOM, room)

    def draw_side(self, side: Box, seconds: float) -> None:
        words = (
            "One of you opens a room, and tells the others its address and its code. "
            "Everyone needs the same release, and the same mods if there are any. "
            "The link is not encrypted."
        )
        self.painter.paragraph(words, side, self.painter.skin.quiet)
