import inspect

import pytest

from tests.support import DATA, python
from tests.user import at_title, playing
from tetris_ecs import Game
from tetris_ecs.app.screens import navigator
from tetris_ecs.content.campaigns import load_campaign
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.suspended_games import new_suspended_path, suspend
from tetris_ecs.rules.errors import ModError


def nothing(user):
    return ()


def a_game(user):
    return (playing(user, mode="zen"),)


def a_finished_game(user):
    play = playing(user)
    play.game.tap(*["hard_drop"] * 30)
    return play, play.finish()


def a_game_and_its_error(user):
    return playing(user), ModError("It went wrong.", "mine")


def two_suspended_games(user):
    for seed in (1, 2):
        game = Game(seed=seed)
        game.tap("hard_drop")
        suspend(game, new_suspended_path(), None)
    return ()


# Each way, with what makes its arguments, and the screen that it must lead to.
WAYS = {
    "open_bundles": (nothing, "GamesScreen"),
    "open_campaign": (lambda user: (load_campaign("1-first-moves"),), "CampaignScreen"),
    "open_export": (lambda user: (bundles()["rogue"],), "BuildsDialog"),
    "open_help": (nothing, "HelpScreen"),
    "open_lesson": (nothing, "LessonScreen"),
    "open_lobby": (nothing, "LobbyScreen"),
    "open_mod_error": (a_game_and_its_error, "ModErrorScreen"),
    "open_mods": (nothing, "ModsScreen"),
    "open_network": (nothing, "NetworkScreen"),
    "open_pause": (a_game, "PauseScreen"),
    "open_practice_tools": (a_game, "ToolsScreen"),
    "open_progress": (nothing, "ProgressScreen"),
    "open_puzzles": (nothing, "PuzzlesScreen"),
    "open_replays": (nothing, "ReplaysScreen"),
    "open_results": (a_finished_game, "ResultsScreen"),
    "open_scores": (nothing, "ScoresScreen"),
    "open_settings": (nothing, "SettingsScreen"),
    "open_setup": (nothing, "SetupScreen"),
    "open_suspended_games": (two_suspended_games, "SuspendedGamesScreen"),
    "open_trial": (lambda user: (recipe_for(),), "TrialScreen"),
    "open_viewer": (lambda user: (DATA / "stored" / "match.replay",), "ViewerScreen"),
}


def test_every_way_is_tested():
    functions = dict(inspect.getmembers(navigator, inspect.isfunction))
    assert functions.keys() == {*WAYS, "play_screen"}


@pytest.mark.parametrize("way", WAYS)
def test_it_shows_its_screen_over_the_present_one(user, way):
    prepare, screen = WAYS[way]
    arguments = prepare(at_title(user))
    under = list(user.stage.screens)
    getattr(navigator, way)(user.stage, *arguments)
    user.frame()
    assert (user.screen, user.stage.screens[:-1], user.notices) == (screen, under, "")


def test_a_play_screen_is_made_but_not_shown(user):
    screen = navigator.play_screen(at_title(user).stage, recipe_for(mode="sprint", seed=7))
    assert (screen.game.board.setup.seed, user.screen) == (7, "TitleScreen")


def test_the_home_screen_comes_up_without_the_editor_the_network_or_the_other_screens():
    code = "import sys, tetris_ecs.app.screens.home.title; print(*sys.modules)"
    loaded = {name.removeprefix("tetris_ecs.") for name in python("-c", code).stdout.split()}
    assert "app.screens.home.title" in loaded
    assert not loaded & {
        "app.editor",
        "net",
        "app.screens.versus.lobby",
        "app.screens.solo.results",
    }
