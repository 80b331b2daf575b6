"""What the standings know of a match: each player's totals, and a summary of each round."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.engine.board.watching import Reading
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.board_chart import BoardChart
from tetris_ecs.play.game import Game
from tetris_ecs.play.score_records import performance_of, ranked_figure
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.rules.performance import Performance
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr_number
from tetris_ecs.rules.words import time_text


@dataclass
class PlayerTotals:
    """One player's figures, for one round or added up over a match."""

    name: str
    wins: int = 0
    score: int = 0
    lines: int = 0
    performance: Performance = field(default_factory=Performance)
    gone: str = ""  # Why they were dropped, if they were.
    forfeit: str = ""  # Why they last forfeited, if they are an outside bot.
    figure: Reading | None = None  # Their best in the figure that the game ranks by.
    shown: set[ScreenPart] = field(default_factory=set)  # By any of their games.

    def add(self, game: Game, *, won: bool) -> None:
        if won:
            self.wins += 1
        if reading := ranked_figure(game):
            best = max if reading.figure.rank == "highest" else min
            is_same = self.figure and self.figure.figure.label == reading.figure.label
            before = self.figure if is_same else None  # In a room, the game may have been changed.
            self.figure = best(reading, before or reading, key=lambda each: each.value)
        replaced = {figure.replaces for _, figure in world_of(game).schedule.figures}
        self.shown |= {part for part in parts_shown(game) if part not in replaced}
        self.score += game.score
        self.lines += game.lines
        self.performance += performance_of(game)

    @property
    def figures(self) -> dict[str, str]:
        """The text for each of the columns, by its heading."""
        performance = self.performance
        return performance.as_text() | {
            "TIME": time_text(performance.seconds),
            "SCORE": tr_number(self.score, ","),
            "LINES": tr_number(self.lines, ","),
            "ATTACK": tr_number(performance.attack, ","),
        }


class RoundSummary(NamedTuple):
    """One round that has counted. Its players are in the order of their seats."""

    number: int
    totals: dict[int, PlayerTotals]  # By each contestant's key.
    charts: dict[int, BoardChart]  # Likewise.
    own_seats: Sequence[int]  # Those of the people at this screen.
    replay: Path
    index_in_replay: int  # It is not `number` - 1 after a late join, or in a second file.
    mods: Sequence[Mod]  # That the replay needs.
    can_review: bool

    @property
    def seconds(self) -> float:
        return max(each.performance.seconds for each in self.totals.values())

    @property
    def winner(self) -> str:
        """The winner's name, or "" if nobody won."""
        return next((each.name for each in self.totals.values() if each.wins), "")
