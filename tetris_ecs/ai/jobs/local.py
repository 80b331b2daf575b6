"""Workers on this machine's own cores."""

import contextlib
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tetris_ecs.ai.jobs.processes import Processes
from tetris_ecs.ai.jobs.workers import Job, Result, Work, Workers


class LocalWorkers(Workers):
    """Workers that are local processes or, for work that releases the GIL, `threads`."""

    def __init__(self, count: int, *, threads: bool = False) -> None:
        self._count, self._has_threads = count, threads
        self._closing = contextlib.ExitStack()

    def run(self, work: Work[Job, Result], jobs: Sequence[Job]) -> Iterator[Result]:
        self.close()
        count, stopped = min(self._count, len(jobs)), threading.Event()
        if count <= 1 and not self._has_threads:
            return (work(job, stopped) for job in jobs)
        threads = ThreadPoolExecutor(self._count)
        self._closing.callback(threads.shutdown, cancel_futures=True)
        # The jobs are stopped before that waits for them, since one game may go on for hours.
        if self._has_threads:
            self._closing.callback(stopped.set)
            return threads.map(lambda job: work(job, stopped), jobs)
        processes = Processes()
        self._closing.callback(processes.stop)
        return threads.map(partial(processes.run, work), jobs)

    def close(self) -> None:
        self._closing.close()
