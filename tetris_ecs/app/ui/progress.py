"""Carries the mods' saved states, and what they unlock, from one game in the window to the next."""

import contextlib
import json
from functools import partial

from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.unlocks import unlock
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.engine.board.saved_states import Fields, saved_states
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.schedule import saved_key
from tetris_ecs.play.game import Game
from tetris_ecs.play.score_records import is_taken_over
from tetris_ecs.play.stored import history
from tetris_ecs.play.stored.progress import read_progress, save_progress
from tetris_ecs.rules.errors import TetrisError


def with_progress(stage: Stage, recipe: Recipe) -> Recipe:
    """The recipe with the mods' saved states. If those cannot be read, the player is told."""
    keys = [saved_key(mod, kind) for mod, _ in recipe.mods for kind in mod.saved]
    try:
        stored = read_progress() if keys else {}
        return recipe.changed(saved={key: json.dumps(stored[key]) for key in keys if key in stored})
    except TetrisError as error:
        stage.notices.add(str(error), bad=True)
        return recipe.changed(saved={})


class Progress:
    """Saves the changes that one game makes to the mods' saved states."""

    def __init__(self, stage: Stage, game: Game) -> None:
        self.stage, self._game, self._world = stage, game, world_of(game)
        # What has been saved already. A new game may have changed its states as it started.
        self._saved = self._now() if game.ticks else game.saved_at_start
        self._milestone = self._milestone_now()

    def _milestone_now(self) -> tuple[int, int]:
        presenting = self._world.states[Presenting]
        return presenting.number, len(presenting.unlocked)

    def has_moved_on(self) -> bool:
        """Whether the game has reached a new part since the last call. A long one is saved then."""
        before, self._milestone = self._milestone, self._milestone_now()
        return self._milestone != before

    def _now(self) -> dict[str, Fields]:
        return saved_states(self._world)

    @property
    def _has_been_earned(self) -> bool:
        """Whether this game has been played out before: as a replay, or by another copy."""
        with contextlib.suppress(TetrisError):  # Storing the score will report it.
            if history.is_counted(self._game.recipe.setup.game_id):
                return True
        return is_taken_over(self._game)

    def save(self) -> None:
        unlocked = self._world.states[Presenting].unlocked
        if not (self._world.schedule.saved or unlocked) or self._has_been_earned:
            return
        for name in unlocked:
            unlock(self.stage, name)
        if self._world.schedule.saved:
            self.stage.guarded(
                lambda: self.stage.retries.save(self, partial(self._save, self._now()))
            )

    def _save(self, now: dict[str, Fields]) -> None:
        totals = [
            (saved_key(mod, kind), name)
            for mod in self._world.schedule.mods
            for kind, names in mod.saved.items()
            for name in names
        ]
        if news := save_progress(self._saved, now, totals):
            self.stage.notices.add(news)
        self._saved = now
