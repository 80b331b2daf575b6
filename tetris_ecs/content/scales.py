"""Reads a musical scale, such as "D E F# A B", as semitones above its first note."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from tetris_ecs.rules.errors import quote
from tetris_ecs.rules.translatable import tr, tr_join

OCTAVE = 12  # In semitones.
FEWEST_NOTES = 3  # With fewer, a few steps would climb out of hearing.
_LETTERS = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
_SIGNS = {"": 0, "#": 1, "♯": 1, "b": -1, "♭": -1}
_EXAMPLE = tr('Write the notes of one octave from the lowest, as in "D E F# A B" or "F G Bb C D".')


def read_scale(typed: Any) -> tuple[int, ...]:
    """The semitones from the first note up to each. The notes are in one text, or in a list."""
    text = " ".join(map(str, typed)) if isinstance(typed, list | tuple) else str(typed)
    names = re.findall(r"[^\s,;]+", text)
    pitches = [*map(_pitch_of, names)]
    if len(pitches) > 1 and pitches[-1] == pitches[0]:  # Musicians end a scale on its octave.
        pitches.pop()
    scale = tuple((pitch - pitches[0]) % OCTAVE for pitch in pitches)
    for index in range(1, len(scale)):
        if scale[index] <= scale[index - 1]:
            raise _fault(tr("{note} is out of order, or is repeated.", note=quote(names[index])))
    if names and len(scale) < FEWEST_NOTES:
        raise _fault(tr("give at least {limit} notes.", limit=FEWEST_NOTES))
    return scale


def _pitch_of(name: str) -> int:
    letter, sign = name[0].lower(), name[1:].lower()
    if letter not in _LETTERS or sign not in _SIGNS:
        raise _fault(tr("{note} is not a note.", note=quote(name)))
    return (_LETTERS[letter] + _SIGNS[sign]) % OCTAVE


def _fault(problem: str) -> ValueError:
    return ValueError(tr_join(" ", (problem, _EXAMPLE)))


def semitones_at(scale: tuple[int, ...], step: int) -> int:
    """How far a step of a scale is above its first note. The scale goes on in every octave."""
    octaves, index = divmod(step, len(scale))
    return OCTAVE * octaves + scale[index]


Scale = Annotated[tuple[int, ...], BeforeValidator(read_scale)]
