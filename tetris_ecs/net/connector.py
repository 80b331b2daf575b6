"""A guest's side of the handshake (see `reception.py`), and reconnecting after an outage."""

from collections.abc import Callable

from tetris_ecs.net import messages as wire
from tetris_ecs.net.link import OPEN_SECONDS, Link
from tetris_ecs.net.reception import NO_SEAT
from tetris_ecs.net.sealing import Channel, CodeExchange, SealedChannel, Ticket, TicketExchange
from tetris_ecs.net.session import DEAD_SECONDS, Session
from tetris_ecs.rules.errors import TetrisError

REDIAL_SECONDS = 0.5


class GuestHandshake:
    """One attempt at a handshake with the host."""

    def __init__(self, link: Link, secret: str | Ticket, now: float) -> None:
        """`secret` is the room's code, or the ticket for a seat."""
        self.link, self.heard_at = link, now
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
                    raise TetrisError("that is not a room of Tetris ECS")
                self._channel.open(frame)
                return self._channel
            kinds = (wire.Refused,) if self._channel else (wire.Refused, wire.Answer)
            message = wire.decode(frame, kinds)
            if isinstance(message, wire.Refused):
                raise TetrisError(message.reason or "the host has refused")
            assert isinstance(message, wire.Answer)
            self._channel = self._exchange.finish(self.link, message.share)
            self._channel.send(b"")
        if self.link.is_over:
            raise TetrisError(self.link.lost)
        return None


class Connector:
    """The part of a client that connects its session, and reconnects it whenever the link is lost.

    The first connection uses the room's code, and later ones use the ticket that the first gave.
    """

    def __init__(self, dial: Callable[[], Link], code: str, now: float) -> None:
        self.session, self._dial = Session(now), dial
        self._ticket: Ticket | None = None
        self._handshake: GuestHandshake | None = None
        self._dial_at = now
        if (link := dial()).is_local:
            self.session.attach(Channel(link), now)
        else:
            self._handshake = GuestHandshake(link, code, now)

    def poll(self, now: float) -> None:
        """Keep the session connected. Raises if the room cannot be joined, or rejoined."""
        session = self.session
        session.keep_alive(now)
        if self._ticket and not (session.channel or self._handshake) and now >= self._dial_at:
            self._handshake = GuestHandshake(self._dial(), self._ticket, now)
            self._dial_at = now + REDIAL_SECONDS
        if self._handshake is None:
            return
        try:
            self._advance(self._handshake, now)
        except TetrisError as error:
            self._hang_up()
            if self._ticket is None or str(error) == NO_SEAT:
                raise

    def _advance(self, handshake: GuestHandshake, now: float) -> None:
        if channel := handshake.poll(now):
            self.session.attach(channel, now)
            self._handshake, self._ticket = None, self._ticket or channel.ticket
        elif now - handshake.heard_at > (DEAD_SECONDS if self._ticket else OPEN_SECONDS + 1):
            raise TetrisError("the host has not answered")

    def _hang_up(self) -> None:
        if self._handshake is not None:
            self._handshake.link.close()
        self._handshake = None

    def close(self, reason: str) -> None:
        self._hang_up()
        self.session.detach(reason)
