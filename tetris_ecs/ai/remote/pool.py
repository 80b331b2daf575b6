"""`BotWorkers`: a window's worker processes. No call waits for one, except `close`."""

import contextlib
import pickle
import threading
import time
from collections import deque
from queue import SimpleQueue

from tetris_ecs.ai.jobs.worker_process import WorkerProcess
from tetris_ecs.ai.jobs.workers import usable_cores
from tetris_ecs.ai.remote.messages import DropBot, Request, SearchReport
from tetris_ecs.ai.remote.serving import serve_bots

MOST_WORKERS = 7  # Each takes some 50 MB, and a match seldom has more bots.
MOST_DEATHS, DEATHS_SECONDS = 5, 60  # After so many in this time, no worker is started again.


def workers_for_a_window() -> int:
    """The most workers that a window should start: one for each core but its own."""
    return min(MOST_WORKERS, max(1, usable_cores() - 1))


class BotWorker:
    """The window's end of one worker.

    Starting a process takes time, and a pipe may be full. So one thread starts it and then reads,
    and another writes.
    """

    def __init__(self) -> None:
        self.bots: dict[int, deque[SearchReport]] = {}  # The unread reports of each, by its number.
        self.ending = ""  # How it ended, once it has.
        self.is_dismissed = False  # It has been told to end.
        self.may_be_stuck = False  # A mod's bot has left in mid-search, which may have no end.
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._process: WorkerProcess | None = None
        self._reader = threading.Thread(target=self._run, name="bot worker", daemon=True)
        self._reader.start()

    def send(self, number: int, request: Request) -> None:
        """Queue a request about the bot of this number."""
        self._outbox.put(pickle.dumps((number, request)))

    def drop(self, number: int) -> None:
        """Forget a bot. A worker that may be stuck ends with its last one."""
        del self.bots[number]
        self.send(number, DropBot())
        if self.may_be_stuck and not self.bots:
            self.dismiss()

    def dismiss(self) -> None:
        """Have the process killed. It holds nothing that needs saving."""
        self.is_dismissed = True
        if (process := self._process) is not None:
            process.kill()

    def wait_until_gone(self) -> None:
        self._reader.join()

    def _run(self) -> None:
        try:
            self._process = process = WorkerProcess(serve_bots)
        except Exception as error:  # Any system may refuse, in a way of its own.
            self.ending = f"could not be started ({error})"
            return
        process.lower_priority()
        writer = threading.Thread(target=self._write, args=(process,), daemon=True)
        writer.start()
        with contextlib.suppress(Exception):  # It has died, or a mod's plan cannot be read here.
            while not self.is_dismissed:
                number, report = process.pipe.recv()
                self.bots.get(number, deque()).append(report)
        process.end(0 if self.is_dismissed else 1)  # It closes its pipe just before it ends.
        self._outbox.put(b"")
        writer.join()
        process.pipe.close()
        self.ending = process.ending

    def _write(self, process: WorkerProcess) -> None:
        with contextlib.suppress(OSError):  # If it has died, the reader finds that out.
            while message := self._outbox.get():
                process.pipe.send_bytes(message)


class BotWorkers:
    """Up to `most` workers, which start as bots need them. Close it at the end."""

    def __init__(self, most: int) -> None:
        self.most = most
        self._workers: list[BotWorker] = []
        self._deaths: list[float] = []  # The time of each that is held against the workers.

    def least_busy(self) -> BotWorker | None:
        """The worker for one more bot, which may yet have to start. None if there can be none."""
        self._count_deaths()
        if not self.most:
            return None
        running = [each for each in self._workers if not each.is_dismissed]
        if len(running) < self.most and all(each.bots for each in running):
            self._workers.append(worker := BotWorker())
            return worker
        return min(running, key=lambda each: len(each.bots))

    def _count_deaths(self) -> None:
        now = time.monotonic()
        self._deaths = [at for at in self._deaths if now < at + DEATHS_SECONDS]
        for worker in [each for each in self._workers if each.ending]:
            self._workers.remove(worker)
            if not worker.is_dismissed:
                self._deaths.append(now)
        if len(self._deaths) >= MOST_DEATHS:
            self.most = 0

    def forgive_deaths(self) -> None:
        """Forget the deaths so far, since a mod has been found to be their cause."""
        self._count_deaths()
        self._deaths = []

    def close(self) -> None:
        """End every worker, and wait until it has gone."""
        self.most = 0
        for worker in self._workers:
            worker.dismiss()
        for worker in self._workers:
            worker.wait_until_gone()
