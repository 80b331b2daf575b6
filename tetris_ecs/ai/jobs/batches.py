"""The code that runs on a cluster's worker, for each batch of jobs that it is sent."""

import contextlib
import pickle
import threading
from collections.abc import Iterator

from distributed import get_worker

from tetris_ecs.rules.errors import TetrisError

WATCHING_SECONDS = 0.2

# esper's current world is one for the whole process, so two games cannot tick side by side.
_one_at_a_time = threading.Lock()


def run_batch(batch: bytes) -> bytes:
    """Run some jobs, and return their results with any error that has cut them short.

    The batch and the answer are pickled by us, so that Dask needs to know nothing of the game.
    """
    results: list[object] = []
    problem: TetrisError | None = None
    with _watch_for_cancelling() as stopped:
        try:
            work, jobs, is_thread_safe = pickle.loads(batch)
            with contextlib.nullcontext() if is_thread_safe else _one_at_a_time:
                for job in jobs:
                    if not stopped.is_set():
                        results.append(work(job, stopped))
        except TetrisError as error:
            problem = TetrisError(f"On a worker of the cluster: {error}")
        except ImportError as error:
            problem = TetrisError(f"A worker of the cluster lacks the package {error.name}.")
    if stopped.is_set():
        problem = TetrisError("The cluster has cancelled the work.")  # Its results are cut short.
    return pickle.dumps((results, problem))


@contextlib.contextmanager
def _watch_for_cancelling() -> Iterator[threading.Event]:
    """A context that gives an event, which is set if the running task is cancelled.

    Dask cannot stop a task that is running. It only marks it, also when the client has died.
    """
    worker, stopped, finished = get_worker(), threading.Event(), threading.Event()
    task = worker.state.tasks[worker.get_current_task()]

    def watch() -> None:
        while not finished.wait(WATCHING_SECONDS):
            if task.state == "cancelled":
                stopped.set()

    threading.Thread(target=watch, daemon=True).start()
    try:
        yield stopped
    finally:
        finished.set()
