"""Flat observations: the values of `gymnasium.spaces.flatten`, as `float32`."""

from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray


def flat_space(parts: spaces.Dict) -> spaces.Box:
    """The space of the flat observations that are made of these parts."""
    box = spaces.flatten_space(parts)
    assert isinstance(box, spaces.Box)
    return spaces.Box(box.low.astype(np.float32), box.high.astype(np.float32), dtype=np.float32)


def flatten_one(parts: spaces.Dict, observation: dict[str, Any]) -> NDArray[np.float32]:
    """One board's observation, flat."""
    return np.asarray(spaces.flatten(parts, observation), np.float32)
