"""A host and its clients in one process, on a clock that the test moves."""

from tetris_ecs import Handling
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.engine.board.state import Incoming
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client
from tetris_ecs.net.host import Host
from tetris_ecs.net.hosted_round import COUNTDOWN_SECONDS
from tetris_ecs.net.link import FrameQueue, Link, linked_pair

FOUR = ("rotate_cw", "right", "right", "right", "right", "hard_drop")
WELL = {"queue": "IO", "board": ["X........."] + ["XXXXXXXXX."] * 4}


class Table:
    def __init__(self, seats=2, capacity=None, **options):
        self.now, self.news, self.cut_off = 0.0, [], []
        self.host = Host(recipe_for(**options), "sesame", capacity or seats, clock=self.clock)
        self.host.news = self.news.append
        self.clients = [self.join() for _ in range(seats)]

    def clock(self):
        return self.now

    def dial(self, address="10.0.0.1"):
        """A link in memory. Its address is only a label, which makes it count as a guest's."""
        if not address:
            return self.host.local_link()
        ours, theirs = linked_pair()
        ours.address = theirs.address = address
        self.host.reception.greet(ours, self.now)
        return theirs

    def join(self, code="sesame", address="10.0.0.1", name="Ana", watching=False, **options):
        def dial():
            return Link(address) if client in self.cut_off else self.dial(address)

        client, join = None, wire.Join(name=name, handling=Handling(), watching=watching)
        client = Client(dial, code, join, clock=self.clock, **options)
        for _ in range(3):  # The steps of the handshake.
            self.host.poll()
            client.poll()
        return client

    def restart(self, client, code="", **options):
        """A new run of a guest's game, with nothing of the old one but its ticket."""
        self.clients.append(
            new := self.join(code, old_tickets=[client.connector.ticket], **options)
        )
        self.run(0.3)
        return new

    def crash(self, client, seconds=0.1):
        """As a process is killed: its link closes, and it says nothing."""
        self.clients.remove(client)
        client.session.channel.link.close("the connection was lost")
        self.run(seconds)
        return client

    def cut(self, client, seconds):
        """As Wi-Fi goes: neither end is told, and nothing arrives."""
        link = client.session.channel.link
        for end in (link._other, link):
            end.outbox, end._other = FrameQueue(), None
        self.cut_off.append(client)
        self.run(seconds)
        self.cut_off.remove(client)

    def lose(self, game, only=None):
        for _ in range(300):
            if not game.over:
                tap(game, "hard_drop")
                self.run(0.04, only)
        assert game.over

    def start(self):
        for client in self.clients:
            client.set_ready(True)
        self.run(COUNTDOWN_SECONDS + 0.1)
        return [client.round.game for client in self.clients if client.round]

    def run(self, seconds, only=None):
        """`only` are those that get to run. The rest are stalled, or far away."""
        for _ in range(round(seconds * 30)):
            self.now += 1 / 30
            for each in [*self.clients, self.host] if only is None else only:
                each.poll()


def tap(game, *actions):
    for action in actions:
        game.press(action)
        game.release(action)


def incoming(game):
    return sum(attack.rows for attack in game.board[Incoming].attacks)
