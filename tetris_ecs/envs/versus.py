"""A match for an environment, whose other seat a bot may take."""

from numbers import Real
from typing import Any

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.match import Match, match_from
from tetris_ecs.rules.errors import TetrisError, quote


def checked_pace(pace: Any) -> float:
    """The pace in pieces a second, if it is a number within the limits."""
    if isinstance(pace, bool) or not isinstance(pace, Real) or not 0.1 <= float(pace) <= 60:
        raise TetrisError(f"pace is {quote(pace)}. Give pieces a second, from 0.1 to 60.")
    return float(pace)


def result_of(match: Match, seat: int) -> int:
    """A seat's result: 1 for a win, -1 for a loss, and 0 for a draw or while it still plays."""
    if match.winner is not None:
        return 1 if match.winner == seat else -1
    return -1 if match.games[seat].over and not match.over else 0


class BotMatch(Match):
    """A match of the agent, in seat 0, against a bot in seat 1 that plays before every tick."""

    def __init__(self, recipe: Recipe, bot: str, pace: float | None) -> None:
        self.__setstate__(match_from([recipe] * 2).__getstate__() | {"bot": (bot, pace)})

    def tick(self, n: int = 1) -> None:
        for _ in range(n):
            self.pilot.play()
            super().tick()

    def __getstate__(self) -> dict[str, Any]:
        """The state to copy.

        A search under way cannot be copied, so the copy's bot starts again.
        """
        return super().__getstate__() | {"bot": self._bot}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._bot = state["bot"]
        self.pilot = Pilot(self.games[1], *self._bot)
