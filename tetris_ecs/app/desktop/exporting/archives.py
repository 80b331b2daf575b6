"""Reads and writes the files of a build.

They go from one archive to another through memory. They never touch the disk, since Windows would
lose their links and their permissions.
"""

import gzip
import io
import lzma
import posixpath
import stat
import tarfile
import time
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path, PurePosixPath
from typing import BinaryIO, NamedTuple

from tetris_ecs.content.files.saving import disk_errors
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import tr, tr_number

MAX_BUILD_FILES = 30_000
MAX_BUILD_BYTES = 512 << 20
# A build takes a few seconds at this level. The xz that it came in would take over a minute.
_COMPRESSION = 5
_TAR_KINDS = {
    tarfile.REGTYPE: stat.S_IFREG,
    tarfile.SYMTYPE: stat.S_IFLNK,
    tarfile.DIRTYPE: stat.S_IFDIR,
}
_DAMAGE = (
    *(tarfile.TarError, zipfile.BadZipFile, gzip.BadGzipFile, lzma.LZMAError, zlib.error),
    *(EOFError, ValueError, NotImplementedError),
)

Report = Callable[[float], object]  # It is told the share that is done. It may raise, to cancel.


class BuildFile(NamedTuple):
    """A file of a build. The data of a symbolic link is the path that it leads to."""

    data: bytes
    is_executable: bool = False
    is_link: bool = False


BuildFiles = dict[str, BuildFile]  # By their paths, with "/" between the parts.


class _Listed(NamedTuple):
    """A file that has not been read yet."""

    name: str
    mode: int  # Its kind and its permissions, as `stat` gives them.
    size: int
    read: Callable[[], bytes]
    share: float  # How far through the whole it is.


def read_packed(path: Path, report: Report) -> BuildFiles:
    """The files of a zip or a tar, unless it is damaged, unsafe or past a limit."""
    with disk_errors(path, "read"), path.open("rb") as file:
        try:
            is_zip = file.peek(2).startswith(b"PK")
            listed = _in_zip(file) if is_zip else _in_tar(file, path.stat().st_size)
            return _read(path, listed, report)
        except _DAMAGE:
            message = tr("{path} is damaged, or is not a build. Get another copy of it.", path=path)
            raise TetrisError(message) from None


def read_unpacked(folder: Path, parts: Iterable[Path], report: Report) -> BuildFiles:
    """The files in these parts of a folder, named as an archive of the folder would name them."""
    with disk_errors(folder, "read"):
        paths = [path for part in parts for path in _files_under(part)]
        listed = (
            _on_disk(path, f"top/{path.relative_to(folder).as_posix()}", number / len(paths))
            for number, path in enumerate(paths)
        )
        return _read(folder, listed, report)


def _files_under(path: Path) -> Iterator[Path]:
    if path.is_dir() and not path.is_symlink():
        for each in sorted(path.iterdir()):
            yield from _files_under(each)
    else:
        yield path


def _on_disk(path: Path, name: str, share: float) -> _Listed:
    def read() -> bytes:
        return path.readlink().as_posix().encode() if path.is_symlink() else path.read_bytes()

    status = path.lstat()
    return _Listed(name, status.st_mode, status.st_size, read, share)


def _in_zip(file: BinaryIO) -> Iterator[_Listed]:
    with zipfile.ZipFile(file) as archive:

        def read(entry: zipfile.ZipInfo) -> bytes:
            with archive.open(entry) as opened:
                return opened.read(entry.file_size + 1)  # The size may be a lie.

        entries = [each for each in archive.infolist() if not each.is_dir()]
        for number, entry in enumerate(entries):
            # The other methods unpack without a bound, whatever is asked for.
            is_usual = entry.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
            if entry.flag_bits & 1 or not is_usual:
                raise NotImplementedError("a password, or an unusual compression")
            mode = entry.external_attr >> 16
            mode |= 0 if stat.S_IFMT(mode) else stat.S_IFREG  # Explorer records no kind.
            share = number / len(entries)
            yield _Listed(entry.filename, mode, entry.file_size, partial(read, entry), share)


