"""Where files live, and the one search path by which a name becomes a file."""

import functools
import os
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tetris_ecs.content.files import file_words
from tetris_ecs.content.files.bundles import (
    CONTENT_FOLDERS,
    Bundle,
    bundle_at,
    bundle_folder_of,
    bundle_of,
    bundles,
)
from tetris_ecs.content.files.folders import home, resources
from tetris_ecs.content.files.manifest import key_for
from tetris_ecs.rules.errors import TetrisError, either, quote, suggest
from tetris_ecs.rules.translatable import tr, tr_join

if TYPE_CHECKING:
    from importlib.metadata import EntryPoint

Found = TypeVar("Found")
Named = str | os.PathLike[str]  # A name such as "modern", or a path.
PACKAGE_FILE = "__init__.py"
ENTRY_POINT_GROUP = "tetris_ecs.mods"


@dataclass(frozen=True, eq=False)
class FileType:
    """One kind of file, and its folder among the built-in files, the user's and each bundle's."""

    kind: str  # What files and commands call it, as in `kind = "puzzle"`.
    folder: str
    words: file_words.FileWords
    suffix: str = ".toml"

    @property
    def noun(self) -> str:
        return self.words.noun

    @functools.cached_property
    def built_in(self) -> dict[str, Path]:
        return self.files_in(resources() / self.folder)

    @property
    def user_folder(self) -> Path:
        return home() / self.folder

    def names(self) -> dict[str, Path]:
        """Every installed file by name: ours, the user's, and then each bundle's as BUNDLE.NAME.

        The first to have a name keeps it.
        """
        found = dict(self.built_in)
        for name, path in self.files_in(self.user_folder).items():
            found.setdefault(name, path)
        for key, bundle in bundles().items():
            for name, path in self.files_of(bundle).items():
                found.setdefault(f"{key}.{name}", path)
        return found

    def files_of(self, bundle: Bundle) -> dict[str, Path]:
        """A bundle's files by their bare names. Those that it lists come first, in that order."""
        files = self.files_in(bundle.folder / self.folder)
        listed = map(listed_name, bundle.manifest.order_of(self.folder))
        found = filter(None, (lookup(files, name) for name in listed))
        return {path.stem: path for path in found} | files

    def is_path(self, named: Named) -> bool:
        if not isinstance(named, str):
            return True
        return "/" in named or "\\" in named or named.lower().endswith(self.suffix)

    def name_for(self, path: Path) -> str:
        """What finds this file from anywhere: its name if it is installed, or else its path."""
        if path == self.built_in.get(path.stem) or self._would_find(path):
            return path.stem
        names = (name for name, each in self.names().items() if each == path)
        return next(names, str(path.absolute()))

    def _would_find(self, path: Path) -> bool:
        """Whether its bare name finds one of the user's files, which need not be saved yet."""
        is_hidden = path.stem[:1] in "._" or path.stem.casefold() in self.built_in
        return path == self.user_folder / f"{path.stem}{self.suffix}" and not is_hidden

    def find(self, named: Named, beside: Path | None = None) -> Path:
        """The file for a name or a path. `beside` is the file that mentions it, if one does."""
        if not isinstance(named, str | os.PathLike):
            raise TetrisError(
                tr("{name} is not the name or the path of a file.", name=quote(named))
            )
        if (found := self.search(named, beside)) is None:
            raise self.missing(str(named))
        return found

    def installed(self, name: str) -> Path:
        """The file for a name that may come from a replay or a peer, and so is never a path."""
        if self.is_path(name):
            raise self.missing(name)
        return self.find(name)

    def search(
        self, named: Named, beside: Path | None = None, needed_in: Path | None = None
    ) -> Path | None:
        """The file for a name or a path, or None.

        `needed_in` is the folder of a mod that needs it.
        """
        if self.is_path(named):
            # Neither a mod's need nor a data file may name Python by its path.
            if self is MODS and (beside or needed_in):
                return None
            path = Path(os.path.expanduser(named))  # noqa: PTH111 (Path's raises on "~nobody")
            return path if beside is None else beside.parent / path
        return next(filter(None, self._search_path(str(named), beside, needed_in)), None)

    def _search_path(
        self, name: str, beside: Path | None, needed_in: Path | None
    ) -> Iterator[Path | None]:
        """Yield what each place has of this name, in order. Each is searched only when reached."""
        within = "" if beside is None else _content_folder_of(beside)
        # Data never runs the Python beside it, and what lies beside a mode or a campaign in its
        # folder is another mode or campaign.
        is_alone = self is MODS or within in (MODES.folder, CAMPAIGNS.folder)
        near = needed_in if beside is None or is_alone else beside.parent

        if beside is not None:
            yield self.in_bundle_of(beside, name)
        yield self.built_in.get(name)
        if name.casefold() not in self.built_in:
            # In another kind's folder, a neighbour is probably of that kind, so it is tried later.
            is_near_first = near and not is_alone and within in ("", self.folder)
            for folder in filter(None, (near if is_near_first else None, self.user_folder)):
                yield None if (path := self._file_in(folder, name)) == beside else path
        installed = self.names()
        yield installed.get(name)
        if self is MODS and lookup(entry_points(), name) is not None:
            return  # A Python package's mod has no file, but it comes before all the rest.
        nearby = {} if near is None else self.files_in(near)
        nearby = {each: path for each, path in nearby.items() if path != beside}
        yield nearby.get(name)
        if needed_in is None:  # A need may be a system's name, which no other spelling meets.
            yield lookup(installed | nearby | self.built_in, name)
        yield self.in_any_bundle(name)

    def in_bundle_of(self, file: Path, name: str) -> Path | None:
        """The file of this name in the same bundle as `file`, other than `file` itself."""
        if (folder := bundle_folder_of(file)) is None:
            return None
        found = self._file_in(folder / self.folder, name)
        if found is None and (bundle := bundle_at(folder)):
            # Its author knew it by the key that its title suggests, and here it may have another.
            files, (key, _, bare) = self.files_of(bundle), name.partition(".")
            is_own = key in (bundle.key, key_for(bundle.manifest.name))
            found = lookup(files, name) or lookup(files, bare if is_own else name)
        is_itself = found and found.name == file.name and found.resolve() == file.resolve()
        return None if is_itself else found

    def full_name(self, name: str, file: Path) -> str:
        """A name that is typed in `file`, as BUNDLE.NAME if it means one of that bundle's own."""
        own = self.in_bundle_of(file, name)
        bundle = own and bundle_of(file)
        return f"{bundle.key}.{own.stem}" if own and bundle else name

    def in_any_bundle(self, name: str) -> Path | None:
        """Any bundle's file with this bare name.

        Of several, the bundle of that name wins. Then ours give way to the user's, and locked
        files to others, so that a new release's bundle takes no name but its own.
        """
        claims: dict[tuple[bool, bool, bool], dict[str, Path]] = {}
        for key, bundle in bundles().items():
            if path := lookup(self.files_of(bundle), name):
                is_namesake = key.casefold() == name.strip().casefold()
                is_locked = path.stem in bundle.manifest.locked
                claims.setdefault((not is_namesake, bundle.is_shipped, is_locked), {})[key] = path
        found = claims[min(claims)] if claims else {}
        if len(found) > 1:
            choices = either(quote(f"{key}.{name.strip()}") for key in found)
            raise TetrisError(
                tr(
                    "Several bundles have a file called {name}. Say {choices}.",
                    name=quote(name),
                    choices=choices,
                )
            )
        return next(iter(found.values()), None)

    def missing(self, name: str) -> TetrisError:
        """The error for a name that was not found, with what may have been meant."""
        known = [*self.names(), *(entry_points() if self is MODS else ())]
        key, _, rest = name.strip().partition(".")
        is_in_bundle = bool(key and rest)
        bare = [each.partition(".")[2] or each for each in known]
        remedy = suggest(name, known if is_in_bundle else bare)
        if is_in_bundle and key.lower() not in bundles():
            remedy = tr("It needs the bundle {bundle}, which is not installed.", bundle=quote(key))
        if self is MODS and (path := self.files_in(Path()).get(name)):
            here = f"{name}.py" if path.stem == name else f"./{name}"
            remedy = tr("For the file in this folder, give its path: {path}.", path=quote(here))
        return TetrisError(tr_join(" ", (self.words.missing(quote(name)), remedy)))

    def _file_in(self, folder: Path, name: str) -> Path | None:
        """The file of this name in a folder, if any.

        The folder is not listed, since doing that for each of its files would take quadratic time.
        """
        path, is_plain = folder / f"{name}{self.suffix}", not self.is_path(name) and ":" not in name
        return path if is_plain and name[:1] not in "._" and os.path.isfile(path) else None  # noqa: PTH113

    def files_in(self, folder: Path) -> dict[str, Path]:
        """A folder's files by name, in order. It works on text, since there may be thousands."""
        try:
            names = [name for name in os.listdir(folder) if name[0] not in "._"]  # noqa: PTH208
        except OSError:
            return {}
        found = {}
        for stem, suffix in sorted(map(os.path.splitext, names)):
            if suffix.lower() == self.suffix:
                found[stem] = folder / (stem + suffix)
            elif self is MODS and os.path.isfile(main := folder / (stem + suffix) / PACKAGE_FILE):  # noqa: PTH113
                found.setdefault(stem + suffix, main)
        return found


