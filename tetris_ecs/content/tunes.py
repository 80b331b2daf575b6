"""Loads tunes. A tune is a small file that names the sound files beside it."""

import os
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content.files.places import TUNES, Named
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.kind_key import model_fields_in
from tetris_ecs.engine.modding.sound_files import check_sound
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.table import Name, Prose, Table, explained

DEFAULT_TUNE = "korobeiniki"
SOUND_SUFFIX = ".ogg"


class TuneFile(Table):
    """A tune as it is typed."""

    name: Name = explained(..., "Its title in the menus. Without it, the file's name")
    about: Prose = explained("", "A line about it, for `tetris-ecs list`")
    sound: Prose = explained("", "The file that is played. Without it, this file's name with .ogg")
    danger_sound: Prose = explained("", "A file that fades in over it as the stack nears the top")


class Tune(NamedTuple):
    """A piece of music that loops, and the sound files that it is made of."""

    name: str
    about: str
    sounds: tuple[Path, ...]  # Its own, and then its danger layer's if it has one.
    versions: tuple[int, ...]  # When each was written, so that an edited tune is another tune.

    def check(self) -> float:
        """Refuse a sound that cannot be played, and return the tune's length in seconds."""
        headers = [check_sound(path) for path in self.sounds]
        return headers[0].seconds


def load_tune(named: Named) -> Tune:
    """A tune, by its name or its path. Its sounds are found, and are not read."""
    path = TUNES.find(named)
    file = TuneFile.read(model_fields_in("tune", read_toml(path), path), str(path))
    sounds = [_beside(path, "sound", file.sound or path.stem + SOUND_SUFFIX)]
    if file.danger_sound:
        sounds.append(_beside(path, "danger_sound", file.danger_sound))
    versions = tuple(each.stat().st_mtime_ns for each in sounds)
    return Tune(file.name, file.about, tuple(sounds), versions)


def _beside(path: Path, key: str, name: str) -> Path:
    """The sound file of this name. It is never elsewhere, so a tune can always be packed."""
    if any(mark in name for mark in "/\\:") or name.startswith("."):
        raise TetrisError(
            f"{path}: {key}: {quote(name)} is not a plain name. Put the file in {path.parent}, "
            "and give only its name."
        )
    if not os.path.isfile(path.parent / name):  # noqa: PTH113 (Path's raises on a long name)
        raise TetrisError(f"{path}: {key}: there is no file {quote(name)} beside it.")
    return path.parent / name


def tune_in_turn(games_before: int) -> str:
    """The name of the built-in tune whose turn it is. The default one is first."""
    names = [*TUNES.built_in]
    return names[(names.index(DEFAULT_TUNE) + games_before) % len(names)]
