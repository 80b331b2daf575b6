"""Real sockets, on loopback only."""

import contextlib
import datetime
import errno
import ipaddress
import json
import select
import socket
import ssl
import time
from functools import partial

import pytest
import websockets
from cryptography import x509
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.protocol import Protocol, Side
from websockets.sync.client import connect

from tests.net.table import tap
from tetris_ecs import Handling
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client, ClientState
from tetris_ecs.net.host import Host
from tetris_ecs.net.link import MOST_WAITING_BYTES, dial, url_for
from tetris_ecs.net.listener import MOST_LINKS_AN_ADDRESS

QUICK = "--size", "6x9", "--mod", "tide:seconds=1", "--seed", 1


@pytest.mark.slow
@pytest.mark.parametrize("trouble", ["none", "latency", "a kill"])
def test_a_host_and_three_bots_agree(hosted, started, proxy, trouble):
    host = hosted("--seats", 3, *QUICK, grace_seconds=4 if trouble == "a kill" else None)
    address = proxy(host.address, 0.1, 0.04).address if trouble == "latency" else host.address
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


@pytest.mark.slow
def test_a_headless_match_ends_when_its_guest_goes_between_rounds(hosted):
    host = hosted("--bot", "easy", "--first-to", 3, *QUICK)
    join = wire.Join(name="Ana", handling=Handling())
    guest = Client(partial(dial, f"ws://{host.address}"), "sesame", join)
    guest.before_tick = lambda: tap(guest.round.game, "hard_drop")
    deadline = time.monotonic() + 20
    for state in (ClientState.LOBBY, ClientState.PLAYING, ClientState.LOBBY):
        guest.set_ready(guest.round is None)
        while guest.state is not state:
            assert time.monotonic() < deadline
            guest.poll()
            time.sleep(0.005)
    guest.leave()
    assert host.result()["wins"] == [1, 0]
    assert "easy wins, since Ana has gone." in host.err


@pytest.mark.slow
def test_when_the_host_is_killed_a_client_says_so(hosted, started):
    host = hosted()
    client = started("join", host.invitation, "--headless", "--bot", "easy", grace_seconds=2)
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


def heard_by(proxy):
    """All that has passed, as a listener reads it: WebSockets mask what a client sends."""
    heard = []
    for stream, is_from_client in proxy.recording:
        head, _, frames = bytes(stream).partition(b"\r\n\r\n")
        reader = Protocol(Side.SERVER if is_from_client else Side.CLIENT, max_size=None)
        reader.receive_data(frames)
        heard += [head, *(frame.data for frame in reader.events_received())]
    return b"\n".join(heard)


@pytest.fixture
def tls(tmp_path, monkeypatch):
    """For a server on 127.0.0.1, with a certificate that this process trusts."""
    key, today = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string("CN=test"), datetime.timedelta(1)
    own = x509.SubjectAlternativeName([x509.IPAddress(ipaddress.ip_address("127.0.0.1"))])
    blank = x509.CertificateBuilder(name, name, key.public_key(), 1, today - day, today + day)
    certificate = blank.add_extension(own, critical=False).sign(key, SHA256())
    secret = key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption())
    (path := tmp_path / "own.pem").write_bytes(certificate.public_bytes(Encoding.PEM) + secret)
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    monkeypatch.setenv("no_proxy", "*")
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(path)
    return context


class Room:
    def __init__(self):
        self.news, self.host = [], Host(recipe_for(), "sesame", 4)
        self.host.news = self.news.append
        self.port = self.host.listen("127.0.0.1", 0).port
        self.url, self.clients = f"ws://127.0.0.1:{self.port}", []
        self.friend = self.join("Ana")

    def join(self, name, url=None):
        join = wire.Join(name=name, handling=Handling())
        self.clients.append(client := Client(partial(dial, url or self.url), "sesame", join))
        self.until(lambda: client.state is not ClientState.JOINING)
        return client

    def until(self, holds):
        deadline = time.monotonic() + 20
        while not holds():
            assert time.monotonic() < deadline, self.news
            for each in (self.host, *self.clients):
                each.poll()
            time.sleep(0.002)

    def is_unharmed(self):
        self.friend.set_ready(True)
        self.until(lambda: self.friend.seat.ready)
        return [member.name for member in self.host.members] == ["Ana"]

    def close(self):
        for client in self.clients:
            client.leave()
        self.host.close()


