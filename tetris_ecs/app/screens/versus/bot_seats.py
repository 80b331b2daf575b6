"""The bots of a local round, and how they share each frame with its ticks."""

import time
from collections.abc import Sequence

from tetris_ecs.ai.pilots import pilot_for
from tetris_ecs.ai.remote.pool import BotWorkers
from tetris_ecs.ai.roster import check_bot
from tetris_ecs.ai.tbp.command import is_command
from tetris_ecs.ai.thinkers import BOTS_FRAME_SECONDS, think_for
from tetris_ecs.app.screens.versus.seating import shown_names
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import Match
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import as_text, tr

RUSHING_SECONDS = 0.012  # A frame's time for thinking, when bots alone are watched at speed.
POLLING_SECONDS = 0.001  # The sleep in such a frame, while another process thinks.


def check_bots(seats: Sequence[SeatChoice], recipe: Recipe) -> None:
    """Refuse the game if the bot of any seat cannot play it."""
    for kind in dict.fromkeys(seat.bot for seat in seats if seat.bot):
        check_bot(kind, recipe)


class BotSeats:
    """The pilot of each seat that has a bot. Close it, since bots think in other processes."""

    def __init__(
        self, games: Sequence[Game], seats: Sequence[SeatChoice], workers: BotWorkers
    ) -> None:
        self._seats, kinds = seats, [seat.bot for seat in seats]
        self.pilots = {
            number: pilot_for(
                games[number],
                kind,
                seats[number].pace,
                number if kinds.count(kind) > 1 else None,
                workers,
            )
            for number, kind in enumerate(kinds)
            if kind
        }
        # The seats that the countdown waits for.
        self.starting = [seat for seat, pilot in self.pilots.items() if pilot.is_outside]
        self._usual_ticks = 0.0  # In a rush, the ticks that the usual speed would have run by now.

    def are_ready(self) -> bool:
        """Whether every outside bot has accepted the rules. Raises if one refuses or fails."""
        self.starting = [seat for seat in self.starting if not self.pilots[seat].is_ready()]
        for pilot in self.pilots.values():
            if pilot.forfeit is not None:  # Nobody wins a round that has not begun.
                words = tr(
                    "{name} cannot play: {reason}.", name=pilot.given_name, reason=pilot.forfeit
                )
                raise TetrisError(words)
        return not self.starting

    def names(self, own_name: str) -> list[str]:
        """The name of every seat. A bot that is known only by its command gives its own."""
        seats = [
            seat.model_copy(update={"name": self.pilots[number].given_name})
            if is_command(seat.bot) and not seat.name
            else seat
            for number, seat in enumerate(self._seats)
        ]
        return shown_names(seats, own_name)

    def play(self, match: Match, ticks: int) -> None:
        """Run a frame's ticks, and then let the bots think. The boards never wait for them."""
        for _ in range(ticks):
            self._tick(match)
        think_for(list(self.pilots.values()), BOTS_FRAME_SECONDS)

    def rush(self, match: Match, ticks: int, speed: float) -> None:
        """Run as many of a frame's ticks as there is time for, at a speed above the usual.

        While a bot is thinking, the game slows to its usual speed. So the bots have as long as they
        would have had, and play no worse for being hurried.
        """
        deadline = time.perf_counter() + RUSHING_SECONDS
        self._usual_ticks += ticks / speed
        for _ in range(ticks):
            if not self._have_thought_by(deadline) and self._usual_ticks < 1:
                return
            self._tick(match)
            self._usual_ticks = max(0, self._usual_ticks - 1)

    def _have_thought_by(self, deadline: float) -> bool:
        """Let the bots think, or wait for them, until this time. Returns whether all finished."""
        pilots = list(self.pilots.values())
        while think_for(pilots, deadline - time.perf_counter()):
            if not any(pilot.is_waiting() for pilot in pilots):
                return True
            time.sleep(POLLING_SECONDS)
        return False

    def _tick(self, match: Match) -> None:
        has_a_lock = False  # Several in one frame would make it late.
        for pilot in self.pilots.values():
            pilot.act(gives_way=has_a_lock)
            has_a_lock |= pilot.is_dropping
        match.tick()

    def forfeits(self) -> dict[int, str]:
        """The reason of each seat that has forfeited."""
        return {
            n: as_text(each.forfeit) for n, each in self.pilots.items() if each.forfeit is not None
        }

    def pause(self) -> None:
        for pilot in self.pilots.values():
            pilot.pause()

    def close(self) -> None:
        for pilot in self.pilots.values():
            pilot.close()
