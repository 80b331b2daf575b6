"""Changes several files as one: after a failure or a kill, all of them have changed or none has.

What is wanted is written to a journal first. A failure puts the old files back at once, and the
journal that a kill leaves is carried out at the next start.
"""

import base64
import contextlib
import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content.files.folders import home
from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.content.files.saving import discard, is_there, locked, remove, save, set_aside
from tetris_ecs.content.files.toml_reader import check_format, read_bytes
from tetris_ecs.rules.errors import DiskError, TetrisError
from tetris_ecs.rules.translatable import tr, tr_join

JOURNAL_FORMAT = 1
_MOST_BYTES = 256 << 20  # A file that is too large to open can still be moved or deleted.


class FileChange(NamedTuple):
    """A file's bytes before and after. None is no file."""

    path: Path
    before: bytes | None
    after: bytes | None

    def undone(self) -> "FileChange":
        return FileChange(self.path, self.after, self.before)


def bytes_of(path: Path) -> bytes | None:
    """What a file holds now, or None if there is none."""
    return read_bytes(path, _MOST_BYTES) if is_there(path) else None


def commit(changes: Sequence[FileChange]) -> None:
    """Make these changes, all or none. Refused if any file is no longer as it was before."""
    with _editing():
        if len(changes) > 1:
            _finish()  # There is only one journal.
        for change in changes:
            if bytes_of(change.path) != change.before:
                raise DiskError(
                    tr("{path} has changed since, so nothing has been done.", path=change.path)
                )
        if len(changes) == 1:  # One save is whole or nothing already.
            _write(changes[0])
        elif changes:
            _write_together(changes)


def finish_interrupted() -> None:
    """Carry out the changes that a kill has left half made, if there are any."""
    if is_there(_journal()):
        with _editing():
            _finish()


def _journal() -> Path:
    return home() / "unfinished-changes.json"


def _editing() -> contextlib.AbstractContextManager[None]:
    # One lock for all files, so that none is left beside them. A user whose own folder has failed
    # must still be able to save one file somewhere else.
    return locked(home() / "editor", if_possible=True)


def _write(change: FileChange) -> None:
    if change.after is None:
        remove(change.path)
    else:
        save(change.path, change.after)


def _write_together(changes: Sequence[FileChange]) -> None:
    rows = [[str(path), *map(_as_text, contents)] for path, *contents in changes]
    save(_journal(), json.dumps({"format": JOURNAL_FORMAT, "changes": rows}).encode())
    try:
        for change in changes:
            _write(change)
    except TetrisError as error:
        try:
            _write_pending([change.undone() for change in reversed(changes)])
        except TetrisError:
            promise = tr("The change will be finished once it can be.")
            raise DiskError(tr_join(" ", (str(error), promise))) from None
        raise
    discard(_journal())  # If it stays, it has nothing left to do.


def _finish() -> None:
    if not is_there(journal := _journal()):
        return
    data = read_bytes(journal, 4 * _MOST_BYTES)
    try:
        record = parse_json(data, journal)
        version, rows = record["format"], record["changes"]
        changes = [FileChange(Path(path), *map(_as_bytes, rest)) for path, *rest in rows]
    except (TetrisError, ValueError, TypeError, KeyError):
        aside = set_aside(journal, journal.name)
        raise TetrisError(
            tr("A record of unfinished changes is damaged. It is {path}.", path=aside)
        ) from None
    check_format(version, JOURNAL_FORMAT, journal)
    _write_pending(changes)


def _write_pending(changes: Sequence[FileChange]) -> None:
    """Make the changes that are still to be made, and remove the journal.

    A file that is not as it was before has been done, or has been edited since, and stays.
    """
    for change in changes:
        if bytes_of(change.path) == change.before:
            _write(change)
    remove(_journal())


def _as_text(data: bytes | None) -> str | None:
    return None if data is None else base64.b64encode(data).decode()


def _as_bytes(text: str | None) -> bytes | None:
    return None if text is None else base64.b64decode(text)
