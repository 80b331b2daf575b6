"""`Client`: one player's or spectator's end of a connection to a room."""

import math
import time
from collections.abc import Callable, Iterable
from enum import Enum

from tetris_ecs.content.mods import ChosenMod, configure, installed_mod, installed_version
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.net import messages as wire
from tetris_ecs.net.bundle_offers import Download
from tetris_ecs.net.chat import ChatLog, ChatRate
from tetris_ecs.net.connector import Connector
from tetris_ecs.net.link import Link
from tetris_ecs.net.live_board import LiveBoard
from tetris_ecs.net.reception import GIVEN_UP
from tetris_ecs.net.round import ClientRound
from tetris_ecs.net.sealing import Ticket
from tetris_ecs.net.text import chat_line
from tetris_ecs.play.stored.replays import ModNote
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.table import Table
from tetris_ecs.rules.translatable import tr, tr_join, tr_plural

READING_SECONDS = 0.03  # The most in one poll, so that the window responds while it catches up.


class ClientState(Enum):
    """The stage that a client is at, from asking for a seat to having left the room."""

    JOINING = "joining"
    LOBBY = "lobby"
    PLAYING = "playing"
    GONE = "gone"


class Client:
    """A player or spectator in a room, with all that the host has told it.

    Call `poll` often. Once it has left the room, `problem` says why.
    """

    def __init__(
        self,
        dial: Callable[[], Link],
        code: str,
        join: wire.Join,
        mods: Iterable[Mod] = (),
        *,
        old_tickets: Iterable[Ticket] = (),
        mirrored: bool = True,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`dial` makes a link to the host. `mods` are used in place of installed ones.

        `old_tickets` are from an earlier run of the game. Each is tried before the code.
        """
        self.mirrored, self.clock = mirrored, clock
        self.mods = {mod.name: mod for mod in mods}
        self.connector = Connector(dial, code, clock(), old_tickets)
        self.session = self.connector.session
        self.chat, self._chat_rate = ChatLog(), ChatRate()
        self.welcome: wire.Welcome | None = None
        self.recipe: Recipe | None = None  # None while it sits out.
        self.lobby: wire.Lobby | None = None
        self.round: ClientRound | None = None
        self.downloads: dict[str, Download] = {}  # By digest, even once another game is chosen.
        self.problem = self.why_sitting_out = ""
        self.was_cut_off = False  # It has left with no link, so the host may yet hold its seat.
        self.before_tick: Callable[[], object] = lambda: None
        self._games_seen = 0
        self.send(join)

    @property
    def state(self) -> ClientState:
        if self.problem:
            return ClientState.GONE
        if self.round and not self.round.result:
            return ClientState.PLAYING
        return (
            ClientState.JOINING if self.lobby is None or self.welcome is None else ClientState.LOBBY
        )

    @property
    def seat(self) -> wire.SeatNote | None:
        """Our own seat as the host last described it, or None if we have none."""
        lobby = self.lobby
        return None if lobby is None or lobby.you is None else lobby.seats[lobby.you]

    @property
    def is_in_play(self) -> bool:
        """Whether we have a board in the present round that has not ended."""
        game = self.round.game if self.round and self.state is ClientState.PLAYING else None
        return game is not None and not game.over

    def send(self, message: Table) -> None:
        self.session.send(wire.encode(message))

    def set_ready(self, ready: bool) -> None:
        if self.welcome is not None and self.recipe is not None:
            self.send(wire.Ready(ready=ready, game=self.welcome.game))

    def why_not_say(self, text: str) -> str:
        """The reason that a line of chat cannot be sent now, or "" if it can."""
        if (extra := len(chat_line(text)) - wire.MOST_CHAT_CHARACTERS) > 0:
            return tr_plural(
                "That is too long. Shorten it by {count} character.",
                "That is too long. Shorten it by {count} characters.",
                extra,
            )
        if wait := self._chat_rate.seconds_to_wait(self.clock()):
            return tr("That is too fast. Send it in {seconds} s.", seconds=math.ceil(wait))
        return self.problem

    def say(self, text: str) -> None:
        """Send a line of chat. Raises, and sends nothing, if it is too long or too soon."""
        if why_not := self.why_not_say(text):
            raise TetrisError(why_not)
        self._chat_rate.count(self.clock())
        self.send(wire.Say(text=chat_line(text)))

    def decline(self, reason: str) -> None:
        """Turn down a game that cannot be played here.

        A newcomer leaves the room. Any other waits for the next game.
        """
        if self.welcome is None or (self._games_seen == 1 and not self.connector.has_retaken_seat):
            self.leave(reason)
        else:
            self.recipe, self.why_sitting_out = None, reason
            self.send(wire.Declined(game=self.welcome.game))

    def fetch(self, offer: wire.Offer) -> None:
        """Ask for the next part of an offered bundle, which arrives in `downloads`."""
        self.downloads.setdefault(offer.digest, Download(offer))
        self.send(wire.Wanted(digest=offer.digest))

    def leave(self, reason: str = GIVEN_UP) -> None:
        if not self.problem:
            self.problem, self.was_cut_off = reason, self.session.channel is None
        if not self.session.is_local:  # The reason may name our files, so only our own host has it.
            self.send(wire.Left())
        self.connector.close(reason)

    def poll(self) -> None:
        now = self.clock()
        try:
            while not self.problem and (text := self.session.take(now)) is not None:
                self._hear(message := wire.decode(text, wire.TO_CLIENT), now)
                # Our own host is polled as often as we are, so there is no backlog to spread out.
                is_late = self.clock() - now > READING_SECONDS and not self.session.is_local
                # Our caller must see each round before it has run, and before the next replaces it.
                if is_late or isinstance(message, wire.Start | wire.Result):
                    break
            if not self.problem:
                self.connector.poll(now)
            if self.state is ClientState.PLAYING and self.round and self.round.live:
                self._play(self.round.live, now)
        except TetrisError as error:
            self.leave(str(error))

    def _play(self, live: LiveBoard, now: float) -> None:
        for _ in range(live.ticks_due(now, is_linked=self.session.channel is not None)):
            if not live.game.over:
                self.before_tick()
                live.tick()
        if played := live.report():
            self.send(played)

    def _hear(self, message: Table, now: float) -> None:
        current = self.round if self.state is ClientState.PLAYING else None
        match message:
            case wire.Refused():
                self.leave(message.words)
            case wire.Ping():
                self.send(message)
            case wire.Welcome():
                self._take_game(message)
            case wire.Lobby() if message.you is None or message.you < len(message.seats):
                self.lobby = message
            case wire.Said():
                self.chat.add(message)
            case wire.Part() if download := self.downloads.get(message.digest):
                if not download.is_whole:
                    download.add(message)
                    self.fetch(download.offer)
            case wire.Start():
                recipe = self.recipe
                self.round = recipe and ClientRound(recipe, message, now, mirrored=self.mirrored)
            case wire.Letter() if current:
                current.post(message)
            case wire.Relay() if current:
                current.mirror(message)
            case wire.Out() if current:
                current.out[message.seat] = message.reason
            case wire.Result() if current:
                current.end(message)

    def _take_game(self, welcome: wire.Welcome) -> None:
        self.welcome, self.why_sitting_out = welcome, ""
        self._games_seen += 1
        try:
            self.recipe = Recipe(welcome.setup, tuple(map(self._mod, welcome.mods)))
        except TetrisError as error:
            self.decline(str(error))

    def _mod(self, note: ModNote) -> ChosenMod:
        mod = self.mods.get(note.name) or installed_version(
            note.name, note.bundle, note.hash, note.data
        )
        mod = mod or installed_mod(note.name)
        if mod is None or note.differs_from(mod):
            raise TetrisError(_mod_refusal(note, is_installed=mod is not None))
        return configure(mod, note.settings)


def _mod_refusal(note: ModNote, *, is_installed: bool) -> str:
    """The words for a mod of the room's that is missing here, or that differs from the host's."""
    if not note.bundle:
        if is_installed:
            return tr("Your mod {name} differs from the host's. Get the same file.", name=note.name)
        uses = tr("The room uses the mod {name}.", name=quote(note.name))
    else:
        uses = tr(
            "The room uses the bundle {name}, version {version}.",
            name=quote(note.bundle),
            version=note.version,
        )
    remedy = (
        tr("Yours differs. Get the host's.") if is_installed else tr("Install it, and join again.")
    )
    return tr_join(" ", (uses, remedy))
