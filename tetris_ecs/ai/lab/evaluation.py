"""Plays many research games, on several cores or several machines."""

import copy
import functools
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Event
from typing import NamedTuple

from tetris_ecs.ai.jobs.result_log import resumed
from tetris_ecs.ai.jobs.workers import Workers
from tetris_ecs.ai.lab.kernel import Kernel

Trial = tuple[dict[str, float], tuple[int, ...]]  # Weights, and the seed of one game.

_kernel_for = functools.cache(Kernel)


class TimedGame(NamedTuple):
    """The result of one game, and how long the run waited for it after the one before."""

    pieces: int
    lines: int
    seconds: float


def play_all(
    kernel: Kernel, trials: Sequence[Trial], workers: Workers, most_pieces: int = 0
) -> Iterator[tuple[int, int]]:
    """Play a game for each trial, and yield its pieces and its lines, in order."""
    return workers.run(functools.partial(_play, kernel.width, kernel.height, most_pieces), trials)


def evaluated(
    kernel: Kernel, trials: Sequence[Trial], workers: Workers, most_pieces: int, log: Path | None
) -> Iterator[TimedGame]:
    """Yield a game for each trial, in order, playing those that the `log` does not have."""

    def play_timed(due: list[int]) -> Iterator[TimedGame]:
        before = time.perf_counter()
        for result in play_all(kernel, [trials[index] for index in due], workers, most_pieces):
            start, before = before, time.perf_counter()
            yield TimedGame(*result, before - start)

    jobs = [(kernel.width, kernel.height, most_pieces, trial) for trial in trials]
    return map(TimedGame._make, resumed(log, jobs, play_timed))


def _play(
    width: int, height: int, most_pieces: int, trial: Trial, stopped: Event
) -> tuple[int, int]:
    kernel = copy.copy(_kernel_for(width, height))  # A cluster's worker may serve several users.
    kernel.stopped = stopped
    return kernel.game(*trial, most_pieces)
