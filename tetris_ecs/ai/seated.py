"""A kind of bot that is shown the game through an environment's eyes, in place of a `View`."""

from tetris_ecs.ai.bot import Bot
from tetris_ecs.play.game import Game


class SeatedBot(Bot):
    """The pilot calls these. `Policy` is the one that people subclass."""

    def _sit(self, game: Game) -> None:
        """This is the game that it is to play."""
        raise NotImplementedError

    def _keys(self) -> list[str] | None:
        """The keys to tap on the next tick. None if it only plans, and the pilot taps."""
        raise NotImplementedError
