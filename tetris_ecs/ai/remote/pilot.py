"""`RemotePilot`: presses the keys for a bot that thinks in a worker."""

import contextlib
import pickle
from collections.abc import Generator, Iterator

from tetris_ecs.ai.bot import Bot, Plan
from tetris_ecs.ai.look_ahead import LookAheadBot
from tetris_ecs.ai.packing import pack_made_bot, pack_recipe
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.remote.bot import RemoteBot
from tetris_ecs.ai.remote.messages import MakeBot
from tetris_ecs.ai.remote.pool import BotWorkers
from tetris_ecs.ai.roster import bot_error
from tetris_ecs.ai.seated import SeatedBot
from tetris_ecs.ai.view import View
from tetris_ecs.play.game import Game
from tetris_ecs.rules.errors import TetrisError

ANSWERING_TICKS = 4  # A worker is never called late sooner than this after it was asked.
MOST_CRASHES = 3  # In a row, in the searches of a mod's bot. Then the mod is blamed.


class RemotePilot(Pilot):
    """The pilot of a bot in a window. Close it after the game.

    It has a second bot of the same kind in this process. That one thinks, as in any `Pilot`, while
    no worker can: one is starting, has died or is late, or the bot cannot be sent to one.
    """

    def __init__(
        self,
        workers: BotWorkers,
        game: Game,
        name: str,
        pace: float | None = None,
        opening: int | None = None,
        player: int = 0,
    ) -> None:
        super().__init__(game, name, pace, opening, player)
        self._workers = workers
        self._making: MakeBot | None = None  # None if the bot must stay in this process.
        self._remote: RemoteBot | None = None
        self._is_polling = False  # Its search has nothing to do here but wait for the worker.
        self._crashes = 0
        if workers.most and not isinstance(self.bot, SeatedBot):  # That watches the real game.
            with contextlib.suppress(TetrisError):  # A mod that was made in code has no source.
                recipe = pack_recipe(game.recipe) if self._reads_the_game else None
                self._making = MakeBot(pack_made_bot(name, (self.bot, self._mod)), recipe)
        self._follow_worker()

    @property
    def _reads_the_game(self) -> bool:
        """Whether the bot may look at `View.game`, so that the whole board must be sent."""
        has_own_search = self._mod is not None and type(self.bot).think is not Bot.think
        return has_own_search or self.bot.is_given_the_game or isinstance(self.bot, LookAheadBot)

    @property
    def has_worker(self) -> bool:
        """Whether a worker is ready to think for the bot."""
        return self._remote is not None and self._remote.is_made

    def is_waiting(self) -> bool:
        is_in_play = self._piece is not None and not self.game.over
        return is_in_play and self._search is not None and self._is_polling

    def think(self) -> bool:
        """Pass the position to the worker and take its plan, or else think here."""
        if self.game.over:
            self.close()
            return False
        self._follow_worker()
        self._is_polling = False
        has_more = super().think() and not self._is_polling
        if self._remote is not None and not self._is_polling:
            self._remote.stop_search()
        return has_more

    def close(self) -> None:
        """Free the bot's place in its worker. A later `think` finds it another."""
        if self._remote is not None:
            self._remote.close()
            self._remote = None

    def _follow_worker(self) -> None:
        """Read the worker's news, and find the bot a worker if it has none that is alive."""
        if (remote := self._remote) is not None:
            remote.poll()
            if remote.is_refused:
                self._stay_here()
            elif remote.worker.ending:
                self.close()
                self._count_crash(remote)
        is_wanted = self._remote is None and self._making is not None
        if is_wanted and (worker := self._workers.least_busy()) is not None:
            assert self._making is not None
            self._remote = RemoteBot(worker, self._making)

    def _stay_here(self) -> None:
        self._making = None
        self.close()

    def _count_crash(self, remote: RemoteBot) -> None:
        """Blame a mod whose bot keeps killing workers, since it would kill the window too."""
        if self._mod is not None and remote.best.search and not remote.best.is_final:
            self._crashes += 1
            if self._crashes >= MOST_CRASHES:
                self._workers.forgive_deaths()
                raise bot_error(self._mod, TetrisError(f"its process {remote.worker.ending}"))

    def _plans(self, view: View) -> Iterator[Plan | None]:
        while True:
            if self.has_worker and (yield from self._worker_plans(view)):
                return
            if not self._crashes or self._remote is None:
                break
            self._is_polling = True  # A bot that may have crashed waits for the next worker.
            yield None
        yield from self.bot.think(view)

    def _worker_plans(self, view: View) -> Generator[Plan | None, None, bool]:
        """Yield the worker's best plan so far. Returns whether the worker finished the search."""
        remote = self._remote
        assert remote is not None
        try:
            remote.start_search(view)
        except (TetrisError, pickle.PicklingError):  # A mod has state that cannot be copied.
            self._stay_here()
            return False
        # Only these bots are sure to have a first plan at once, and to find it here as quickly.
        is_quick = self._mod is None and not self._reads_the_game
        late_on = max(self._press_on, self.board.ticks + ANSWERING_TICKS)
        while remote.is_searching:
            is_late = is_quick and remote.best.plan is None and self.board.ticks >= late_on
            if is_late or remote is not self._remote:
                return False
            self._is_polling = True
            yield remote.best.plan
        self._crashes = 0
        yield remote.best.plan
        return remote.best.is_final
