"""Agrees a link's keys, and seals (encrypts and authenticates) its frames.

Every primitive here is a library's. SPAKE2 turns the room's code into a secret, in such a way that
an eavesdropper learns nothing and an impostor can test one guess. HKDF makes a key for each
direction from that. ChaCha20-Poly1305 seals each frame with its number as the nonce, so one that is
altered, repeated or moved does not open.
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
from tetris_ecs.rules.translatable import tr

_GUEST, _HOST = (f"tetris-ecs {PROTOCOL} {side}".encode() for side in ("guest", "host"))


def _derived(secret: bytes, purpose: bytes, salt: bytes | None = None) -> bytes:
    return HKDF(SHA256(), 32, salt, purpose).derive(secret)


class Ticket(NamedTuple):
    """The secret that lets one guest come back to its seat.

    Both ends derive it, and only `name` is ever sent.
    """

    name: str
    secret: bytes


class BrokenSeal(TetrisError):
    """A frame was not the next one that the other end sealed with this key."""


class Channel:
    """The sending and receiving of plain frames, for a link inside one process."""

    def __init__(self, link: Link) -> None:
        self.link = link

    def send(self, data: bytes) -> None:
        self.link.send(data)

    def take(self) -> bytes | None:
        frame = self.link.inbox.take()
        return frame.encode() if isinstance(frame, str) else frame


class SealedChannel(Channel):
    """A channel that seals its frames. They open only if both ends had the same code or ticket."""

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
            raise BrokenSeal(tr("A message was altered on its way.")) from None


class CodeExchange:
    """One end of the key exchange for a first connection, which proves the room's code.

    Send `share`, and pass the other end's to `finish`.
    """

    def __init__(self, code: str, *, is_host: bool) -> None:
        typed = unicodedata.normalize("NFKC", code).strip().casefold().encode(errors="replace")
        self._spake = (SPAKE2_B if is_host else SPAKE2_A)(typed, idA=_GUEST, idB=_HOST)
        self._is_host = is_host
        self.share: str = self._spake.start().hex()

    def finish(self, link: Link, share: str) -> SealedChannel:
        try:
            secret = self._spake.finish(bytes.fromhex(share))
        except (SPAKEError, NotOnCurve, ValueError):
            raise TetrisError(tr("The key exchange is malformed.")) from None
        return SealedChannel(link, secret, is_host=self._is_host)


class TicketExchange:
    """One end of the key exchange for a guest that comes back, which proves its ticket.

    A ticket cannot be guessed, so fresh randomness is all that this needs. Unlike SPAKE2 it takes
    no time from a round in play, and knowing the room's code is no help with it.
    """

    def __init__(self, ticket: Ticket, *, is_host: bool) -> None:
        self._ticket, self._is_host = ticket, is_host
        self.share = secrets.token_hex(32)

    def finish(self, link: Link, share: str) -> SealedChannel:
        shares = (share, self.share) if self._is_host else (self.share, share)
        secret = _derived(self._ticket.secret, b"return", " ".join(shares).encode())
        return SealedChannel(link, secret, is_host=self._is_host)
