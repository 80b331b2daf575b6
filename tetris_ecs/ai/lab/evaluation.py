"""Plays many research games, on several cores or several machines."""

import copy
import functools
from collections.abc import Iterator, Sequence
from threading import Event

from tetris_ecs.ai.jobs.workers import Workers
from tetris_ecs.ai.lab.kernel import Kernel

Trial = tuple[dict[str, float], tuple[int, ...]]  # Weights, and the seed of one game.

_kernel_for = functools.cache(Kernel)


def play_all(
    kernel: Kernel, trials: Sequence[Trial], workers: Workers, most_pieces: int = 0
) -> Iterator[tuple[int, int]]:
    """Play a game for each trial, and yield its pieces and its lines, in order."""
    return workers.run(functools.partial(_play, kernel.width, kernel.height, most_pieces), trials)


def _play(
    width: int, height: int, most_pieces: int, trial: Trial, stopped: Event
) -> tuple[int, int]:
    kernel = copy.copy(_kernel_for(width, height))  # A cluster's worker may serve several users.
    kernel.stopped = stopped
    return kernel.game(*trial, most_pieces)
