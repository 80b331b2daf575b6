"""Everything that one process has in a room: perhaps the host, a seat of its own, and bots."""

import socket
import sys
from collections.abc import Iterable
from functools import partial

from tetris_ecs.ai.remote.pool import BotWorkers
from tetris_ecs.ai.roster import command_for, make_bot
from tetris_ecs.ai.thinkers import think_for
from tetris_ecs.content.files.retries import Retries
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.net import messages as wire
from tetris_ecs.net.admission import checked_code
from tetris_ecs.net.bot_seat import BotSeat
from tetris_ecs.net.bundle_offers import OfferedBundle
from tetris_ecs.net.client import Client, ClientState
from tetris_ecs.net.discovery import EVERY_ADDRESS, Announcement, own_interfaces
from tetris_ecs.net.host import Host
from tetris_ecs.net.invitation import Invitation
from tetris_ecs.net.link import dial, url_for
from tetris_ecs.net.saved_seats import FRESH_SECONDS, SavedSeat, forget_seat, save_seat, saved_seats
from tetris_ecs.net.sealing import Ticket
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import DEFAULT_PORT

MOST_OLD_TICKETS = 3  # That are tried before the code.


class Room:
    """The part that this process has in a room.

    One `poll` serves the host, if it is ours, and all our seats.
    """

    def __init__(self, host: Host | None = None) -> None:
        self.host = host
        self.client: Client | None = None  # The seat that is shown or reported.
        self.bot_seats: list[BotSeat] = []
        self.address = ""  # For others to join.
        self.announcement: Announcement | None = None
        self.retries = Retries(lambda words, bad: None)  # A window puts its own in place of these.
        self.bot_workers: BotWorkers | None = None  # Only a window has any.
        self._own_name = ""
        self._saved_for: object = None

    @property
    def invitation(self) -> Invitation:
        assert self.host is not None
        return Invitation(self.address, self.host.reception.code)

    def open(self, bind: str, port: int, *, announce: bool) -> None:
        assert self.host is not None
        port = self.host.listen(bind, port).port
        shown = _own_address() if bind == EVERY_ADDRESS else bind
        self.address = f"[{shown}]:{port}" if ":" in shown else f"{shown}:{port}"
        self.announce(announce)

    def announce(self, on: bool) -> None:
        """List the room on the networks that it is open to, or take it off their lists."""
        if self.announcement is not None:
            self.announcement.close()
            self.announcement = None
        if on and self.host is not None and (listener := self.host.listener) is not None:
            self.announcement = Announcement(self.host.name, listener.addresses, listener.port)

    def sit(
        self,
        name: str,
        handling: Handling,
        bot: str | None = None,
        *,
        at: Invitation | None = None,
        mods: Iterable[Mod] = (),
        own: bool = True,
        watching: bool = False,
    ) -> None:
        """Take a seat at our own host, or else in the room that `at` is an invitation to.

        A seat that an earlier run of the game had there under this name is retaken if it can be,
        and that needs no code.
        """
        mods = [mod for mod, _ in self.host.recipe.mods] if self.host else list(mods)
        if bot is not None and command_for(bot) is None:
            make_bot(bot, mods)
        name = name[:60].encode(errors="replace").decode()  # A terminal can give half a character.
        join = wire.Join(name=name, handling=handling, bot=bot is not None, watching=watching)
        if at is not None:
            url, self.address = url_for(at.address, DEFAULT_PORT), at.address
            tickets = _old_tickets(url, join.name)
            code = "" if tickets and not at.code else checked_code(at.code)
            client = Client(partial(dial, url), code, join, mods, old_tickets=tickets)
        else:
            assert self.host is not None
            client = Client(self.host.local_link, "", join, mods, mirrored=own)
        if own:
            self.client, self._own_name = client, join.name
        if bot is not None:
            self.bot_seats.append(BotSeat(client, bot))

    def rename(self, name: str) -> None:
        """Ask for another name for our own seat."""
        assert self.client is not None
        self.client.send(message := wire.NewName(name=name))
        self._own_name = message.name

    def add_bot(self, bot: str) -> None:
        self.sit(bot.capitalize(), Handling(), bot, own=False)

    def change_game(self, recipe: Recipe, keep_seed: bool, bundles: list[OfferedBundle]) -> None:
        """Change the host's game. Our own seats are given its mods, which need not be installed."""
        assert self.host is not None
        self.host.change_game(recipe, keep_seed=keep_seed, bundles=bundles)
        for client in filter(None, [self.client, *(seat.client for seat in self.bot_seats)]):
            client.mods = {mod.name: mod for mod, _ in recipe.mods}

    def poll(self, thinking_seconds: float) -> None:
        if self.client is not None and all(
            each.client is not self.client for each in self.bot_seats
        ):
            self.client.poll()
        for seat in self.bot_seats:
            seat.poll(self.bot_workers)
        self.bot_seats = [each for each in self.bot_seats if not each.client.problem]
        if self.host is not None:
            self.host.poll()
        elif self.client is not None:
            self._follow_seat(self.client)
        think_for(self.bot_seats, thinking_seconds)

    def _follow_seat(self, client: Client) -> None:
        """Store our seat once we have it, after each round or new name, and before it is stale."""
        last_round = client.round.start.round if client.round and client.round.result else None
        facts = self._own_name, last_round, client.clock() // FRESH_SECONDS
        if client.lobby is not None and facts != self._saved_for:
            is_due = self._saved_for is None or client.state is ClientState.LOBBY
            if is_due:  # Waiting for the disk would disturb a round.
                self._saved_for = facts
                self.retries.save(self, partial(self._store_seat, client))

    def _store_seat(self, client: Client) -> None:
        """Make the stored seats agree with what the room may still hold for us."""
        ticket = client.connector.ticket
        if ticket is not None and client.problem and not client.was_cut_off:
            forget_seat(ticket)
        elif ticket is not None and client.lobby is not None:
            save_seat(
                SavedSeat(
                    address=self.address,
                    room=client.lobby.name,
                    player=self._own_name,
                    ticket_name=ticket.name,
                    secret=ticket.secret.hex(),
                )
            )
        for spent in client.connector.spent_tickets:
            forget_seat(spent)

    def close(self) -> None:
        self.announce(False)
        for seat in self.bot_seats:
            seat.close()
        if self.host is not None:
            self.host.close()
        elif self.client is not None and not _is_crashing():
            self.client.leave()
            self.retries.save(self, partial(self._store_seat, self.client))


def _is_crashing() -> bool:
    """Whether a bug is ending the program. Its player has not chosen to give up their seat."""
    error = sys.exception()
    return isinstance(error, Exception) and not isinstance(error, TetrisError)


def _old_tickets(url: str, name: str) -> list[Ticket]:
    """The stored tickets to the seats that a player of this name has had in this room."""
    seats = (each for each in saved_seats() if url_for(each.address, DEFAULT_PORT) == url)
    return [each.ticket for each in seats if each.player == name][:MOST_OLD_TICKETS]


def _own_address() -> str:
    """The address that this machine would send from. Connecting a UDP socket sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # Reserved for documentation.
            return str(probe.getsockname()[0])
    except OSError:  # A network with no way out has no such route.
        others = (str(each.ip) for each in own_interfaces() if not each.is_loopback)
        return next(others, "127.0.0.1")
