"""`SeatedBot`: a bot that is shown an environment's observations, in place of a `View`."""

from tetris_ecs.ai.bot import Bot
from tetris_ecs.play.game import Game


class SeatedBot(Bot):
    """The base of `Policy`, which is what people subclass. Only the pilot calls these methods."""

    def _sit(self, game: Game) -> None:
        """Take the game that the bot is to play."""
        raise NotImplementedError

    def _keys(self) -> list[str] | None:
        """The keys to tap on the next tick. None if it only plans, and the pilot taps."""
        raise NotImplementedError
