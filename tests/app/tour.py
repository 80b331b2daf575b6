"""A tour of the window, which reaches every screen in any language and at any size.

Each scene drives a `User`, and yields the name of each state that is worth a look. It goes by
labels and keys, which are English in every language. Its rooms listen only on loopback.
"""

from collections.abc import Callable, Iterator
from functools import partial

from tests.app import tour_editor, tour_games, tour_menus, tour_together
from tests.app.touring import over_every_row
from tests.user import User

Scene = Callable[[User], Iterator[str]]


def _scenes_of(module) -> dict[str, Scene]:
    """A module's `SCENES` are functions, or functions with a value to run each of them for."""
    scenes = {}
    for scene, values in module.SCENES.items():
        if not values:
            scenes[scene.__name__] = scene
        scenes |= {f"{scene.__name__}-{each}": partial(scene, which=each) for each in values}
    return scenes


SCENES = {
    name: scene
    for module in (tour_menus, tour_games, tour_together, tour_editor)
    for name, scene in _scenes_of(module).items()
}

# The screens that each scene must show. Between them they are all that there are, but the bases.
SCREENS_OF = {
    "a_first_run": "TitleScreen",
    "settings": "SettingsScreen HandlingScreen ControlsScreen RebindScreen",
    "profiles": "ProfilesScreen QuestionDialog",
    "setups": "SetupScreen",
    "mods_and_bundles": "ModsScreen GamesScreen",
    "exporting_a_game": "BuildsDialog ExportingDialog",
    "an_exported_game": "ExportedTitleScreen GameOptionsScreen",
    "how_to_play": "HelpScreen",
    "puzzles": "PuzzlesScreen CampaignScreen",
    "records": "ProgressScreen ScoresScreen ReplaysScreen ExportDialog GifDialog ViewerScreen",
    "suspended_games": "SuspendedGamesScreen ResumeScreen",
    "troubles": "SaveFailedDialog",
    "game-marathon": "PlayScreen PauseScreen ResultsScreen",
    "lesson-keys": "LessonScreen",
    "practice": "ToolsScreen FumenDialog",
    "a_campaign": "LevelScreen",
    "a_broken_mod": "ModErrorScreen",
    "the_lobby": "LobbyScreen SeatScreen KeyTestScreen",
    "a_match": "MatchScreen MatchPauseScreen StandingsScreen",
    "the_network": "NetworkScreen CodeQuestion RoomSetupScreen",
    "a_room-watcher": "RoomScreen ChatScreen RoundScreen ChatBar",
    "editor_shapes": "EditorScreen TrialScreen",
    "editor_puzzle": "SolveScreen FumenPagesDialog",
    "editor_campaign": "ProofScreen",
    "editor_faults": "FixDialog",
}
BASES = {
    *("MenuScreen", "Page", "Dialog", "SpatialScreen", "GridScreen"),
    *("SearchScreen", "ChatTyping"),
}


def states_of(user: User, scene: str) -> Iterator[str]:
    """Run a scene. Each state is drawn, yielded, and then drawn with the focus on each new row."""
    user.forgets = False
    user.stage.change(countdown_seconds=0, host_address="127.0.0.1", host_port=0, announce=False)
    seen: set[object] = set()
    for state in SCENES[scene](user):
        user.frame(0)
        yield state
        user.stage.notices.shown.clear()
        over_every_row(user, seen)
