"""Training of weights, by the noisy cross-entropy method (Szita and Lőrincz, 2006).

Each generation draws weights from a normal distribution, plays them, and fits the next
distribution to the best tenth. Added noise keeps it from closing too early.
"""

import json
import math
from pathlib import Path
from typing import Annotated, Self

import numpy as np
from PIL import Image, ImageDraw
from pydantic import Field, model_validator

from tetris_ecs.ai.jobs.workers import Workers
from tetris_ecs.ai.lab.evaluation import play_all
from tetris_ecs.ai.lab.kernel import Kernel
from tetris_ecs.ai.landing import FEATURES
from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.content.files.saving import is_there, save, saving
from tetris_ecs.content.files.toml_reader import check_format, read_bytes
from tetris_ecs.content.files.toml_writer import NEW_FILE, retyped
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.table import Count, Table

CHECKPOINT_FORMAT = 1
ELITE_SHARE = 0.1
_TRAINING = 1  # The first number of a training game's seed. An evaluation's is 0, so none recurs.
# Features with large values are searched in smaller steps.
_SCALES = {"tallness": 0.1, "high_misfits": 0.2, "bumpiness": 0.5, "hole_depth": 0.5, "doomed": 3}
_Vector = Annotated[list[float], Field(min_length=len(FEATURES), max_length=len(FEATURES))]


class Checkpoint(Table):
    """The saved state of a training run: the spread of the weights, and the curve so far."""

    seed: Count = 0
    mean: _Vector = [0.0] * len(FEATURES)
    variance: _Vector = [100.0] * len(FEATURES)
    # For each generation: the mean lines of all its players, and of its best tenth.
    curve: list[tuple[float, float]] = Field(default_factory=list)
    seconds: float = 0

    @model_validator(mode="after")
    def _check_variance(self) -> Self:
        if min(self.variance) < 0:
            raise ValueError("a variance cannot be negative.")
        return self


def _weights(vector: list[float]) -> dict[str, float]:
    pairs = zip(FEATURES, vector, strict=True)
    return {name: round(value * _SCALES.get(name, 1), 4) for name, value in pairs}


def next_generation(
    now: Checkpoint, kernel: Kernel, population: int, games: int, workers: Workers, most_pieces: int
) -> Checkpoint:
    """Play one generation, and return the checkpoint after it.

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
    played = [lines for _, lines in play_all(kernel, trials, workers, most_pieces)]
    lines = np.reshape(played, (population, games)).mean(axis=1)
    best = np.argsort(-lines, kind="stable")[: max(2, round(population * ELITE_SHARE))]
    noise = max(0.1, 5 - number / 10)
    fitted = {"mean": drawn[best].mean(axis=0), "variance": drawn[best].var(axis=0) + noise}
    curve = [*now.curve, (float(lines.mean()), float(lines[best].mean()))]
    return now.model_copy(
        update={key: value.tolist() for key, value in fitted.items()} | {"curve": curve}
    )


def read_checkpoint(folder: Path, seed: int) -> Checkpoint:
    """The checkpoint in a folder, or a fresh one with this seed if it has none."""
    path = folder / "checkpoint.json"
    if not is_there(path):
        return Checkpoint.read({"seed": seed})
    try:
        data = parse_json(read_bytes(path, 16 << 20), path)
        check_format(data.pop("format"), CHECKPOINT_FORMAT, path)
    except (ValueError, TypeError, KeyError, AttributeError):
        raise TetrisError(f"{path}: this is not a checkpoint. Choose another folder.") from None
    return Checkpoint.read(data, str(path))


def write_results(folder: Path, now: Checkpoint) -> None:
    """Save the checkpoint, the mean weights as a bot's file, and a chart of the curve."""
    save(
        folder / "checkpoint.json",
        json.dumps({"format": CHECKPOINT_FORMAT} | now.model_dump()).encode(),
    )
    about = f"Trained for {len(now.curve)} generations, in {now.seconds / 60:.0f} minutes."
    save(
        folder / "weights.toml",
        retyped(NEW_FILE, {"about": about, "weights": _weights(now.mean)}).encode(),
    )
    with saving(folder / "curve.png") as file:
        _curve(now.curve).save(file, "PNG")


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
