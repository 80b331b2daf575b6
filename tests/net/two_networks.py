"""Run in a network namespace of its own: a host on two networks, with a neighbour on each.

Each neighbour reports the rooms that it finds, and the words that were in any packet it got.
"""

import contextlib
import json
import socket
import subprocess
import sys
import time

from zeroconf import DNSOutgoing, DNSQuestion

from tetris_ecs.net.discovery import SERVICE, Finder

ROOMS = {
    "Everywhere": "0.0.0.0",
    "First only": "10.77.1.1",
    "Loopback only": "127.0.0.1",
    "Unlisted": "0.0.0.0",
}
WORDS = (*ROOMS, "sesame", "Zebedee")


def ip(words, inside=()):
    subprocess.run([*inside, "ip", *words.split()], check=True)


def host():
    from tetris_ecs import Handling
    from tetris_ecs.content.setups import recipe_for
    from tetris_ecs.net.host import Host
    from tetris_ecs.net.room import Room

    assert [name for _, name in socket.if_nameindex()] == ["lo"], "This is a real network."
    ip("link set lo up")
    neighbours, pipe = [], subprocess.PIPE
    for network in (1, 2):
        command = ["unshare", "--net", sys.executable, __file__, str(network)]
        neighbours.append(other := subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True))
        other.stdout.readline()
        ip(f"link add near{network} type veth peer name far netns {other.pid}")
        ip(f"address add 10.77.{network}.1/24 dev near{network}")
        ip(f"link set near{network} up")
    rooms = [Room(Host(recipe_for(), "sesame", name=name)) for name in ROOMS]
    for room, (name, bind) in zip(rooms, ROOMS.items(), strict=True):
        room.sit("Zebedee", Handling())
        room.open(bind, 0, announce=name != "Unlisted")
        room.poll(0)
    for other in neighbours:
        print(file=other.stdin, flush=True)
    print(json.dumps([json.loads(other.communicate()[0]) for other in neighbours]))


def neighbour(network):
    print(flush=True)
    input()
    own = f"10.77.{network}.2"
    ip(f"address add {own}/24 dev far")
    ip("link set far up")
    tap = socket.socket(socket.AF_PACKET, socket.SOCK_RAW, socket.htons(0x0800))
    finder, asker = Finder(), socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    asker.setsockopt(socket.IPPROTO_IP, socket.IP_MULTICAST_IF, socket.inet_aton(own))
    for number in range(12):  # From a port of its own, a question is answered directly.
        question = DNSOutgoing(0, multicast=False, id_=number + 1)
        question.add_question(DNSQuestion(SERVICE, 12, 1))
        for target in ("224.0.0.251", f"10.77.{network}.1"):
            asker.sendto(question.packets()[0], (target, 5353))
        time.sleep(0.25)
    heard = b""
    with contextlib.suppress(BlockingIOError):
        while True:
            heard += tap.recv(9000, socket.MSG_DONTWAIT)
    finder.close()
    print(json.dumps({"rooms": finder.rooms, "words": [w for w in WORDS if w.encode() in heard]}))


if __name__ == "__main__":
    neighbour(sys.argv[1]) if sys.argv[1:] else host()
