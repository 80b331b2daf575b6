"""Someone in a room, as the host knows them."""

import math
from dataclasses import dataclass, field

from tetris_ecs.net import messages as wire
from tetris_ecs.net.bundle_offers import Uploads
from tetris_ecs.net.chat import ChatQueue
from tetris_ecs.net.session import Session
from tetris_ecs.play.stored.shown_names import shown_bot_name, shown_player_name
from tetris_ecs.rules.table import Table

HELD_SECONDS = 120  # After a player's session has timed out, for them to start their game again.


@dataclass(eq=False)
class Member:
    """A player or a spectator, who stays a member through a lost link or a crash."""

    number: int
    name: str
    join: wire.Join
    session: Session
    watching: bool
    ready: bool = False
    away: bool = False
    held_until: float | None = None  # While it has no session, and its seat is held for it.
    sits_out: bool = False  # It cannot play the present game.
    ping_ms: int = 0
    wins: int = 0
    matches: int = 0
    garbage: float = 1  # Its handicaps.
    speed: float = 1
    uploads: Uploads = field(default_factory=Uploads)
    chat: ChatQueue = field(default_factory=ChatQueue)

    @property
    def shown_name(self) -> str:
        return shown_bot_name(self.name) if self.join.bot else shown_player_name(self.name)

    @property
    def is_held(self) -> bool:
        return self.held_until is not None

    def hold(self, now: float) -> None:
        """Keep the seat of a guest whose session is over, for a while."""
        self.held_until, self.ready, self.away = now + HELD_SECONDS, False, True

    def restart(self, session: Session, join: wire.Join) -> None:
        """Go on with a new run of the guest's game, which remembers nothing of the room."""
        self.session.detach("")
        self.session, self.join, self.uploads, self.held_until = session, join, Uploads(), None
        self.ready = self.away = self.sits_out = False

    def send(self, message: Table) -> None:
        self.session.send(wire.encode(message))

    def note(self, now: float) -> wire.SeatNote:
        return wire.SeatNote(
            member=self.number,
            name=self.name,
            handling=self.join.handling,
            bot=self.join.bot,
            is_local=self.session.is_local,
            ready=self.ready,
            away=self.away,
            held_seconds=0 if self.held_until is None else max(1, math.ceil(self.held_until - now)),
            sits_out=self.sits_out,
            ping_ms=self.ping_ms,
            wins=self.wins,
            matches=self.matches,
            garbage=self.garbage,
            speed=self.speed,
        )


def tell(members: list[Member], message: Table) -> None:
    """Send the same message to each of these members."""
    text = wire.encode(message)
    for member in members:
        if not member.is_held:
            member.session.send(text)
