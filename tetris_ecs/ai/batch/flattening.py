"""Writes the parts of a batch's observations into one flat array, with a row for each board."""

import numpy as np
from gymnasium import spaces

from tetris_ecs.ai.batch.records import Array, unsigned
from tetris_ecs.ai.lab.compiling import entry


@entry
def _copy_values(values: Array, flat: Array, start: int) -> None:
    """Copy each row of `values` into that of `flat`, from the column `start` on."""
    for index in range(len(flat)):
        given, row = values[index], flat[index, start:]
        for at in range(len(given)):
            row[at] = given[at]


@entry
def _mark_values(values: Array, flat: Array, start: int, choices: int) -> None:
    """Give each of `values` so many columns from `start` on, with a 1 in the one that it names."""
    for index in range(len(flat)):
        given, row = values[index], flat[index, start:]
        for at in range(len(given) * choices):
            row[at] = 0
        for at in range(len(given)):
            row[unsigned(at * choices + given[at])] = 1


class Flattener:
    """Flattens a batch's observations, which have these `parts`, as `spaces.flatten` would each."""

    def __init__(self, parts: spaces.Dict) -> None:
        self._size = 0
        # Each part's name, first column and, if it is one-hot, number of choices.
        self._layout: list[tuple[str, int, int]] = []
        for name, part in parts.items():
            choices = int(part.nvec[0]) if isinstance(part, spaces.MultiDiscrete) else 0
            self._layout.append((name, self._size, choices))
            self._size += spaces.flatdim(part)

    def flatten(self, observations: dict[str, Array]) -> Array:
        """A new array of `float32`."""
        count = len(observations["board"])
        flat = np.empty((count, self._size), np.float32)
        for name, start, choices in self._layout:
            if choices:
                _mark_values(observations[name], flat, start, choices)
            else:
                _copy_values(observations[name].reshape(count, -1), flat, start)
        return flat
