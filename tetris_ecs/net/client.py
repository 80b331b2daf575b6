"""One seat in a room. Its own board runs by its own clock, and never waits for the host."""

import contextlib
import time
from collections import deque
from collections.abc import Callable, Iterable
from enum import Enum

from tetris_ecs.board.checksum import recorded_checksum
from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.messages import GarbageArrived, Input, check_input
from tetris_ecs.ecs.errors import ModError, TetrisError, quote
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.files.authored.mod_code import fingerprint
from tetris_ecs.files.authored.mods import ChosenMod, configure, installed_mod
from tetris_ecs.files.authored.setups import Recipe
from tetris_ecs.files.stored.replays import ModNote
from tetris_ecs.net import messages as wire
from tetris_ecs.net.crossing import InFlight, set_off
from tetris_ecs.net.host import SILENCE_SECONDS
from tetris_ecs.net.link import Link
from tetris_ecs.net.referee import MOST_AHEAD_SECONDS, MOST_BEHIND_SECONDS, check_period
from tetris_ecs.play.game import game_from
from tetris_ecs.play.match import games_for
from tetris_ecs.play.runner import board_of, runner_of, steps_of
from tetris_ecs.rules.table import Table

SEND_EVERY_TICKS = 2
MOST_TICKS_AT_ONCE = 60


class Round:
    """The live board, and a mirror of every board as the host has run it."""

    def __init__(self, recipe: Recipe, start: wire.Start, now: float, *, mirrored: bool) -> None:
        if start.you >= len(start.seats):
            raise TetrisError("the host gave a seat that is not in the match")
        recipes = [recipe.changed(seed=start.seed, handling=each.handling) for each in start.seats]
        self.number, self.seats, self.you = start.round, start.seats, start.you
        self.starts_at = now + start.countdown_seconds
        self.mirrors = games_for(recipes) if mirrored else []
        self.game = game_from(recipes[start.you])
        engine_of(self.game).outbox, runner_of(self.game).track = [], None
        self.out: dict[int, str] = {}  # Seats that were dropped, and why.
        self.result: wire.Result | None = None
        self.letters: deque[wire.Letter] = deque()
        self._attacks: deque[InFlight] = deque(maxlen=256)
        self._attacks_made = self._sent_to = 0
        self._inputs: list[tuple[int, Input]] = []
        self._checksums: list[tuple[int, str]] = []

    def ticks_due(self, now: float) -> int:
        wanted = int((now - self.starts_at) * board_of(self.game).ticks_per_second)
        return (
            0
            if self.game.over or self.result
            else min(MOST_TICKS_AT_ONCE, wanted - steps_of(self.game))
        )

    def tick(self) -> None:
        game, engine = self.game, engine_of(self.game)
        runner_of(game).hurry()
        self._inputs += [(steps_of(game) + 1, each) for each in engine.inbox]
        while self.letters:
            letter = self.letters.popleft()
            arrived = InFlight(letter.number, letter.message)
            set_off(arrived, (attack for attack in self._attacks if attack.number > letter.seen))
            runner_of(game).receive(arrived.message)
            self._inputs.append((steps_of(game) + 1, (wire.TAKEN, letter.number)))
        with contextlib.suppress(ModError):  # The host meets it too, and tells everyone.
            game.tick()
        while engine.outbox:
            if (message := engine.outbox.pop(0)[1])[0] == GarbageArrived.label:
                self._attacks_made += 1
                if engine.setup.rules.attack.cancels:
                    self._attacks.append(InFlight(self._attacks_made, message))
        if not steps_of(game) % check_period(game):
            self._checksums.append((steps_of(game), recorded_checksum(engine)))

    def report(self) -> wire.Played | None:
        """What the host has not yet been told, if it is time to tell it."""
        tick = steps_of(self.game)
        if tick - self._sent_to < (1 if self.game.over else SEND_EVERY_TICKS):
            return None
        lists = {"inputs": self._inputs, "checksums": self._checksums}
        self._inputs, self._checksums, self._sent_to = [], [], tick
        return wire.Played.read({"round": self.number, "tick": tick} | lists)

    def checked(self, given: Input) -> Input:
        if not check_input(engine_of(self.game).schedule, given):
            raise TetrisError(f"the host sent {quote(given)}, which is not an input")
        return given

    def mirror(self, relay: wire.Relay, now: float) -> None:
        slack = MOST_AHEAD_SECONDS + MOST_BEHIND_SECONDS
        for seat, tick, listed in relay.boards if self.mirrors else ():
            if (
                seat >= len(self.mirrors)
                or tick > (now - self.starts_at + slack) * board_of(self.game).ticks_per_second
            ):
                raise TetrisError("the host relayed a board that cannot be")
            game, inputs = self.mirrors[seat], deque(listed)
            while steps_of(game) < tick and not game.over:
                while inputs and inputs[0][0] == steps_of(game) + 1:
                    runner_of(game).receive(self.checked(inputs.popleft()[1]))
                try:
                    game.tick()
                except ModError:  # The host's result names it.
                    break

    def checksums(self) -> list[str]:
        return [recorded_checksum(engine_of(game)) for game in self.mirrors]


