"""Real sockets, on loopback only."""

import asyncio
import contextlib
import random
import socket
import threading
import time

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tetris_ecs import Handling
from tetris_ecs.files.authored.setups import recipe_for
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client, State
from tetris_ecs.net.host import Host
from tetris_ecs.net.link import MOST_WAITING_BYTES, dial, url_for

QUICK = "--size", "6x9", "--mod", "tide:seconds=1", "--seed", 1


@pytest.fixture
def slow_proxy():
    """Holds everything back by 100 ms each way, with up to 40 ms of jitter."""
    loop, dice = asyncio.new_event_loop(), random.Random(1)
    (thread := threading.Thread(target=loop.run_forever)).start()

    async def pipe(reader, writer):
        due = 0
        with contextlib.suppress(OSError):
            while data := await reader.read(65_536):
                due = max(due + 1e-5, loop.time() + 0.1 + dice.uniform(0, 0.04))
                loop.call_at(due, lambda data=data: writer.is_closing() or writer.write(data))
        loop.call_at(due + 0.01, writer.close)

    def proxy(address):
        async def serve(reader, writer):
            far_reader, far_writer = await asyncio.open_connection(*address.split(":"))
            await asyncio.gather(pipe(reader, far_writer), pipe(far_reader, writer))

        server = asyncio.run_coroutine_threadsafe(asyncio.start_server(serve, "127.0.0.1", 0), loop)
        return f"127.0.0.1:{server.result().sockets[0].getsockname()[1]}"

    yield proxy
    loop.call_soon_threadsafe(loop.stop)
    thread.join()


@pytest.mark.parametrize("trouble", ["none", "latency", "a kill"])
def test_a_host_and_three_bots_agree(hosted, started, slow_proxy, trouble):
    host = hosted("--seats", 3, *QUICK)
    address = slow_proxy(host.address) if trouble == "latency" else host.address
    words = "join", address, "--code", "sesame", "--headless", "--json", "--bot"
    clients = [started(*words, bot) for bot in ("survivor", "normal", "easy")]
    if trouble == "a kill":
        for _ in clients:
            host.process.stderr.readline()
        time.sleep(3)
        clients.pop(0).kill()
    result = host.result()
    assert [client.result() for client in clients] == [result] * len(clients)
    assert len(set(result["checksums"])) == 3
    assert ("survivor is out" in host.err) == (trouble == "a kill")
    assert (
        trouble != "a kill"
        or result["names"][result["winner"] or 0] != "survivor"
        or result["winner"] is None
    )


def test_when_the_host_is_killed_a_client_says_so(hosted, started):
    host = hosted()
    client = started("join", host.address, "--code", "sesame", "--headless", "--bot", "easy")
    host.process.stderr.readline()
    host.kill()
    assert "connection was lost" in client.process.communicate(timeout=10)[1]
    assert client.process.returncode == 1


def test_nobody_listening_and_a_port_in_use_are_one_sentence(cli):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert (
            "cannot listen"
            in cli("host", "--bind", "127.0.0.1", "--port", port, "--headless", status=1).err
        )
    words = "join", f"127.0.0.1:{port}", "--code", "a", "--headless", "--bot", "easy"
    assert "nothing is listening" in cli(*words, status=1).err


@pytest.mark.parametrize(
    ("address", "url"),
    [
        ("a.test:5", "ws://a.test:5"),
        (" a.test", "ws://a.test:9"),
        ("::1", "ws://[::1]:9"),
        ("wss://a.test/t", "wss://a.test/t"),
    ],
)
def test_addresses(address, url):
    assert url_for(address, 9) == url


class Room:
    def __init__(self):
        self.news, self.host = [], Host(recipe_for(), "sesame", 4)
        self.host.news = self.news.append
        self.url = f"ws://127.0.0.1:{self.host.listen('127.0.0.1', 0).port}"
        self.friend = Client(dial(self.url), self.hello("Ana"))
        self.until(lambda: self.friend.state is State.LOBBY)

    def hello(self, name):
        return wire.Hello(code="sesame", name=name, handling=Handling())

    def stranger(self, **options):
        raw = connect(self.url, proxy=None, close_timeout=0.1, **options).__enter__()
        raw.send(wire.encode(self.hello("Rude")))
        self.until(lambda: len(self.host.seated) == 2)
        return raw

    def until(self, holds):
        deadline = time.monotonic() + 20
        while not holds():
            assert time.monotonic() < deadline, self.news
            self.host.poll()
            self.friend.poll()
            time.sleep(0.002)


@pytest.fixture
def room():
    yield (room := Room())
    room.host.close()


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["x" * 70_000], "too large"),
        ([b"\0"], "not text"),
        (['["Ping",{"number":0}]'] * 2000, "too many"),
    ],
    ids=["oversized", "binary", "flood"],
)
def test_a_rude_peer_is_dropped_alone(room, texts, words):
    with contextlib.closing(room.stranger()) as raw:
        with contextlib.suppress(ConnectionClosed):
            for text in texts:
                raw.send(text)
        room.until(lambda: "Rude is out" in room.news[-1])
    assert words in room.news[-1]
    assert [peer.name for peer in room.host.seated] == ["Ana"]


def test_a_peer_that_never_reads_cannot_grow_the_hosts_memory(room):
    with contextlib.closing(room.stranger(max_queue=1)):
        link = room.host.seated[1].link
        for _ in range(2000):
            link.send("x" * 60_000)
            assert link.outbox._put - link.outbox._taken <= MOST_WAITING_BYTES + 64
        room.until(lambda: "Rude is out" in room.news[-1])
    assert "too slow" in room.news[-1]


def test_a_web_page_cannot_connect(room):
    with pytest.raises(InvalidStatus, match="403"):
        connect(room.url, proxy=None, origin="https://a.test").__enter__()


def test_more_bots_than_seats_are_refused(cli):
    words = "host", "--bind", "127.0.0.1", "--port", 0, "--headless", "--seats", 2, "--bots", 4
    assert "has 2 seats, and 4 are needed" in cli(*words, status=1).err


def test_a_headless_host_names_a_mods_error_and_fails(cli, mod_file):
    mod_file("@mod.system(Phase.SPAWN)\ndef boom(board):\n    1 / (board.ticks - 2)")
    where = "--bind", "127.0.0.1", "--port", 0, "--code", "our room;x", "--name", "a\udcff"
    printed = cli(
        "host",
        *where,
        "--headless",
        "--seats",
        2,
        "--bots",
        1,
        "--bot",
        "easy",
        "--mod",
        "mine",
        status=1,
    )
    assert ("The mod mine failed" in printed.err, printed.out) == (True, "")
    assert "--code 'our room;x'" in printed.err
