"""Remembers the garbage of a game with undo, so that it comes again with the same pieces."""

import bisect
from typing import NamedTuple

from tetris_ecs.engine.board.messages import GarbageArrived, Input
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.timeline import entries_of


class Arrival(NamedTuple):
    """One attack, with how many pieces had been placed when it came."""

    pieces: int
    attack: Input


class GarbageScript:
    """Every attack that a game has been sent, including those that have been undone.

    An undo cuts the later attacks off the game's recording, so they are remembered here. The
    recording always holds the first `_sent` of them, and the rest are still to come.
    """

    def __init__(self) -> None:
        self._arrivals: list[Arrival] = []
        self._sent = 0

    @property
    def is_catching_up(self) -> bool:
        """Whether any attacks that were undone have yet to come again."""
        return self._sent < len(self._arrivals)

    def before_rewind(self, game: Game) -> None:
        """Remember the attacks that have come since the last rewind."""
        self._arrivals += _arrivals_in(game)[len(self._arrivals) :]

    def after_rewind(self, game: Game) -> None:
        self._sent = len(_arrivals_in(game))

    def send_due(self, game: Game) -> bool:
        """Send again the attacks that came with the piece in play.

        Returns whether there were any.
        """
        before, placed = self._sent, len(entries_of(game))
        while self.is_catching_up and self._arrivals[self._sent].pieces <= placed:
            game.receive(self._arrivals[self._sent].attack)
            self._sent += 1
        return self._sent > before


def _arrivals_in(game: Game) -> list[Arrival]:
    now = game.steps
    inputs = game.recording.inputs_between(0, now) if game.recording else []
    inputs += [(now + 1, each) for each in world_of(game).inbox]
    locks = [entry.tick for entry in entries_of(game)]
    return [
        Arrival(bisect.bisect_left(locks, step), each)
        for step, each in inputs
        if each[0] == GarbageArrived.label
    ]
