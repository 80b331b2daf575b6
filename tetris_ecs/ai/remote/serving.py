"""What runs in a worker: its bots take turns to think, and report each better plan."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from operator import attrgetter
from typing import Any

from tetris_ecs.ai.bot import Plan
from tetris_ecs.ai.jobs.worker_process import Parent, raised
from tetris_ecs.ai.remote.messages import (
    LEASE_SECONDS,
    DropBot,
    MakeBot,
    Request,
    SearchReport,
    StartSearch,
    StopSearch,
)
from tetris_ecs.ai.thinkers import blaming, think_for
from tetris_ecs.ai.view import View
from tetris_ecs.play.game import game_from

TURN_SECONDS = 0.002  # The pipe is read between turns.


class HostedBot:
    """One bot in a worker, with its search."""

    def __init__(self, request: MakeBot, report: Callable[[SearchReport], None]) -> None:
        self._recipe = None if request.recipe is None else request.recipe.unpack()
        mods = [] if self._recipe is None else [mod for mod, _ in self._recipe.mods]
        self._bot, self._mod = request.bot.unpack(mods)
        self._report = report
        self._view: dict[str, Any] = {"game": None}
        self._search: Iterator[Plan | None] | None = None
        self._best = self._reported = SearchReport(0)
        self.has_work = False
        self.lease_ends = 0.0
        self.seconds_used = 0.0  # Since its search began.

    def obey(self, request: Request) -> None:
        """Act on a request. Any request renews the lease."""
        self.lease_ends = time.monotonic() + LEASE_SECONDS
        if isinstance(request, StartSearch):
            self._view |= request.view
            self._search, self._best = self._plans(request), SearchReport(request.search)
            self.has_work, self.seconds_used = True, 0.0
        elif isinstance(request, StopSearch):
            self._search = None

    def _plans(self, request: StartSearch) -> Iterator[Plan | None]:
        if self._recipe is not None:
            self._view["game"] = game_from(self._recipe, request.snapshot)
        with blaming(self._mod):
            yield from self._bot.think(View(**self._view))

    def take_turn(self) -> None:
        """Think for a moment, and report what has changed."""
        start = time.perf_counter()
        try:
            think_for([self], TURN_SECONDS)
        except Exception as error:
            self._search, self.has_work = None, False
            self._best = self._best._replace(is_final=True, failure=raised(error))
        self.seconds_used += time.perf_counter() - start
        if self._best != self._reported:
            self._report(self._best)
            self._reported = self._best

    def think(self) -> bool:
        """Do a small piece of work. Returns False if the turn should end there."""
        if self._search is None:
            self.has_work = self._bot.think_ahead()
            return self.has_work
        for plan in self._search:
            if plan is None or plan == self._best.plan:
                return True
            self._best = self._best._replace(plan=plan)
            return False  # The next piece of work may be long, and must not hold this plan back.
        self._search, self._best = None, self._best._replace(is_final=True)
        return False


class BotHost:
    """The bots of one worker. `send` takes a bot's number and its report to the window."""

    def __init__(self, send: Callable[[int, SearchReport], None]) -> None:
        self._send, self._bots = send, dict[int, HostedBot]()

    def obey(self, number: int, request: Request) -> None:
        if isinstance(request, MakeBot):
            self._make(number, request)
        elif isinstance(request, DropBot):
            self._bots.pop(number, None)
        elif number in self._bots:
            self._bots[number].obey(request)

    def _make(self, number: int, request: MakeBot) -> None:
        try:
            self._bots[number] = HostedBot(request, partial(self._send, number))
        except Exception as error:
            self._send(number, SearchReport(0, failure=raised(error)))
        else:
            self._send(number, SearchReport(0))

    def work(self) -> bool:
        """Give one bot a turn. Returns False if none had anything to do.

        The turn goes to the search that has had the least time. So a new one soon has a plan, a
        short one finishes, and the long ones share what is left equally.
        """
        now = time.monotonic()
        busy = [bot for bot in self._bots.values() if bot.has_work and now < bot.lease_ends]
        if busy:
            min(busy, key=attrgetter("seconds_used")).take_turn()
        return bool(busy)


def serve_bots(parent: Parent) -> None:
    """A worker's loop. With nothing to think about, it sleeps on the pipe."""
    host = BotHost(lambda number, report: parent.pipe.send((number, report)))
    while True:
        if parent.pipe.poll() or not host.work():
            host.obey(*parent.pipe.recv())
