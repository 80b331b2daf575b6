"""Rooms on the local network, announced and found by multicast DNS over IPv4.

Anyone on that network can read an announcement, so it has the room's name, its address and the
protocol's number. It never has the code, a player's name or the machine's.
"""

import asyncio
import contextlib
import logging
import secrets
import threading
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv4Interface
from typing import Any, NamedTuple

import ifaddr
import zeroconf
from zeroconf import IPVersion, ServiceStateChange, Zeroconf
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

from tetris_ecs.net.link import in_thread
from tetris_ecs.net.messages import PROTOCOL
from tetris_ecs.net.text import one_line
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_plural

SERVICE = "_tetris-ecs._tcp.local."
_TO_ALL = zeroconf.DNSQuestionType.QM
EVERY_ADDRESS = "0.0.0.0"
MOST_ROOMS, MOST_NAME_CHARACTERS = 48, 40
_RECORD_SECONDS = 15  # A room whose host has vanished is listed for no longer.
_CHECK_SECONDS, _ANSWER_MS = 2, 3000
_COLORS = (
    "Amber Blue Coral Golden Green Indigo Jade Lemon Lilac Mint Olive Plum Red Rose Silver Teal"
)
_ANIMALS = "Badger Crane Fox Gecko Hare Heron Koala Lynx Moth Newt Otter Owl Panda Seal Swan Wren"

logging.getLogger("zeroconf").setLevel(logging.CRITICAL)  # Neighbours must not fill a terminal.


def room_name(wanted: str = "") -> str:
    """The room's name: `wanted`, or else a made-up one, so that no person's name is announced."""
    if len(name := one_line(wanted)) > MOST_NAME_CHARACTERS:
        raise TetrisError(
            tr_plural(
                "A room's name has {count} character at most.",
                "A room's name has {count} characters at most.",
                MOST_NAME_CHARACTERS,
            )
        )
    return name or f"{secrets.choice(_COLORS.split())} {secrets.choice(_ANIMALS.split())}"


def own_interfaces() -> list[IPv4Interface]:
    """The IPv4 addresses of this machine, each with its network."""
    found = (each for adapter in ifaddr.get_adapters() for each in adapter.ips if each.is_IPv4)
    return sorted({IPv4Interface(f"{each.ip}/{each.network_prefix}") for each in found})


def interfaces_at(addresses: Iterable[str]) -> list[IPv4Interface]:
    """The interfaces that a socket listens on when it is bound to these addresses."""
    wanted = set(addresses)
    return [each for each in own_interfaces() if wanted & {EVERY_ADDRESS, str(each.ip)}]


class _Background:
    """A task that runs on its own thread until it is closed. `problem` says why, if it failed."""

    def __init__(self, interfaces: list[IPv4Interface]) -> None:
        self.interfaces = interfaces
        self.problem = "" if interfaces else tr("there is no IPv4 network at that address")
        self._closed = threading.Event()
        if interfaces:
            in_thread(self._guarded())

    async def _guarded(self) -> None:
        try:
            await self._run()
        except (OSError, zeroconf.Error) as error:
            self.problem = getattr(error, "strerror", None) or type(error).__name__

    async def _run(self) -> None:
        raise NotImplementedError

    async def _stays_open_for(self, seconds: float) -> bool:
        for _ in range(round(seconds * 20)):
            if self._closed.is_set():
                return False
            await asyncio.sleep(0.05)
        return True

    def close(self) -> None:
        self._closed.set()


class _OneNetwork(Zeroconf):
    """A responder that answers only its own network.

    zeroconf hears questions on every address, and would answer a direct one from anywhere.
    """

    def __init__(self, interface: IPv4Interface) -> None:
        self._network = interface.network
        super().__init__([str(interface.ip)], ip_version=IPVersion.V4Only)

    def async_send(self, out: Any, addr: str | None = None, *rest: Any, **more: Any) -> None:
        if addr is None or IPv4Address(addr) in self._network:
            super().async_send(out, addr, *rest, **more)


