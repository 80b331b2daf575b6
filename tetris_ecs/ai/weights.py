"""Files of weights, and the bot that plays by a weight for each feature of a landing."""

from pathlib import Path
from typing import Annotated

from pydantic import Field

from tetris_ecs.ai.beam.heuristic import ROW, Heuristic
from tetris_ecs.ai.bot import Bot
from tetris_ecs.ai.landing import FEATURES, Landing
from tetris_ecs.content.files.places import WEIGHTS, Named
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.rules.errors import TetrisError, quote, suggest
from tetris_ecs.rules.table import Name, Prose, Real, Table

MOST_SEARCH_WEIGHT = 1000  # In rows of attack, so that no sum of them comes near a `LOSS`.
_FeatureWeight = Annotated[Real, Field(ge=-1e9, le=1e9)]
_SearchWeight = Annotated[Real, Field(ge=-MOST_SEARCH_WEIGHT, le=MOST_SEARCH_WEIGHT)]


class WeightsFile(Table):
    """A weights file, as typed in TOML. It is for a landing's features, or for the beam search."""

    name: Name
    about: Prose = ""
    weights: dict[str, _FeatureWeight] = Field(default_factory=dict)
    search: dict[str, _SearchWeight] = Field(default_factory=dict)

    @property
    def heuristic(self) -> Heuristic:
        """The table `search`, with `hard`'s weight for any that it leaves out."""
        return Heuristic(**{name: round(rows * ROW) for name, rows in self.search.items()})


def read_weights(named: Named) -> WeightsFile:
    """Read a weights file, by name or path. A weight for an unknown feature is refused."""
    path = WEIGHTS.find(named)
    read = WeightsFile.read({"name": Path(path).stem[:60]} | read_toml(path), str(path))
    if bool(read.weights) == bool(read.search):
        raise TetrisError(
            f"{path}: give numbers in exactly one table: [weights] for a bot that judges each "
            "landing, or [search] for one that searches as expert does."
        )
    for table, known in (("weights", FEATURES), ("search", Heuristic._fields)):
        for name in getattr(read, table):
            if name not in known:
                problem = f"there is no feature {quote(name)}. {suggest(name, known)}"
                raise TetrisError(f"{path}: {table}: {problem}")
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
