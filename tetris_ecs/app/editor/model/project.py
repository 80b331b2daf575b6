"""An index of the files that may refer to each other, which is kept up to date with the disk.

It covers the user's folder, their bundles, and the folders of the files that are open.
"""

import contextlib
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.app.editor.model.document import tables_of
from tetris_ecs.app.editor.model.kinds import BLANKS, untitled
from tetris_ecs.content.files.bundles import bundle_folder_of, own_bundles
from tetris_ecs.content.files.folders import home, is_shipped
from tetris_ecs.content.files.places import MODS
from tetris_ecs.content.files.tables import Tables
from tetris_ecs.content.files.toml_reader import decoded, read_bytes
from tetris_ecs.content.kind_key import without_kind
from tetris_ecs.content.kinds import FILE_TYPES, kind_if_ours
from tetris_ecs.content.references import Reference, references_in
from tetris_ecs.content.rulesets import MAX_EXTENDS
from tetris_ecs.rules.errors import DiskError, TetrisError
from tetris_ecs.rules.limits import MAX_TYPED_BYTES
from tetris_ecs.rules.translatable import tr

WORK_A_FRAME = 300  # Files whose dates are looked at.
_WORK_OF_READING = 20  # Reading one takes about as long as looking at so many.


class TypedTables(NamedTuple):
    """A file's tables as they are typed, on the disk or in the editor. They may have faults."""

    kind: str
    path: Path | None  # None for a document that has not been saved.
    tables: Tables

    @property
    def place(self) -> Path:
        return self.path or untitled(self.kind)

    @property
    def title(self) -> str:
        return str(self.tables.get("name", self.place.stem))


class IndexedFile(NamedTuple):
    """One file as it was last read."""

    stamp: object  # It changes whenever the file does.
    real_path: Path
    data: bytes = b""
    source: TypedTables | None = None  # None if it is not TOML of ours.
    references: tuple[Reference, ...] = ()
    named_paths: tuple[str, ...] = ()  # Those of its references that may lead anywhere.


def real(path: Path) -> Path:
    """The one spelling of a path, by which two names are known for the same file."""
    return Path(os.path.realpath(path))


