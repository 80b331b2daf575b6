"""`FailureLog`: the log and the dialog of a game that was started with no terminal."""

import contextlib
import faulthandler
import platform
import sys
import tempfile
import time
import traceback
from pathlib import Path
from typing import TextIO

from tetris_ecs.app.desktop.dialog import show_error
from tetris_ecs.app.desktop.icon import TITLE
from tetris_ecs.content.files.folders import frozen_program, home

LOG_FILE = "log.txt"
MOST_LOG_BYTES = 1_000_000  # A longer log is started again.


class FailureLog:
    """The file that takes the place of a terminal. It stays open until the program ends."""

    def __init__(self) -> None:
        self._file = _open_log()
        if self._file is None:
            return
        if not faulthandler.is_enabled():
            # A crash inside a driver leaves no chance to show anything, but this is still written.
            faulthandler.enable(self._file)
        # A windowed program on Windows has neither stream, and much code expects both.
        sys.stdout, sys.stderr = sys.stdout or self._file, sys.stderr or self._file

    def report(self, message: str, error: BaseException) -> None:
        """Write the error's traceback, and then show the message and where the log is."""
        if self._file is not None:
            with contextlib.suppress(OSError):  # The disk is full, so the message is all there is.
                self._file.write(f"\n{_heading()}\n{message}\n")
                traceback.print_exception(error, file=self._file)
                message += f"\n\nThe details are in {self._file.name}"
        show_error(_program_name(), message)


def _open_log() -> TextIO | None:
    """The log in the user's folder, or else in a temporary one, or None if neither can be made."""
    for folder in (home, lambda: Path(tempfile.mkdtemp(prefix="tetris-ecs-"))):
        with contextlib.suppress(OSError):
            path = folder() / LOG_FILE
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and path.stat().st_size > MOST_LOG_BYTES:
                path.write_bytes(b"")
            return path.open("a", buffering=1, encoding="utf-8", errors="backslashreplace")
    return None


def _heading() -> str:
    from importlib.metadata import version  # Slow, and needed only after a failure.

    system = f"Python {platform.python_version()} on {platform.platform()}"
    return f"{time.strftime('%Y-%m-%d %H:%M:%S')}, {TITLE} {version('tetris-ecs')}, {system}"


def _program_name() -> str:
    """The game's title, unless this is an archive's program that has been given another name."""
    name = Path(sys.executable).stem
    return name if frozen_program() and name != "tetris-ecs" else TITLE
