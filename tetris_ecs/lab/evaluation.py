"""Many research games, on several cores."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor

from tetris_ecs.lab.kernel import Kernel

Trial = tuple[dict[str, float], tuple[int, ...]]  # Weights, and the seed of one game.


def play_all(
    kernel: Kernel, trials: Iterable[Trial], jobs: int, most_pieces: int = 0
) -> Iterator[tuple[int, int]]:
    """The pieces and the lines of each game, in order."""
    with ThreadPoolExecutor(jobs) as pool:
        try:
            yield from pool.map(lambda trial: kernel.game(trial[0], trial[1], most_pieces), trials)
        except BaseException:  # Ctrl+C above all: one game may otherwise go on for hours.
            kernel.stopped.set()
            pool.shutdown(cancel_futures=True)
            raise
