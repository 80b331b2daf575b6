"""Runs jobs in worker processes, which are replaced when they die."""

import pickle
import threading
import time
from concurrent.futures import CancelledError

from tetris_ecs.ai.jobs.worker_process import (
    STOPPING_SECONDS,
    Parent,
    Raised,
    WorkerProcess,
    raised,
)
from tetris_ecs.ai.jobs.workers import Job, Result, Work
from tetris_ecs.rules.errors import TetrisError

MOST_TRIES = 4  # For one job, which is as many as Dask allows.


class Processes:
    """A worker process for each thread that calls `run`. It must be stopped."""

    def __init__(self) -> None:
        self._workers: dict[threading.Thread, WorkerProcess] = {}
        self._has_stopped = False
        self._lock = threading.Lock()  # So that none is started once `stop` has begun.

    def run(self, work: Work[Job, Result], job: Job) -> Result:
        """Run one job and return its result. If its worker dies, a new one does the job again."""
        request = pickle.dumps((work, job))
        for _ in range(MOST_TRIES):
            worker = self._own_worker()
            try:
                worker.pipe.send_bytes(request)
                answer: Result | Raised = worker.pipe.recv()
            except (EOFError, OSError):
                with self._lock:
                    del self._workers[threading.current_thread()]
                    worker.end(STOPPING_SECONDS)  # It closes its pipe just before it ends.
            else:
                return answer.raise_here() if isinstance(answer, Raised) else answer
        raise TetrisError(
            f"One job has brought down all {MOST_TRIES} workers that tried it, and the last "
            f"{worker.ending}. A mod or a bot may be crashing, or the memory may have run out."
        )

    def _own_worker(self) -> WorkerProcess:
        with self._lock:
            if self._has_stopped:
                raise CancelledError
            if (thread := threading.current_thread()) not in self._workers:
                self._workers[thread] = WorkerProcess(_do_jobs)
            return self._workers[thread]

    def stop(self) -> None:
        """Ask each job to stop, and return once every worker has gone."""
        with self._lock:
            self._has_stopped = True
            for worker in self._workers.values():
                worker.ask_to_stop()
            deadline = time.monotonic() + STOPPING_SECONDS + 1  # They end themselves, if they can.
            for worker in self._workers.values():
                worker.end(deadline - time.monotonic())


def _do_jobs(parent: Parent) -> None:
    """A worker's loop: answer each job with its result, or with what it raised."""
    while True:
        request = parent.pipe.recv_bytes()
        with parent.busy:
            answer = _answer(request, parent.has_stopped)
        parent.pipe.send_bytes(answer)


def _answer(request: bytes, stopped: threading.Event) -> bytes:
    try:
        work, job = pickle.loads(request)
        return pickle.dumps(work(job, stopped))
    except BaseException as error:
        return pickle.dumps(raised(error))
