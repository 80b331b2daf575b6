"""Someone in a room, as the host knows them."""

from dataclasses import dataclass, field

from tetris_ecs.net import messages as wire
from tetris_ecs.net.bundle_offers import Uploads
from tetris_ecs.net.session import Session
from tetris_ecs.rules.table import Table


@dataclass(eq=False)
class Member:
    """A player or a spectator, who stays a member when their link is lost and made again."""

    number: int
    name: str
    join: wire.Join
    session: Session
    watching: bool
    ready: bool = False
    away: bool = False
    sits_out: bool = False  # It cannot play the present game.
    ping_ms: int = 0
    wins: int = 0
    matches: int = 0
    garbage: float = 1  # Its handicaps.
    speed: float = 1
    uploads: Uploads = field(default_factory=Uploads)

    def send(self, message: Table) -> None:
        self.session.send(wire.encode(message))

    def note(self) -> wire.SeatNote:
        return wire.SeatNote(
            member=self.number,
            name=self.name,
            handling=self.join.handling,
            bot=self.join.bot,
            is_local=self.session.is_local,
            ready=self.ready,
            away=self.away,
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
        member.session.send(text)
