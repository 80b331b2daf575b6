"""Opens a replay, and first asks if that would run the Python of an uninstalled bundle."""

from collections.abc import Callable, Sequence
from pathlib import Path

from tetris_ecs.app.ui.dialog import QuestionDialog
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.stored.mod_versions import UninstalledCode
from tetris_ecs.rules.translatable import tr


def replay_screen(
    stage: Stage, path: Path, make: Callable[[Playback], Screen], mods: Sequence[Mod] = ()
) -> Screen:
    """The screen that `make` gives for this replay, or the question that leads to it."""
    try:
        return make(Playback(path, mods))
    except UninstalledCode as error:
        answers: Acts = {
            tr("Do not run it"): lambda: None,
            tr("I trust it: run it"): lambda: stage.push(make(Playback(path, mods, trusted=True))),
        }
        return QuestionDialog(stage, tr("Run an uninstalled bundle?"), str(error), answers)
