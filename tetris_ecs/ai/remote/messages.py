"""What a window and a worker say to each other. Each message goes with the number of its bot."""

from typing import Any, NamedTuple

from tetris_ecs.ai.bot import Plan
from tetris_ecs.ai.jobs.worker_process import Raised
from tetris_ecs.ai.packing import PackedBot, PackedRecipe
from tetris_ecs.engine.board.snapshot import Snapshot

# A bot thinks only for so long after the last message about it. So however its game is paused,
# covered or dropped, the worker falls idle.
LEASE_SECONDS = 0.5


class MakeBot(NamedTuple):
    """The request to make a bot, which then lives in that worker from move to move."""

    bot: PackedBot
    recipe: PackedRecipe | None  # If the bot looks at the game itself, and not only at its view.


class StartSearch(NamedTuple):
    """The request to think about a position, in place of any earlier one."""

    search: int  # They count from 1.
    view: dict[str, Any]  # The fields of a `View`, less `game`, and less `moves` if unchanged.
    snapshot: Snapshot | None  # If the bot was made with a recipe.


class StopSearch(NamedTuple):
    """The news that the search is of no more use. The bot may still think ahead."""


class RenewLease(NamedTuple):
    """The news that the bot's game is still being played."""


class DropBot(NamedTuple):
    """The request to forget a bot."""


class SearchReport(NamedTuple):
    """A worker's answer: the best plan of a search so far. Search 0 is the making of the bot."""

    search: int
    plan: Plan | None = None
    is_final: bool = False
    failure: Raised | None = None


Request = MakeBot | StartSearch | StopSearch | RenewLease | DropBot
