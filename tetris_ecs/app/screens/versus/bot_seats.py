"""The bots of a local round, and how they share each frame with its ticks."""

import time
from collections.abc import Sequence

from tetris_ecs.ai.pilot import think_for
from tetris_ecs.ai.pilots import pilot_for
from tetris_ecs.ai.roster import check_bot
from tetris_ecs.ai.tbp.command import is_command
from tetris_ecs.app.screens.versus.frame_time import FrameTime
from tetris_ecs.app.ui.players import names_of
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.game import Game
from tetris_ecs.play.match import Match
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.rules.errors import TetrisError

RUSHING_SECONDS = 0.012  # A frame's time for thinking, when bots alone are watched at speed.


def check_bots(seats: Sequence[SeatChoice], recipe: Recipe) -> None:
    """Refuse the game if the bot of any seat cannot play it."""
    for kind in dict.fromkeys(seat.bot for seat in seats if seat.bot):
        check_bot(kind, recipe)


class BotSeats:
    """The pilot of each seat that has a bot. Close it, since an outside bot is a process."""

    def __init__(self, games: Sequence[Game], seats: Sequence[SeatChoice]) -> None:
        self._seats, kinds = seats, [seat.bot for seat in seats]
        self.pilots = {
            number: pilot_for(
                games[number], kind, seats[number].pace, number if kinds.count(kind) > 1 else None
            )
            for number, kind in enumerate(kinds)
            if kind
        }
        # The seats that the countdown waits for.
        self.starting = [seat for seat, pilot in self.pilots.items() if pilot.is_outside]

    def are_ready(self) -> bool:
        """Whether every outside bot has accepted the rules. Raises if one refuses or fails."""
        self.starting = [seat for seat in self.starting if not self.pilots[seat].is_ready()]
        for pilot in self.pilots.values():
            if pilot.forfeit is not None:  # Nobody wins a round that has not begun.
                raise TetrisError(f"{pilot.given_name} cannot play: {pilot.forfeit}.")
        return not self.starting

    def names(self, own_name: str) -> list[str]:
        """The name of every seat. A bot that is known only by its command gives its own."""
        seats = [
            seat.model_copy(update={"name": self.pilots[number].given_name})
            if is_command(seat.bot) and not seat.name
            else seat
            for number, seat in enumerate(self._seats)
        ]
        return names_of(seats, own_name)

    def play(self, match: Match, ticks: int, frames: FrameTime) -> None:
        """Run a frame's ticks, and then let the bots think. The boards never wait for them."""
        pilots, start = list(self.pilots.values()), time.perf_counter()
        for _ in range(ticks):
            has_a_lock = False  # Several in one frame would make it late.
            for pilot in pilots:
                pilot.act(gives_way=has_a_lock)
                has_a_lock |= pilot.is_dropping
            match.tick()
        pieces = sum(game.pieces for game in match.games)
        think_for(pilots, frames.for_thinking(time.perf_counter() - start, pieces))

    def rush(self, match: Match, ticks: int) -> None:
        """Run as many of a frame's ticks as there is time for. Each waits for the bots to think."""
        pilots, deadline = list(self.pilots.values()), time.perf_counter() + RUSHING_SECONDS
        for _ in range(ticks):
            have_thought = think_for(pilots, deadline - time.perf_counter())
            if not have_thought or any(pilot.is_waiting() for pilot in pilots):
                return
            for pilot in pilots:
                pilot.act()
            match.tick()

    def forfeits(self) -> dict[int, str]:
        """The reason of each seat that has forfeited."""
        return {n: str(each.forfeit) for n, each in self.pilots.items() if each.forfeit is not None}

    def pause(self) -> None:
        for pilot in self.pilots.values():
            pilot.pause()

    def close(self) -> None:
        for pilot in self.pilots.values():
            pilot.close()
