"""A host and its clients in one process, on a clock that the test moves."""

from tetris_ecs import Handling
from tetris_ecs.files.authored.setups import recipe_for
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client
from tetris_ecs.net.host import COUNTDOWN_SECONDS, Host

FOUR = ("rotate_cw", "right", "right", "right", "right", "hard_drop")
WELL = {"queue": "IO", "board": ["X........."] + ["XXXXXXXXX."] * 4}


class Table:
    def __init__(self, seats=2, capacity=None, **options):
        self.now, self.news = 0.0, []
        self.host = Host(recipe_for(**options), "sesame", capacity or seats, clock=self.clock)
        self.host.news = self.news.append
        self.clients = [self.join() for _ in range(seats)]

    def clock(self):
        return self.now

    def join(self, code="sesame", address="10.0.0.1", name="Ana", **options):
        link = self.host.local_link()
        self.host.strangers[-1].link.address = link.address = address
        hello = wire.Hello(code=code, name=name, handling=Handling())
        client = Client(link, hello, clock=self.clock, **options)
        self.host.poll()
        client.poll()
        return client

    def start(self):
        for client in self.clients:
            client.send(wire.Ready(ready=True))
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
