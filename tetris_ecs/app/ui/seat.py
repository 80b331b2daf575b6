"""Turns a person's keys into the inputs of a game."""

from collections.abc import Callable, Iterable

from tetris_ecs.engine.board.messages import HELD, PRESS, RELEASE, key_input, moment_input
from tetris_ecs.engine.board.repeats import has_fractional_waits
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.rules.action import Action

_DIRECTIONS = (Action.LEFT, Action.RIGHT, Action.SOFT_DROP)


class Seat:
    """One person's keys on one board. An action is held for as long as any of its keys is."""

    def __init__(self, game: Game, player: int, moment: Callable[[], float | None]) -> None:
        """`moment` gives the time until the next tick, in ticks, or None if it cannot be told."""
        self.game, self.player, self._moment = game, player, moment
        self._down: dict[str, str] = {}  # The action of each key that is down.

    def press(self, key: str, action: str | None, label: str = PRESS) -> None:
        if action is None or action not in self.game.board.actions:
            return
        if action in self._down.values():
            self._send(RELEASE, action)  # A second key for it counts as a fresh press.
        self._down[key] = action
        self._send(label, action)

    def tap(self, action: str) -> None:
        """Press and release an action at once, whether the rules have it or not."""
        self._send(PRESS, action)
        self._send(RELEASE, action)

    def _send(self, label: str, action: str) -> None:
        world, early = world_of(self.game), self._moment()
        if early is not None and has_fractional_waits(world, world.players[self.player]):
            self.game.receive(moment_input(early))
        self.game.receive(key_input(label, action, self.player))

    def release(self, key: str) -> None:
        action = self._down.pop(key, None)
        if action is not None and action not in self._down.values():
            self._send(RELEASE, action)

    def start_with(self, down: Iterable[tuple[str, str | None]]) -> None:
        """Send the keys that were held through the countdown. Each comes with its action."""
        for key, action in down:
            self.press(key, action, HELD)

    def resume_with(self, down: Iterable[tuple[str, str | None]]) -> None:
        """Send the held keys that repeat, as play resumes. Nothing is turned or locked."""
        repeating = (*_DIRECTIONS, *world_of(self.game).schedule.repeating)
        self.start_with(each for each in down if each[1] in repeating and each[0] not in self._down)

    def release_changed(self, command: Callable[[str], str | None]) -> None:
        """Let go of each key whose action is no longer the one that `command` gives it."""
        for key, action in list(self._down.items()):
            if command(key) != action:
                self.release(key)

    def release_all(self) -> None:
        for key in list(self._down):
            self.release(key)
