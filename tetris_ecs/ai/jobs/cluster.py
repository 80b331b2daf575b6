"""Workers on other machines, through Dask's distributed scheduler. It needs the extra `cluster`."""

import asyncio
import contextlib
import itertools
import logging
import pickle
import platform
import time
import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from distributed import Client, Future, KilledWorker, Security, rpc
from distributed.versions import VersionMismatchWarning

from tetris_ecs.ai.jobs.fingerprint import code_fingerprint
from tetris_ecs.ai.jobs.workers import Job, Result, Work, Workers
from tetris_ecs.rules.errors import TetrisError, quote

SCHEDULER_PORT = 8786
CONNECTING_SECONDS = FIRST_WORKER_SECONDS = 5.0
PATIENCE_SECONDS = 30.0  # Midway, for a scheduler that is silent or that has no worker left.
CHECKING_SECONDS = 1.0
# Sending a batch takes a millisecond or two, and a short game much less. But a lost batch is run
# again, and a long one leaves the other workers idle at the end.
BATCHES_A_THREAD, MOST_JOBS_A_BATCH = 8, 100
_SAME_RELEASE = "Install the same version of the game, with its extras, on every worker."


class ClusterWorkers(Workers):
    """The workers of a Dask cluster. Dask gives the jobs of a worker that is lost to another."""

    def __init__(self, address: str, *, threads: bool = False) -> None:
        """Connect to the scheduler. With `threads`, a worker may do several jobs at once."""
        super().__init__()
        self._address, self._is_thread_safe = _checked_address(address), threads
        try:
            self._connect()
            self._check_workers()
        except BaseException:
            self.close()
            raise

    def _connect(self) -> None:
        # Dask would print tracebacks for the failures that are reported here in a sentence.
        for name in ("distributed", "tornado", "asyncio"):
            logger = logging.getLogger(name)
            self.callback(logger.setLevel, logger.level)
            logger.setLevel(logging.CRITICAL + 1)
        self.enter_context(warnings.catch_warnings())
        warnings.simplefilter("ignore", VersionMismatchWarning)
        try:
            asyncio.run(_greet_scheduler(self._address))
            self._client: Any = Client(  # type: ignore[no-untyped-call]
                self._address, timeout=CONNECTING_SECONDS, set_as_default=False
            )
        except Exception as error:  # Whatever else is listening there can cause any.
            raise TetrisError(
                f"No Dask scheduler answers at {self._address}: {_cause(error)}. "
                "Check the address that `dask scheduler` prints, and that it can be reached."
            ) from None
        self.callback(self._disconnect)

    def _disconnect(self) -> None:
        """Leave the scheduler, which then cancels this client's tasks."""
        with contextlib.suppress(OSError):  # The scheduler has gone.
            self._client.close(timeout=CONNECTING_SECONDS)

    def _check_workers(self) -> None:
        """Check each worker's Python and game now, and not only when a job falls to it."""
        self._wait_for_workers(FIRST_WORKER_SECONDS)
        with self._scheduler_errors():
            ask_each = partial(
                self._client.run, on_error="ignore", callback_timeout=PATIENCE_SECONDS
            )
            ours = platform.python_version().rpartition(".")[0]
            for worker, theirs in ask_each(platform.python_version).items():
                if not theirs.startswith(f"{ours}."):
                    raise TetrisError(
                        f"The worker {worker} has Python {theirs}. Give it {ours}, as here."
                    )
            answers = ask_each(_entrance(), code_fingerprint(), b"")
        for worker, answer in answers.items():
            _accepted(answer, f"The worker {worker}")

    def _wait_for_workers(self, seconds: float) -> int:
        """Wait until the cluster has a worker, and return how many threads they have in all."""
        deadline = time.monotonic() + seconds
        with self._scheduler_errors():
            while not (threads := self._client.nthreads(callback_timeout=PATIENCE_SECONDS)):
                if time.monotonic() > deadline:
                    raise TetrisError(
                        f"The scheduler at {self._address} has no workers. "
                        f"Start some with: dask worker {self._address}"
                    )
                time.sleep(0.1)
        return int(sum(threads.values()))

    def run(self, work: Work[Job, Result], jobs: Sequence[Job]) -> Iterator[Result]:
        wanted = BATCHES_A_THREAD * self._wait_for_workers(PATIENCE_SECONDS)
        size = max(1, min(MOST_JOBS_A_BATCH, len(jobs) // wanted))
        batches = (
            pickle.dumps((work, jobs[start : start + size], self._is_thread_safe))
            for start in range(0, len(jobs), size)
        )
        # Only so many are out at once, which bounds the memory that they and their results take.
        entrance, most_sent = _entrance(), max(256, 2 * wanted)
        # Only in an annotation, since `Future[...]` raises before distributed 2025.12.
        sent: deque[Future[object]] = deque()
        while True:
            with self._scheduler_errors():
                for batch in itertools.islice(batches, most_sent - len(sent)):
                    sent.append(
                        self._client.submit(entrance, code_fingerprint(), batch, pure=False)
                    )
                if not sent:
                    return
                answer = self._answer_to(sent.popleft())
            results, problem = pickle.loads(_accepted(answer, "A worker"))
            yield from results
            if problem is not None:
                raise problem

    def _answer_to(self, future: "Future[object]") -> object:
        while True:
            try:
                return future.result(timeout=CHECKING_SECONDS)
            except TimeoutError:
                self._wait_for_workers(PATIENCE_SECONDS)
            except KilledWorker:
                raise TetrisError(
                    "One job has brought down every worker that tried it. Their logs may say why."
                ) from None

    @contextlib.contextmanager
    def _scheduler_errors(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            is_lost = self._client.status != "running" and not isinstance(error, TetrisError)
            if is_lost or isinstance(error, OSError | CancelledError):
                raise TetrisError(
                    f"The scheduler at {self._address} has been lost, or has cancelled the work."
                ) from error
            raise


async def _greet_scheduler(address: str) -> None:
    """Check that a scheduler answers at this address.

    A Dask client would wait for ever on a server that is silent, such as the dashboard's.
    """
    security = Security().get_connection_args("client")  # type: ignore[no-untyped-call]
    asked: Any = rpc(address, timeout=CONNECTING_SECONDS, connection_args=security)  # type: ignore[no-untyped-call]
    async with asked:
        identity = await asyncio.wait_for(asked.identity(), 1.2 * CONNECTING_SECONDS)
    if identity["type"] != "Scheduler":
        raise ValueError("that is a worker's address")


def _entrance() -> Callable[[str, bytes], bytes | str]:
    """The function that Dask runs. It returns a batch's results, or what is wrong with the worker.

    A nested function is sent as code, and not by name. So the scheduler has no need of the game,
    and a worker that lacks it can say so.
    """

    def play_tetris_ecs(fingerprint: str, batch: bytes) -> bytes | str:
        import importlib.util

        if importlib.util.find_spec("tetris_ecs") is None:
            return "does not have the game"
        try:
            from tetris_ecs.ai.jobs import batches
            from tetris_ecs.ai.jobs import fingerprint as theirs

            is_same = theirs.code_fingerprint() == fingerprint
        except (ImportError, AttributeError):
            is_same = False
        if not is_same:
            return "has another version of the game"
        return batch and batches.run_batch(batch)

    return play_tetris_ecs


def _accepted(answer: object, who: str) -> bytes:
    if not isinstance(answer, bytes):
        raise TetrisError(f"{who} {answer}. {_SAME_RELEASE}")
    return answer


def _checked_address(text: str) -> str:
    """A scheduler's address in full.

    Dask takes some others to mean "start a cluster of your own".
    """
    with contextlib.suppress(ValueError):
        parts = urlsplit(text.strip() if "://" in text else f"tcp://{text.strip()}")
        is_bare = not (parts.path.strip("/") or parts.query or parts.fragment or parts.username)
        if parts.scheme in ("tcp", "tls") and parts.hostname and is_bare and parts.port != 0:
            host = f"[{parts.hostname}]" if ":" in parts.hostname else parts.hostname
            return f"{parts.scheme}://{host}:{parts.port or SCHEDULER_PORT}"
    raise TetrisError(
        f"{quote(text)} is not a scheduler's address. Give one like tcp://HOST:{SCHEDULER_PORT}."
    )


def _cause(error: BaseException) -> str:
    """The innermost cause of an error, such as "Connection refused", less Dask's wrapping."""
    while (inner := error.__cause__) is not None:
        error = inner
    return str(getattr(error, "strerror", None) or error).rstrip(".")[:200] or "no reply"
