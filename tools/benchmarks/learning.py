"""The Gymnasium environments, and the lab's kernel."""

import random
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tetris_ecs.ai.weights import read_weights
from tools.benchmarks.measuring import Row, faster, in_turn, peer, seconds_for


def single_steps(env: Any, count: int, choose: Callable[[random.Random, Any], int]) -> float:
    """Steps a second with uniformly random actions, resets included."""
    dice = random.Random(1)

    def run() -> None:
        info = env.reset(seed=1)[1]
        for _ in range(count):
            _, _, ended, _, info = env.step(choose(dice, info))
            if ended:
                info = env.reset()[1]

    return count / seconds_for(run)


def any_action(count: int, dice: random.Random, info: Any) -> int:
    return dice.randrange(count)


def _allowed(dice: random.Random, info: Any) -> int:
    return int(dice.choice(info["action_mask"].nonzero()[0]))


def rows() -> Iterator[Row]:
    if (gymnasium := peer("gymnasium")) is None:
        return
    if peer("tetris_gymnasium.envs") is not None:
        grouped = peer("tetris_gymnasium.wrappers.grouped").GroupedActionsObservations
        make, theirs = gymnasium.make, "tetris_gymnasium/Tetris"
        rates = in_turn(
            {
                "ticks": partial(
                    single_steps,
                    make("tetris_ecs.envs:TetrisECS-v0"),
                    12_000,
                    partial(any_action, 10),
                ),
                "theirs": partial(single_steps, make(theirs), 3000, partial(any_action, 8)),
                "placing": partial(
                    single_steps, make("tetris_ecs.envs:TetrisECSPlacement-v0"), 2500, _allowed
                ),
                "grouped": partial(single_steps, grouped(make(theirs)), 150, _allowed),
            }
        )
        yield faster("Steps a second", rates["ticks"], "`tetris-gymnasium`", rates["theirs"])
        yield faster(
            "Placements a second", rates["placing"], "its grouped wrapper", rates["grouped"]
        )
    yield _kernel()


def _kernel() -> Row:
    from tetris_ecs.ai.lab import research
    from tetris_ecs.ai.lab.kernel import Kernel

    weights, kernel, dice = read_weights("dt10").weights, Kernel(10, 20), random.Random(1)
    pieces = [dice.randrange(7) for _ in range(1000)]
    rates = in_turn(
        {
            "kernel": lambda: 50_000 / seconds_for(lambda: kernel.game(weights, 1, 50_000)),
            "plain": lambda: (
                1000 / seconds_for(lambda: list(research.play(weights, 10, 20, pieces)))
            ),
        },
        3,
    )
    return faster("The lab's pieces a second", rates["kernel"], "plain Python", rates["plain"])
