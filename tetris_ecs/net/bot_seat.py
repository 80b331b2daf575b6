"""A bot in a seat of a room."""

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.roster import check_bot
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.net.client import Client, State


class BotSeat:
    """It is ready for every round that it can play. Its caller decides when it may think."""

    def __init__(self, client: Client, bot: str) -> None:
        self.client, self.bot = client, bot
        self.pilot: Pilot | None = None
        self._answered: object = ()

    def poll(self) -> None:
        client = self.client
        client.poll()
        question = client.round, client.welcome  # It is asked again after a round, or a new game.
        if client.state is State.LOBBY and client.recipe and self._answered != question:
            self._answered = question
            try:
                check_bot(self.bot, client.recipe)
            except TetrisError as error:
                client.decline(str(error))
            client.set_ready(True)
        current = client.round
        if current and current.game and (self.pilot is None or self.pilot.game is not current.game):
            self.pilot = Pilot(current.game, self.bot, opening=current.you)
            client.before_tick = self.pilot.act

    def think(self) -> bool:
        try:
            return (
                self.client.state is State.PLAYING and self.pilot is not None and self.pilot.think()
            )
        except TetrisError as error:
            self.client.leave(str(error))
            return False
