"""Keeps unsaved work on disk, so that a kill loses none of it."""

import contextlib
import json
import secrets
from pathlib import Path

import filelock

from tetris_ecs.ecs.errors import DiskError, NewerRelease, TetrisError
from tetris_ecs.editor.model.document import Document
from tetris_ecs.files.folders import home
from tetris_ecs.files.parse_limits import parse_json
from tetris_ecs.files.saving import copy_aside, discard, disk_errors, remove, save
from tetris_ecs.files.toml_reader import check_format, read_bytes

RECOVERY_FORMAT = 1
_MOST_BYTES, _MOST_VALUES = 16 << 20, 2_000_000


class Recovery:
    """Each editor locks a file of its own. One that is not locked was left by a dead one."""

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "recovery" / f"{secrets.token_hex(6)}.json"
        self._lock = filelock.FileLock(self.path.with_suffix(".lock"), timeout=0)
        self._kept: object = None  # The tables that are in the file.

    def keep(self, document: Document) -> None:
        if document.tables is self._kept:
            return
        with disk_errors(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        data = {"format": RECOVERY_FORMAT, "kind": document.kind, "tables": document.tables}
        data |= {"path": document.path and str(document.path), "text": document.text}
        save(self.path, json.dumps(data).encode())
        self._kept = document.tables  # Only now, so that a refused write is tried again.

    def forget(self) -> None:
        if self._kept is not None or self._lock.is_locked:
            remove(self.path)
            self._kept = None
            self.release()
            discard(self.path.with_suffix(".lock"))

    def release(self) -> None:
        with contextlib.suppress(OSError):
            self._lock.release(force=True)

    def _read(self) -> Document:
        try:
            data = parse_json(read_bytes(self.path, _MOST_BYTES), self.path, _MOST_VALUES)
            check_format(data["format"], RECOVERY_FORMAT, self.path)
            path = Path(data["path"]) if data["path"] else None
            document = Document(data["kind"], data["tables"], path, str(data["text"]))
        except (NewerRelease, DiskError):
            self.release()
            raise
        except (
            TetrisError,
            ValueError,
            TypeError,
            KeyError,
            AttributeError,
            RecursionError,
        ) as error:
            aside = copy_aside(self.path, "damaged")
            self.forget()
            raise TetrisError(
                f"Unsaved work cannot be opened ({error}). It is kept as {aside}."
            ) from None
        document.saved, self._kept = None, document.tables
        return document


def left_behind() -> tuple[Recovery, Document] | None:
    """Work that an editor never saved, and its file, which is now this process's."""
    for path in sorted((home() / "recovery").glob("*.json")):
        recovery = Recovery(path)
        try:
            recovery._lock.acquire()
        except OSError:
            continue
        return recovery, recovery._read()
    return None
