"""A guest's side of the handshake (see `reception.py`), and reconnecting after an outage."""

from collections import deque
from collections.abc import Callable, Iterable

from tetris_ecs.net import messages as wire
from tetris_ecs.net.link import OPEN_SECONDS, Link
from tetris_ecs.net.reception import NO_SEAT, RESTARTED, SEAT_IN_USE
from tetris_ecs.net.sealing import Channel, CodeExchange, SealedChannel, Ticket, TicketExchange
from tetris_ecs.net.session import DEAD_SECONDS, Session
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr

REDIAL_SECONDS = 0.5


class GuestHandshake:
    """One attempt at a handshake with the host."""

    def __init__(
        self, link: Link, secret: str | Ticket, now: float, *, restarted: bool = False
    ) -> None:
        """`secret` is the room's code, or the ticket for a seat."""
        self.link, self.secret, self.heard_at = link, secret, now
        self._proof = RESTARTED if restarted else b""
        self._exchange: CodeExchange | TicketExchange
        if isinstance(secret, Ticket):
            self._exchange, name = TicketExchange(secret, is_host=False), secret.name
        else:
            self._exchange, name = CodeExchange(secret, is_host=False), ""
        self._channel: SealedChannel | None = None
        link.send(wire.encode(wire.Hello(share=self._exchange.share, ticket=name)))

    def poll(self, now: float) -> SealedChannel | None:
        """Advance the handshake. Returns the channel once the host has proved the same secret."""
        while (frame := self.link.inbox.take()) is not None:
            self.heard_at = now
            if isinstance(frame, bytes):
                if self._channel is None:
                    raise TetrisError(tr("That is not a room of Tetris ECS."))
                self._channel.open(frame)
                return self._channel
            kinds = (wire.Refused,) if self._channel else (wire.Refused, wire.Answer)
            message = wire.decode(frame, kinds)
            if isinstance(message, wire.Refused):
                raise TetrisError(message.words)
            assert isinstance(message, wire.Answer)
            self._channel = self._exchange.finish(self.link, message.share)
            self._channel.send(self._proof)
        if self.link.is_over:
            raise TetrisError(self.link.lost)
        return None


class Connector:
    """The part of a client that connects its session, and reconnects it whenever the link is lost.

    The first connection tries any tickets from before a restart, and then the room's code. Later
    ones use the ticket that the first gave.
    """

    def __init__(
        self, dial: Callable[[], Link], code: str, now: float, old_tickets: Iterable[Ticket] = ()
    ) -> None:
        """With `old_tickets`, the code may be empty."""
        self.session, self._dial = Session(now), dial
        self.ticket: Ticket | None = None
        self.has_retaken_seat = False
        self.spent_tickets: list[Ticket] = []  # The old ones that the room will not take again.
        self._secrets = deque[str | Ticket]([*old_tickets, *filter(None, [code])])
        self._handshake: GuestHandshake | None = None
        self._dial_at = now
        if (link := dial()).is_local:
            self.session.attach(Channel(link), now)
        else:
            self._try_next_secret(link, now)

    def _try_next_secret(self, link: Link, now: float) -> None:
        secret = self._secrets.popleft()
        self._handshake = GuestHandshake(link, secret, now, restarted=isinstance(secret, Ticket))

    def poll(self, now: float) -> None:
        """Keep the session connected. Raises if the room cannot be joined, or rejoined."""
        session = self.session
        session.keep_alive(now)
        if self.ticket and not (session.channel or self._handshake) and now >= self._dial_at:
            self._handshake = GuestHandshake(self._dial(), self.ticket, now)
            self._dial_at = now + REDIAL_SECONDS
        if (handshake := self._handshake) is None:
            return
        try:
            self._advance(handshake, now)
        except TetrisError as error:
            self._hang_up()
            if self.ticket is not None:
                if str(error) == NO_SEAT:
                    raise
                return
            if str(error) == NO_SEAT and isinstance(handshake.secret, Ticket):
                self.spent_tickets.append(handshake.secret)
            if not self._secrets or str(error) not in (NO_SEAT, SEAT_IN_USE):
                raise
            self._try_next_secret(self._dial(), now)

    def _advance(self, handshake: GuestHandshake, now: float) -> None:
        if channel := handshake.poll(now):
            self.session.attach(channel, now)
            if self.ticket is None and isinstance(handshake.secret, Ticket):
                self.has_retaken_seat = True
                self.spent_tickets.append(handshake.secret)
            self._handshake, self.ticket = None, self.ticket or channel.ticket
        elif now - handshake.heard_at > (DEAD_SECONDS if self.ticket else OPEN_SECONDS + 1):
            raise TetrisError(tr("The host has not answered."))

    def _hang_up(self) -> None:
        if self._handshake is not None:
            self._handshake.link.close()
        self._handshake = None

    def close(self, reason: str) -> None:
        self._hang_up()
        self.session.detach(reason)
