"""The one way that a file is written: the old goes only once the new is safe.

So a kill or a full disk leaves the old data or the new, and never a part. Whatever the system
refuses is a `DiskError`, which `retries.py` tries again.
"""

import contextlib
import contextvars
import itertools
import os
import secrets
import shutil
import stat
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import BinaryIO, Literal

from tetris_ecs.content.files.folders import exports_folder, home
from tetris_ecs.rules.errors import DiskError, error_at, located
from tetris_ecs.rules.translatable import tr, tr_join

Attempt = Literal["saved", "read", "removed", "changed", "made"]  # What a file was to be.

LOCK_WAIT_SECONDS = 5
LITTER_SECONDS = 600  # A draft that has lain untouched for so long was left by a kill.
_DRAFTS = f".{'[0-9a-f]' * 12}.part"
_swept: set[Path] = set()
_MOVE_WAITS_SECONDS = (0.01, 0.02, 0.05, 0.1, 0.2)
_IN_USE = (5, 32)  # Windows's numbers for "access is denied" and "used by another process".
_may_wait = contextvars.ContextVar("may_wait", default=True)


def wait_seconds() -> float:
    """How long to wait for a file that another program is using."""
    return LOCK_WAIT_SECONDS if _may_wait.get() else 0


@contextlib.contextmanager
def without_waiting() -> Iterator[None]:
    """Make saves fail at once on a busy file. This suits one in mid-play that can be retried."""
    token = _may_wait.set(False)
    try:
        yield
    finally:
        _may_wait.reset(token)


@contextlib.contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    """A file to write, which takes the place and the permissions of `path` once it is whole."""
    with disk_errors(path):
        target = Path(os.path.realpath(path))  # Write through a link, and leave it a link.
        is_old = is_there(target)
        if is_old and not stat.S_ISREG(target.stat().st_mode):
            raise error_at(path, tr("this is not a file. Give the path of one."))
        with _draft_for(target, like=target if is_old else None) as file:
            yield file
    if target.parent not in _swept:  # Once is enough, and it may hold thousands of replays.
        sweep_drafts(target.parent)


def save(path: Path, data: bytes) -> None:
    """Write a whole file at once. If that fails, the old one is left as it was."""
    with saving(path) as file:
        file.write(data)


class NewFile:
    """A file that replaces no other: if its name is taken, it gets a number, as in `NAME (2)`.

    The name is chosen only once the file is whole, since writing it may take minutes.
    """

    def __init__(self, path: Path) -> None:
        self.path = path  # After the save, the one that it has.

    @contextlib.contextmanager
    def saving(self) -> Iterator[BinaryIO]:
        with disk_errors(self.path), _draft_for(self.path, None, self._take_free_name) as file:
            yield file

    def _take_free_name(self, draft: Path, wanted: Path) -> None:
        suffix = ".tar.gz" if wanted.name.endswith(".tar.gz") else wanted.suffix
        stem = wanted.name.removesuffix(suffix)
        others = (wanted.with_name(f"{stem} ({number}){suffix}") for number in itertools.count(2))
        with locked(exports_folder()):  # Or another copy might choose the same name.
            paths = itertools.chain([wanted], others)
            free = next(path for path in paths if not (is_there(path) or path.is_symlink()))
            self.path = move(draft, free)


def numbered(stem: str) -> Iterator[str]:
    """Names to try in turn: `STEM`, `STEM-2`, `STEM-3` and so on."""
    return (f"{stem}-{number}" if number > 1 else stem for number in itertools.count(1))


def free_name(folder: Path, stem: str) -> Path:
    """The first of `STEM-1`, `STEM-2` and so on that nothing in the folder has."""
    paths = (folder / f"{stem}-{number}" for number in itertools.count(1))
    return next(path for path in paths if not is_there(path))


def set_aside(path: Path, stem: str) -> Path:
    """Move a folder that is somebody's work into `set-aside`, in place of deleting it."""
    (folder := home() / "set-aside").mkdir(exist_ok=True)
    return move(path, free_name(folder, stem))


def copy_aside(path: Path, why: str) -> Path:
    """Copy a file to a name that nothing else has, like `NAME.why-1`."""
    with disk_errors(path):
        aside = free_name(path.parent, f"{path.name}.{why}")
        with path.open("rb") as old, _draft_for(aside, like=path) as copy:
            shutil.copyfileobj(old, copy)
    return aside


