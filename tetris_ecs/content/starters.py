"""Writes a working file for a user to start from."""

import re
from collections.abc import Iterator
from pathlib import Path

from tetris_ecs.content.files.bundles import BUNDLES, bundles, new_key, present_keys
from tetris_ecs.content.files.folders import home, resources
from tetris_ecs.content.files.manifest import (
    DEVICES,
    MANIFEST,
    Manifest,
    key_for,
    marks_as_letters,
    new_bundle_id,
)
from tetris_ecs.content.files.places import TUNES, FileType
from tetris_ecs.content.files.saving import is_there, numbered, save
from tetris_ecs.content.kinds import FILE_TYPES
from tetris_ecs.content.tunes import SOUND_SUFFIX
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import tr

_NAME = re.compile(r"[^\W_][\w\- ]{0,59}")


def path_for(file_type: FileType, name: str) -> Path:
    """Where the user's file of this name goes, if it is a name that works on every system."""
    name = name.strip().removesuffix(file_type.suffix)
    _check_name(name)
    if name.casefold() in file_type.built_in:
        raise TetrisError(
            tr("A built-in file is called {name}. Choose another name.", name=quote(name))
        )
    return file_type.user_folder / f"{name}{file_type.suffix}"


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(marks_as_letters(name)) or DEVICES.fullmatch(name):
        raise TetrisError(
            tr(
                "{name} cannot name a file. Use up to 60 letters, digits, - and _.",
                name=quote(name),
            )
        )


def free_path(file_type: FileType, title: str) -> Path:
    """A new file of the user's, named after as much of a title as is safe."""
    return next(free_paths(file_type, title))


def free_paths(file_type: FileType, title: str) -> Iterator[Path]:
    """Endless paths for new files of the user's, each named as `free_path` names one."""
    stem = key_for(title.replace("_", " "))[:48].strip("-")
    stem = file_type.folder if not stem or DEVICES.fullmatch(stem) else stem
    taken = {name.casefold() for name in file_type.names()}
    return (path_for(file_type, name) for name in numbered(stem) if name.casefold() not in taken)


def write_starter(kind: str, name: str, text: str | None = None) -> Path:
    """Write a new file in the user's folder: this text, or else the starter of its kind."""
    file_type = FILE_TYPES[kind]
    path = path_for(file_type, name)
    for other, found in file_type.names().items():
        if other.casefold() == path.stem.casefold():
            raise TetrisError(f"{found} is there already. Edit it, or choose another name.")
    if text is None:
        starter = resources() / "starters" / f"{kind}{file_type.suffix}"
        text = starter.read_text("utf-8").replace("NAME", path.stem)
    if file_type is TUNES and not is_there(sound := path.with_suffix(SOUND_SUFFIX)):
        save(sound, (resources() / "starters" / f"{kind}{SOUND_SUFFIX}").read_bytes())
    save(path, text.encode())
    return path


def write_starter_bundle(name: str) -> Path:
    """Write a small whole game in the user's folder, where it counts as installed."""
    _check_name(name := name.strip())
    key, starter = key_for(name), resources() / "starters" / "bundle"
    folder = home() / BUNDLES / key
    if key in bundles() or is_there(folder):
        there = bundles()[key].folder if key in bundles() else folder
        raise TetrisError(f"{there} is there already. Choose another name.")
    manifest = Manifest(id=new_bundle_id(), name=name)
    folder = folder.with_name(new_key(manifest, present_keys(), ()))  # An uninstalled one's stays.
    words = {b"NEW_ID": manifest.id, b"KEY": key, b"NAME": name}
    files = [path for path in starter.rglob("*.*") if "__pycache__" not in path.parts]
    for path in sorted(files, key=lambda path: path.name == MANIFEST):  # It is no bundle till then.
        data = path.read_bytes()
        if path.suffix in (".toml", ".py"):
            data = re.sub(b"|".join(words), lambda found: words[found[0]].encode(), data)
        save(folder / path.relative_to(starter).as_posix().replace("starter", key), data)
    return folder
