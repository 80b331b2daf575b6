"""A bundle in memory, from a folder or a zip. It is measured first, and none of it is run."""

import hashlib
import io
import os
import re
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content.files.bundles import CONTENT_FOLDERS
from tetris_ecs.content.files.manifest import DEVICES, MANIFEST, Manifest, key_for, manifest_from
from tetris_ecs.content.files.saving import disk_errors
from tetris_ecs.content.files.toml_reader import encoding_of, read_bytes, toml_in
from tetris_ecs.engine.modding.assets import ASSETS
from tetris_ecs.rules.errors import TetrisError, error_at, quote
from tetris_ecs.rules.limits import (
    MAX_BUNDLE_BYTES,
    MAX_BUNDLE_FILES,
    MAX_TYPED_BYTES,
    MAX_ZIP_BYTES,
)
from tetris_ecs.rules.translatable import tr, tr_number

ZIP_SUFFIX = ".zip"
_PYTHON = (".py", ".pyw", ".pyc", ".pyd", ".so")
_LITTER_FOLDERS = ("__macosx", "__pycache__")
_LITTER_FILES = ("thumbs.db", "desktop.ini", "icon\r")
_BACKUPS = ("~", ".bak")  # Editors leave these, and they hold what the author has deleted.
_IS_UTF_8, _NAME_ENCODINGS = 0x800, "ascii utf-8 cp850 cp866"
_MOST_ENTRIES = 5 * MAX_BUNDLE_FILES  # With its folders, and what archivers add.
_MOST_DEPTH, _MOST_NAME_BYTES = 12, 200
_UNPORTABLE = re.compile(r'[<>:"|?*\x00-\x1f\ud800-\udfff]|[. ]$')


class BundleArchive(NamedTuple):
    """A bundle's files, by their paths from its top, with "/" between the parts."""

    manifest: Manifest
    files: dict[str, bytes]

    @property
    def key(self) -> str:
        """The key that its title suggests. Where that is taken, it is installed under another."""
        return key_for(self.manifest.name)

    @property
    def python_files(self) -> list[str]:
        return [name for name in self.files if name.lower().endswith(_PYTHON)]

    @property
    def digest(self) -> str:
        """A hash of all its files."""
        listed = [(name, hashlib.sha256(data).digest()) for name, data in self.files.items()]
        return hashlib.sha256(repr(sorted(listed)).encode()).hexdigest()

    def write_to(self, folder: Path) -> None:
        """Unpack it into a folder that has just been made for it."""
        with disk_errors(folder):
            for name, data in self.files.items():
                (folder / name).parent.mkdir(parents=True, exist_ok=True)
                with (folder / name).open("xb") as file:
                    file.write(data)
                    file.flush()
                    os.fsync(file.fileno())

    def zipped(self) -> bytes:
        """A zip of its files, in one folder. The same files always give the same bytes."""
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, data in sorted(self.files.items()):
                entry = zipfile.ZipInfo(f"{self.key}/{name}")
                entry.create_system, entry.external_attr = 3, (stat.S_IFREG | 0o644) << 16
                archive.writestr(entry, data, zipfile.ZIP_DEFLATED)
        return packed.getvalue()


class _Member(NamedTuple):
    name: str
    size: int
    is_plain: bool  # It is no link, device or pipe.
    read: Callable[[], bytes]


def is_bundle(path: Path) -> bool:
    """Whether a path is meant as a bundle: a zip, a manifest, or a folder other than a mod's."""
    if os.path.isdir(path):  # noqa: PTH112 (Path's raises on a name that is too long)
        return (path / MANIFEST).is_file() or not (path / "__init__.py").is_file()
    return path.suffix.lower() == ZIP_SUFFIX or path.name.lower() == MANIFEST


def read_archive(source: Path) -> BundleArchive:
    """The bundle in a folder or a zip, unless it is unsafe or past a limit."""
    if source.name.lower() == MANIFEST:
        source = source.parent
    if os.path.isdir(source):  # noqa: PTH112
        with disk_errors(source, "read"):
            if MANIFEST not in (each.name.lower() for each in source.iterdir()):
                raise _no_manifest(source)  # Before a whole disk is looked through.
            return _archive(source, _folder_entries(source, ""))
    return archive_in_zip(read_bytes(source, MAX_ZIP_BYTES), source)


