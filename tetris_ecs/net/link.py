"""WebSocket connections, run on a thread of their own so that no game ever waits for one.

That thread only moves text between sockets and bounded queues. It never touches a board.
"""

import asyncio
import contextlib
import logging
import threading
import time
from collections import deque
from collections.abc import Coroutine
from typing import Any, NamedTuple

from websockets.asyncio.client import connect
from websockets.asyncio.connection import Connection
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed, WebSocketException

from tetris_ecs.ecs.errors import TetrisError, quote

MOST_WAITING_BYTES = 4 << 20  # In either queue of one link.
MOST_LINKS, MOST_LINKS_AN_ADDRESS = 64, 24
OPEN_SECONDS = 5

_LOGGER = logging.Logger("tetris_ecs.net", logging.CRITICAL + 1)  # Peers must not fill a terminal.
_SHARED: dict[str, Any] = {"compression": None, "ping_interval": None, "logger": _LOGGER}
_SHARED |= {"open_timeout": OPEN_SECONDS, "close_timeout": 1, "max_queue": 4}


class Allowance(NamedTuple):
    """What the other end may send. It may save up `BURST_SECONDS` of either rate."""

    message_bytes: int
    messages_a_second: int
    bytes_a_second: int


BURST_SECONDS = 5
OF_A_CLIENT = Allowance(64 << 10, 120, 64 << 10)
OF_A_HOST = Allowance(MOST_WAITING_BYTES, 2000, MOST_WAITING_BYTES)


class Queue:
    """Text for one thread from another."""

    def __init__(self) -> None:
        self._texts: deque[str] = deque()
        self._put = self._taken = 0  # Bytes. Each is written by one thread only.

    def put(self, text: str) -> bool:
        """False if it is full."""
        if self._put - self._taken + len(text) > MOST_WAITING_BYTES:
            return False
        self._put += len(text) + 64
        self._texts.append(text)
        return True

    def take(self) -> str | None:
        if not self._texts:
            return None
        self._taken += len(text := self._texts.popleft()) + 64
        return text


class Link:
    """One end of a connection. `lost` says why it has ended, once it has."""

    def __init__(self, address: str = "") -> None:
        self.address = address
        self.inbox, self.outbox = Queue(), Queue()
        self.lost = ""
        self._other: Link | None = None
        self._wake: tuple[asyncio.AbstractEventLoop, asyncio.Event] | None = None

    @property
    def is_local(self) -> bool:
        """Both ends are in this process. They stall together, so neither times the other out."""
        return not self.address

    def send(self, text: str) -> None:
        if not self.lost and not self.outbox.put(text):
            self.close("the connection is too slow")
        self._nudge()

    def close(self, reason: str = "the connection was closed") -> None:
        """What has been sent still goes, if it can do so quickly."""
        self.lost = self.lost or reason
        if self._other is not None:
            self._other.lost = self._other.lost or reason
        self._nudge()

    def _nudge(self) -> None:
        if self._wake is not None:
            with contextlib.suppress(RuntimeError):  # Its loop has ended.
                self._wake[0].call_soon_threadsafe(self._wake[1].set)

    async def carry(self, socket: Connection, allowance: Allowance) -> None:
        self._wake = asyncio.get_running_loop(), (wake := asyncio.Event())
        reader = asyncio.create_task(self._read(socket, allowance))
        try:
            while True:
                wake.clear()
                ending = bool(self.lost)
                while (text := self.outbox.take()) is not None:
                    await asyncio.wait_for(socket.send(text), 1 if self.lost else OPEN_SECONDS)
                if ending:
                    break
                await wake.wait()
        except TimeoutError:
            self.close("the connection is too slow")
            socket.transport.abort()
        except ConnectionClosed:
            await reader
        finally:
            reader.cancel()

    async def _read(self, socket: Connection, allowance: Allowance) -> None:
        busy_until = 0.0  # When the other end will have paid for all that it has sent.
        try:
            while not self.lost:
                text = await socket.recv()
                cost = max(1 / allowance.messages_a_second, len(text) / allowance.bytes_a_second)
                busy_until = max(busy_until, now := time.monotonic()) + cost
                if not isinstance(text, str):
                    self.close("a message was not text")
                elif busy_until > now + BURST_SECONDS or not self.inbox.put(text):
                    self.close("too many messages were sent")
        except ConnectionClosed as error:
            too_large = error.sent is not None and error.sent.code == 1009
            self.close("a message was too large" if too_large else "the connection was lost")


