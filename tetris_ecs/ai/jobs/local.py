"""Workers on this machine's own cores."""

import contextlib
import multiprocessing
import signal
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import Any

from tetris_ecs.ai.jobs.workers import Job, Result, Work, Workers

STOPPING_SECONDS = 2.0  # For jobs to end the programs that they have started. Then they are killed.

_stopped_by_parent = threading.Event()  # In a process of the pool, this becomes the parent's own.


class LocalWorkers(Workers):
    """Processes or, for work that lets go of the interpreter's lock, `threads`."""

    def __init__(self, count: int, *, threads: bool = False) -> None:
        self._count, self._has_threads = count, threads
        self._pools = contextlib.ExitStack()

    def run(self, work: Work[Job, Result], jobs: Sequence[Job]) -> Iterator[Result]:
        self.close()
        count = min(self._count, len(jobs))
        if self._has_threads:
            return self._in_threads(work, jobs)
        if count > 1:
            return self._in_processes(work, jobs, count)
        return (work(job, threading.Event()) for job in jobs)

    def close(self) -> None:
        self._pools.close()

    def _in_threads(self, work: Work[Job, Result], jobs: Sequence[Job]) -> Iterator[Result]:
        pool, stopped = ThreadPoolExecutor(self._count), threading.Event()
        self._pools.callback(pool.shutdown, cancel_futures=True)
        self._pools.callback(stopped.set)  # First, since one game may otherwise go on for hours.
        return pool.map(lambda job: work(job, stopped), jobs)

    def _in_processes(
        self, work: Work[Job, Result], jobs: Sequence[Job], count: int
    ) -> Iterator[Result]:
        context = multiprocessing.get_context("spawn")
        stopped = context.Event()
        pool = self._pools.enter_context(context.Pool(count, _start_process, (stopped,)))

        @self._pools.callback
        def stop() -> None:
            # Windows ends a process with no warning, and would leave its outside bots running.
            stopped.set()
            pool.close()
            waiting = threading.Thread(target=pool.join, daemon=True)
            waiting.start()
            waiting.join(STOPPING_SECONDS)

        return pool.imap(partial(_work_in_process, work), jobs)


def _start_process(stopped: Any) -> None:
    global _stopped_by_parent
    _stopped_by_parent = stopped
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent ends the pool.


def _work_in_process(work: Work[Job, Result], job: Job) -> Result:
    if _stopped_by_parent.is_set():
        raise InterruptedError  # It was still in the queue.
    return work(job, _stopped_by_parent)