def archive_in_zip(data: bytes, source: Path) -> BundleArchive:
    """The bundle in a zip that is in memory. Errors call it `source`."""
    if data.count(b"PK\x01\x02") > _MOST_ENTRIES:  # Listing a million would take many seconds.
        raise _too_many(source)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            return _archive(source, _zip_entries(source, archive))
    except (zipfile.BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError) as error:
        if source.suffix.lower() != ZIP_SUFFIX:
            problem = tr(
                "a bundle is a zip or a folder. "
                "A single mod, puzzle or other file is copied into your own folder."
            )
            raise error_at(source, problem) from None
        problem = tr(
            "this is not a zip, or it is damaged ({reason}). Get another copy of it.", reason=error
        )
        raise error_at(source, problem) from None


def _is_hidden(part: str) -> bool:
    """Whether a file or a folder of this name is left out of a bundle.

    The search path skips these too, so no mod can hide from the question of trust in one.
    """
    return (part.startswith(".") and part != "..") or part.lower() in _LITTER_FOLDERS


def _folder_entries(folder: Path, prefix: str) -> Iterator[_Member]:
    for path in sorted(folder.iterdir()):
        status = path.lstat()
        if _is_hidden(path.name):
            continue
        if stat.S_ISDIR(status.st_mode) and prefix.count("/") <= _MOST_DEPTH:
            yield from _folder_entries(path, f"{prefix}{path.name}/")
        else:
            yield _Member(
                prefix + path.name, status.st_size, stat.S_ISREG(status.st_mode), path.read_bytes
            )


def _zip_entries(source: Path, archive: zipfile.ZipFile) -> Iterator[_Member]:
    for entry, spelt in zip(archive.infolist(), _names_in(archive), strict=True):
        name, kind = spelt.replace("\\", "/"), stat.S_IFMT(entry.external_attr >> 16)
        if entry.flag_bits & 1:
            raise error_at(source, tr("it has a password. Ask for one without."))
        # The other methods unpack without a bound, whatever size the zip states.
        if entry.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise error_at(source, tr("its compression is unusual. Pack it as an ordinary zip."))
        is_plain = kind in (0, stat.S_IFREG, stat.S_IFDIR)
        yield _Member(name, entry.file_size, is_plain, partial(_unzipped, archive, entry))


def _names_in(archive: zipfile.ZipFile) -> list[str]:
    """The decoded name of each entry.

    One that is not marked as UTF-8 may be that all the same, or in Explorer's code page.
    """
    entries = archive.infolist()
    unmarked = {e: e.filename.encode("cp437") for e in entries if not e.flag_bits & _IS_UTF_8}
    encoding = encoding_of(b"\n".join(unmarked.values()), _NAME_ENCODINGS)
    return [unmarked[e].decode(encoding) if e in unmarked else e.filename for e in entries]


