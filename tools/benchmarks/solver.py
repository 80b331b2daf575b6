"""The puzzle solver, on the problems that people bring to it, each against the time it may take."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any

from tetris_ecs.content import fumen
from tetris_ecs.content.fumen_puzzles import rules_without_half_turns
from tetris_ecs.content.puzzles import puzzle_from
from tetris_ecs.play.survey import Survey
from tools.benchmarks.measuring import Row, in_turn, seconds_for

PERFECT = {"clear_board": True}
PERFECT_CLEARS = 20
# A board, its pattern, how many of its queues can clear it, and the seconds allowed.
SURVEYS = (
    ("v115@9gE8DeG8CeH8BeG8CeA8JeAgH", "*p4", 514, 5),
    ("v115@9gA8IeD8FeE8EeF8NeAgH", "*p7", 4636, 60),
)


def _seconds(solved: int, **tables: Any) -> float:
    """From the puzzle's tables to the answer, which must be the right one."""

    def solve() -> None:
        survey = Survey(puzzle_from(tables, Path("benchmark.toml"), seed=0))
        while not survey.is_done:
            survey.work(1000)
        assert survey.solved == solved, tables

    return seconds_for(solve)


def _worst_perfect_clear() -> float:
    dice = random.Random(0)
    queues = (dice.sample("IOTSZJL", 7) + dice.sample("IOTSZJL", 4) for _ in range(PERFECT_CLEARS))
    return max(_seconds(1, queue=queue, goal=PERFECT) for queue in queues)


def rows() -> Iterator[Row]:
    trials: dict[str, tuple[Callable[[], float], int]] = {
        "a T-spin double from an empty board, queue `ILOZSJT`": (
            partial(_seconds, 1, queue="ILOZSJT", goal={"spin": 2}),
            10,
        ),
        f"a perfect clear from an empty board with 11 pieces, the worst of {PERFECT_CLEARS}": (
            _worst_perfect_clear,
            10,
        ),
    }
    for code, pattern, solved, allowed in SURVEYS:
        tables = {"board": fumen.read_page(code).rows, "rules": rules_without_half_turns()}
        trial = partial(_seconds, solved, queue=pattern, goal=PERFECT, **tables)
        trials[f"every queue of `{pattern}` on one board"] = trial, allowed
    times = in_turn({work: trial for work, (trial, _) in trials.items()}, rounds=3)
    for work, (_, allowed) in trials.items():
        share = f"{times[work]:.2f} s, where {allowed} s is the aim: {allowed / times[work]:.0f}×"
        yield Row(f"Solving {work}", share)