class Project:
    """The index of files.

    Call `work` in each frame; `version` grows when a sweep finds a change.
    """

    def __init__(self) -> None:
        self.version = 0
        self.problem = ""  # Why the last sweep could not read some file.
        self.open_files: list[Path] = []  # Their neighbours are indexed too.
        self.recent_files: list[Path] = []
        self._entries: dict[str, IndexedFile] = {}
        self._by_real_path: dict[Path, IndexedFile] = {}
        self._targets: dict[object, Path | None] = {}
        self._real_paths: dict[Path, Path] = {}
        self._users: dict[Path, list[TypedTables]] = {}
        self._sweep: Iterator[int] | None = None
        self._stamps: dict[str, object] | None = None  # As the last whole sweep found them.

    # Reading the disk.

    def start_sweep(self) -> None:
        """Start looking for changed files, unless a sweep is under way."""
        self._sweep = self._sweep or self._swept()

    def work(self) -> None:
        """Go on with the sweep, for a small part of a frame."""
        done = 0
        while self._sweep is not None and done < WORK_A_FRAME:
            if (cost := next(self._sweep, None)) is None:
                self._sweep = None
            done += cost or 0

    def refresh(self) -> None:
        """Make a whole sweep at once, for a change that must miss no file."""
        self._sweep, self._targets, self._real_paths = None, {}, {}
        for _ in self._swept():
            pass

    def _swept(self) -> Iterator[int]:
        """Sweep the disk, yielding the work that each file has taken."""
        self.problem = ""
        kinds, entries = dict(self._listed()), dict[str, IndexedFile]()
        waiting = [*kinds]
        for name in waiting:  # It grows, by the files that are named by their paths.
            old = self._entries.get(name)
            if (entry := self._entry_for(name, kinds[name], old)) is not None:
                entries[name] = entry
                further = [each for each in entry.named_paths if each not in kinds]
                waiting += further
                kinds |= dict.fromkeys(further, "")
            yield 1 if entry is old else _WORK_OF_READING
        if self._stamps != (stamps := {name: each.stamp for name, each in entries.items()}):
            self._entries, self._stamps = entries, stamps
            self._by_real_path = {each.real_path: each for each in entries.values()}
            self._targets, self._real_paths, self._users = {}, {}, {}
            self.version += 1

    def _entry_for(self, name: str, kind: str, old: IndexedFile | None) -> IndexedFile | None:
        """A file's entry, reusing the old one if it still holds.

        None if the file cannot be read.
        """
        with self._noting_problems(name):
            status = os.stat(name)  # noqa: PTH116 (making a thousand Paths would double the time)
            stamp = status.st_mtime_ns, status.st_size, status.st_ino
            if old is None or old.stamp != stamp:
                # Stored at once, so that a sweep which is cut short has not read it in vain.
                self._entries[name] = _read(Path(name), kind, stamp)
            return self._entries[name]
        return None

    @contextlib.contextmanager
    def _noting_problems(self, path: str) -> Iterator[None]:
        problem = ""
        try:
            yield
        except DiskError as error:
            problem = str(error)
        except (FileNotFoundError, NotADirectoryError, ValueError):
            pass
        except OSError as error:
            problem = tr(
                "{path}: this cannot be read ({reason}).", path=path, reason=error.strerror
            )
        # A recent file may be on a disk that has gone, and must not bar every change.
        if problem and (path in self._entries or Path(path) not in self.recent_files):
            self.problem = problem

    def _listed(self) -> Iterator[tuple[str, str]]:
        """Yield the path of each file to index, with its kind if its folder tells that.

        If a path comes twice, the later kind counts.
        """
        yield from ((str(path), "") for path in (*self.recent_files, *self.open_files))
        bundles = [each.folder for each in own_bundles()]
        folders = {path.parent: "" for path in self.open_files}
        for top in filter(None, (home(), *bundles, *map(bundle_folder_of, self.open_files))):
            folders |= {top / FILE_TYPES[kind].folder: kind for kind in BLANKS}
        for folder, kind in folders.items():
            with self._noting_problems(str(folder)), os.scandir(folder) as found:
                # Hidden files are other programs' own, as a Mac's ._NAME.toml is.
                paths = [each.path for each in found if not each.name.startswith(".")]
                yield from ((path, kind) for path in paths if path.lower().endswith(".toml"))

    # Asking.

    @property
    def entries(self) -> Iterable[IndexedFile]:
        return self._by_real_path.values()

    @property
    def sources(self) -> list[TypedTables]:
        return [each.source for each in self.entries if each.source is not None]

    def source_at(self, path: Path) -> TypedTables | None:
        entry = self._entries.get(str(path)) or self._by_real_path.get(real(path))
        return entry and entry.source

    def target(self, reference: Reference, file: Path) -> Path | None:
        """The real path of what a reference means. It is the same for a whole folder."""
        is_own_name = file.stem.casefold() in reference.name.casefold()
        key = reference[1:], file if is_own_name else file.parent
        if key not in self._targets:
            try:
                found = reference.file_type.search(reference.name, file)
                self._targets[key] = found and real(found)
            except (TetrisError, ValueError):
                self._targets[key] = None
        return self._targets[key]

    def references_to(self, path: Path, source: TypedTables) -> list[Reference]:
        """The references in a source that mean this file."""
        return self._leading_to(path, references_in(source.tables), source.place)

    def _leading_to(self, path: Path, among: Iterable[Reference], file: Path) -> list[Reference]:
        stem = path.stem.casefold()  # Looking for each of thousands of names would be slow.
        likely = [each for each in among if stem in each.name.casefold()]
        return [each for each in likely if self.target(each, file) == self._real(path)]

    def _real(self, path: Path) -> Path:
        if path not in self._real_paths:
            self._real_paths[path] = real(path)
        return self._real_paths[path]

    def users_of(self, path: Path) -> list[TypedTables]:
        """The saved files that name this one."""
        if path not in self._users:
            self._users[path] = [
                each.source
                for each in self.entries
                if each.source and self._leading_to(path, each.references, each.source.place)
            ]
        return self._users[path]

    def count_copies(self, puzzles: Iterable[Path]) -> int:
        """How many of these puzzles have shapes or rules written out inside them."""
        sources = (
            self._entries[name].source for name in map(str, puzzles) if name in self._entries
        )
        own = (each.tables for each in sources if each is not None)
        return sum("shape" in each or isinstance(each.get("rules"), dict) for each in own)

    def speaks_of(self, source: TypedTables, pack: Path) -> bool:
        """Whether the shapes that a file names are this pack's.

        Rules go by the files that use them.
        """
        if self.is_played_with(source, pack):
            return True
        is_shared = source.kind == "rules" and {"deal", "rotation"} & source.tables.keys()
        users = (
            [e for e in self.users_of(source.place) if e.kind != "campaign"] if is_shared else []
        )
        return bool(users) and all(self.is_played_with(each, pack) for each in users)

    def is_played_with(self, source: TypedTables, pack: Path) -> bool:
        """Whether a puzzle, a mode or a rule set has this pack, by its own key or by its rules'."""
        tables, file = source.tables, source.place
        for _ in range(MAX_EXTENDS + 2 if source.kind in ("puzzle", "mode", "rules") else 0):
            key = next((each for each in ("shapes", "rules", "extends") if each in tables), "")
            if key != "shapes" and isinstance(tables.get(key), dict):
                tables = tables[key]
                continue
            named = references_in({key: tables[key]} if key else {})
            found = next((self.target(each, file) for each in named), None)
            entry = self._by_real_path.get(found) if found else None
            if key == "shapes" or entry is None or entry.source is None:
                return key == "shapes" and found == self._real(pack)
            tables, file = entry.source.tables, entry.source.place
        return False


def _read(path: Path, kind: str, stamp: object) -> IndexedFile:
    if not kind and is_shipped(path):  # A path has led to it, but it is never changed.
        return IndexedFile(stamp, real(path))
    data = b""
    try:
        tables = tables_of(decoded(data := read_bytes(path, MAX_TYPED_BYTES), path), path)
        found = kind if kind and "kind" not in tables else kind_if_ours(tables, path)
        if found is None or found not in BLANKS:
            return IndexedFile(stamp, real(path), data)
        source = TypedTables(found, path, without_kind(found, tables, path))
    except DiskError:
        raise
    except TetrisError:
        return IndexedFile(stamp, real(path), data)
    references = tuple(references_in(tables))
    by_path = (
        each
        for each in references
        if each.file_type is not MODS and each.file_type.is_path(each.name)
    )
    paths = {os.path.normpath(file_type.find(name, path)) for _, file_type, name in by_path}
    return IndexedFile(stamp, real(path), data, source, references, tuple(paths))
