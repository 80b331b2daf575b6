"""An outside bot's process. No call waits for it, except those that say so.

Windows cannot poll a pipe, so each of the three has a thread. A fourth starts the process, and is
the one that ends and reaps it.
"""

import atexit
import contextlib
import json
import os
import signal
import subprocess
import sys
import threading
import time
from collections import deque
from collections.abc import Callable
from queue import SimpleQueue
from typing import IO, Any

from tetris_ecs.ai.tbp.command import Command, NoProgram, find_program
from tetris_ecs.ai.tbp.messages import Forfeit, Message, read_message
from tetris_ecs.rules.translatable import tr

QUITTING_SECONDS = 0.5  # A bot that has not quit by then is killed.
MOST_LINE_BYTES = 64 << 10
MOST_LINES_A_SECOND, MOST_BYTES_A_SECOND = 500, 1 << 20
MOST_UNREAD_MESSAGES = 16
_FLOOD = tr("it flooded the game with output")

_running: set["Program"] = set()


class Program:
    """A running outside bot, and its pipes. It starts as it is made, and must be closed."""

    def __init__(self, command: Command) -> None:
        self._outbox: SimpleQueue[bytes] = SimpleQueue()
        self._inbox: deque[Message] = deque()
        self._failure: Forfeit | NoProgram | None = None
        self._has_news, self._is_closing = threading.Event(), threading.Event()
        self._process: subprocess.Popen[bytes] | None = None
        self._stderr_tail = b""  # The end of its standard error.
        self._count_afresh = False
        _end_with_this_process()
        _running.add(self)
        self._supervisor = _start_thread(self._supervise, command)

    def send(self, kind: str, **attributes: Any) -> None:
        """Queue a message."""
        self._count_afresh = True  # However quickly it is asked, an answer is no flood.
        self._outbox.put(json.dumps({"type": kind} | attributes).encode() + b"\n")

    def take(self) -> Message | None:
        """The bot's next message, if one has come. After the last, this raises what ended it."""
        self._has_news.clear()
        failure = self._failure  # Read first, so that a message sent just before it is not missed.
        if self._inbox:
            return self._inbox.popleft()
        if failure is not None:
            raise failure
        return None

    def wait_for_news(self, seconds: float) -> None:
        """Wait until there is something to `take`, but no longer than this."""
        if not self._inbox:
            self._has_news.wait(seconds)

    def close(self) -> None:
        """Ask the bot to quit. It is killed if it does not, and reaped either way."""
        if not self._is_closing.is_set():
            self.send("quit")
            self._is_closing.set()
        self._outbox.put(b"")

    def wait_until_gone(self) -> None:
        """Close the program, and wait until it has been reaped."""
        self.close()
        self._supervisor.join(QUITTING_SECONDS + 5)

    def _fail(self, failure: Forfeit | NoProgram) -> None:
        self._failure = self._failure or failure
        self._has_news.set()
        self.close()

    # The four threads.

    def _supervise(self, command: Command) -> None:
        try:
            self._watch(_open(command))
        except NoProgram as error:
            self._fail(error)
        finally:
            _running.discard(self)

    def _watch(self, process: "subprocess.Popen[bytes]") -> None:
        self._process = process
        _start_thread(self._write, process.stdin)
        _start_thread(self._read, process.stdout)
        stderr_reader = _start_thread(self._read_stderr, process.stderr)
        self._is_closing.wait()
        try:
            status = process.wait(QUITTING_SECONDS)
            ended = tr("it ended with status {status}", status=status)
            reason = ended if status >= 0 else tr("it crashed or was killed")
        except subprocess.TimeoutExpired:
            reason = tr("it closed its output")
        self._kill()
        self._process = None  # Once it is reaped, its number may be given to another.
        process.wait()
        stderr_reader.join(QUITTING_SECONDS)
        last_line = self._stderr_tail.strip().rpartition(b"\n")[2]
        self._fail(Forfeit(reason, last_line.decode(errors="replace")))

    def _write(self, pipe: IO[bytes]) -> None:
        with contextlib.suppress(OSError), pipe:  # If it has gone, the reader finds that out.
            while line := self._outbox.get():
                pipe.write(line)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        """Read messages into the inbox.

        It stops at a flood, which would starve the frames of time.
        """
        since = lines = size = 0.0
        try:
            while line := pipe.readline(MOST_LINE_BYTES + 1):
                if self._count_afresh or time.monotonic() > since + 1:
                    self._count_afresh, since, lines, size = False, time.monotonic(), 0, 0
                lines, size = lines + 1, size + len(line)
                is_too_fast = lines > MOST_LINES_A_SECOND or size > MOST_BYTES_A_SECOND
                if is_too_fast or len(line) > MOST_LINE_BYTES:
                    raise Forfeit(_FLOOD)
                if (message := read_message(line)) is not None:
                    if len(self._inbox) >= MOST_UNREAD_MESSAGES:
                        raise Forfeit(_FLOOD)
                    self._inbox.append(message)
                    self._has_news.set()
        except Forfeit as forfeit:
            self._fail(forfeit)
        finally:
            pipe.close()
            self.close()

    def _read_stderr(self, pipe: IO[bytes]) -> None:
        """Drain standard error, saving its end.

        Left unread, the pipe would fill and stop the bot.
        """
        with pipe:
            while chunk := os.read(pipe.fileno(), 1 << 16):
                self._stderr_tail = (self._stderr_tail + chunk)[-1000:]

    def _kill(self) -> None:
        """Kill the process and, outside Windows, whatever it has started."""
        if (process := self._process) is not None:
            with contextlib.suppress(OSError):  # It has gone already.
                if sys.platform == "win32":
                    process.kill()
                else:
                    os.killpg(process.pid, signal.SIGKILL)


def _start_thread(run: Callable[[Any], None], argument: Any) -> threading.Thread:
    thread = threading.Thread(target=run, args=(argument,), name="outside bot", daemon=True)
    thread.start()
    return thread


def _open(command: Command) -> "subprocess.Popen[bytes]":
    """Start a program apart from the terminal, so that Ctrl+C reaches only the game.

    If it reached the bot, that would count as a forfeit.
    """
    program, pipe = find_program(command), subprocess.PIPE
    apart: dict[str, Any] = {"start_new_session": True}
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NO_WINDOW}
    try:
        words = [program, *command[1:]]
        return subprocess.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe, **apart)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        problem = tr(
            "The program {program} cannot be started: {cause}.",
            program=repr(command[0]),
            cause=cause,
        )
        raise NoProgram(problem) from None


@atexit.register
def end_every_program() -> None:
    """Kill and reap every outside bot, since this process is about to end."""
    programs = list(_running)
    for program in programs:
        program.close()
        program._kill()
    for program in programs:
        program.wait_until_gone()


def _end_with_this_process() -> None:
    """Kill the bots on a signal that would otherwise end Python with no `finally` or `atexit`."""
    if sys.platform != "win32" and threading.current_thread() is threading.main_thread():
        for number in (signal.SIGTERM, signal.SIGHUP):
            if signal.getsignal(number) == signal.SIG_DFL:
                signal.signal(number, _end_by_signal)


def _end_by_signal(number: int, frame: object) -> None:
    # The main thread may have been stopped with any lock held, so this takes none.
    for program in list(_running):
        if (process := program._process) is not None:
            program._kill()
            with contextlib.suppress(ChildProcessError):  # Its own thread has reaped it.
                os.waitpid(process.pid, 0)
    signal.signal(number, signal.SIG_DFL)
    signal.raise_signal(number)
