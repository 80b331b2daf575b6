"""A stand-in for a bad network, on loopback: it delays, records and cuts what passes through it."""

import asyncio
import contextlib
import random
import ssl
import threading
from collections import deque
from collections.abc import Callable


class Proxy:
    """Connections to `address` go on to `target`, on a thread of its own."""

    def __init__(
        self,
        target: str,
        delay: float = 0,
        jitter: float = 0,
        tls: ssl.SSLContext | None = None,
        is_cut: Callable[[], bool] = lambda: False,
    ) -> None:
        """Each way takes `delay` seconds, and up to `jitter` more.

        A connection that carries anything while `is_cut` goes dead, and neither end is told.
        """
        self.recording: list[tuple[bytearray, bool]] = []  # Each stream, and if a client sent it.
        self._is_cut = is_cut
        self._target, self._delay, self._jitter = target.split(":"), delay, jitter
        self._dice, self._writers = random.Random(1), set[asyncio.StreamWriter]()
        self._ready = threading.Event()
        self._thread = threading.Thread(target=asyncio.run, args=(self._run(tls),), daemon=True)
        self._thread.start()
        self._ready.wait()

    async def _run(self, tls: ssl.SSLContext | None) -> None:
        self._loop, self._stop = asyncio.get_running_loop(), asyncio.Event()
        server = await asyncio.start_server(self._serve, "127.0.0.1", 0, ssl=tls)
        self.address = f"127.0.0.1:{server.sockets[0].getsockname()[1]}"
        self._ready.set()
        await self._stop.wait()
        server.close()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        self._writers.add(writer)
        with contextlib.suppress(OSError, asyncio.CancelledError):
            far_reader, far_writer = await asyncio.open_connection(*self._target)
            self._writers.add(far_writer)
            await asyncio.gather(
                self._pipe(reader, far_writer, is_from_client=True),
                self._pipe(far_reader, writer, is_from_client=False),
            )
        writer.close()

    async def _pipe(
        self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, *, is_from_client: bool
    ) -> None:
        self.recording.append((stream := bytearray(), is_from_client))
        waiting, due, is_dead = deque[bytes](), 0.0, False

        def deliver() -> None:
            data = waiting.popleft()
            if not writer.is_closing():
                writer.write(data)

        with contextlib.suppress(OSError):
            while data := await reader.read(65_536):
                stream += data
                if not (is_dead := is_dead or self._is_cut()):
                    waiting.append(data)
                    late = self._delay + self._dice.uniform(0, self._jitter)
                    self._loop.call_at(due := max(due, self._loop.time() + late), deliver)
        await asyncio.sleep(max(0, due - self._loop.time()) + 0.01)
        if not is_dead:
            writer.close()

    def drop_all(self) -> None:
        """End every connection, so that both ends notice at once."""
        for writer in list(self._writers):
            self._loop.call_soon_threadsafe(writer.transport.abort)

    def close(self) -> None:
        self.drop_all()
        self._loop.call_soon_threadsafe(self._stop.set)
        self._thread.join()
