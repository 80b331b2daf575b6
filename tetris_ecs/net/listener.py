"""A room's open port, and the limits on connecting to it."""

import asyncio
import contextlib
import threading
import time
from collections import deque
from typing import Any

from websockets.asyncio.server import ServerConnection, serve

from tetris_ecs.net.link import CLIENT_LIMIT, SOCKET_OPTIONS, Link, in_thread
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr

# Behind a proxy a whole room has one address, and each guest may be making a second connection.
MOST_LINKS, MOST_LINKS_AN_ADDRESS = 128, 48
MOST_CALLS_AN_ADDRESS, CALL_SECONDS = 150, 3  # New connections, in so many seconds.


class Listener:
    """A WebSocket server on a thread of its own. Each connection becomes a link in `arrivals`."""

    def __init__(self, bind: str, port: int) -> None:
        self.bind, self.port = bind, port
        self.addresses: list[str] = []  # The numeric addresses that `bind` resolved to.
        self.arrivals: deque[Link] = deque()
        self._open: dict[ServerConnection, str] = {}  # With their addresses.
        self._calls: deque[tuple[float, str]] = deque(maxlen=4 * MOST_CALLS_AN_ADDRESS)
        self._ready, self._problem = threading.Event(), ""
        self._thread = in_thread(self._run())
        self._ready.wait()
        if self._problem:
            words = tr(
                "The game cannot listen on {address} ({cause}). "
                "Choose another port, or an address of this machine.",
                address=f"{bind}:{port}",
                cause=self._problem,
            )
            raise TetrisError(words)

    async def _run(self) -> None:
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        listener = self

        class Counted(ServerConnection):
            """A connection that counts once it opens, since it may never become a WebSocket."""

            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                if not listener._has_room_for(self):
                    self.transport.abort()

            def connection_lost(self, error: Exception | None) -> None:
                super().connection_lost(error)
                listener._open.pop(self, None)

        options: dict[str, Any] = SOCKET_OPTIONS | {
            "create_connection": Counted,
            "max_size": CLIENT_LIMIT.message_bytes,
            "origins": [None],  # So a web page that the user visits cannot connect.
            "server_header": None,
        }
        try:
            async with serve(self._accept, self.bind, self.port, **options) as server:
                names = [each.getsockname() for each in server.sockets]
                self.port = names[0][1]
                self.addresses = [name[0] for name in names if name[1] == self.port]
                self._ready.set()
                await self._stop.wait()
                await asyncio.sleep(0.1)  # For the last frames to be sent.
                for connection in list(self._open):  # One that is cut off would hold up the end.
                    connection.transport.close()
        except (OSError, ValueError, OverflowError) as error:
            self._problem = getattr(error, "strerror", None) or str(error)
        finally:
            self._ready.set()

    def _has_room_for(self, connection: ServerConnection) -> bool:
        address, now = str((connection.remote_address or ["gone"])[0]), time.monotonic()
        calls = sum(caller == address and at > now - CALL_SECONDS for at, caller in self._calls)
        if (
            calls >= MOST_CALLS_AN_ADDRESS
            or len(self._open) + len(self.arrivals) >= MOST_LINKS
            or [*self._open.values()].count(address) >= MOST_LINKS_AN_ADDRESS
        ):
            return False
        self._open[connection] = address
        self._calls.append((now, address))
        return True

    async def _accept(self, connection: ServerConnection) -> None:
        if address := self._open.get(connection):
            self.arrivals.append(link := Link(address))
            await link.carry(connection, CLIENT_LIMIT)

    def close(self) -> None:
        with contextlib.suppress(RuntimeError):
            self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join(3)
