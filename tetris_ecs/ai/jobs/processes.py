"""Worker processes that are replaced when they die, and that end with their parent."""

import multiprocessing
import os
import signal
import threading
import time
from concurrent.futures import CancelledError, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from multiprocessing.connection import wait
from typing import Any

from tetris_ecs.ai.jobs.workers import Job, Result, Work
from tetris_ecs.rules.errors import TetrisError

MOST_TRIES = 4  # For one job, which is as many as Dask allows.
STOPPING_SECONDS = 2.0  # For jobs to end the programs that they have started. Then they are killed.

_SPAWNING = multiprocessing.get_context("spawn")


class Processes:
    """A worker process for each thread that calls `run`. It must be stopped."""

    def __init__(self) -> None:
        # Closing this pipe tells every worker to stop, and the system closes it if we are killed.
        # A shared `Event` has a lock, which a killed worker could leave held for ever.
        self._stop_reader, self._stop_writer = _SPAWNING.Pipe(duplex=False)
        self._workers: dict[threading.Thread, _Worker] = {}
        self._lock = threading.Lock()  # So that none is started once `stop` has begun.

    def run(self, work: Work[Job, Result], job: Job) -> Result:
        """Run one job and return its result. If its worker dies, a new one does the job again."""
        for _ in range(MOST_TRIES):
            worker = self._own_worker()
            try:
                return worker.pool.submit(_work_in_process, work, job).result()
            except BrokenProcessPool:
                with self._lock:
                    del self._workers[threading.current_thread()]
                    worker.end()
        raise TetrisError(
            f"One job has brought down all {MOST_TRIES} workers that tried it, and the last "
            f"{_ending_words(worker.process.exitcode)}. A mod or a bot may be crashing, or the "
            "memory may have run out."
        )

    def _own_worker(self) -> "_Worker":
        with self._lock:
            if self._stop_writer.closed:
                raise CancelledError
            if (thread := threading.current_thread()) not in self._workers:
                self._workers[thread] = _Worker(self._stop_reader)
            return self._workers[thread]

    def stop(self) -> None:
        """Ask each job to stop, and return once every worker has gone."""
        with self._lock:
            self._stop_writer.close()
            deadline = time.monotonic() + STOPPING_SECONDS + 1  # They end themselves, if they can.
            for worker in self._workers.values():
                wait([worker.process.sentinel], max(0, deadline - time.monotonic()))
                worker.end()
            self._stop_reader.close()


class _Worker:
    """A pool of one process. A larger pool would lose every job in it with any one process."""

    def __init__(self, stop_reader: object) -> None:
        self.pool = ProcessPoolExecutor(1, _SPAWNING, _start_process, (stop_reader,))
        self.pool.submit(os.getpid)  # Any job makes the pool start its process.
        private: Any = self.pool
        [self.process] = private._processes.values()
        # While our copy of this end is open, the pool waits for ever for the rest of a result
        # whose sender was killed.
        private._result_queue._writer.close()

    def end(self) -> None:
        self.process.kill()
        self.pool.shutdown()


def _ending_words(status: int | None) -> str:
    if status is not None and status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"ended with status {status}"


# The rest runs in a worker.

_stopped, _busy = threading.Event(), threading.Lock()


def _start_process(stop_reader: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to act on.
    threading.Thread(target=_end_when_told, args=(stop_reader,), daemon=True).start()


def _end_when_told(stop_reader: Any) -> None:
    wait([stop_reader])
    _stopped.set()
    # Windows ends a process with no warning, and would leave its outside bots running.
    _busy.acquire(timeout=STOPPING_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)  # Elsewhere, a handler ends any that is left.


def _work_in_process(work: Work[Job, Result], job: Job) -> Result:
    with _busy:
        return work(job, _stopped)
