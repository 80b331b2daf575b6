"""Training of weights, by the noisy cross-entropy method (Szita and Lőrincz, 2006).

Each generation draws weights from a normal distribution, plays them, and fits the next
distribution to the best tenth. Added noise keeps it from closing too early.
"""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, ClassVar, Self

import numpy as np
from PIL import Image, ImageDraw
from pydantic import Field, model_validator

from tetris_ecs.ai.jobs.workers import Workers
from tetris_ecs.ai.lab.checkpoints import Checkpoint
from tetris_ecs.ai.lab.evaluation import play_all
from tetris_ecs.ai.lab.kernel import Kernel
from tetris_ecs.ai.landing import FEATURES
from tetris_ecs.content.files.saving import saving

ELITE_SHARE = 0.1
_TRAINING = 1  # The first number of a training game's seed. An evaluation's is 0, so none recurs.
# Features with large values are searched in smaller steps.
_SCALES = {"tallness": 0.1, "high_misfits": 0.2, "bumpiness": 0.5, "hole_depth": 0.5, "doomed": 3}
_Vector = Annotated[list[float], Field(min_length=len(FEATURES), max_length=len(FEATURES))]


class TrainingCheckpoint(Checkpoint):
    """The state of a training run: the spread of the weights.

    Its curve is of the mean lines of all a generation's players, and of its best tenth.
    """

    command: ClassVar[str] = "train"

    mean: _Vector = [0.0] * len(FEATURES)
    variance: _Vector = [100.0] * len(FEATURES)

    @model_validator(mode="after")
    def _check_variance(self) -> Self:
        if min(self.variance) < 0:
            raise ValueError("a variance cannot be negative.")
        return self

    def tables(self) -> dict[str, dict[str, float]]:
        return {"weights": _weights(self.mean)}

    def latest_words(self) -> str:
        return "{:,.0f} lines, the best tenth {:,.0f}".format(*self.curve[-1])

    def save(self, folder: Path) -> None:
        """Save a chart of the curve too."""
        super().save(folder)
        with saving(folder / "curve.png") as file:
            _curve(self.curve).save(file, "PNG")


def _weights(vector: list[float]) -> dict[str, float]:
    pairs = zip(FEATURES, vector, strict=True)
    return {name: round(value * _SCALES.get(name, 1), 4) for name, value in pairs}


def next_generation(
    now: TrainingCheckpoint,
    kernel: Kernel,
    population: int,
    games: int,
    most_pieces: int,
    workers: Workers,
    report: Callable[[int], None],
) -> TrainingCheckpoint:
    """Play one generation, and return the checkpoint after it. `report` is told of each game.

    It depends only on the checkpoint, so a run that is resumed goes on as it would have.
    """
    number = len(now.curve)
    generator = np.random.default_rng((now.seed, number))
    drawn = generator.normal(now.mean, np.sqrt(now.variance), (population, len(FEATURES)))
    trials = [
        (_weights(vector.tolist()), (_TRAINING, now.seed, number, index, game))
        for index, vector in enumerate(drawn)
        for game in range(games)
    ]
    played = []
    for _, cleared in play_all(kernel, trials, workers, most_pieces):
        played.append(cleared)
        report(len(played))
    lines = np.reshape(played, (population, games)).mean(axis=1)
    best = np.argsort(-lines, kind="stable")[: max(2, round(population * ELITE_SHARE))]
    noise = max(0.1, 5 - number / 10)
    fitted = {"mean": drawn[best].mean(axis=0), "variance": drawn[best].var(axis=0) + noise}
    curve = [*now.curve, (float(lines.mean()), float(lines[best].mean()))]
    return now.model_copy(
        update={key: value.tolist() for key, value in fitted.items()} | {"curve": curve}
    )


def _curve(curve: list[tuple[float, float]]) -> Image.Image:
    """A chart of lines against generations, on a logarithmic scale."""
    image = Image.new("RGB", (900, 540), "#0e1018")
    pen, (left, top, right, floor) = ImageDraw.Draw(image), (90, 60, 870, 490)
    decades = max(1, math.ceil(math.log10(max(1, *(elite for _, elite in curve)))))

    def place(generation: int, lines: float) -> tuple[float, float]:
        x = left + (right - left) * generation / max(1, len(curve) - 1)
        return x, floor - (floor - top) * math.log10(max(1, lines)) / decades

    for power in range(decades + 1):
        y = place(0, 10**power)[1]
        pen.line((left, y, right, y), "#2a2f45")
        pen.text((left - 10, y), f"{10**power:,}", "#8a91ad", anchor="rm", font_size=15)
    for generation in range(0, len(curve), max(1, len(curve) // 10)):
        pen.text(
            (place(generation, 1)[0], floor + 16),
            str(generation + 1),
            "#8a91ad",
            anchor="mm",
            font_size=15,
        )
    pen.text((left, 28), "Mean lines a game, by generation", "#e8eaf2", anchor="lm", font_size=20)
    for index, (label, color) in enumerate(
        (("everyone", "#5ad1e6"), ("the best tenth", "#f0c93c"))
    ):
        pen.line([place(n, each[index]) for n, each in enumerate(curve)], color, 3)
        pen.text((right - 220 + 110 * index, 28), label, color, anchor="lm", font_size=15)
    return image
