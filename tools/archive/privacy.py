"""Keeps the name of whoever makes an archive out of it."""

import os
import sys
from pathlib import Path


def hide_pythons_place(folder: Path, prefix: Path) -> None:
    """Blot out the folder of a Python that was compiled in its user's home, as pyenv's are.

    Its libraries have that path, and would also look there for others on a player's computer.
    """
    if sys.platform != "linux" or not prefix.is_relative_to(Path.home()):
        return
    old = os.fsencode(prefix)
    new = b"/dev/null".ljust(len(old), b"/")[: len(old)]  # As long, so that nothing has to move.
    for path in folder.rglob("*"):
        if path.is_file() and not path.is_symlink() and old in (data := path.read_bytes()):
            path.write_bytes(data.replace(old, new))