def _in_tar(file: BinaryIO, size: int) -> Iterator[_Listed]:
    with tarfile.open(fileobj=file, encoding="utf-8", errors="strict") as archive:

        def read(entry: tarfile.TarInfo) -> bytes:
            opened = archive.extractfile(entry) if entry.isfile() else None
            return opened.read() if opened else entry.linkname.encode()

        for entry in archive:
            mode = _TAR_KINDS.get(entry.type, 0) | stat.S_IMODE(entry.mode)
            yield _Listed(entry.name, mode, entry.size, partial(read, entry), file.tell() / size)
        if archive.fileobj is not None:
            archive.fileobj.read(1 << 20)  # The checksum of the whole is tested only at its end.


def _read(source: Path, listed: Iterable[_Listed], report: Report) -> BuildFiles:
    files, size = BuildFiles(), 0
    for count, entry in enumerate(listed, 1):
        size += entry.size
        if count > MAX_BUILD_FILES or size > MAX_BUILD_BYTES:
            raise _too_large(source)
        if stat.S_ISDIR(entry.mode):  # Unpacking makes each folder that a file needs.
            continue
        name, is_link = entry.name.removeprefix("./"), stat.S_ISLNK(entry.mode)
        if not (_is_plain_path(name) and (is_link or stat.S_ISREG(entry.mode))):
            raise _unsafe(source, name)
        files[name] = BuildFile(entry.read(), bool(entry.mode & stat.S_IXUSR), is_link)
        report(entry.share)
    _check_links(source, files)
    return files


def _is_plain_path(path: str) -> bool:
    """Whether a path only goes down into folders, on any system."""
    return {"", ".", ".."}.isdisjoint(path.split("/")) and set("\\:\0").isdisjoint(path)


def _check_links(source: Path, files: BuildFiles) -> None:
    """Refuse a link that leads out of the top folder, by itself or by way of another."""
    folders = {str(each).casefold() for name in files for each in PurePosixPath(name).parents}
    for name, file in files.items():
        if not file.is_link:
            continue
        folder, target = posixpath.dirname(name), file.data.decode(errors="replace")
        while target.startswith("../"):
            folder, target = posixpath.dirname(folder), target.removeprefix("../")
        if not (folder and _is_plain_path(target)) or name.casefold() in folders:
            raise _unsafe(source, name)


def _unsafe(source: Path, name: str) -> TetrisError:
    message = tr("{path}: {name} could lead outside the build.", path=source, name=quote(name))
    return TetrisError(message)


def _too_large(source: Path) -> TetrisError:
    return TetrisError(
        tr(
            "{path} is past the limit for a build, of {files} files and {size} MiB.",
            path=source,
            files=tr_number(MAX_BUILD_FILES),
            size=MAX_BUILD_BYTES >> 20,
        )
    )


def write_zip(out: BinaryIO, files: BuildFiles, report: Report) -> None:
    """Write a zip, with the links and the permissions that macOS reads from one."""
    now = time.localtime()[:6]
    with zipfile.ZipFile(out, "w") as archive:
        for name, file in _reported(files, report):
            entry = zipfile.ZipInfo(name, now)
            kind = stat.S_IFLNK if file.is_link else stat.S_IFREG
            entry.create_system, entry.external_attr = 3, (kind | _permissions(file)) << 16  # Unix.
            archive.writestr(entry, file.data, zipfile.ZIP_DEFLATED, _COMPRESSION)


def write_tar(out: BinaryIO, files: BuildFiles, report: Report) -> None:
    """Write a `.tar.gz`."""
    now = int(time.time())
    with (
        gzip.GzipFile("", "wb", _COMPRESSION, out) as packed,  # Or it would record a draft's name.
        tarfile.open(fileobj=packed, mode="w", encoding="utf-8") as archive,
    ):
        for name, file in _reported(files, report):
            entry = tarfile.TarInfo(name)
            entry.mode, entry.mtime = _permissions(file), now
            if file.is_link:
                entry.type, entry.linkname = tarfile.SYMTYPE, file.data.decode(errors="replace")
            else:
                entry.size = len(file.data)
            archive.addfile(entry, io.BytesIO(file.data))


def _permissions(file: BuildFile) -> int:
    return 0o755 if file.is_executable or file.is_link else 0o644


def _reported(files: BuildFiles, report: Report) -> Iterator[tuple[str, BuildFile]]:
    total, done = sum(len(file.data) for file in files.values()), 0
    for name, file in files.items():
        report(done / total)
        yield name, file
        done += len(file.data)
