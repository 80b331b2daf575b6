"""WebSocket connections, run on a thread of their own so that no game ever waits for one.

That thread only moves frames between sockets and bounded queues. It never touches a board.
"""

import asyncio
import atexit
import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Coroutine
from typing import Any, NamedTuple

from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.exceptions import ConnectionClosed, WebSocketException

from tetris_ecs.rules.errors import quote
from tetris_ecs.rules.translatable import tr

MOST_WAITING_BYTES = 4 << 20  # In either queue of one link.
OPEN_SECONDS = 5
EXIT_WAIT_SECONDS = 0.6
CLOSED, TOO_SLOW = tr("The connection was closed."), tr("The connection is too slow.")

Frame = str | bytes  # Text in a handshake, and sealed bytes after it.

_LOGGER = logging.Logger("tetris_ecs.net", logging.CRITICAL + 1)  # Peers must not fill a terminal.
SOCKET_OPTIONS: dict[str, Any] = {"compression": None, "ping_interval": None, "logger": _LOGGER}
SOCKET_OPTIONS |= {"open_timeout": OPEN_SECONDS, "close_timeout": 1, "max_queue": 4}


class RateLimit(NamedTuple):
    """The limits on what the other end may send. It may save up `BURST_SECONDS` of either rate."""

    message_bytes: int
    messages_a_second: int
    bytes_a_second: int


BURST_SECONDS = 5
CLIENT_LIMIT = RateLimit(64 << 10, 120, 64 << 10)
HOST_LIMIT = RateLimit(MOST_WAITING_BYTES, 2000, MOST_WAITING_BYTES)


class FrameQueue:
    """A bounded queue that passes frames from one thread to another."""

    def __init__(self) -> None:
        self._frames: deque[Frame] = deque()
        self._put = self._taken = 0  # Bytes. Each is written by one thread only.

    def __len__(self) -> int:
        return len(self._frames)

    def put(self, frame: Frame) -> bool:
        """Add a frame. Returns False, and adds nothing, if the queue is full."""
        if self._put - self._taken + len(frame) > MOST_WAITING_BYTES:
            return False
        self._put += len(frame) + 64
        self._frames.append(frame)
        return True

    def take(self) -> Frame | None:
        if not self._frames:
            return None
        self._taken += len(frame := self._frames.popleft()) + 64
        return frame


class Link:
    """One end of a connection. `lost` says why it has ended, once it has."""

    def __init__(self, address: str = "") -> None:
        self.address = address
        self.inbox, self.outbox = FrameQueue(), FrameQueue()
        self.lost = ""
        self.was_abused = False  # It was ended because the other end went past its limit.
        self._other: Link | None = None
        self._wake: tuple[asyncio.AbstractEventLoop, asyncio.Event] | None = None

    @property
    def is_local(self) -> bool:
        """Whether both ends are in this process. They stall together, so neither times out."""
        return not self.address

    @property
    def is_over(self) -> bool:
        """Whether the link has ended, and every frame that arrived has been read."""
        return bool(self.lost) and not self.inbox

    def send(self, frame: Frame) -> None:
        if not self.lost and not self.outbox.put(frame):
            self.close(TOO_SLOW)
        self._wake_sender()

    def close(self, reason: str = CLOSED) -> None:
        """End the link. Frames that are waiting are still sent, if that can be done quickly."""
        self.lost = self.lost or reason
        if self._other is not None:
            self._other.lost = self._other.lost or reason
        self._wake_sender()

    def _wake_sender(self) -> None:
        if self._wake is not None:
            with contextlib.suppress(RuntimeError):  # Its loop has ended.
                self._wake[0].call_soon_threadsafe(self._wake[1].set)

    async def carry(self, socket: Connection, limit: RateLimit) -> None:
        """Move frames between a socket and this link's queues, until either end closes."""
        self._wake = asyncio.get_running_loop(), (wake := asyncio.Event())
        reader = asyncio.create_task(self._read(socket, limit))
        try:
            while True:
                wake.clear()
                ending = bool(self.lost)
                while (frame := self.outbox.take()) is not None:
                    async with asyncio.timeout(1 if self.lost else OPEN_SECONDS):
                        await socket.send(frame)
                if ending:
                    break
                await wake.wait()
        except TimeoutError:
            self.close(TOO_SLOW)
            socket.transport.abort()
        except ConnectionClosed:
            await reader
        finally:
            reader.cancel()

    async def _read(self, socket: Connection, limit: RateLimit) -> None:
        busy_until = 0.0  # When the other end will have paid for all that it has sent.
        try:
            while not self.lost:
                frame = await socket.recv()
                cost = max(1 / limit.messages_a_second, len(frame) / limit.bytes_a_second)
                busy_until = max(busy_until, now := time.monotonic()) + cost
                if busy_until > now + BURST_SECONDS or not self.inbox.put(frame):
                    self.was_abused = True
                    self.close(tr("Too many messages were sent."))
        except ConnectionClosed as error:
            self.was_abused = error.sent is not None and error.sent.code == 1009
            self.close(
                tr("A message was too large.")
                if self.was_abused
                else tr("The connection was lost.")
            )


def linked_pair() -> tuple[Link, Link]:
    """Both ends of a link inside this process, for the host's own player and bots."""
    one, other = Link(), Link()
    one.outbox, other.outbox = other.inbox, one.inbox
    one._other, other._other = other, one
    return one, other


def in_thread(work: Coroutine[Any, Any, None]) -> threading.Thread:
    """Run a coroutine on a new thread, with an event loop of its own."""
    thread = threading.Thread(target=asyncio.run, args=(work,), name="network", daemon=True)
    thread.start()
    return thread


@atexit.register
def _wait_for_unsent_frames() -> None:
    """Give the last frames time to go, or others would wait for this end to come back."""
    deadline = time.monotonic() + EXIT_WAIT_SECONDS
    for thread in threading.enumerate():
        if thread.name == "network":
            thread.join(max(0, deadline - time.monotonic()))


def url_for(address: str, default_port: int) -> str:
    """The WebSocket URL for `host`, `host:port`, or a whole ws:// or wss:// address."""
    address = address.strip()
    if "://" in address:
        return address
    if address.count(":") > 1 and not address.startswith("["):
        address = f"[{address}]"
    return (
        f"ws://{address}" if ":" in address.rpartition("]")[2] else f"ws://{address}:{default_port}"
    )


def dial(url: str) -> Link:
    """A link to a URL, which connects in the background. If that fails, the link is lost."""
    link = Link(url)

    async def run() -> None:
        try:
            proxy: Any = url.startswith("wss://") or None  # A plain link is for one's own network.
            async with connect(
                url, max_size=HOST_LIMIT.message_bytes, proxy=proxy, **SOCKET_OPTIONS
            ) as socket:
                await link.carry(socket, HOST_LIMIT)
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            words = tr(
                "{address} cannot be reached ({cause}).", address=quote(url), cause=_cause(error)
            )
            link.close(words)

    in_thread(run())
    return link


def _cause(error: Exception) -> str:
    if isinstance(error, ConnectionRefusedError):
        return tr("nothing is listening there")
    return str(error) or tr("it does not answer")
