"""Writes files so that a kill or a full disk leaves the old data or the new, and never a part."""

import contextlib
import itertools
import os
import secrets
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from tetris_ecs.ecs.errors import TetrisError


@contextlib.contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place of `path` once it is whole."""
    with disk_errors(path):
        target = Path(os.path.realpath(path))  # Write through a link, and leave it a link.
        if target.exists() and not target.is_file():
            raise TetrisError(f"{path}: this is not a file. Give the path of one.")
        target.parent.mkdir(parents=True, exist_ok=True)
        draft = target.with_name(f".{secrets.token_hex(6)}.part")
        try:
            with draft.open("xb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def save(path: Path, data: bytes) -> None:
    with saving(path) as file:
        file.write(data)


def set_aside(path: Path, why: str = "damaged") -> Path:
    """Move a damaged file out of the way, to a name that nothing else has."""
    with disk_errors(path):
        names = (path.with_name(f"{path.name}.{why}-{n}") for n in itertools.count(1))
        return path.rename(next(name for name in names if not name.exists()))


@contextlib.contextmanager
def locked(path: Path) -> Iterator[None]:
    """Keep other running copies of the game from changing a file meanwhile."""
    import filelock  # Slow to import, and only saving needs it.

    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), timeout=5)
    with disk_errors(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


@contextlib.contextmanager
def disk_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise TetrisError(
            f"{path}: this cannot be saved ({reason}). "
            "Check that the disk has room and that the folder can be written to."
        ) from None
