"""A match for an environment, whose other seat a bot may take."""

from numbers import Real
from typing import Any

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.match import Match, match_from
from tetris_ecs.rules.errors import TetrisError, quote


def checked_pace(pace: Any) -> float:
    """Pieces a second."""
    if isinstance(pace, bool) or not isinstance(pace, Real) or not 0.1 <= float(pace) <= 60:
        raise TetrisError(f"pace is {quote(pace)}. Give pieces a second, from 0.1 to 60.")
    return float(pace)


def result_of(match: Match, seat: int) -> int:
    """1 for a win and -1 for a loss. It is 0 for a draw, and while the seat is still playing."""
    if match.winner is not None:
        return 1 if match.winner == seat else -1
    return -1 if match.games[seat].over and not match.over else 0


class BotMatch(Match):
    """The agent has seat 0. The bot has seat 1, and plays before every tick."""

    def __init__(self, recipe: Recipe, bot: str, pace: float | None) -> None:
        self.__setstate__(match_from([recipe] * 2).__getstate__() | {"bot": (bot, pace)})

    def tick(self, n: int = 1) -> None:
        for _ in range(n):
            self.pilot.play()
            super().tick()

    def __getstate__(self) -> dict[str, Any]:
        """A search that is under way cannot be copied, so a copy's bot thinks afresh."""
        return super().__getstate__() | {"bot": self._bot}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._bot = state["bot"]
        self.pilot = Pilot(self.games[1], *self._bot)
