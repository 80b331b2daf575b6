"""A bot in a seat of a room."""

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.roster import check_bot
from tetris_ecs.ecs.errors import TetrisError
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client, State


class BotSeat:
    """It is ready for every round. Its caller decides when it may think."""

    def __init__(self, client: Client, bot: str) -> None:
        self.client, self.bot = client, bot
        self.pilot: Pilot | None = None
        self._ready_for: object = ()

    def poll(self) -> None:
        client = self.client
        client.poll()
        if client.state is State.LOBBY and self._ready_for is not client.round:
            self._ready_for = client.round
            try:
                assert client.recipe is not None
                check_bot(self.bot, client.recipe)
            except TetrisError as error:
                client.leave(str(error))
                return
            client.send(wire.Ready(ready=True))
        if client.round and (self.pilot is None or self.pilot.game is not client.round.game):
            self.pilot = Pilot(client.round.game, self.bot, opening=client.round.you)
            client.before_tick = self.pilot.act

    def think(self) -> bool:
        try:
            return (
                self.client.state is State.PLAYING and self.pilot is not None and self.pilot.think()
            )
        except TetrisError as error:
            self.client.leave(str(error))
            return False
