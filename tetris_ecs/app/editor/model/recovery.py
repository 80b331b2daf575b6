"""Keeps unsaved work on disk, so that a kill loses none of it."""

import contextlib
import json
import secrets
from pathlib import Path
from typing import NamedTuple

import filelock

from tetris_ecs.app.editor.model.document import Document
from tetris_ecs.content.files.folders import home
from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.content.files.saving import copy_aside, discard, disk_errors, remove, save
from tetris_ecs.content.files.tables import Place
from tetris_ecs.content.files.toml_reader import check_format, read_bytes
from tetris_ecs.content.files.transactions import FileChange, bytes_of
from tetris_ecs.rules.errors import DiskError, NewerRelease, TetrisError
from tetris_ecs.rules.translatable import tr

RECOVERY_FORMAT = 1
_MOST_BYTES, _MOST_VALUES = 16 << 20, 2_000_000


class Joining(NamedTuple):
    """A puzzle that has no file yet, and joins a campaign when it is saved."""

    puzzle: Document
    campaign: Document
    replaces: Path | None = None  # The built-in level that it is a copy of.


class Typing(NamedTuple):
    """Text that is still being typed, and the way to its field."""

    tab: str
    part: Place  # The shape, the level or the page that the tab is showing.
    zone: int
    field: str
    text: str


class Recovery:
    """A recovery copy of one document.

    Each editor locks its own, so one that is not locked was left by an editor that died.
    """

    def __init__(self, path: Path | None = None) -> None:
        self.path = path or home() / "recovery" / f"{secrets.token_hex(6)}.json"
        self._lock = filelock.FileLock(self.path.with_suffix(".lock"), timeout=0)
        self._written: object = None  # What is in the file.
        # What else was going on in a copy that has been read.
        self.typing: Typing | None = None
        self.joins: tuple[Path | None, Path | None] | None = None  # Its campaign, and `replaces`.

    def autosave(
        self, document: Document, joining: Joining | None = None, typing: Typing | None = None
    ) -> None:
        data = {"format": RECOVERY_FORMAT, "kind": document.kind, "tables": document.typed}
        data |= {"path": document.path, "text": document.text, "typing": typing}
        data |= {"saved_names": document.saved_names}
        data |= {"joins": joining and (joining.campaign.path, joining.replaces)}
        if data == self._written:
            return
        with disk_errors(self.path):
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self._lock.acquire()
        save(self.path, json.dumps(data, default=str).encode())
        self._written = data  # Only now, so that a refused write is tried again.

    def forget(self) -> None:
        if self._written is not None or self._lock.is_locked:
            remove(self.path)
            self._written = None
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
            document.saved_names = {
                str(n): str(was) for n, was in data.get("saved_names", {}).items()
            }
            if data.get("typing"):
                tab, part, zone, field, text = data["typing"]
                self.typing = Typing(str(tab), tuple(part), int(zone), str(field), str(text))
            if data.get("joins"):
                campaign, replaces = (each and Path(each) for each in data["joins"])
                self.joins = campaign, replaces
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
                tr(
                    "Unsaved work cannot be opened ({reason}). It is kept as {path}.",
                    reason=error,
                    path=aside,
                )
            ) from None
        document.saved, self._written = None, data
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


def copies_following(old: Path, new: Path) -> list[FileChange]:
    """The changes by which the copies that wait to be recovered follow a file that is renamed."""
    was, now = (json.dumps(str(each)).encode() for each in (old, new))
    with disk_errors(folder := home() / "recovery", "read"):
        copies = [(path, bytes_of(path) or b"") for path in folder.glob("*.json")]
    return [FileChange(path, data, data.replace(was, now)) for path, data in copies if was in data]
