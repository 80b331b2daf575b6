"""Loads tunes. A tune is a small file that names the sound files beside it."""

import os
from pathlib import Path
from typing import NamedTuple

from pydantic import field_validator

from tetris_ecs.content.files.places import TUNES, Named
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.kind_key import model_fields_in
from tetris_ecs.content.scales import Scale
from tetris_ecs.engine.modding.sound_files import check_sound
from tetris_ecs.rules.errors import TetrisError, error_at, quote, with_suggestion
from tetris_ecs.rules.table import Prose, ShownName, ShownProse, Table, explained
from tetris_ecs.rules.translatable import tr

DEFAULT_TUNE = "korobeiniki"
SOUND_SUFFIX = ".ogg"
LAYERS = ("danger", "energy")  # Each has a key in the file, such as `danger_sound`.
BUILT_IN_EFFECTS = (  # The files in resources/sounds.
    *("level", "shift", "turn", "drop", "lock", "hold", "clear1", "clear2", "clear3", "clear4"),
    *("spin", "attack", "garbage", "bomb", "win", "game_over", "fanfare", "count", "menu", "undo"),
)
EFFECTS = (*BUILT_IN_EFFECTS, "combo")  # They are decoded in this order.
# The effects that follow a scale, and the steps of it that each can play. The file is step 0.
SCALE_STEPS = {"shift": range(-4, 6), "turn": range(4), "combo": range(8)}
MOST_EFFECT_SECONDS = 10  # An effect is kept in memory at each of its pitches.


class TuneFile(Table):
    """A tune as it is typed."""

    name: ShownName = explained(..., "Its title in the menus. Without it, the file's name")
    about: ShownProse = explained("", "A line about it, for `tetris-ecs list`")
    sound: Prose = explained("", "The file that is played. Without it, this file's name with .ogg")
    danger_sound: Prose = explained("", "A file that fades in over it as the stack nears the top")
    energy_sound: Prose = explained("", "A file that fades in over it with clears and combos")
    scale: Scale = explained((), 'The notes that its effects play, such as "D E F# A B"')
    effects: dict[str, Prose] = explained({}, "Files that are played in place of built-in effects")

    @field_validator("effects")
    @classmethod
    def _name_unknown_effects(cls, effects: dict[str, str]) -> dict[str, str]:
        for name in effects:
            if name in cls.model_fields:
                raise ValueError(
                    tr("{name} is not an effect. Move its line above [effects].", name=quote(name))
                )
            if name not in EFFECTS:
                problem = tr("there is no effect {name}.", name=quote(name))
                raise ValueError(with_suggestion(problem, name, EFFECTS))
        return effects


class Tune(NamedTuple):
    """A piece of music that loops, and the sound files that it is made of."""

    name: str
    about: str
    sound: Path
    layers: dict[str, Path]  # By their names in `LAYERS`.
    effects: dict[str, Path]  # By their names in `EFFECTS`.
    scale: tuple[int, ...]  # The semitones from its first note up to each, or empty.
    versions: tuple[int, ...] = ()  # When each file was written, so an edited tune is another tune.

    @property
    def sounds(self) -> tuple[Path, ...]:
        """Each of its files once, with its own sound first."""
        return tuple(dict.fromkeys([self.sound, *self.layers.values(), *self.effects.values()]))

    def check(self) -> float:
        """Refuse a sound that cannot be played, and return the tune's length in seconds."""
        seconds = check_sound(self.sound).seconds
        for path in self.layers.values():
            check_sound(path)
        for path in self.effects.values():
            check_effect(path)
        return seconds


def check_effect(path: Path) -> None:
    """Refuse a file that cannot be one of a tune's effects."""
    if check_sound(path).seconds > MOST_EFFECT_SECONDS:
        raise TetrisError(
            tr(
                "{path} cannot be an effect: it is longer than the limit of {limit} seconds. "
                "Shorten it.",
                path=path,
                limit=MOST_EFFECT_SECONDS,
            )
        )


def load_tune(named: Named) -> Tune:
    """A tune, by its name or its path. Its sounds are found, and are not read."""
    path = TUNES.find(named)
    file = TuneFile.read(model_fields_in("tune", read_toml(path), path), str(path))
    sound = _beside(path, "sound", file.sound or path.stem + SOUND_SUFFIX)
    layers = {
        layer: _beside(path, f"{layer}_sound", name)
        for layer in LAYERS
        if (name := getattr(file, f"{layer}_sound"))
    }
    effects = {
        effect: _beside(path, f"effects.{effect}", name)
        for effect in EFFECTS
        if (name := file.effects.get(effect))
    }
    tune = Tune(file.name, file.about, sound, layers, effects, file.scale)
    return tune._replace(versions=tuple(each.stat().st_mtime_ns for each in tune.sounds))


def _beside(path: Path, key: str, name: str) -> Path:
    """The sound file of this name. It is never elsewhere, so a tune can always be packed."""
    if any(mark in name for mark in "/\\:") or name.startswith("."):
        problem = tr(
            "{name} is not a plain name. Put the file in {folder}, and give only its name.",
            name=quote(name),
            folder=path.parent,
        )
        raise error_at(path, key, problem)
    if not os.path.isfile(path.parent / name):  # noqa: PTH113 (Path's raises on a long name)
        raise error_at(path, key, tr("there is no file {name} beside it.", name=quote(name)))
    return path.parent / name


def tune_in_turn(games_before: int) -> str:
    """The name of the built-in tune whose turn it is. The default one is first."""
    names = [*TUNES.built_in]
    return names[(names.index(DEFAULT_TUNE) + games_before) % len(names)]
