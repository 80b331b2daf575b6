"""Multicast DNS, on loopback or in network namespaces that the test makes."""

import json
import secrets
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from zeroconf import ServiceInfo, Zeroconf

from tetris_ecs import Handling, TetrisError
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.net.discovery import SERVICE, Announcement, Finder, room_name
from tetris_ecs.net.host import Host
from tetris_ecs.net.room import Room


@pytest.fixture
def finder():
    yield (finder := Finder())
    finder.close()


def until(finder, name, count):
    """Other tests' rooms may be on loopback too."""
    deadline = time.monotonic() + 10
    while len(found := [room for room in finder.rooms if room.name == name]) != count:
        assert time.monotonic() < deadline, (finder.rooms, finder.problem)
        time.sleep(0.02)
    return found


def test_a_room_is_listed_while_it_is_open_and_its_host_wants_it_to_be(finder, cli):
    name = f"Zoë's den. 李 {secrets.token_hex(4)}"
    room = Room(Host(recipe_for(), "sesame", name=name))
    room.sit("Ana", Handling())
    room.open("127.0.0.1", 0, announce=True)
    assert until(finder, name, 1) == [(name, room.address, True)]
    listed = json.loads(cli("rooms", "--json").out)
    assert {"name": name, "address": room.address, "is_our_release": True} in listed
    room.announce(False)
    until(finder, name, 0)
    room.announce(True)
    until(finder, name, 1)
    room.close()
    until(finder, name, 0)


def test_a_strangers_announcement_is_one_plain_line_and_cannot_point_off_the_network(finder):
    tag = secrets.token_hex(4)
    claims = {
        f"far {tag}": ("203.0.113.9", {"name": f"far {tag}"}),
        f"bare {tag}": ("127.0.0.1", {"name": None, b"\xff": b"\xff"}),
        f"rude {tag}": ("127.0.0.1", {"name": f"\x1b[2J\n{tag}" + "x" * 99, "protocol": "9"}),
    }
    with Zeroconf(["127.0.0.1"]) as stranger:
        for label, (address, said) in claims.items():
            about = {"properties": said | {"room": label}, "parsed_addresses": [address]}
            service = ServiceInfo(SERVICE, f"{label}.{SERVICE}", 9, **about)
            stranger.register_service(service, cooperating_responders=True)
        [rude] = until(finder, f"[2J{tag}".ljust(40, "x"), 1)
        assert [room for room in finder.rooms if tag in room.name] == [rude]
        assert not rude.is_our_release


def test_a_room_with_no_ipv4_address_says_why_it_is_not_listed():
    assert "no IPv4" in Announcement("Den", ["::1"], 9).problem


def test_a_rooms_name_is_made_up_unless_one_is_given():
    assert (len(room_name(" ").split()), room_name("Den\n")) == (2, "Den")
    with pytest.raises(TetrisError, match="40 characters"):
        room_name("x" * 41)


@pytest.mark.slow
def test_a_room_is_announced_only_where_it_is_bound_and_never_with_its_code():
    private = ["unshare", "--user", "--map-root-user", "--net"]
    has_tools = shutil.which("unshare") and shutil.which("ip")
    if not has_tools or subprocess.run([*private, "true"], capture_output=True).returncode:
        pytest.skip("needs network namespaces")
    script = Path(__file__).with_name("two_networks.py")
    ran = subprocess.run([*private, sys.executable, script], capture_output=True, timeout=90)
    assert ran.returncode == 0, ran.stderr.decode()
    for network, seen in enumerate(json.loads(ran.stdout), 1):
        own = ["Everywhere", "First only"] if network == 1 else ["Everywhere"]
        assert [room[0] for room in seen["rooms"]] == own
        assert {room[1].partition(":")[0] for room in seen["rooms"]} == {f"10.77.{network}.1"}
        assert seen["words"] == own
