"""Choosing the game of a room."""

import contextlib
from functools import cache

from tetris_ecs.app.screens.options.choices import plain_game
from tetris_ecs.app.screens.options.setup import SetupScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.files.places import MODES, FileType
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.net.room_games import check_room_game, why_not_in_a_room
from tetris_ecs.rules.errors import TetrisError


def _suits_a_room(mode: str) -> bool:
    with contextlib.suppress(TetrisError):  # It does not load.
        file = choose_mode(mode).file
        return not why_not_in_a_room(file, shares_board=file.players is not None)
    return False


class RoomSetupScreen(SetupScreen):
    """The set-up screen of versus, with only the modes that a room can play."""

    def __init__(self, stage: Stage, seats: int = 2) -> None:
        self._seats, self._suits = seats, cache(_suits_a_room)  # Each file is read only once.
        super().__init__(stage, versus=True)

    def offers(self, file_type: FileType, name: str) -> bool:
        return super().offers(file_type, name) and (file_type is not MODES or self._suits(name))

    def uncover(self) -> None:
        super().uncover()
        try:
            check_room_game(plain_game(self.choice, self.stage.settings).setup, self._seats)
        except TetrisError as error:
            self.words = [str(error)]
