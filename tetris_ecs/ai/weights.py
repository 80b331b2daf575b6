"""A weight for each feature of a landing, as a file, and the bot that plays by them."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from tetris_ecs.ai.bot import Bot
from tetris_ecs.ai.landing import FEATURES, Landing
from tetris_ecs.content.files.places import WEIGHTS, Named
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.rules.errors import TetrisError, quote, suggest
from tetris_ecs.rules.table import Name, Prose, Real, Table


class WeightsFile(Table):
    """A weights file, as typed in TOML: a name, and a number for each feature that the bot uses."""

    name: Name
    about: Prose = ""
    weights: Annotated[dict[str, Annotated[Real, Field(ge=-1e9, le=1e9)]], Field(min_length=1)]


def read_weights(named: Named) -> WeightsFile:
    """Read a weights file, by name or path. A weight for an unknown feature is refused."""
    path = WEIGHTS.find(named)
    read = WeightsFile.read({"name": Path(path).stem[:60]} | read_toml(path), str(path))
    for name in read.weights:
        if name not in FEATURES:
            problem = f"there is no feature {quote(name)}. {suggest(name, FEATURES)}"
            raise TetrisError(f"{path}: weights: {problem}")
    return read


class Weighted(Bot):
    """A bot that judges a landing by the sum of its features, each times its weight."""

    pieces_per_second = 4.0
    tucks = False  # Weights are trained on straight drops.

    def __init__(self, weights: dict[str, float]) -> None:
        self.weights = [(name, weights[name]) for name in FEATURES if weights.get(name)]

    def judge(self, landing: Landing) -> float:
        total = 0.0
        for name, weight in self.weights:  # Not `sum`, which rounds unlike the lab's kernel.
            total += weight * getattr(landing, name)
        return total
