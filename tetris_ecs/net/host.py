"""A room: its seats, its ready check and its rounds. Call `poll` often, from one thread."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from tetris_ecs.board.checksum import recorded_checksum
from tetris_ecs.board.engine import engine_of
from tetris_ecs.ecs.errors import ModError, TetrisError
from tetris_ecs.files.authored.setups import Recipe, new_seed
from tetris_ecs.files.places import PACKAGE_FILE
from tetris_ecs.net import messages as wire
from tetris_ecs.net.admission import Admission
from tetris_ecs.net.link import Link, Listener, linked_pair
from tetris_ecs.net.referee import Referee
from tetris_ecs.play.game import game_from
from tetris_ecs.play.recording import mod_notes, portable
from tetris_ecs.play.runner import steps_of
from tetris_ecs.rules.limits import MAX_MATCH_CELLS, MAX_NETWORK_SEATS
from tetris_ecs.rules.setup import check_match_size
from tetris_ecs.rules.table import Table

SILENCE_SECONDS = 6
PING_SECONDS, RELAY_SECONDS = 1, 1 / 30
COUNTDOWN_SECONDS = 2.0


def most_seats(recipe: Recipe) -> int:
    """How many boards of this size a room can hold."""
    return min(MAX_NETWORK_SEATS, MAX_MATCH_CELLS // (recipe.setup.width * recipe.setup.height))


@dataclass(eq=False)
class Peer:
    """One connection, as the host knows it. It has no `hello` until it has said who it is."""

    link: Link
    heard_at: float
    hello: wire.Hello | None = None
    name: str = ""
    ready: bool = False
    ping_ms: int = 0
    wins: int = 0

    def send(self, message: Table) -> None:
        self.link.send(wire.encode(message))

    def note(self) -> wire.SeatNote:
        assert self.hello is not None
        own = {"name": self.name, "ready": self.ready, "ping_ms": self.ping_ms, "wins": self.wins}
        return wire.SeatNote.read(own | {"handling": self.hello.handling, "bot": self.hello.bot})


class Host:
    """Admits and seats peers, starts a round when they are ready, and relays what is played."""

    def __init__(
        self,
        recipe: Recipe,
        code: str,
        capacity: int,
        *,
        keep_seed: bool = False,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        if not 2 <= capacity <= MAX_NETWORK_SEATS:
            raise TetrisError(f"A room has 2 to {MAX_NETWORK_SEATS} seats, not {capacity}.")
        check_match_size(capacity, recipe.setup)
        if recipe.setup.partners:
            name = recipe.setup.mode.name
            raise TetrisError(f"{name} is played on one board at one screen, so it has no rooms.")
        game_from(recipe)  # A mod that cannot start is refused before anyone joins.
        self.recipe, self.capacity, self.keep_seed, self.clock = recipe, capacity, keep_seed, clock
        self._welcome = wire.Welcome(setup=portable(recipe.setup), mods=mod_notes(recipe.mods))
        self.admission = Admission(code)
        self.least = 2  # Seats that must be taken before a round starts.
        self.listener: Listener | None = None
        self.strangers: list[Peer] = []
        self.seated: list[Peer] = []
        self.players: list[Peer] = []  # Of the round, by seat.
        self.referee: Referee | None = None
        self.round = 0
        self.result: wire.Result | None = None  # Of the last round.
        self.news: Callable[[str], object] = lambda words: None
        self._pings = deque([(0, 0.0)], SILENCE_SECONDS + 2)  # Each one's number and time.
        self._relayed_at = 0.0
        self._changed = False

    def listen(self, bind: str, port: int) -> Listener:
        self.listener = Listener(bind, port)
        return self.listener

    def local_link(self) -> Link:
        ours, theirs = linked_pair()
        self.strangers.append(Peer(ours, self.clock()))
        return theirs

    def close(self) -> None:
        for peer in self.strangers + self.seated:
            peer.send(wire.Refused(reason="the host has closed the room"))
            peer.link.close()
        if self.listener is not None:
            self.listener.close()

    def poll(self) -> None:
        now = self.clock()
        while self.listener is not None and self.listener.arrivals:
            self.strangers.append(Peer(self.listener.arrivals.popleft(), now))
        for peer in self.strangers + self.seated:
            try:
                self._serve(peer, now)
            except TetrisError as error:
                self._drop(peer, str(error).rstrip("."))
        if self.referee is not None:
            self._run_round(self.referee, now)
        elif len(self.seated) >= self.least and all(peer.ready for peer in self.seated):
            self._start(now)
        if pinging := now - self._pings[-1][1] >= PING_SECONDS:
            self._pings.append((number := self._pings[-1][0] % 1_000_000 + 1, now))
            self._tell(self.seated, wire.Ping(number=number))
        if self._changed or pinging:
            self._changed, notes = False, tuple(peer.note() for peer in self.seated)
            for seat, peer in enumerate(self.seated):
                peer.send(
                    wire.Lobby(seats=notes, least=self.least, capacity=self.capacity, you=seat)
                )

    def _tell(self, peers: list[Peer], message: Table) -> None:
        text = wire.encode(message)
        for peer in peers:
            peer.link.send(text)

    def _serve(self, peer: Peer, now: float) -> None:
        lost = peer.link.lost  # Read first, since its last words may arrive along with it.
        while (text := peer.link.inbox.take()) is not None:
            peer.heard_at = now
            self._hear(peer, wire.decode(text, wire.TO_HOST), now)
        if lost:
            raise TetrisError(lost)
        if peer.link.is_local:
            return
        if now - peer.heard_at > SILENCE_SECONDS:
            raise TetrisError(f"nothing was heard for {SILENCE_SECONDS} s")
        referee = self.referee if peer in self.players else None
        if referee and (complaint := referee.complaint(self.players.index(peer), now)):
            raise TetrisError(complaint)

    def _hear(self, peer: Peer, message: Table, now: float) -> None:
        if isinstance(message, wire.Hello) == (peer.hello is not None):
            raise TetrisError("a client says Hello first, and only once")
        referee = self.referee if peer in self.players else None
        match message:
            case wire.Hello():
                self._admit(peer, message, now)
            case wire.Ready() if referee is None and peer.ready != message.ready:
                peer.ready, self._changed = message.ready, True
            case wire.Ping() if message.number in (sent_at := dict(self._pings)):
                peer.ping_ms = round(1000 * (now - sent_at[message.number]))
            case wire.Aimed() if referee is not None:
                referee.router.seats[self.players.index(peer)].aim = message.aim
            case wire.Played() if referee is not None and message.round == self.round:
                referee.hear(self.players.index(peer), message, now)

    def _admit(self, peer: Peer, hello: wire.Hello, now: float) -> None:
        if not peer.link.is_local:
            self.admission.check(hello.code, peer.link.address, now)
        if len(self.seated) >= self.capacity:
            raise TetrisError(f"the room is full, with {self.capacity} seats taken")
        wanted, taken = hello.name[:56] or "Player", {other.name for other in self.seated}
        names = (wanted, *(f"{wanted} {number}" for number in range(2, self.capacity + 2)))
        peer.hello, peer.name = hello, next(name for name in names if name not in taken)
        self.strangers.remove(peer)
        self.seated.append(peer)
        self._changed = True
        peer.send(self._welcome)
        self.news(f"{peer.name} has joined.")

    def _public(self, words: str) -> str:
        """Short enough to send, and without the host's own folders."""
        for mod, _ in self.recipe.mods:
            path = Path(mod.path)
            own = path.parent if path.name == PACKAGE_FILE else path
            words = words.replace(str(own), own.name) if mod.path else words
        return words[:900]

    def _drop(self, peer: Peer, reason: str) -> None:
        peer.send(wire.Refused(reason=(reason := self._public(reason))))
        peer.link.close()
        if peer.hello is None:
            self.strangers.remove(peer)
            return
        self.seated.remove(peer)
        self._changed = True
        self.news(words := f"{peer.name} is out: {reason}.")
        if self.referee is not None and peer in self.players:
            seat = self.players.index(peer)
            self.referee.entrants[seat].dropped = True
            self._relay(self.referee)
            self._tell(self.players, wire.Out(seat=seat, reason=words))

    def _start(self, now: float) -> None:
        seed = self.recipe.setup.seed + self.round if self.keep_seed else new_seed()
        self.players, self.round, self.result = list(self.seated), self.round + 1, None
        notes = tuple(peer.note() for peer in self.players)
        recipes = [self.recipe.changed(seed=seed, handling=note.handling) for note in notes]
        try:
            self.referee = Referee(recipes, now + COUNTDOWN_SECONDS)
        except ModError as error:
            for peer in self.players:
                self._drop(peer, str(error).rstrip("."))
            return
        shared = {
            "round": self.round,
            "seed": seed,
            "seats": notes,
            "countdown_seconds": COUNTDOWN_SECONDS,
        }
        for seat, peer in enumerate(self.players):
            peer.ready = False
            peer.send(wire.Start.read(shared | {"you": seat}))

    def _run_round(self, referee: Referee, now: float) -> None:
        for seat, letter in referee.mail:
            self.players[seat].send(letter)
        referee.mail.clear()
        decided, winner = referee.verdict()
        if decided or now - self._relayed_at >= RELAY_SECONDS:
            self._relayed_at = now
            self._relay(referee)
        if decided:
            checksums = tuple(recorded_checksum(engine_of(each.game)) for each in referee.entrants)
            self.result = wire.Result(
                winner=winner, checksums=checksums, problem=self._public(referee.problem)
            )
            self._tell(self.players, self.result)
            if winner is not None:
                self.players[winner].wins += 1
            self.referee, self._changed = None, True

    def _relay(self, referee: Referee) -> None:
        boards = []
        for seat, entrant in enumerate(referee.entrants):
            if (tick := steps_of(entrant.game)) > entrant.relayed_to:
                boards.append((seat, tick, tuple(entrant.applied)))
                entrant.applied, entrant.relayed_to = [], tick
        if boards:
            self._tell(self.players, wire.Relay(boards=tuple(boards)))
