"""A client's own board in a round, with the messages that are on their way to it and from it."""

import contextlib
from collections import deque

from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.checksum import recorded_checksum
from tetris_ecs.engine.board.messages import GarbageArrived, Input
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.net import messages as wire
from tetris_ecs.net.board_clock import BoardClock
from tetris_ecs.net.crossing import InFlight
from tetris_ecs.net.referee import check_period, lead_ticks
from tetris_ecs.play.game import game_from
from tetris_ecs.play.placing import hurry
from tetris_ecs.play.routing import cancel_rows
from tetris_ecs.rules.errors import ModError

SEND_EVERY_TICKS = 2


class LiveBoard:
    """The board that a client plays on. It runs ahead of the host's copy by one round trip."""

    def __init__(self, recipe: Recipe, round_number: int, starts_at: float, now: float) -> None:
        self.game, self._round = game_from(recipe), round_number
        world_of(self.game).outbox, self.game.recording = [], None
        self.clock = BoardClock(self.game.board.ticks_per_second, starts_at, now)
        self.letters: deque[wire.Letter] = deque()
        self.relayed_to = 0  # The tick that the host's copy is known to have reached.
        self._attacks: deque[InFlight] = deque(maxlen=256)
        self._attacks_made = self._sent_to = 0
        self._inputs: list[tuple[int, Input]] = []
        self._checksums: list[tuple[int, str]] = []

    def ticks_due(self, now: float, *, is_linked: bool) -> int:
        game = self.game
        if game.over:
            return 0
        allowed = self.relayed_to + lead_ticks(game) if is_linked else 0
        eager = bool(world_of(game).inbox)
        return self.clock.ticks_due(now, game.steps, allowed, eager=eager)

    def until_tick(self) -> float:
        """The time until the next tick is due, in ticks."""
        return self.clock.until_tick(self.game.steps)

    def tick(self) -> None:
        game, world = self.game, world_of(self.game)
        hurry(game)
        self._inputs += [(game.steps + 1, each) for each in world.inbox]
        if self.letters:
            self._inputs.append((game.steps + 1, (wire.TAKEN, self.letters[-1].number)))
        while self.letters:
            letter = self.letters.popleft()
            arrived = InFlight(letter.message, letter.number)
            cancel_rows(
                arrived, (attack for attack in self._attacks if attack.number > letter.seen)
            )
            game.receive(arrived.message)
        with contextlib.suppress(ModError):  # The host gets it too, and tells everyone.
            game.tick()
        while world.outbox:
            if (message := world.outbox.pop(0)[1])[0] == GarbageArrived.label:
                self._attacks_made += 1
                if world.setup.rules.attack.cancels:
                    self._attacks.append(InFlight(message, self._attacks_made))
        if not game.steps % check_period(game):
            self._checksums.append((game.steps, recorded_checksum(world)))

    def report(self) -> wire.Played | None:
        """The inputs and checksums that the host has yet to be sent, or None if it is too soon."""
        tick = self.game.steps
        if tick - self._sent_to < (1 if self.game.over else SEND_EVERY_TICKS):
            return None
        lists = {"inputs": self._inputs, "checksums": self._checksums}
        self._inputs, self._checksums, self._sent_to = [], [], tick
        return wire.Played.read({"round": self._round, "tick": tick} | lists)
