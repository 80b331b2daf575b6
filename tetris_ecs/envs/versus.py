"""A match for an environment, whose other seat a bot may take."""

from numbers import Real
from pathlib import Path
from typing import Any

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.pilots import pilot_for
from tetris_ecs.ai.roster import command_for
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.match import Match, match_from
from tetris_ecs.play.stored.shown_names import UNNAMED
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
    """A match of the agent, in seat 0, against a bot in seat 1 that plays before every tick.

    The bot may be an outside program, so its name must be the caller's own. The program starts
    when it is first needed, and ends with the match or on `close`.
    """

    forfeit: str | None  # Why an outside bot has forfeited.
    bot_title: str
    _pilot: Pilot | None

    def __init__(self, recipe: Recipe, bot: str, pace: float | None) -> None:
        own = {"bot": (bot, pace), "forfeit": None}
        self.__setstate__(match_from([recipe] * 2).__getstate__() | own)

    @property
    def pilot(self) -> Pilot:
        """The bot's pilot."""
        if self._pilot is None:
            self._pilot = pilot_for(self.games[1], *self._bot)
        return self._pilot

    def tick(self, n: int = 1) -> None:
        for _ in range(n):
            if self.over:
                break
            self._play_bot()
            super().tick()
        if self.over:
            self.close()  # Or the program would search on until the next reset.

    def _play_bot(self) -> None:
        pilot = self.pilot
        try:
            pilot.play()
        except TetrisError:
            self.close()
            raise
        self.bot_title = pilot.given_name or self.bot_title
        if pilot.forfeit is not None:
            self.forfeit = str(pilot.forfeit)

    def close(self) -> None:
        """End an outside bot's program. Should the match go on, that is started again."""
        if self._pilot is not None and self._pilot.is_outside:
            self._pilot.close()
            self._pilot = None

    def __getstate__(self) -> dict[str, Any]:
        """The state to copy.

        A search under way cannot be copied, so the copy's bot starts again.
        """
        return super().__getstate__() | {"bot": self._bot, "forfeit": self.forfeit}

    def __setstate__(self, state: dict[str, Any]) -> None:
        super().__setstate__(state)
        self._bot = name, pace = state["bot"]
        self.forfeit = state.get("forfeit")
        is_outside = command_for(name) is not None
        self.bot_title = UNNAMED if is_outside else Path(name).stem
        self._pilot = None if is_outside else Pilot(self.games[1], name, pace)
