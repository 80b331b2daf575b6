"""`WorkerProcess`: a process with a pipe to its parent, which it never outlives."""

import contextlib
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import traceback
from collections.abc import Callable
from multiprocessing.connection import wait
from typing import Any, NamedTuple, NoReturn

STOPPING_SECONDS = 2.0  # For work to end the programs that it has started. Then it is killed.
NICENESS = 5  # Much higher, and any busy program would leave the worker almost no time.
_BELOW_NORMAL_PRIORITY_CLASS = 0x4000  # The same, on Windows.

# A fork would copy a window's threads and its OpenGL. A frozen program can spawn too, since
# tools/archive/entry.py calls `freeze_support`.
_SPAWNING = multiprocessing.get_context("spawn")


class Parent:
    """The process that started a worker, as the worker sees it."""

    def __init__(self, pipe: Any) -> None:
        self.pipe = pipe
        self.has_stopped = threading.Event()  # It has asked the worker to stop, or has gone.
        self.busy = threading.Lock()  # Held by work that has something to clear up before the end.


class WorkerProcess:
    """A process that runs `serve`. Once it has died, `pipe` raises `EOFError` or `OSError`."""

    def __init__(self, serve: Callable[[Parent], None]) -> None:
        self.pipe, far_end = _SPAWNING.Pipe()
        # Closing this pipe tells the worker to stop, and the system closes it if we are killed.
        # A shared `Event` has a lock, which a killed worker could leave held for ever.
        stop_reader, self._stop_writer = _SPAWNING.Pipe(duplex=False)
        # As a daemon, it is not waited for when Python exits.
        self._process = _SPAWNING.Process(
            target=_run, args=(serve, far_end, stop_reader), daemon=True
        )
        with far_end, stop_reader:  # While our copy of its end was open, no death would be seen.
            self._process.start()

    def lower_priority(self) -> None:
        """Make the process give way to this one, if the system allows that."""
        assert self._process.pid is not None
        if sys.platform == "win32":
            import ctypes

            handle = ctypes.c_void_p(self._process.sentinel)
            ctypes.windll.kernel32.SetPriorityClass(handle, _BELOW_NORMAL_PRIORITY_CLASS)
        else:
            with contextlib.suppress(OSError):
                own = os.getpriority(os.PRIO_PROCESS, 0)
                os.setpriority(os.PRIO_PROCESS, self._process.pid, own + NICENESS)

    def ask_to_stop(self) -> None:
        """Tell the process to end itself, which it does within `STOPPING_SECONDS`."""
        self._stop_writer.close()

    def kill(self) -> None:
        """Kill the process, without waiting. Any thread may call this."""
        self._process.kill()

    def end(self, after_seconds: float = 0) -> None:
        """Kill the process, unless it ends within this time, and reap it."""
        wait([self._process.sentinel], max(0, after_seconds))
        self.kill()
        self._process.join()
        self._stop_writer.close()

    @property
    def ending(self) -> str:
        """How the process ended, in words that follow "it"."""
        status = self._process.exitcode
        if status is not None and status < 0:
            return f"was ended by signal {-status} ({signal.strsignal(-status)})"
        return f"ended with status {status}"


class WorkerTraceback(Exception):
    """The traceback of an error in a worker, as text. It is shown as that error's cause."""


class Raised(NamedTuple):
    """An error on its way from a worker. Pickling drops a traceback, so that goes as text."""

    error: BaseException
    traceback: str

    def raise_here(self) -> NoReturn:
        raise self.error from WorkerTraceback(self.traceback)


def raised(error: BaseException) -> Raised:
    """An error as it can be sent. One that cannot be pickled becomes a `RuntimeError`."""
    text = "".join(traceback.format_exception(error))
    try:
        pickle.loads(pickle.dumps(error))
    except Exception:
        error = RuntimeError(f"{type(error).__name__}: {error}")
    return Raised(error, text)


# The rest runs in a worker.


def _run(serve: Callable[[Parent], None], pipe: Any, stop_reader: Any) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C is the parent's to act on.
    multiprocessing.current_process().daemon = False  # Or a bot could start no process of its own.
    parent = Parent(pipe)
    threading.Thread(target=_end_when_told, args=(parent, stop_reader), daemon=True).start()
    with contextlib.suppress(EOFError, ConnectionError):  # The parent has gone.
        serve(parent)


def _end_when_told(parent: Parent, stop_reader: Any) -> None:
    wait([stop_reader])
    parent.has_stopped.set()
    # Windows ends a process with no warning, and would leave its outside bots running.
    parent.busy.acquire(timeout=STOPPING_SECONDS)
    os.kill(os.getpid(), signal.SIGTERM)  # Elsewhere, a handler ends any that is left.
    # SIGTERM does nothing if it was ignored when the program was started.
    threading.Event().wait(STOPPING_SECONDS)
    os._exit(1)