def _unzipped(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    with archive.open(entry) as file:
        return file.read(entry.file_size + 1)


def _archive(source: Path, entries: Iterator[_Member]) -> BundleArchive:
    members: dict[str, _Member] = {}
    size = count = 0
    for entry in entries:
        parts = _checked_parts(source, entry)
        if entry.name.endswith("/") or not parts or any(map(_is_hidden, parts)):
            continue
        if parts[-1].lower() in _LITTER_FILES or parts[-1].lower().endswith(_BACKUPS):
            continue
        # macOS writes an accent apart from its letter, and the files that name this one do not.
        if (name := unicodedata.normalize("NFC", "/".join(parts))) in members:
            raise _twice(source, name)
        members[name], size, count = entry, size + entry.size, count + 1
        check_size(source, count, size)
    top = _top_folder(source, members)
    names = {name: _usual_case(name[len(top) :]) for name in members if name.startswith(top)}
    check_names(source, [*names.values()])
    files = {usual: members[name].read() for name, usual in names.items()}
    where = source / MANIFEST
    if len(files[MANIFEST]) > MAX_TYPED_BYTES:
        problem = tr(
            "the file is larger than the limit of {limit} MiB.", limit=MAX_TYPED_BYTES >> 20
        )
        raise error_at(where, problem)
    tables = toml_in(files[MANIFEST], where)
    # With no name, an installed bundle is called by its folder, which is named by its key.
    folder = Path(top).name or source.absolute().name.removesuffix(ZIP_SUFFIX)
    return BundleArchive(manifest_from(tables, where, key_for(folder) or folder), files)


def _checked_parts(source: Path, entry: _Member) -> list[str]:
    name = quote(entry.name)
    parts = [part for part in entry.name.split("/") if part not in ("", ".")]
    if ".." in parts or re.match(r"/|[A-Za-z]:", entry.name):
        problem = tr("the path {name} leaves the bundle, so it is refused.", name=name)
        raise error_at(source, problem)
    if len(parts) > _MOST_DEPTH:
        problem = tr(
            "{name} is in more folders than the limit of {limit}.", name=name, limit=_MOST_DEPTH
        )
        raise error_at(source, problem)
    if not entry.is_plain:
        raise error_at(source, tr("{name} is a link. A bundle holds only plain files.", name=name))
    return parts


def check_size(source: Path, count: int, size: int) -> None:
    """Refuse so many files, or so many bytes in all, if that is past a limit."""
    if count > MAX_BUNDLE_FILES:
        raise _too_many(source)
    if size > MAX_BUNDLE_BYTES:
        problem = tr(
            "it unpacks to more than the limit of {limit} MiB.", limit=MAX_BUNDLE_BYTES >> 20
        )
        raise error_at(source, problem)


def check_names(source: Path, names: list[str]) -> None:
    """Refuse what some system could not unpack, so that a bundle works wherever it is sent."""
    files: set[str] = set()
    for name in names:
        for part in name.split("/"):
            is_odd = (
                _UNPORTABLE.search(part) or "\\" in part or DEVICES.fullmatch(part.split(".")[0])
            )
            if is_odd or len(part.encode()) > _MOST_NAME_BYTES:
                problem = tr("{name} cannot name a file on every system.", name=quote(name))
                raise error_at(source, problem)
        if name.casefold() in files:
            raise _twice(source, name)
        files.add(name.casefold())
    for name in names:
        if any(folder.as_posix().casefold() in files for folder in Path(name).parents):
            raise _twice(source, Path(name).parent.as_posix())


def _top_folder(source: Path, names: Iterable[str]) -> str:
    """The folder that has the manifest. People zip that, its contents, or a folder around it."""
    tops = [name[: -len(MANIFEST)] for name in names if f"/{name.lower()}".endswith(f"/{MANIFEST}")]
    if not tops:
        raise _no_manifest(source)
    top = min(tops, key=len)
    if others := [each for each in tops if not each.startswith(top)]:
        problem = tr(
            "{one} and {other} are each a bundle. Unzip it, and install each folder.",
            one=quote(top),
            other=quote(others[0]),
        )
        raise error_at(source, problem)
    return top


def _usual_case(name: str) -> str:
    """A path with its top folder, or the manifest, in the lower case that the game expects.

    On Windows and macOS `Modes` is `modes`, so its author may never have noticed.
    """
    first, slash, rest = name.partition("/")
    known = (*CONTENT_FOLDERS, ASSETS) if slash else (MANIFEST,)
    return first.lower() + slash + rest if first.lower() in known else name


def _no_manifest(source: Path) -> TetrisError:
    problem = tr(
        "there is no bundle.toml in it, so it is no bundle. "
        "`tetris-ecs new bundle NAME` starts one."
    )
    return error_at(source, problem)


def _too_many(source: Path) -> TetrisError:
    problem = tr("it has more files than the limit of {limit}.", limit=tr_number(MAX_BUNDLE_FILES))
    return error_at(source, problem)


def _twice(source: Path, name: str) -> TetrisError:
    problem = tr("{name} is in it twice, or differs from another only in case.", name=quote(name))
    return error_at(source, problem)
