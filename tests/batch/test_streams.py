import random

import numba
import numpy as np

from tetris_ecs.batch import streams
from tetris_ecs.ecs.streams import Streams


def rolls(seed, name, sides):
    state, words = streams.first_state(seed, name, np.zeros(64, np.int64)), []
    for n in sides:
        state, number = streams.roll(state, n)
        words.append(number)
    return words


def test_the_kernel_rolls_as_the_engine_does_for_seeds_of_every_length():
    compiled, dice = numba.njit(rolls), random.Random(1)
    seeds = [0, 2**63 - 1, *(10**power + step for power in range(19) for step in (-1, 0))]
    for seed in seeds:
        sides = np.array([dice.randint(1, 241) for _ in range(20)])
        for name, spelt in (("board.deal", streams.DEAL), ("start", streams.START)):
            engine = Streams(seed)
            assert compiled(seed, spelt, sides) == [engine.roll(name, int(n)) for n in sides]
