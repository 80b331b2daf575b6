"""`Policy`: an agent that was trained in an environment, playing as a bot."""

from collections.abc import Iterator, Mapping
from typing import Any

from tetris_ecs.ai.bot import Plan
from tetris_ecs.ai.seated import SeatedBot
from tetris_ecs.ai.view import View
from tetris_ecs.envs.seats import PLACEMENT_OPTIONS, Info, Observation, PlacementSeat, seat_for
from tetris_ecs.play.game import Game
from tetris_ecs.rules.errors import TetrisError, quote, suggest


class Policy(SeatedBot):
    """A bot that is shown what an environment would show. Subclass it, and write `act`."""

    step = "placement"  # Or "tick": which environment it was trained in.
    # That environment's `observe`, `flat`, `hold`, `tucks` and `features`.
    options: Mapping[str, Any] = {}
    colors: tuple[str, ...] = ()  # The colour of each number, once it is seated and observes them.

    def act(self, observation: Observation, info: Info) -> Any:
        """Choose an action, in the form that the single environment's `step` takes."""
        name = type(self).__name__
        raise NotImplementedError(f"{name} needs a method `act(self, observation, info)`")

    def _sit(self, game: Game) -> None:
        for name in self.options.keys() - set(PLACEMENT_OPTIONS):
            remedy = suggest(name, PLACEMENT_OPTIONS)
            raise TetrisError(f"a policy has no option {quote(name)}. {remedy}")
        self._seat = seat_for(game, self.step, **self.options)
        if self._seat.colors:
            self.colors = self._seat.colors

    def _ask(self) -> Any:
        self._seat.look()
        return self.act(self._seat.observation(), self._seat.info())

    def _keys(self) -> list[str] | None:
        return None if isinstance(self._seat, PlacementSeat) else self._seat.presses(self._ask())

    def think(self, view: View) -> Iterator[Plan | None]:
        """Yield the placement that `act` chooses."""
        seat = self._seat
        if isinstance(seat, PlacementSeat) and (action := seat.allowed(self._ask())) is not None:
            yield seat.choices.plan(action)
