"""Chooses the screen that lies under all the others: our home screen, or an exported game's."""

from tetris_ecs.app.screens.home.title import TitleScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.files.bundles import exported_bundle


def open_home(stage: Stage, *, may_play: bool) -> None:
    """Show the home screen. With `may_play`, an exported game that has no choice starts at once."""
    if (bundle := exported_bundle()) is None:
        stage.open(TitleScreen)
        return
    from tetris_ecs.app.screens.home.exported_title import ExportedTitleScreen

    screen = stage.open(ExportedTitleScreen, bundle)
    if may_play:
        stage.guarded(screen.start_only_game)
