import random

import numba
import numpy as np
import pytest

from tetris_ecs.ai.batch import streams
from tetris_ecs.ai.batch.records import LANES, SCRATCH
from tetris_ecs.rules.streams import Streams


def rolls(seed, name, sides, scratch):
    """For the game of this seed, and for each of those that follow it on a board."""
    streams.first_states(seed, name, scratch[0], scratch[0].start_streams)
    found = []
    for state in scratch[0].start_streams:
        numbers = []
        for n in sides:
            state, number = streams.roll(state, n)
            numbers.append(number)
        found.append((seed, numbers))
        seed = streams.seed_after(seed)
    return found


@pytest.mark.slow
def test_the_kernel_rolls_as_the_engine_does_for_seeds_of_every_length():
    compiled, dice, scratch = numba.njit(rolls), random.Random(1), np.zeros(1, SCRATCH)
    seeds = [0, 2**63 - 1, *(10**power + step for power in range(19) for step in (-1, 0))]
    for first in seeds:
        sides = np.array([dice.randint(1, 241) for _ in range(20)])
        for name, spelt in (("board.deal", streams.DEAL), ("start", streams.START)):
            games = compiled(first, spelt, sides, scratch)
            assert len({seed for seed, _ in games}) == LANES
            for seed, numbers in games:
                engine = Streams(seed)
                assert numbers == [engine.roll(name, int(n)) for n in sides]
