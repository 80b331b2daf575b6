"""Opens a folder in the system's file manager."""

import os
import subprocess
import sys
import threading
from pathlib import Path

_REFUSAL_SECONDS = 0.25  # A launcher that finds no file manager has given up by then.


def open_folder(folder: Path) -> bool:
    """Have the desktop show a folder. Returns False if it has nothing to show one with."""
    path = str(folder.absolute())  # So that it is never taken for an option.
    try:
        if sys.platform == "win32":
            os.startfile(path)
            return True
        launcher = subprocess.Popen(
            ["open" if sys.platform == "darwin" else "xdg-open", path],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,  # The file manager may outlast the game.
        )
    except OSError:
        return False
    # Some launchers run for as long as the file manager does.
    waiter = threading.Thread(target=launcher.wait, daemon=True)
    waiter.start()
    waiter.join(_REFUSAL_SECONDS)
    return not launcher.returncode
