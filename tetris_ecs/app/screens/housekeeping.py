"""Tidying the user's files as the window opens, and a last try at saving as it closes."""

import contextlib
import os
from pathlib import Path

from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.content.files.bundles import remember_keys
from tetris_ecs.content.files.folders import home
from tetris_ecs.content.files.saving import sweep_drafts
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.migration import migrate_folder
from tetris_ecs.play.stored.mod_versions import CODE
from tetris_ecs.play.stored.profiles import profile_folder
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr, tr_context


def tidy_up(stage: Stage) -> None:
    """Clear up after a run that was killed, and migrate the files of an older release."""
    for top in {home(), profile_folder()}:
        with contextlib.suppress(OSError), os.scandir(top) as entries:
            for folder in [top, *(Path(each) for each in entries if each.is_dir())]:
                sweep_drafts(folder)
    for path, _, _ in os.walk(home() / CODE):
        sweep_drafts(Path(path))
    news: list[str] = []
    for step in (remember_keys, lambda: migrate_folder(news)):
        # If it cannot be done now, the files are read as they are, and the next start tries again.
        with contextlib.suppress(TetrisError):
            step()
    for each in news:
        stage.notices.add(each)
    stage.guarded(high_scores.finish_interrupted)


class SaveFailedDialog(QuestionDialog):
    """The dialog that holds the window open while a save is still failing."""

    back_word = tr("try again")

    def __init__(self, stage: Stage) -> None:
        answers: Acts = {
            tr_context("to save", "Try again"): lambda: None,
            tr("Quit without it"): self._give_up,
        }
        super().__init__(stage, tr("Something is not saved"), stage.retries.problem, answers)
        self.given_up = False

    def _give_up(self) -> None:
        self.given_up = True

    def update(self, seconds: float) -> None:
        if not self.stage.retries.problem:
            self.stage.pop()
