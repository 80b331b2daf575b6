"""Chooses the modules and files that go into the archive.

PyInstaller would take only what it sees imported. A mod may import anything, so this takes all of
the standard library and all of each package that the game depends on, apart from the lists below.
"""

import importlib.machinery
import pkgutil
import sys
import sysconfig
from collections.abc import Iterator
from fnmatch import fnmatchcase
from importlib import metadata
from pathlib import Path, PurePath

from packaging.requirements import Requirement

from tools.archive import locales

# docs/players/installing.md lists these for people who write mods.
LEFT_OUT_MODULES = (
    # A second toolkit for windows, and what draws on a terminal.
    *("tkinter", "_tkinter", "turtle", "turtledemo", "idlelib", "PIL.ImageTk", "PIL._imagingtk"),
    *("curses", "_curses", "_curses_panel"),
    # Their libraries have the GPL or a licence like it, which would then bind the whole archive.
    *("readline", "_gdbm", "_dbm", "dbm.gnu", "dbm.ndbm", "nis"),
    # Tools for an installation of Python, and there is none.
    *("ensurepip", "venv", "distutils", "lib2to3", "arcade.__pyinstaller", "pymunk._pyinstaller"),
    # Tests and examples.
    *("test", "arcade.examples", "pymunk.examples", "pymunk.tests"),
    # Five megabytes for a format of picture. Pillow works without it.
    "PIL._avif",
    # A copy of an older pydantic.
    "pydantic.v1",
)
_LEFT_OUT_FILES = (
    "arcade/examples/*",
    "arcade/__pyinstaller/*",
    "arcade/lib/*",  # ffmpeg, for macOS. The game decodes its sounds with miniaudio.
    "arcade/resources/assets/*",  # The pictures and sounds of arcade's examples.
    "arcade/resources/system/fonts/ttf/Kenney/*",  # Their files and arcade disagree on the licence.
    "pymunk/examples/*",
    "pymunk/tests/*",
    "*.pyi",
    "*.pyx",
    "*.pxd",
    "*.[ch]",
    "*/py.typed",
)
# rich depends on Pygments, whose other 300 lexers would add two megabytes that nothing uses.
_LEXERS = ("_mapping", "python", "special")


def dependencies() -> list[metadata.Distribution]:
    """The installed packages that the game needs, and all that they need, without any extra."""
    found: dict[str, metadata.Distribution] = {}
    waiting = ["tetris-ecs", "arcade"]  # On Python 3.14, nothing asks for arcade.
    while waiting:
        package = metadata.distribution(waiting.pop())
        if package.name not in found:
            found[package.name] = package
            for need in map(Requirement, package.requires or []):
                if need.marker is None or need.marker.evaluate({"extra": ""}):
                    waiting.append(need.name)
    return [found[name] for name in sorted(found, key=str.lower) if name != "tetris-ecs"]


def modules() -> list[str]:
    """The name of every module to include, other than the game's own."""
    in_packages = (_module_in(path) for package in dependencies() for path in _files_of(package))
    names = {*_standard_library(), *filter(None, in_packages)}
    return sorted(name for name in names if _is_wanted_module(name))


def excluded_modules() -> list[str]:
    """The modules to leave out even if something imports them, such as the build's own tools."""
    needed = {package.name for package in dependencies()}
    owners = metadata.packages_distributions()
    others = {module for module, names in owners.items() if needed.isdisjoint(names)}
    # game_files.py adds the game itself, with its source.
    excluded = {*LEFT_OUT_MODULES, *others, "tetris_ecs", "sitecustomize"}
    if "distutils" not in sys.stdlib_module_names:
        # Since Python 3.12, PyInstaller takes it from setuptools, and fails if it is excluded.
        excluded.remove("distutils")
    return sorted(excluded)


def data_files() -> Iterator[tuple[str, str]]:
    """Each file of those packages that is not code, and the folder that it goes into."""
    for package in dependencies():
        for path in _files_of(package):
            is_library = path.parts[0].endswith(".libs") or ".dylibs" in path.parts
            is_code = is_library or path.suffix in (".py", ".pyc", ".so", ".pyd")
            # Some packages ask for their own version, which is in METADATA.
            is_pips = path.parts[0].endswith(".dist-info") and path.name != "METADATA"
            if not (is_code or is_pips) and is_wanted_file(path):
                yield str(package.locate_file(str(path))), str(path.parent)


def is_wanted_file(path: PurePath) -> bool:
    """Whether a package's file, named from the top of site-packages, belongs in the archive."""
    if path.match(f"{locales.FOLDER}/*.dat"):
        return path.stem in locales.WHOLE
    return not any(fnmatchcase(path.as_posix(), pattern) for pattern in _LEFT_OUT_FILES)


def _is_wanted_module(name: str) -> bool:
    parts = name.split(".")
    if name.startswith("pygments.lexers."):
        return parts[2] in _LEXERS
    is_left_out = any(f"{name}.".startswith(f"{each}.") for each in LEFT_OUT_MODULES)
    return not is_left_out and {"__main__", "test", "tests"}.isdisjoint(parts)


def _files_of(package: metadata.Distribution) -> list[metadata.PackagePath]:
    return [path for path in package.files or [] if ".." not in path.parts]  # Those are commands.


def _module_in(path: PurePath) -> str | None:
    """The name of the module that a file holds, if it holds one."""
    stem, dot, rest = path.name.partition(".")
    is_module = dot + rest in (".py", *importlib.machinery.EXTENSION_SUFFIXES)
    if not is_module or "." in str(path.parent).lstrip("."):
        return None
    return ".".join([*path.parent.parts, stem]).removesuffix(".__init__")


def _standard_library() -> Iterator[str]:
    """The modules of the standard library that this system has. None is imported to find them."""
    yield from sys.builtin_module_names
    for found in pkgutil.iter_modules():
        if found.name in sys.stdlib_module_names:
            yield found.name
    top = Path(sysconfig.get_path("stdlib"))
    for package in sys.stdlib_module_names:
        for path in (top / package).rglob("*.py"):
            if name := _module_in(path.relative_to(top)):
                yield name
