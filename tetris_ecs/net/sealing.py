"""The keys of a link, and the sealing of its frames. Every primitive here is a library's.

SPAKE2 turns the room's code into a secret, in such a way that a listener learns nothing and an
impostor can test one guess. HKDF makes a key for each direction from that. ChaCha20-Poly1305 seals
each frame with its number as the nonce, so one that is altered, repeated or moved does not open.
"""

import secrets
import unicodedata
from typing import NamedTuple

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

from tetris_ecs.net.link import Link
from tetris_ecs.net.messages import PROTOCOL
from tetris_ecs.rules.errors import TetrisError

_GUEST, _HOST = (f"tetris-ecs {PROTOCOL} {side}".encode() for side in ("guest", "host"))


def _derived(secret: bytes, purpose: bytes, salt: bytes | None = None) -> bytes:
    return HKDF(SHA256(), 32, salt, purpose).derive(secret)


class Ticket(NamedTuple):
    """What brings one guest back to its seat. Both ends work it out, and only `name` is sent."""

    name: str
    secret: bytes


class BrokenSeal(TetrisError):
    """A frame was not the next one that the other end sealed with this key."""


class Channel:
    """A link inside one process, whose frames need no seal."""

    def __init__(self, link: Link) -> None:
        self.link = link

    def send(self, data: bytes) -> None:
        self.link.send(data)

    def take(self) -> bytes | None:
        frame = self.link.inbox.take()
        return frame.encode() if isinstance(frame, str) else frame


class SealedChannel(Channel):
    """A link whose two ends share a secret, if the code or the ticket was right."""

    def __init__(self, link: Link, secret: bytes, *, is_host: bool) -> None:
        super().__init__(link)
        ours, theirs = (_HOST, _GUEST) if is_host else (_GUEST, _HOST)
        self._sealer = ChaCha20Poly1305(_derived(secret, ours))
        self._opener = ChaCha20Poly1305(_derived(secret, theirs))
        self._sealed = self._opened = 0
        self.ticket = Ticket(_derived(secret, b"ticket name").hex(), _derived(secret, b"ticket"))

    def send(self, data: bytes) -> None:
        self._sealed += 1
        self.link.send(self._sealer.encrypt(self._sealed.to_bytes(12), data, None))

    def take(self) -> bytes | None:
        frame = super().take()
        return None if frame is None else self.open(frame)

    def open(self, frame: bytes) -> bytes:
        self._opened += 1
        try:
            return self._opener.decrypt(self._opened.to_bytes(12), frame, None)
        except InvalidTag:
            raise BrokenSeal("a message was altered on its way") from None


class CodeExchange:
    """One end of a first handshake. Send `share`, and give `finish` the other end's."""

    def __init__(self, code: str, *, is_host: bool) -> None:
        typed = unicodedata.normalize("NFKC", code).strip().casefold().encode(errors="replace")
        self._spake = (SPAKE2_B if is_host else SPAKE2_A)(typed, idA=_GUEST, idB=_HOST)
        self._is_host = is_host
        self.share: str = self._spake.start().hex()

    def finish(self, link: Link, share: str) -> SealedChannel:
        try:
            secret = self._spake.finish(bytes.fromhex(share))
        except (SPAKEError, NotOnCurve, ValueError):
            raise TetrisError("the key exchange is malformed") from None
        return SealedChannel(link, secret, is_host=self._is_host)


class TicketExchange:
    """One end of a return. A ticket cannot be guessed, so fresh randomness is all that it needs.

    Unlike SPAKE2 it takes no time from a round in play, and knowing the code is no help with it.
    """

    def __init__(self, ticket: Ticket, *, is_host: bool) -> None:
        self._ticket, self._is_host = ticket, is_host
        self.share = secrets.token_hex(32)

    def finish(self, link: Link, share: str) -> SealedChannel:
        shares = (share, self.share) if self._is_host else (self.share, share)
        secret = _derived(self._ticket.secret, b"return", " ".join(shares).encode())
        return SealedChannel(link, secret, is_host=self._is_host)
