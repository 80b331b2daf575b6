"""Sound effects that have been decoded, at one pitch or at each step of a tune's scale."""

from pathlib import Path

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
from pyglet.media.codecs.base import AudioFormat, StaticSource

from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.scales import semitones_at
from tetris_ecs.content.tunes import BUILT_IN_EFFECTS, SCALE_STEPS, SOUND_SUFFIX, Tune, check_effect
from tetris_ecs.engine.modding.sound_files import DecodedSound, decode_sound, repitched
from tetris_ecs.rules.errors import TetrisError


class Effect(StaticSource):
    """A sound that has been decoded, which any number of players can play at once."""

    def __init__(self, sound: DecodedSound) -> None:
        channels, rate, samples = sound
        self.audio_format = AudioFormat(channels, 16, rate)  # type: ignore[assignment]
        # What `StaticSource` would read out of another source, a copy at a time.
        self._data = samples.tobytes()  # type: ignore[assignment]
        self._duration = len(samples) / channels / rate  # type: ignore[assignment]


Pitches = dict[int, Effect]  # One sound, by the steps of a scale. At step 0 it is as in its file.


def built_in_path(name: str) -> Path:
    """The file of one of the game's own effects."""
    return resources() / "sounds" / f"{name}{SOUND_SUFFIX}"


def decode_effect(path: Path) -> Pitches:
    """A sound at its own pitch alone."""
    return {0: Effect(decode_sound(path))}


def decode_effect_of(tune: Tune, name: str) -> Pitches:
    """A tune's effect, at each pitch that it can have. The built-in one replaces a damaged one."""
    try:
        check_effect(path := tune.effects[name])
        sound = decode_sound(path)
    except TetrisError:
        if name not in BUILT_IN_EFFECTS:
            raise
        return decode_effect(built_in_path(name))
    if not tune.scale or name not in SCALE_STEPS:
        return {0: Effect(sound)}
    steps = SCALE_STEPS[name]
    return {step: Effect(repitched(sound, semitones_at(tune.scale, step))) for step in steps}


def nearest(pitches: Pitches, step: int) -> Effect:
    """The sound at this step of the scale, or at the nearest that it has."""
    return pitches[min(max(step, min(pitches)), max(pitches))]
