"""Checks what a batch is given: its threads, seeds, reset masks and actions."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tetris_ecs.ai.jobs.workers import usable_cores
from tetris_ecs.envs.options import counting_number, one_of
from tetris_ecs.rules.errors import TetrisError, quote

_MOST_SEED = (1 << 63) - 1


def thread_count(threads: Any) -> int:
    """The number of threads that the option `threads` asks for."""
    if isinstance(threads, str):
        one_of("threads", threads, ["all"])
        return usable_cores()
    return counting_number("threads", threads, 1024)


def checked_seeds(seed: Any, count: int, of_what: str) -> NDArray[np.int64]:
    """A seed for each of `count` boards or matches, from the first one's or from a list."""
    is_one = hasattr(seed, "__index__") and not np.ndim(seed)
    seeds = range(int(seed), int(seed) + count) if is_one else seed
    if not isinstance(seeds, Sequence | np.ndarray) or len(seeds) != count:
        raise TetrisError(
            f"seed is {quote(seed)}. Give a whole number, or one for each of the {count} {of_what}."
        )
    for each in seeds:
        if not isinstance(each, int | np.integer) or not 0 <= each <= _MOST_SEED:
            raise TetrisError(
                f"A seed cannot be {quote(each)}. A batch takes whole numbers from 0 to 2**63 - 1."
            )
    return np.array(seeds, np.int64)


def checked_mask(given: Any, count: int, seats: int) -> NDArray[np.bool_]:
    """A reset's mask of `count` boards, of which each `seats` in a row play together."""
    mask: NDArray[np.bool_] = np.asarray(given)
    if mask.shape != (count,) or mask.dtype != bool:
        raise TetrisError(f"reset_mask needs True or False for each of {count} boards.")
    if (parted := mask != mask[::seats].repeat(seats)).any():
        board = parted.argmax()
        raise TetrisError(
            f"reset_mask has only one of the boards {board - 1} and {board}, which play a match. "
            "Give both or neither."
        )
    return mask


def checked_actions(actions: Any, count: int) -> NDArray[np.integer[Any]]:
    """The actions, as an array with a whole number for each of `count` boards."""
    try:
        given = np.asarray(actions)
    except ValueError:  # Lists of uneven depth.
        given = np.asarray(actions, object)
    if given.shape != (count,) or given.dtype.kind not in "iu":
        raise TetrisError(
            f"The actions are {given.dtype} of shape {given.shape}. "
            f"Give a whole number for each of the {count} boards."
        )
    return given
