"""Choosing the game of a room."""

import contextlib
from collections.abc import Callable
from functools import cache

from tetris_ecs.app.screens.options.choices import plain_game
from tetris_ecs.app.screens.options.setup import SetupScreen
from tetris_ecs.app.ui.inputs import Choice
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Widget
from tetris_ecs.content.files.places import MODES, Shelf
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

    def _choice(self, label: str, shelf: Shelf, key: str, act: Callable[[str], None]) -> Widget:
        row = super()._choice(label, shelf, key, act)
        if shelf is MODES and isinstance(row, Choice):
            # The present one stays until another is chosen, since the lobby may have set any.
            row.options = {
                mode: title
                for mode, title in row.options.items()
                if mode == key or self._suits(mode)
            }
        return row

    def uncover(self) -> None:
        super().uncover()
        try:
            check_room_game(plain_game(self.choice, self.stage.settings).setup, self._seats)
        except TetrisError as error:
            self.words = [str(error)]
