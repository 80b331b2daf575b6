"""Keeps the name of whoever makes an archive out of it."""

import os
import sys
from pathlib import Path


def hide_pythons_place(folder: Path, prefix: Path) -> None:
    """Blot out the home folder in the path of a Python that was compiled there, as pyenv's are.

    Its libraries have that path, and would also look there for others on a player's computer.
    """
    if sys.platform != "linux" or not prefix.is_relative_to(Path.home()):
        return
    old, home = os.fsencode(prefix), os.fsencode(Path.home())
    # It keeps its length, so that nothing has to move. It keeps its end too, since the linker lets
    # other strings share that, as Python's version does.
    new = b"/".ljust(len(home), b"_") + old[len(home) :]
    for path in folder.rglob("*"):
        if path.is_file() and not path.is_symlink() and old in (data := path.read_bytes()):
            path.write_bytes(data.replace(old, new))
