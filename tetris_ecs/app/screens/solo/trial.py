"""A test play from the editor. Nothing of it is stored."""

from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.app.ui.controls import PAUSE
from tetris_ecs.app.ui.keys import key_label
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.setups import Recipe
from tetris_ecs.rules.errors import ModError
from tetris_ecs.rules.translatable import tr


class TrialScreen(PlayScreen):
    """A game with no countdown and no results. Pausing goes back to the editor."""

    def __init__(self, stage: Stage, recipe: Recipe) -> None:
        super().__init__(stage, recipe, keep_seed=recipe.setup.is_puzzle)
        self.arena.set_countdown(0)

    @property
    def is_worth_saving(self) -> bool:
        return False

    def pause(self) -> None:
        self.stage.pop()

    show_results = reload = pause

    def blur(self) -> None:
        self.arena.release_all()

    def save_progress(self) -> None:
        """Do nothing, since a trial earns no progress."""

    def _end(self) -> None:
        """Leave the board as it ended, until a key is pressed."""

    def _fail(self, error: ModError) -> None:
        raise error

    def legend(self) -> dict[str, LegendEntry]:
        leave = LegendEntry(key_label("escape"), tr("back to the editor"), self.pause)
        return super().legend() | {PAUSE: leave}

    def close(self) -> None:
        self.arena.close()
