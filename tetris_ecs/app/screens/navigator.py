"""Functions that open the screens which cannot simply be imported.

Most screens open another by importing it: `stage.open(SeatScreen, seat)`. These functions serve
the rest. Each imports its screen only when it is called, so the home screen comes up without
loading all that it leads to, and two screens may lead to each other.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from tetris_ecs.play.stored.achievements import KEYS_LESSON

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence
    from pathlib import Path

    from tetris_ecs.ai.review import Review
    from tetris_ecs.app.screens.solo.outcome import Outcome
    from tetris_ecs.app.screens.solo.play import PlayScreen
    from tetris_ecs.app.ui.stage import Stage
    from tetris_ecs.content.campaigns import Campaign
    from tetris_ecs.content.files.bundles import Bundle
    from tetris_ecs.content.setups import Recipe
    from tetris_ecs.engine.modding.mod import Mod
    from tetris_ecs.play.stored.records import Record
    from tetris_ecs.play.stored.settings import GameChoice, SeatChoice
    from tetris_ecs.play.timeline import Timeline
    from tetris_ecs.rules.errors import ModError


def play_screen(
    stage: Stage,
    recipe: Recipe,
    *,
    keep_seed: bool = False,
    practice: bool = False,
    branch: Callable[[], Timeline] | None = None,
    bots: Sequence[SeatChoice] = (),
) -> PlayScreen:
    """Make the screen of a game on one board, without showing it. See `PlayScreen` for options."""
    from tetris_ecs.app.screens.solo.play import PlayScreen

    return PlayScreen(
        stage, recipe, keep_seed=keep_seed, practice=practice, branch=branch, bots=bots
    )


def open_viewer(
    stage: Stage,
    replay: Path,
    mods: Sequence[Mod] = (),
    review: Review | None = None,
    *,
    round_index: int = 0,
    reviewed_seat: int | None = None,
    at_mistake: bool = False,
) -> None:
    """Show a replay, or first the question whether to trust its code. See `viewer_for`."""
    from tetris_ecs.app.screens.records.viewer import viewer_for

    stage.open(
        viewer_for,
        replay,
        mods,
        review,
        round_index=round_index,
        reviewed_seat=reviewed_seat,
        at_mistake=at_mistake,
    )


def open_help(stage: Stage) -> None:
    """Show the pages on how to play."""
    from tetris_ecs.app.screens.help import HelpScreen

    stage.open(HelpScreen)


def open_lesson(stage: Stage, name: str = KEYS_LESSON, topic: str = "") -> None:
    """Show a lesson. See `LessonScreen` for `topic`."""
    from tetris_ecs.app.screens.solo.lesson import LessonScreen

    stage.open(LessonScreen, name, topic)


def open_pause(stage: Stage, play: PlayScreen) -> None:
    """Show the pause menu over a game."""
    from tetris_ecs.app.screens.solo.pause import PauseScreen

    stage.open(PauseScreen, play)


def open_practice_tools(stage: Stage, play: PlayScreen) -> None:
    """Show the practice tools beside a game."""
    from tetris_ecs.app.screens.solo.tools import ToolsScreen

    stage.open(ToolsScreen, play)


def open_results(stage: Stage, play: PlayScreen, outcome: Outcome) -> None:
    """Show the results of a game that has ended."""
    from tetris_ecs.app.screens.solo.results import ResultsScreen

    stage.open(ResultsScreen, play, outcome)


def open_mod_error(stage: Stage, play: PlayScreen, error: ModError) -> None:
    """Show the report of a mod's error."""
    from tetris_ecs.app.screens.solo.mod_error import ModErrorScreen

    stage.open(ModErrorScreen, play, error)


def open_trial(stage: Stage, recipe: Recipe) -> None:
    """Show the editor's test play."""
    from tetris_ecs.app.screens.solo.trial import TrialScreen

    stage.open(TrialScreen, recipe)


def open_puzzles(stage: Stage) -> None:
    """Show the list of puzzles."""
    from tetris_ecs.app.screens.solo.puzzles import PuzzlesScreen

    stage.open(PuzzlesScreen)


def open_campaign(stage: Stage, campaign: Campaign) -> None:
    """Show the levels of a campaign."""
    from tetris_ecs.app.screens.solo.campaign import CampaignScreen

    stage.open(CampaignScreen, campaign)


def open_suspended_games(stage: Stage) -> None:
    """Show the suspended game, or the list of them if there are several."""
    from tetris_ecs.app.screens.solo.suspended_games import continue_screen

    stage.open(continue_screen)


def open_lobby(stage: Stage, tab: str = "Versus") -> None:
    """Show the lobby for several players on one screen."""
    from tetris_ecs.app.screens.versus.lobby import LobbyScreen

    stage.open(LobbyScreen, tab)


def open_network(stage: Stage) -> None:
    """Show the screen that hosts or joins a room."""
    from tetris_ecs.app.screens.versus.network import NetworkScreen

    stage.open(NetworkScreen)


def open_setup(stage: Stage, *, versus: bool = False, start: GameChoice | None = None) -> None:
    """Show the form that sets up a game."""
    from tetris_ecs.app.screens.options.setup import SetupScreen

    stage.open(SetupScreen, versus=versus, start=start)


def open_bundles(stage: Stage) -> None:
    """Show the list of bundles."""
    from tetris_ecs.app.screens.options.games import GamesScreen

    stage.open(GamesScreen)


def open_export(stage: Stage, bundle: Bundle) -> None:
    """Show the builds that a bundle can be exported with."""
    from tetris_ecs.app.screens.game_export import BuildsDialog

    stage.open(BuildsDialog, bundle)


def open_mods(stage: Stage) -> None:
    """Show the list of mods."""
    from tetris_ecs.app.screens.options.mods import ModsScreen

    stage.open(ModsScreen)


def open_settings(stage: Stage) -> None:
    """Show the settings."""
    from tetris_ecs.app.screens.options.settings import SettingsScreen

    stage.open(SettingsScreen)


def open_progress(stage: Stage) -> None:
    """Show the profile's progress."""
    from tetris_ecs.app.screens.records.progress import ProgressScreen

    stage.open(ProgressScreen)


def open_scores(stage: Stage, record: Record | None = None, mods: Sequence[Mod] = ()) -> None:
    """Show the high scores, at the table of `record` if one is given."""
    from tetris_ecs.app.screens.records.score_tables import ScoresScreen

    stage.open(ScoresScreen, record, mods)


def open_replays(stage: Stage) -> None:
    """Show the list of replays."""
    from tetris_ecs.app.screens.records.replays import ReplaysScreen

    stage.open(ReplaysScreen)