class State(Enum):
    """How far a client has got, from asking for a seat to having left the room."""

    JOINING = "joining"
    LOBBY = "lobby"
    PLAYING = "playing"
    GONE = "gone"


class Client:
    """Call `poll` often. `problem` says why it has gone, once it has."""

    def __init__(
        self,
        link: Link,
        hello: wire.Hello,
        mods: Iterable[Mod] = (),
        *,
        mirrored: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`mods` are used in place of installed ones of the same name."""
        self.link, self.mirrored, self.clock = link, mirrored, clock
        self.mods = {mod.name: mod for mod in mods}
        self.recipe: Recipe | None = None
        self.lobby: wire.Lobby | None = None
        self.round: Round | None = None
        self.problem = ""
        self.before_tick: Callable[[], object] = lambda: None
        self._heard_at = clock()
        self.send(hello)

    @property
    def state(self) -> State:
        if self.problem:
            return State.GONE
        if self.lobby is None or self.recipe is None:
            return State.JOINING
        return State.PLAYING if self.round and not self.round.result else State.LOBBY

    def send(self, message: Table) -> None:
        self.link.send(wire.encode(message))

    def leave(self, reason: str = "the seat was given up") -> None:
        self.problem = self.problem or f"{reason[:1].upper()}{reason[1:].rstrip('.')}."
        self.link.close(reason)

    def poll(self) -> None:
        now, lost = self.clock(), self.link.lost
        try:
            while not self.problem and (text := self.link.inbox.take()) is not None:
                self._heard_at = now
                self._hear(wire.decode(text, wire.TO_CLIENT), now)
            if lost or (now - self._heard_at > SILENCE_SECONDS and not self.link.is_local):
                self.leave(lost or f"the host has not answered for {SILENCE_SECONDS} s")
            if self.round is not None and not self.problem:
                self._play(self.round, now)
        except TetrisError as error:
            self.leave(str(error))

    def _play(self, current: Round, now: float) -> None:
        # A key is shown in the next frame, by borrowing a tick from the future.
        tick_seconds = 1 / board_of(current.game).ticks_per_second
        due = current.ticks_due(now + tick_seconds if engine_of(current.game).inbox else now)
        for _ in range(due):
            if not current.game.over:
                self.before_tick()
                current.tick()
        if played := current.report():
            self.send(played)

    def _hear(self, message: Table, now: float) -> None:
        current = self.round if self.state is State.PLAYING else None
        match message:
            case wire.Refused():
                self.leave(message.reason or "the host has refused")
            case wire.Ping():
                self.send(message)
            case wire.Welcome():
                self.recipe = Recipe(message.setup, tuple(map(self._mod, message.mods)))
            case wire.Lobby() if message.you < len(message.seats):
                self.lobby = message
            case wire.Start() if self.recipe is not None:
                self.round = Round(self.recipe, message, now, mirrored=self.mirrored)
            case wire.Letter() if current and not current.game.over:
                current.checked(message.message)
                current.letters.append(message)
            case wire.Relay() if current:
                current.mirror(message, now)
            case wire.Out() if current:
                current.out[message.seat] = message.reason
            case wire.Result() if current:
                differs = self.mirrored and current.checksums() != list(message.checksums)
                if (differs and not message.problem) or (message.winner or 0) >= len(current.seats):
                    raise TetrisError("the boards here differ from the host's. Check the mods")
                current.result = message

    def _mod(self, note: ModNote) -> ChosenMod:
        mod = self.mods.get(note.name) or installed_mod(note.name)
        if mod is None:
            raise TetrisError(f"the room uses {note.origin}. Install it, and join again")
        if fingerprint(mod) != note.hash and note.bundle:
            raise TetrisError(f"the room uses {note.origin}, and yours differs. Get the host's")
        if fingerprint(mod) != note.hash:
            raise TetrisError(f"your mod {mod.name} differs from the host's. Get the same file")
        return configure(mod, note.settings)