@pytest.fixture
def room():
    yield (room := Room())
    room.close()


@pytest.mark.parametrize(
    ("texts", "words"),
    [
        (["x" * 70_000], "too large"),
        (["\0"], "cannot be read"),
        (['["Ping",{"number":0}]'] * 2000, "Too many"),
    ],
    ids=["oversized", "malformed", "flood"],
)
def test_a_rude_guest_is_dropped_alone(room, texts, words):
    rude = room.join("Rude")
    for text in texts:
        rude.session.send(text)
    room.until(lambda: "Rude is out" in room.news[-1])
    assert words in room.news[-1]
    assert room.is_unharmed()


@pytest.mark.parametrize(
    "frames",
    [["x" * 70_000], ["[" * 9_000], [b"\0"], ["{"], ['["Hello",{}]'] * 2000],
    ids=["oversized", "long", "binary", "malformed", "flood"],
)
def test_so_is_a_rude_stranger_before_the_handshake(room, frames):
    with connect(room.url, proxy=None, close_timeout=0.1) as raw:
        with contextlib.suppress(ConnectionClosed):
            for frame in frames:
                raw.send(frame)
        room.until(lambda: raw.state is websockets.State.CLOSED)
    assert room.is_unharmed()


def test_connections_that_say_nothing_are_limited_for_their_own_address_alone(room):
    def is_open(connection):
        return not select.select([connection], [], [], 0)[0]

    with contextlib.ExitStack() as stack:
        call = partial(socket.create_connection, ("127.0.0.1", room.port), 5, ("127.0.0.2", 0))
        try:
            idle = [stack.enter_context(call()) for _ in range(MOST_LINKS_AN_ADDRESS + 20)]
        except OSError as error:
            if error.errno != errno.EADDRNOTAVAIL:
                raise
            pytest.skip("loopback has one address here")
        room.until(lambda: not is_open(idle[-1]))
        assert sum(map(is_open, idle)) == MOST_LINKS_AN_ADDRESS
        assert room.join("Bo").state is ClientState.LOBBY


def test_a_peer_that_never_reads_cannot_grow_the_hosts_memory(room):
    room.clients.remove(rude := room.join("Rude"))
    session = room.host.seated[1].session
    for _ in range(2000):
        session.send("x" * 60_000)
        assert sum(len(data) for _, data in session.unread) <= MOST_WAITING_BYTES
        outbox = session.channel.link.outbox
        assert outbox._put - outbox._taken <= MOST_WAITING_BYTES + 64
    room.until(lambda: "Rude is out" in room.news[-1])
    assert "too slow" in room.news[-1]
    rude.leave()


def test_it_works_behind_a_proxy_that_adds_tls(room, proxy, tls):
    front = proxy(f"127.0.0.1:{room.port}", tls=tls)
    guest = room.join("Zebedee", f"wss://{front.address}/tetris")
    first = guest.session.channel
    front.drop_all()
    room.until(lambda: guest.session.channel not in (None, first))
    guest.set_ready(True)
    room.until(lambda: guest.seat.ready)
    assert b"Hello" in heard_by(front) and b"Zebedee" not in heard_by(
        front
    )  # Not even the proxy sees.


@pytest.mark.slow
def test_a_recording_of_a_match_holds_no_name_code_or_input(hosted, started, proxy):
    game = "--mode", "ultra:seconds=2", "--seed", 1, "--first-to", 2
    host = hosted("--bot", "easy", "--name", "Zebedee", *game)
    tap = proxy(host.address)
    words = "--headless", "--json", "--bot", "hard", "--name", "Quillon"
    guest = started("join", f"{tap.address}#sesame", *words)
    printed = [each.process.communicate(timeout=90)[0] for each in (host, guest)]
    rounds = [json.loads(line) for line in printed[0].splitlines()]
    assert (printed[0], max(rounds[-1]["wins"])) == (printed[1], 2)
    heard = heard_by(tap)
    assert len(heard) > 50_000 and b'"Hello"' in heard  # So a guest's frames have been unmasked.
    for secret in ("Zebedee", "Quillon", "sesame", "press", "hard_drop", "Played", "Relay", "seed"):
        assert secret.encode() not in heard and secret.encode().hex().encode() not in heard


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
