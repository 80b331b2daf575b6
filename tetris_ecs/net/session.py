"""Delivers messages between a host and one client, in order and once each, across lost links.

Each message is numbered, and buffered until the other end has read it. A new link begins with those
that are still buffered, so to the rest of the game an outage is only a long delay.
"""

import struct
from collections import deque

from tetris_ecs.net.link import CLOSED, MOST_WAITING_BYTES, TOO_SLOW
from tetris_ecs.net.sealing import BrokenSeal, Channel
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_join

AWAY_SECONDS = 1.5  # Of silence, before the other end is shown as away.
DEAD_SECONDS = 3  # Before its link is ended, so that another is made. Wi-Fi closes nothing itself.
GRACE_SECONDS = 30  # Before it is given up: 20 of an outage, and the way back.
_RECEIPT_SECONDS, _KEEP_ALIVE_SECONDS = 0.1, 0.5
_PADDED_BYTES = 256  # So that a frame's length does not tell which key was pressed.
_HEADER = struct.Struct("!II")  # The message's number, or 0 with none, and how many have been read.


class Silence(TetrisError):
    """The other end of a session has not been heard for so long that the session is over."""


class Session:
    """One end of a stream of messages that outlasts any one link.

    At each poll, call `take` until it returns None, and then `keep_alive`.
    """

    def __init__(self, now: float) -> None:
        self.channel: Channel | None = None  # None between links.
        self.heard_at = now
        self.has_timed_out = False
        self.unread: deque[tuple[int, bytes]] = deque()  # Sent, and not known to have been read.
        self._unread_bytes = self.sent = self._read = self._read_when_told = 0
        self._told_at, self._has_told = now, False
        self._why_lost, self._has_overflowed = "", False

    @property
    def is_local(self) -> bool:
        return self.channel is not None and self.channel.link.is_local

    def is_away(self, now: float) -> bool:
        return self.channel is None or (now - self.heard_at > AWAY_SECONDS and not self.is_local)

    def attach(self, channel: Channel, now: float) -> None:
        """Continue over this channel, in place of any other, and resend all that is unread."""
        self.detach("")
        self.channel, self.heard_at = channel, now
        for number, data in self.unread:
            self._write(number, data)

    def detach(self, reason: str) -> None:
        if self.channel is not None:
            self.channel.link.close(reason or CLOSED)
        self.channel, self._why_lost = None, reason

    def send(self, text: str) -> None:
        data = text.encode(errors="replace")
        data += b" " * (-len(data) % _PADDED_BYTES)
        if self._has_overflowed or self._unread_bytes + len(data) > MOST_WAITING_BYTES:
            self._has_overflowed = True
            return
        self.sent += 1
        self._unread_bytes += len(data)
        self.unread.append((self.sent, data))
        self._write(self.sent, data)

    def _write(self, number: int, data: bytes) -> None:
        if self.channel is not None:
            self.channel.send(_HEADER.pack(number, self._read) + data)
            self._read_when_told, self._has_told = self._read, True

    def take(self, now: float) -> str | None:
        """The next message, if one has come."""
        while (frame := self._next_frame()) is not None:
            if len(frame) < _HEADER.size:
                raise TetrisError(tr("A message cannot be read."))
            number, read = _HEADER.unpack_from(frame)
            if number > self._read + 1 or read > self.sent:
                raise TetrisError(tr("The messages are out of order."))
            self.heard_at = now
            while self.unread and self.unread[0][0] <= read:
                self._unread_bytes -= len(self.unread.popleft()[1])
            if number > self._read:
                self._read = number
                return frame[_HEADER.size :].decode(errors="replace").rstrip()
        return None

    def _next_frame(self) -> bytes | None:
        try:
            return None if self.channel is None else self.channel.take()
        except BrokenSeal as error:  # That may be anyone's doing, so it costs the link and no more.
            self.detach(str(error))
            return None

    def keep_alive(self, now: float) -> None:
        """Send a receipt or a keep-alive if one is due, and drop a link that has died.

        Raises if the session cannot go on.
        """
        if self._has_overflowed:
            raise TetrisError(TOO_SLOW)
        if self.channel is not None and (link := self.channel.link).is_over:
            if link.was_abused or link.is_local:
                raise TetrisError(link.lost)
            self.detach(link.lost)
        silent_for = 0 if self.is_local else now - self.heard_at
        if self.channel is not None and silent_for > DEAD_SECONDS:
            self.detach("")
        if silent_for > GRACE_SECONDS:
            silence = tr("Nothing was heard for {seconds} s.", seconds=GRACE_SECONDS)
            self.has_timed_out = True
            raise Silence(tr_join(" ", (self._why_lost, silence)))
        wait = _RECEIPT_SECONDS if self._read > self._read_when_told else _KEEP_ALIVE_SECONDS
        if not self._has_told and now - self._told_at >= wait:
            self._write(0, b"")
        if self._has_told:
            self._told_at, self._has_told = now, False
