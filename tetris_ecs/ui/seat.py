"""A person at a board: their keys become the game's inputs."""

from collections.abc import Iterable

from tetris_ecs.board.messages import HELD, PRESS, RELEASE
from tetris_ecs.play.game import Game


class Seat:
    """An action is held for as long as any of its keys is."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._down: dict[str, str] = {}  # The action of each key that is down.

    def press(self, key: str, action: str | None, label: str = PRESS) -> None:
        if action is None or action not in self.game._board.actions:
            return
        if action in self._down.values():
            self.game._receive((RELEASE, action))  # A second key for it counts as a fresh press.
        self._down[key] = action
        self.game._receive((label, action))

    def release(self, key: str) -> None:
        action = self._down.pop(key, None)
        if action is not None and action not in self._down.values():
            self.game._receive((RELEASE, action))

    def start_with(self, down: Iterable[tuple[str, str | None]]) -> None:
        """Keys that were held through the countdown, with their actions."""
        for key, action in down:
            self.press(key, action, HELD)

    def release_all(self) -> None:
        for key in list(self._down):
            self.release(key)
