"""Workers on this machine's own cores."""

import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from tetris_ecs.ai.jobs.processes import Processes
from tetris_ecs.ai.jobs.workers import Job, Result, Work, Workers


class LocalWorkers(Workers):
    """Workers that are local processes or, for work that releases the GIL, `threads`."""

    def __init__(self, count: int, *, threads: bool = False) -> None:
        super().__init__()
        self._count, self._has_threads = count, threads

    def run(self, work: Work[Job, Result], jobs: Sequence[Job]) -> Iterator[Result]:
        self.close()
        count, stopped = min(self._count, len(jobs)), threading.Event()
        if count <= 1 and not self._has_threads:
            return (work(job, stopped) for job in jobs)
        threads = ThreadPoolExecutor(self._count)
        self.callback(threads.shutdown, cancel_futures=True)
        # The jobs are stopped before that waits for them, since one game may go on for hours.
        if self._has_threads:
            self.callback(stopped.set)
            return threads.map(lambda job: work(job, stopped), jobs)
        processes = Processes()
        self.callback(processes.stop)
        return threads.map(partial(processes.run, work), jobs)
