"""Writes files so that a kill or a full disk leaves the old data or the new, and never a part."""

import contextlib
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