def _content_folder_of(file: Path) -> str:
    """The name of the game's folder that a file is in, such as "modes", or else "".

    A folder of such a name elsewhere does not count, since it may hold anything.
    """
    if (folder := file.parent.name) not in CONTENT_FOLDERS:
        return ""
    is_ours = file.absolute().parent.parent in (home(), resources()) or bundle_folder_of(file)
    return folder if is_ours else ""


def entry_points() -> "dict[str, EntryPoint]":
    """The mods that installed Python packages offer, by name."""
    return _entry_points(tuple(sys.path))


@functools.lru_cache(maxsize=1)
def _entry_points(search_path: tuple[str, ...]) -> "dict[str, EntryPoint]":
    from importlib import metadata  # Slow, and most games have no need of it.

    found = sorted(metadata.entry_points(group=ENTRY_POINT_GROUP), key=lambda each: each.value)
    return {each.name: each for each in found}


def lookup(known: Mapping[str, Found], name: str) -> Found | None:
    """The value with this name, or else with one that differs only in case."""
    wanted = name.strip()
    by_case = (path for each, path in known.items() if each.casefold() == wanted.casefold())
    return known.get(wanted) or next(by_case, None)


def listed_name(entry: str) -> str:
    """A puzzle's name in a manifest, which may have been typed with its folder or its suffix."""
    return entry.replace("\\", "/").rpartition("/")[2].removesuffix(".toml")


RULES = FileType("rules", "rules", file_words.RULES)
SHAPES = FileType("shapes", "shapes", file_words.SHAPES)
MODES = FileType("mode", "modes", file_words.MODES)
PUZZLES = FileType("puzzle", "puzzles", file_words.PUZZLES)
CAMPAIGNS = FileType("campaign", "campaigns", file_words.CAMPAIGNS)
THEMES = FileType("theme", "themes", file_words.THEMES)
TUNES = FileType("tune", "tunes", file_words.TUNES)
BACKDROPS = FileType("backdrop", "backdrops", file_words.BACKDROPS, ".glsl")
WEIGHTS = FileType("weights", "weights", file_words.WEIGHTS)
LANGUAGES = FileType("language", "languages", file_words.LANGUAGES, ".po")
MODS = FileType("mod", "mods", file_words.MODS, ".py")
# The kinds that a file may name with its key `kind`.
TOML_KINDS = {each.kind: each for each in (RULES, MODES, SHAPES, PUZZLES, CAMPAIGNS, THEMES, TUNES)}
