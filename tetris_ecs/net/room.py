"""Everything that one process has in a room: perhaps the host, a seat of its own, and bots."""

import socket
from collections.abc import Iterable

from tetris_ecs.ai.pilot import think_for
from tetris_ecs.ai.roster import make_bot
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.net import messages as wire
from tetris_ecs.net.bot_seat import BotSeat
from tetris_ecs.net.client import Client
from tetris_ecs.net.host import Host
from tetris_ecs.net.link import dial, url_for
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import DEFAULT_PORT

EVERY_ADDRESS = "0.0.0.0"


class Room:
    """One `poll` serves the host, if it is ours, and every seat that this process has."""

    def __init__(self, host: Host | None = None) -> None:
        self.host = host
        self.client: Client | None = None  # The seat that is shown or reported.
        self.bot_seats: list[BotSeat] = []
        self.address = ""  # For others to join.

    def open(self, bind: str, port: int) -> None:
        assert self.host is not None
        port = self.host.listen(bind, port).port
        shown = _own_address() if bind == EVERY_ADDRESS else bind
        self.address = f"[{shown}]:{port}" if ":" in shown else f"{shown}:{port}"

    def sit(
        self,
        name: str,
        handling: Handling,
        bot: str | None = None,
        *,
        address: str = "",
        code: str = "",
        mods: Iterable[Mod] = (),
        own: bool = True,
    ) -> None:
        """Take a seat at our own host, or else at this address."""
        mods = [mod for mod, _ in self.host.recipe.mods] if self.host else list(mods)
        if bot is not None:
            make_bot(bot, mods)
        name = name[:60].encode(errors="replace").decode()  # A terminal can give half a character.
        fields = {"code": code, "name": name, "handling": handling, "bot": bot is not None}
        hello = wire.Hello.read(fields, "The code")
        link = self.host.local_link() if self.host else dial(url_for(address, DEFAULT_PORT))
        client = Client(link, hello, mods, mirrored=own)
        if own:
            self.client, self.address = client, self.address or address
        if bot is not None:
            self.bot_seats.append(BotSeat(client, bot))

    def add_bot(self, bot: str) -> None:
        self.sit(bot.capitalize(), Handling(), bot, own=False)

    def poll(self, thinking_seconds: float) -> None:
        if self.client is not None and all(
            each.client is not self.client for each in self.bot_seats
        ):
            self.client.poll()
        for seat in self.bot_seats:
            seat.poll()
        self.bot_seats = [each for each in self.bot_seats if not each.client.problem]
        if self.host is not None:
            self.host.poll()
        think_for(self.bot_seats, thinking_seconds)

    def close(self) -> None:
        if self.host is not None:
            self.host.close()
        elif self.client is not None:
            self.client.leave()


def _own_address() -> str:
    """The one that this machine would send from. A datagram socket's `connect` sends nothing."""
    try:
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
            probe.connect(("192.0.2.1", 9))  # Reserved for documentation.
            return str(probe.getsockname()[0])
    except OSError:
        return "127.0.0.1"
