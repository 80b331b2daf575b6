"""Tuning of the beam search's weights in self-play, by simultaneous perturbation (Spall, 1992).

In a trial, every weight is nudged up or down at random, and that player meets its opposite, who has
the other nudges. The weights then move a little towards whichever did better.
"""

import functools
from collections.abc import Callable
from threading import Event
from typing import Annotated, ClassVar, NamedTuple

import numpy as np
from pydantic import Field

from tetris_ecs.ai.beam.heuristic import ROW, Heuristic
from tetris_ecs.ai.jobs.workers import Workers
from tetris_ecs.ai.lab.checkpoints import Checkpoint
from tetris_ecs.ai.lab.duels.game import play
from tetris_ecs.ai.weights import MOST_SEARCH_WEIGHT

DUEL_TURNS, TURNS_ALONE = 250, 80
# A win is one noisy bit, so a trial also counts attack, in the duel and alone. It is in wins.
WIN, DUEL_ROW, ROW_ALONE = 0.6, 1 / 30, 1 / 25
# The share of its nudge that a weight moves for a score of 1. It has halved after so many trials.
FIRST_RATE, HALVING_TRIALS = 0.018, 2000

# Each is about the least change that makes a difference to play.
NUDGES = Heuristic(
    hole=200, open_hole=200, roof=350, row_with_hole=400, cover=50, top_cover=70,
    row_transition=90, step=60, cliff=80, narrow_well=130, deep_well=170,
    ready_row=130, extra_ready_row=130, well_at_wall=350, well_by_wall=350,
    height=70, over_quarter=12, over_half=40, middle_danger=70,
    empty_slot=450, single_slot=450, double_slot=600, slot_gap=70,
    second_slot_row=400, notch=250, notch_row=250,
    back_to_back=500, combo=350, held_spinner=400, held_spinner_row=220, held_long=300,
    single=400, double=550, triple=800, big_clear=800,
    mini_spin=550, spin_single=550, wasted_spinner=550,
    spike=50, delay=35, risen_row=250,
)  # fmt: skip

_MOST = MOST_SEARCH_WEIGHT * ROW
_Weight = Annotated[float, Field(ge=-_MOST, le=_MOST)]


class TuningCheckpoint(Checkpoint):
    """The state of a tuning run. Its curve is of attack a piece, in duels and alone."""

    command: ClassVar[str] = "tune"

    weights: dict[str, _Weight]  # By name, so that it still opens if the search gains a weight.
    trials: Annotated[int, Field(ge=0)] = 0

    def tables(self) -> dict[str, dict[str, float]]:
        return {"search": {name: round(weight / ROW, 3) for name, weight in self.weights.items()}}

    def latest_words(self) -> str:
        return "{:.2f} rows a piece in duels, and {:.2f} alone".format(*self.curve[-1])


class _Trial(NamedTuple):
    players: tuple[Heuristic, Heuristic]
    seed: tuple[int, ...]


def next_generation(
    now: TuningCheckpoint, trials: int, nodes: int, workers: Workers, report: Callable[[int], None]
) -> TuningCheckpoint:
    """Play one generation, and return the checkpoint after it. `report` is told of each trial.

    It depends only on the checkpoint, so a run that is resumed goes on as it would have.
    """
    weights = np.array([now.weights.get(*each) for each in Heuristic()._asdict().items()])
    generator = np.random.default_rng((now.seed, now.trials))
    nudges = generator.choice((-1, 1), (trials, len(NUDGES))) * np.array(NUDGES)
    listed = [
        _Trial(
            (_heuristic(weights + nudge), _heuristic(weights - nudge)), (now.seed, now.trials + n)
        )
        for n, nudge in enumerate(nudges)
    ]
    results = []
    for result in workers.run(functools.partial(_play, nodes), listed):
        results.append(result)
        report(len(results))
    scores, *attacks = np.transpose(results)
    rate = FIRST_RATE / (1 + now.trials / HALVING_TRIALS)
    weights = np.clip(weights + rate * (scores[:, None] * nudges).sum(axis=0), -_MOST, _MOST)
    return now.model_copy(
        update={
            "weights": dict(zip(Heuristic._fields, weights.tolist(), strict=True)),
            "trials": now.trials + trials,
            "curve": [*now.curve, tuple(float(each.mean()) for each in attacks)],
        }
    )


def _heuristic(weights: np.ndarray) -> Heuristic:
    return Heuristic(*map(round, weights.tolist()))


def _play(nodes: int, trial: _Trial, stopped: Event) -> tuple[float, float, float]:
    """How much better the first player did, and their attack a piece in the duel and alone."""
    duel = play(trial.players, nodes, (*trial.seed, 0), DUEL_TURNS)
    alone = np.concatenate(
        [play([each], nodes, (*trial.seed, 1), TURNS_ALONE) for each in trial.players]
    )
    scores = -WIN * duel["has_lost"] + DUEL_ROW * duel["attack"] + ROW_ALONE * alone["attack"]
    in_duel, in_solo = (
        float(each["attack"].sum() / each["pieces"].sum()) for each in (duel, alone)
    )
    return float(scores[0] - scores[1]), in_duel, in_solo
