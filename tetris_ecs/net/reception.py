"""The host's side of the handshake. Nothing of the room is sent until a link has passed it.

    guest   Hello, with its share of the key exchange
    host    Answer, with its own
    guest   a sealed frame, which opens only if the code or the ticket was right. It is empty,
            unless the guest has restarted, and has nothing left of its session but the ticket
    host    an empty one
    guest   Join, unless it is going on with its session

The guest proves itself first, so a guess can be tested only here, where it is counted.
"""

from collections.abc import Callable
from dataclasses import dataclass

from tetris_ecs.net import messages as wire
from tetris_ecs.net.admission import Guesses, checked_code
from tetris_ecs.net.link import Link
from tetris_ecs.net.sealing import (
    BrokenSeal,
    Channel,
    CodeExchange,
    SealedChannel,
    Ticket,
    TicketExchange,
)
from tetris_ecs.net.session import Session
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import cut_short, tr

HANDSHAKE_SECONDS = 6
MOST_HELLO_CHARACTERS = 8_000
NO_SEAT = tr("The room no longer keeps your seat.")
SEAT_IN_USE = tr("Another running copy of the game is in that seat.")
GIVEN_UP = tr("The seat was given up.")
RESTARTED = b"restarted"


@dataclass(eq=False)
class PendingGuest:
    """A link that has not yet finished the handshake."""

    link: Link
    since: float
    ticket_name: str = ""  # If it claims to be coming back.
    channel: SealedChannel | None = None  # Once it has been answered.
    session: Session | None = None  # Once it has shown that it knows the code.


class Reception:
    """The host's end of every handshake that is under way.

    A newcomer is passed to `admit`, which may refuse it by raising. A guest that comes back is
    attached to its old session, or else, if it has restarted, is passed to `readmit` with the old
    session and a new one.
    """

    def __init__(
        self,
        code: str,
        admit: Callable[[Session, wire.Join], object],
        readmit: Callable[[Session, Session, wire.Join], object],
    ) -> None:
        self.code, self.admit, self.readmit = checked_code(code), admit, readmit
        self.pending: list[PendingGuest] = []
        self.has_met_other_release = False
        self._guesses = Guesses()
        self._tickets: dict[str, tuple[Ticket, Session]] = {}
        self._may_exchange = True

    def greet(self, link: Link, now: float) -> None:
        self.pending.append(guest := PendingGuest(link, now))
        if link.is_local:
            guest.session = Session(now)
            guest.session.attach(Channel(link), now)

    def forget(self, session: Session) -> None:
        """Revoke a session's ticket, so that its guest cannot come back to it."""
        self._tickets = {key: pair for key, pair in self._tickets.items() if pair[1] is not session}

    def change_code(self, code: str) -> None:
        """Use a new code. Members are unaffected, since they come back by their tickets."""
        self.code = checked_code(code)
        for guest in self.pending[:]:
            if guest.channel is not None and not guest.ticket_name:
                self._refuse(guest, tr("The room's code has changed. Ask the host for it."))

    def close(self, reason: str) -> None:
        for guest in self.pending[:]:
            self._refuse(guest, reason)

    def poll(self, now: float) -> None:
        self._may_exchange = True
        for guest in self.pending[:]:
            try:
                self._serve(guest, now)
            except TetrisError as error:
                self.has_met_other_release |= isinstance(error, wire.OtherRelease)
                # An abandoned handshake counts as a guess too, since each costs the host time.
                if guest.channel and not (guest.session or guest.ticket_name):
                    self._guesses.count(guest.link.address, now)
                self._refuse(guest, str(error))

    def _refuse(self, guest: PendingGuest, reason: str) -> None:
        (guest.session or guest.link).send(wire.encode(wire.Refused(reason=cut_short(reason, 900))))
        guest.link.close()
        self.pending.remove(guest)

    def _serve(self, guest: PendingGuest, now: float) -> None:
        link = guest.link
        if link.is_over or link.was_abused:
            raise TetrisError(link.lost)
        if guest.session is not None:
            self._hear_join(guest, guest.session, now)
        elif guest.channel is not None:
            self._check_proof(guest, guest.channel, now)
        elif self._may_exchange and (frame := link.inbox.take()) is not None:
            if not isinstance(frame, str) or len(frame) > MOST_HELLO_CHARACTERS:
                raise TetrisError(tr("A guest says Hello first."))
            self._answer(guest, wire.decode(frame, (wire.Hello,)), now)
        is_late = now - guest.since > HANDSHAKE_SECONDS and not link.is_local
        if is_late and guest in self.pending:
            raise TetrisError(tr("The handshake took over {seconds} s.", seconds=HANDSHAKE_SECONDS))

    def _answer(self, guest: PendingGuest, hello: wire.Hello, now: float) -> None:
        exchange: CodeExchange | TicketExchange
        if hello.ticket:
            guest.ticket_name = hello.ticket
            exchange = TicketExchange(self._ticket_and_session(guest)[0], is_host=True)
        else:
            self._guesses.check(guest.link.address, now)
            self._may_exchange = False  # SPAKE2 takes most of a frame, so there is one to a poll.
            exchange = CodeExchange(self.code, is_host=True)
        try:
            guest.channel = exchange.finish(guest.link, hello.share)
        except TetrisError:
            self._guesses.count(guest.link.address, now)
            raise
        guest.link.send(wire.encode(wire.Answer(share=exchange.share)))

    def _ticket_and_session(self, guest: PendingGuest) -> tuple[Ticket, Session]:
        if guest.ticket_name not in self._tickets:
            raise TetrisError(NO_SEAT)
        return self._tickets[guest.ticket_name]

    def _check_proof(self, guest: PendingGuest, channel: SealedChannel, now: float) -> None:
        if not guest.link.inbox:
            return
        if not guest.ticket_name:
            self._guesses.check(guest.link.address, now)  # Again: many may have begun at once.
        try:
            has_restarted = channel.take() == RESTARTED
        except BrokenSeal:
            if guest.ticket_name:
                raise
            raise TetrisError(tr("That is not the room's code. Ask the host for it.")) from None
        if guest.ticket_name and not has_restarted:
            session = self._ticket_and_session(guest)[1]
            if session.has_timed_out:
                raise TetrisError(NO_SEAT)
            self.pending.remove(guest)
        else:
            if guest.ticket_name:
                self._session_to_replace(guest, now)
            session = guest.session = Session(now)
        channel.send(b"")
        session.attach(channel, now)

    def _session_to_replace(self, guest: PendingGuest, now: float) -> Session:
        """The old session of a guest that has restarted. Raises unless it has gone quiet."""
        session = self._ticket_and_session(guest)[1]
        if not session.is_away(now):  # Two copies of the game can share one folder.
            raise TetrisError(SEAT_IN_USE)
        return session

    def _hear_join(self, guest: PendingGuest, session: Session, now: float) -> None:
        if (text := session.take(now)) is None:
            return
        join = wire.decode(text, (wire.Join,))
        if guest.ticket_name:
            old = self._session_to_replace(guest, now)  # Again: it may have been removed meanwhile.
            self.forget(old)
            self.readmit(old, session, join)
        else:
            self.admit(session, join)
        self.pending.remove(guest)
        if guest.channel is not None:
            self._tickets[guest.channel.ticket.name] = guest.channel.ticket, session
