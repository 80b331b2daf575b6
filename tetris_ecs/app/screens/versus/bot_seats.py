"""The bots of one round on this screen, and what the window says of the outside ones."""

from collections.abc import Sequence

from tetris_ecs.ai.pilots import pilot_for
from tetris_ecs.ai.roster import check_bot
from tetris_ecs.ai.tbp.command import is_command
from tetris_ecs.app.ui.players import names_of
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.game import Game
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.rules.errors import TetrisError


def check_bots(seats: Sequence[SeatChoice], recipe: Recipe) -> None:
    """Refuse the game if the bot of any seat cannot play it."""
    for kind in dict.fromkeys(seat.bot for seat in seats if seat.bot):
        check_bot(kind, recipe)


class BotSeats:
    """An outside bot's program starts with the round, so this must be closed."""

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
        self._told: set[int] = set()

    def are_ready(self) -> bool:
        """Raises if one cannot be started, refuses the rules, or fails before it accepts them."""
        self.starting = [seat for seat in self.starting if not self.pilots[seat].is_ready()]
        for pilot in self.pilots.values():
            if pilot.forfeit is not None:  # Nobody wins a round that has not begun.
                raise TetrisError(f"{pilot.given_name} cannot play: {pilot.forfeit}.")
        return not self.starting

    def names(self, own_name: str) -> list[str]:
        """Of every seat. A bot that is known only by its command goes by the name it has given."""
        seats = [
            seat.model_copy(update={"name": self.pilots[number].given_name})
            if is_command(seat.bot) and not seat.name
            else seat
            for number, seat in enumerate(self._seats)
        ]
        return names_of(seats, own_name)

    def new_forfeits(self) -> dict[int, str]:
        """Why each seat has forfeited since this was last asked."""
        found = {
            seat: str(pilot.forfeit)
            for seat, pilot in self.pilots.items()
            if pilot.forfeit is not None and seat not in self._told
        }
        self._told |= found.keys()
        return found

    def pause(self) -> None:
        for pilot in self.pilots.values():
            pilot.pause()

    def close(self) -> None:
        for pilot in self.pilots.values():
            pilot.close()
