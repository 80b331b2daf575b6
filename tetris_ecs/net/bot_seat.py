"""A bot in a seat of a room."""

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.pilots import pilot_for
from tetris_ecs.ai.remote.pool import BotWorkers
from tetris_ecs.ai.roster import check_bot
from tetris_ecs.ai.tbp.command import NoProgram
from tetris_ecs.net.client import Client, ClientState
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr


def _for_the_room(error: TetrisError) -> str:
    """An error in words that the whole room may see, which must not show the bot's command."""
    if isinstance(error, NoProgram):
        return tr("The bot's program cannot be started.")
    return str(error)


class BotSeat:
    """A client that a bot plays. It is ready for every round that the bot can play.

    Call `poll` often, and `think` whenever there is time for the bot to think.
    """

    def __init__(self, client: Client, bot: str) -> None:
        self.client, self.bot = client, bot
        self.pilot: Pilot | None = None
        self._answered: object = ()

    def poll(self, workers: BotWorkers | None = None) -> None:
        """Follow the room. In a new round, the bot thinks in one of these `workers`, if any."""
        client = self.client
        client.poll()
        question = client.round, client.welcome  # It is asked again after a round, or a new game.
        if client.state is ClientState.LOBBY and client.recipe and self._answered != question:
            self._answered = question
            try:
                check_bot(self.bot, client.recipe)
            except TetrisError as error:
                client.decline(_for_the_room(error))
            client.set_ready(True)
        current = client.round
        if current and current.game and (self.pilot is None or self.pilot.game is not current.game):
            self.close()
            self.pilot = pilot_for(current.game, self.bot, opening=current.you, workers=workers)
            client.before_tick = self.pilot.act
        if client.state is not ClientState.PLAYING:
            self.close()

    def close(self) -> None:
        """Free the bot's worker, or end its program. The next round starts it afresh."""
        if self.pilot is not None:
            self.pilot.close()

    def think(self) -> bool:
        live = self.client.round.live if self.client.round else None
        if self.client.state is not ClientState.PLAYING or self.pilot is None or live is None:
            return False
        has_more = False
        try:
            if live.clock.is_running(self.client.clock()):
                has_more = self.pilot.think()
            elif self.pilot.is_ready():  # An outside bot is greeted during the countdown.
                self.pilot.pause()
        except TetrisError as error:
            self._leave(_for_the_room(error))
            return False
        if self.pilot.forfeit is not None:
            self._leave(tr("The bot forfeits: {reason}.", reason=self.pilot.forfeit.reason))
        return has_more

    def _leave(self, reason: str) -> None:
        self.client.leave(reason)
        self.close()