def linked_pair() -> tuple[Link, Link]:
    """Two ends in one process, for the host's own player and bots."""
    one, other = Link(), Link()
    one.outbox, other.outbox = other.inbox, one.inbox
    one._other, other._other = other, one
    return one, other


def _in_thread(work: Coroutine[Any, Any, None]) -> threading.Thread:
    thread = threading.Thread(target=asyncio.run, args=(work,), name="network", daemon=True)
    thread.start()
    return thread


def url_for(address: str, default_port: int) -> str:
    """From `host`, `host:port`, or a whole ws:// or wss:// address."""
    address = address.strip()
    if "://" in address:
        return address
    if address.count(":") > 1 and not address.startswith("["):
        address = f"[{address}]"
    return (
        f"ws://{address}" if ":" in address.rpartition("]")[2] else f"ws://{address}:{default_port}"
    )


def dial(url: str) -> Link:
    """It connects in the background. If it cannot, the link is lost."""
    link = Link(url)

    async def run() -> None:
        try:
            proxy: Any = url.startswith("wss://") or None  # A plain link is for one's own network.
            async with connect(
                url, max_size=OF_A_HOST.message_bytes, proxy=proxy, **_SHARED
            ) as socket:
                await link.carry(socket, OF_A_HOST)
        except (OSError, ValueError, ImportError, WebSocketException) as error:
            cause = (
                "nothing is listening there" if isinstance(error, ConnectionRefusedError) else error
            )
            link.close(f"{quote(url)} cannot be reached ({str(cause) or 'it does not answer'})")

    _in_thread(run())
    return link


class Listener:
    """An open port. Each connection becomes a link in `arrivals`."""

    def __init__(self, bind: str, port: int) -> None:
        self.bind, self.port = bind, port
        self.arrivals: deque[Link] = deque()
        self._links: set[Link] = set()
        self._ready, self._problem = threading.Event(), ""
        self._thread = _in_thread(self._run())
        self._ready.wait()
        if self._problem:
            remedy = "Choose another port, or an address of this machine."
            raise TetrisError(
                f"The game cannot listen on {bind}:{port} ({self._problem}). {remedy}"
            )

    async def _run(self) -> None:
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        try:
            # With no Origin allowed, a web page that the user visits cannot connect.
            options: dict[str, Any] = {
                "max_size": OF_A_CLIENT.message_bytes,
                "origins": [None],
                "server_header": None,
            }
            async with serve(self._accept, self.bind, self.port, **options | _SHARED) as server:
                self.port = next(iter(server.sockets)).getsockname()[1]
                self._ready.set()
                await self._stop.wait()
                await asyncio.sleep(0.1)  # For last words to go out.
        except (OSError, ValueError, OverflowError) as error:
            self._problem = getattr(error, "strerror", None) or str(error)
        finally:
            self._ready.set()

    async def _accept(self, socket: ServerConnection) -> None:
        link = Link(str(socket.remote_address[0]))
        same = sum(other.address == link.address for other in self._links)
        if len(self._links) + len(self.arrivals) < MOST_LINKS and same < MOST_LINKS_AN_ADDRESS:
            self._links.add(link)
            self.arrivals.append(link)
            try:
                await link.carry(socket, OF_A_CLIENT)
            finally:
                self._links.discard(link)

    def close(self) -> None:
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(3)
