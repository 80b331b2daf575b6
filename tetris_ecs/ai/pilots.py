"""The pilot for a bot of either kind: one in Python, or an outside program."""

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.remote.pilot import RemotePilot
from tetris_ecs.ai.remote.pool import BotWorkers
from tetris_ecs.ai.roster import command_for
from tetris_ecs.play.game import Game

# An outside bot searches in the background, and gets this long before it is asked for a move.
THINKING_SECONDS = 0.1


def pilot_for(
    game: Game,
    name: str,
    pace: float | None = None,
    opening: int | None = None,
    workers: BotWorkers | None = None,
) -> Pilot:
    """The pilot for the bot of this name. Close it after the game.

    A window gives its `workers`, for a bot in Python to think in.

    This may start a program, so the name must be from the user's own command line or settings.
    For a name from anywhere else use `Pilot`, which never starts one.
    """
    if (command := command_for(name)) is None:
        if workers is None:
            return Pilot(game, name, pace, opening)
        return RemotePilot(workers, game, name, pace, opening)
    from tetris_ecs.ai.outside_pilot import OutsidePilot  # Most starts never need it.

    return OutsidePilot(game, command, pace, opening, THINKING_SECONDS)
