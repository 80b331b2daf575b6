"""Where files live, and how a name becomes one."""

import functools
import os
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from tetris_ecs.ecs.errors import TetrisError, quote, suggest

Named = str | os.PathLike[str]  # A name such as "modern", or a path.


@functools.cache
def resources() -> Path:
    """The built-in files: inside an installed package, or beside the package in a checkout."""
    package = Path(__file__).resolve().parent.parent
    shipped = package / "_resources"
    return shipped if shipped.is_dir() else package.parent / "resources"


def home() -> Path:
    """The user's own folder. It may not exist yet."""
    chosen = os.environ.get("TETRIS_ECS_HOME")
    if chosen:
        return Path(chosen).expanduser().absolute()
    return platformdirs.user_data_path("tetris-ecs", appauthor=False)


@dataclass(frozen=True, eq=False)
class Shelf:
    """One kind of file, kept in a folder of the same name among ours and among the user's."""

    folder: str
    noun: str
    suffix: str = ".toml"

    @functools.cached_property
    def built_in(self) -> dict[str, Path]:
        return self.files_in(resources() / self.folder)

    @property
    def user_folder(self) -> Path:
        return home() / self.folder

    def names(self) -> dict[str, Path]:
        """Ours, then the user's. A user's file cannot take a built-in name."""
        own = self.files_in(self.user_folder)
        return self.built_in | {name: own[name] for name in own if name not in self.built_in}

    def is_path(self, named: Named) -> bool:
        if not isinstance(named, str):
            return True
        return "/" in named or "\\" in named or named.lower().endswith(self.suffix)

    def find(self, named: Named, beside: Path | None = None) -> Path:
        """The file for a name or a path. `beside` is the file that mentions it, if one does."""
        if not isinstance(named, str | os.PathLike):
            raise TetrisError(f"{quote(named)} is not the name or the path of a {self.noun}.")
        if isinstance(named, str) and named in self.built_in:
            return self.built_in[named]
        if self.is_path(named):
            path = Path(os.path.expanduser(named))  # noqa: PTH111 (Path's raises on "~nobody")
            return path if beside is None else beside.parent / path
        if found := self._exactly(str(named), beside):
            return found
        known = self.names()
        if beside is not None:
            near = {
                name: path for name, path in self.files_in(beside.parent).items() if path != beside
            }
            known = known | near | self.built_in
        wanted = str(named).strip()
        found = known.get(wanted) or {name.casefold(): path for name, path in known.items()}.get(
            wanted.casefold()
        )
        if found is None:
            raise TetrisError(f"There is no {self.noun} {quote(named)}. {suggest(named, known)}")
        return found

    def _exactly(self, name: str, beside: Path | None) -> Path | None:
        """Without listing a folder, which for each of its own files would take quadratic time."""
        if name.startswith((".", "_")) or name.casefold() in self.built_in or ":" in name:
            return None
        folders = [self.user_folder] if beside is None else [beside.parent, self.user_folder]
        paths = (folder / f"{name}{self.suffix}" for folder in folders)
        return next((path for path in paths if path != beside and os.path.isfile(path)), None)  # noqa: PTH113

    def files_in(self, folder: Path) -> dict[str, Path]:
        try:
            paths = sorted(folder.iterdir(), key=lambda path: path.stem)
        except OSError:
            return {}
        return {
            path.stem: path
            for path in paths
            if path.suffix.lower() == self.suffix and not path.name.startswith((".", "_"))
        }


RULES = Shelf("rules", "rule set")
SHAPES = Shelf("shapes", "shape pack")
MODES = Shelf("modes", "mode")
PUZZLES = Shelf("puzzles", "puzzle")
THEMES = Shelf("themes", "theme")
WEIGHTS = Shelf("weights", "set of weights")
MODS = Shelf("mods", "mod", ".py")
