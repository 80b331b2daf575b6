"""The batch environments, beside `tetris-gymnasium`'s ordinary one and Jumanji's batches."""

import os
import time
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from tools.benchmarks.learning import any_action, single_steps
from tools.benchmarks.measuring import Row, in_turn, peer

BOARDS, MANY_BOARDS = 1024, 16_384
TICKS, PLACING = "tetris_ecs.envs:TetrisECSBatch-v0", "tetris_ecs.envs:TetrisECSPlacementBatch-v0"
VERSUS = "tetris_ecs.envs:TetrisECSVersusBatch-v0"
FOUR_FEATURES = ["landing_height", "lines", "holes", "bumpiness"]


def _ours(
    name: str,
    steps: int,
    boards: int = BOARDS,
    clock: Callable[[], float] = time.thread_time,
    **options: Any,
) -> Callable[[], float]:
    """A trial of steps a second. A step that only starts a board's next game is not counted.

    The random actions are drawn in a first run, by the mask if there is one, and then played again.
    """
    import gymnasium
    import numpy as np

    envs, dice = gymnasium.make_vec(name, boards, **options), np.random.default_rng(1)
    info, actions, played = envs.reset(seed=1)[1], [], boards * steps
    for step in range(1, steps + 1):
        mask = info.get("action_mask", np.ones((boards, 10)))
        actions.append((mask * dice.random(mask.shape)).argmax(axis=1))
        _, _, ended, _, info = envs.step(actions[-1])
        played -= int(ended.sum()) if step < steps else 0

    def trial() -> float:
        envs.reset(seed=1)
        start = clock()
        for each in actions:
            shown = envs.step(each)  # As in a caller's loop, it is kept through the next step.
        seconds = clock() - start
        assert (shown[4]["seed"] == info["seed"]).all()
        return played / seconds

    return trial


def _jumanji(jumanji: Any) -> Callable[[], float]:
    """The same for its 10×20 board, compiled by JAX. The time is that of all its threads."""
    jax = peer("jax")
    env = peer("jumanji.wrappers").VmapAutoResetWrapper(
        jumanji.environments.Tetris(num_rows=20, num_cols=10)
    )
    step, keys = jax.jit(env.step), jax.random.split(jax.random.PRNGKey(1), BOARDS)
    state, shown = jax.jit(env.reset)(keys)
    first, actions = state, []
    for key in keys[:40]:
        mask = shown.observation.action_mask.reshape(BOARDS, -1)
        chosen = (mask * jax.random.uniform(key, mask.shape)).argmax(axis=1)
        actions.append(jax.numpy.stack(divmod(chosen, 10), axis=1))
        state, shown = step(state, actions[-1])

    def trial() -> float:
        state, start = first, time.process_time()
        for each in actions:
            state, _ = jax.block_until_ready(step(state, each))
        return BOARDS * len(actions) / (time.process_time() - start)

    return trial


def rows() -> Iterator[Row]:
    if (gymnasium := peer("gymnasium")) is None:
        return
    trials = {
        "Ticks a second": _ours(TICKS, 2000),
        "Placements a second": _ours(PLACING, 600),
        "The same with hold": _ours(PLACING, 300, hold=True),
        "With features": _ours(PLACING, 100, observe=["features"]),
        "With four features": _ours(PLACING, 100, features=FOUR_FEATURES),
        "With tucks": _ours(PLACING, 100, tucks=True),
        "With features, tucks and hold": _ours(
            PLACING, 30, observe=["features"], tucks=True, hold=True
        ),
        "Flat ticks a second": _ours(TICKS, 1000, flat=True),
        "Flat placements a second": _ours(PLACING, 300, flat=True),
        "Placements a second in matches": _ours(VERSUS, 200),
        "The same, flat and with the opponent observed": _ours(
            VERSUS, 200, observe=["opponent", "incoming"], flat=True
        ),
        "Placements a second in matches, with features": _ours(VERSUS, 100, observe=["features"]),
        "Ticks a second in matches": _ours(VERSUS, 500, step="tick"),
    }
    if (jumanji := peer("jumanji")) is not None:
        trials["Jumanji's placements a second"] = _jumanji(jumanji)
    if peer("tetris_gymnasium.envs") is not None:
        theirs = gymnasium.make("tetris_gymnasium/Tetris")
        trials = {"theirs": partial(single_steps, theirs, 1500, partial(any_action, 8))} | trials
    rates = in_turn(trials)
    unit = rates.pop("theirs", None)
    for work, rate in rates.items():
        beside = f": {rate / unit:,.0f}× `tetris-gymnasium`'s {unit:,.0f}" if unit else ""
        yield Row(f"{work}, on {BOARDS:,} boards", f"{rate:,.0f}{beside}")
    for work, name, steps in (("Ticks", TICKS, 200), ("Placements", PLACING, 60)):
        made = partial(_ours, name, steps, MANY_BOARDS, time.perf_counter)
        one, every = in_turn({"one": made(), "all": made(threads="all")}).values()
        yield Row(
            f"{work} a second, on {MANY_BOARDS:,} boards and {os.cpu_count()} cores",
            f"{every:,.0f}: {every / one:.1f}× one core",
        )