class Announcement(_Background):
    """A room's announcement. Each network that it listens on is told only of its address there."""

    def __init__(self, name: str, addresses: Iterable[str], port: int) -> None:
        self._name, self._port, self._room = name, port, secrets.token_hex(6)
        super().__init__(interfaces_at(addresses))

    async def _run(self) -> None:
        await asyncio.gather(*(self._announce(*each) for each in enumerate(self.interfaces)))

    async def _announce(self, number: int, interface: IPv4Interface) -> None:
        label = f"{self._room}-{number}"
        service = AsyncServiceInfo(
            SERVICE,
            f"{label}.{SERVICE}",
            self._port,
            properties={"name": self._name, "protocol": str(PROTOCOL), "room": self._room},
            server=f"tetris-ecs-{label}.local.",
            host_ttl=_RECORD_SECONDS,
            other_ttl=_RECORD_SECONDS,
            addresses=[interface.ip.packed],
        )
        async with AsyncZeroconf(zc=_OneNetwork(interface)) as responder:  # Leaving withdraws it.
            # The label is random, so there is no need to ask first whether it is taken.
            await (await responder.async_register_service(service, cooperating_responders=True))
            while await self._stays_open_for(_CHECK_SECONDS):
                pass


class FoundRoom(NamedTuple):
    """A room that has been announced. Anyone can announce anything, so only its code proves it."""

    name: str
    address: str
    is_our_release: bool


class Finder(_Background):
    """A live list of the rooms on the networks that these addresses belong to."""

    def __init__(self, addresses: Iterable[str] = (EVERY_ADDRESS,)) -> None:
        self.rooms: list[FoundRoom] = []  # Sorted by name. Replaced whole, for other threads' sake.
        self._services: dict[str, tuple[str, FoundRoom] | None] = {}  # None until it has answered.
        self._lookups: dict[str, asyncio.Task[None]] = {}
        super().__init__(interfaces_at(addresses))

    async def _run(self) -> None:
        addresses = [str(each.ip) for each in self.interfaces]
        async with AsyncZeroconf(addresses, ip_version=IPVersion.V4Only) as asker:
            self._zeroconf = asker.zeroconf
            # Several programs here may share the port, and only one would hear a direct answer.
            browser = AsyncServiceBrowser(
                asker.zeroconf, SERVICE, [self._hear], question_type=_TO_ALL
            )
            async with browser:
                while await self._stays_open_for(_CHECK_SECONDS):
                    for name in list(self._services):
                        self._look_up(name)

    def _hear(self, name: str, state_change: ServiceStateChange, **_: object) -> None:
        if state_change is ServiceStateChange.Removed:
            self._services.pop(name, None)
            self._publish()
        elif name in self._services or len(self._services) < MOST_ROOMS:
            self._services.setdefault(name, None)
            self._look_up(name)

    def _look_up(self, name: str) -> None:
        if name not in self._lookups:
            self._lookups[name] = asyncio.create_task(self._ask_about(name))

    async def _ask_about(self, name: str) -> None:
        """Look up one announcement. zeroconf answers from its cache until the records expire."""
        found = None
        with contextlib.suppress(zeroconf.Error):
            service = AsyncServiceInfo(SERVICE, name)
            if await service.async_request(self._zeroconf, _ANSWER_MS, _TO_ALL):
                found = self._room_in(service)
        del self._lookups[name]
        if name in self._services:
            self._services[name] = found
            self._publish()

    def _room_in(self, service: AsyncServiceInfo) -> tuple[str, FoundRoom] | None:
        """The id and details of the room in an announcement, or None if it is unusable.

        An address outside our own networks is refused, since a stranger could send us anywhere.
        """
        said = service.decoded_properties
        name = one_line(said.get("name") or "")[:MOST_NAME_CHARACTERS]
        for address in service.parsed_addresses(IPVersion.V4Only):
            is_near = any(IPv4Address(address) in each.network for each in self.interfaces)
            if is_near and name and service.port:
                is_ours = said.get("protocol") == str(PROTOCOL)
                return said.get("room") or "", FoundRoom(name, f"{address}:{service.port}", is_ours)
        return None

    def _publish(self) -> None:
        """Rebuild `rooms`. A room that is on two of our networks is listed once."""
        rooms = dict(sorted(each for each in self._services.values() if each is not None))
        self.rooms = sorted(rooms.values())