def save_keeping_old(path: Path, data: bytes, why: str) -> Path:
    """Save over a file that must not be lost, and return the path of its copy."""
    aside = copy_aside(path, why)
    try:
        save(path, data)
    except DiskError:
        discard(aside)  # The old one is still in its place.
        raise
    return aside


@contextlib.contextmanager
def _draft_for(
    target: Path, like: Path | None, put: Callable[[Path, Path], object] | None = None
) -> Iterator[BinaryIO]:
    """Open a temporary file that replaces the target once it is whole, unless `put` is to move it.

    If this raises, the target is as it was.
    """
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f".{secrets.token_hex(6)}.part")
    mode = 0o666 if like is None else like.stat().st_mode & 0o777
    try:
        with open(
            draft, "xb", opener=lambda name, flags: os.open(name, flags, mode | 0o200)
        ) as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        if like is not None and os.name == "posix":
            with contextlib.suppress(PermissionError):  # A memory stick has no permissions.
                draft.chmod(mode)  # The umask has taken some away.
        (put or move)(draft, target)
    except BaseException:
        discard(draft)
        raise
    _sync_folder(target.parent)


def move(old: Path, new: Path) -> Path:
    """Rename a file or a folder, and return its new path. A file replaces any other.

    Windows refuses while any program, such as a virus scanner, is reading a file that is involved.
    """
    for seconds in _MOVE_WAITS_SECONDS if wait_seconds() else ():
        try:
            return old.replace(new)
        except PermissionError:
            time.sleep(seconds)
    return old.replace(new)


def _sync_folder(folder: Path) -> None:
    """Flush a folder, so that a power cut cannot undo a renaming. Not every system can."""
    with contextlib.suppress(OSError):
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


def is_there(path: Path) -> bool:
    """Whether a file exists.

    A failing disk raises, where `Path.exists` might say no and the file would then be written over.
    """
    with disk_errors(path, "read"):
        try:
            path.stat()
        except (FileNotFoundError, NotADirectoryError):
            return False
    return True


def remove(path: Path) -> None:
    """Delete a file if it is there. A refusal is a `DiskError`."""
    with disk_errors(path, "removed"):
        path.unlink(missing_ok=True)


def discard(path: Path) -> None:
    """Remove a file that does no harm if it stays."""
    with contextlib.suppress(OSError):
        path.unlink()


def sweep_drafts(folder: Path) -> None:
    """Delete the old half-written files that a killed process left in this folder."""
    _swept.add(Path(os.path.realpath(folder)))
    with contextlib.suppress(OSError):
        for draft in folder.glob(_DRAFTS):
            if time.time() - draft.stat().st_mtime > LITTER_SECONDS:
                discard(draft)


@contextlib.contextmanager
def locked(path: Path, *, if_possible: bool = False) -> Iterator[None]:
    """Keep other running copies of the game from changing a file meanwhile.

    With `if_possible`, a lock that cannot be made at all is done without.
    """
    import filelock  # Slow to import, and only saving needs it.

    lock = filelock.FileLock(path.with_name(f".{path.name}.lock"), timeout=wait_seconds())
    with disk_errors(path):
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            lock.acquire()
        except OSError as error:
            if isinstance(error, TimeoutError) or not if_possible:
                raise
    try:
        yield
    finally:
        with contextlib.suppress(OSError):  # The work is done, and must not be reported as failed.
            lock.release()


@contextlib.contextmanager
def disk_errors(path: Path, attempt: Attempt = "saved") -> Iterator[None]:
    """Turn the system's errors into a `DiskError` that names the file and a remedy."""
    try:
        yield
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        if isinstance(error, TimeoutError):
            reason, remedy = tr("another copy of the game is using it"), tr("Close that copy.")
        elif getattr(error, "winerror", None) in _IN_USE:
            remedy = tr("Close any program that has it open, and check that it is not read-only.")
        else:
            remedy = tr("Check that the disk has room and that the folder can be written to.")
        raise DiskError(located(path, tr_join(" ", (_refusal(attempt, reason), remedy)))) from None


def _refusal(attempt: Attempt, reason: object) -> str:
    return {
        "saved": tr("this cannot be saved ({reason}).", reason=reason),
        "read": tr("this cannot be read ({reason}).", reason=reason),
        "removed": tr("this cannot be removed ({reason}).", reason=reason),
        "changed": tr("this cannot be changed ({reason}).", reason=reason),
        "made": tr("this cannot be made ({reason}).", reason=reason),
    }[attempt]
