"""`RemoteBot`: the window's handle on one bot that lives in a worker."""

import itertools
import time
import weakref
from collections import deque

from tetris_ecs.ai.remote.messages import (
    LEASE_SECONDS,
    MakeBot,
    RenewLease,
    Request,
    SearchReport,
    StartSearch,
    StopSearch,
)
from tetris_ecs.ai.remote.pool import BotWorker
from tetris_ecs.ai.view import View
from tetris_ecs.engine.board.snapshot import take_snapshot
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.search.moves import Moves

_numbers = itertools.count()


class RemoteBot:
    """A bot in a worker. It thinks only while `poll` is being called, and ends with the worker."""

    def __init__(self, worker: BotWorker, making: MakeBot) -> None:
        self.worker, self._making, self._number = worker, making, next(_numbers)
        self.is_made = False  # The worker has started, and has made the bot.
        self.is_refused = False  # The worker could not make it.
        self.is_searching = False
        self.best = SearchReport(0)  # Of the latest search.
        self._moves: Moves | None = None  # The last that were sent.
        self._renew_at = 0.0
        self._reports = worker.bots[self._number] = deque[SearchReport]()
        self._send(making)
        self._drop = weakref.finalize(self, worker.drop, self._number)

    def _send(self, request: Request) -> None:
        self.worker.send(self._number, request)
        self._renew_at = time.monotonic() + LEASE_SECONDS / 2

    def poll(self) -> None:
        """Read the worker's reports, and renew the lease. Raises what the bot has raised."""
        while self._reports:
            report = self._reports.popleft()
            if not report.search:
                self.is_refused = report.failure is not None
                self.is_made = not self.is_refused
                continue
            if report.search == self.best.search:
                self.best = report
                self.is_searching &= not report.is_final
            if report.failure is not None:
                report.failure.raise_here()
        if self.is_made and time.monotonic() > self._renew_at:
            self._send(RenewLease())

    def start_search(self, view: View) -> None:
        """Have the bot think about this view, and drop any earlier search."""
        fields = view._asdict()
        del fields["game"]
        if view.moves is self._moves:  # Their rules would take longer to send than all the rest.
            del fields["moves"]
        snapshot = None if self._making.recipe is None else take_snapshot(world_of(view.game))
        self._send(StartSearch(self.best.search + 1, fields, snapshot))
        self.best, self.is_searching = SearchReport(self.best.search + 1), True
        self._moves = view.moves

    def stop_search(self) -> None:
        if self.is_searching:
            self.is_searching = False
            self._send(StopSearch())

    def close(self) -> None:
        """Have the worker forget the bot."""
        if self._making.bot.of_mod is not None and self.best.search and not self.best.is_final:
            self.worker.may_be_stuck = True
        self._drop()
