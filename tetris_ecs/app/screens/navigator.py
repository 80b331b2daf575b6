"""The one way from a screen to the next, so that no screen imports another to open it."""

import pkgutil
from enum import Enum
from typing import Any

from tetris_ecs.app.ui.stage import Stage


class Route(Enum):
    """Every screen that can be asked for, with what makes it from a stage and its arguments.

    A screen's module is imported when it is first opened, so that the title comes up sooner.
    """

    TITLE = "home.title:TitleScreen"
    PROFILES = "home.profiles:ProfilesScreen"
    HELP = "help:HelpScreen"
    EDITOR = "opening:editor_for"
    PLAY = "solo.shared:play_screen"
    PAUSE = "solo.pause:PauseScreen"
    RESULTS = "solo.results:ResultsScreen"
    MOD_ERROR = "solo.mod_error:ModErrorScreen"
    TOOLS = "solo.tools:ToolsScreen"
    LESSON = "solo.lesson:LessonScreen"
    TRIAL = "solo.trial:TrialScreen"
    PUZZLES = "solo.puzzles:PuzzlesScreen"
    CAMPAIGN = "solo.campaign:CampaignScreen"
    CONTINUE = "solo.suspended_games:continue_screen"
    RESUME = "solo.resume:resume_screen"
    LOBBY = "versus.lobby:LobbyScreen"
    SEAT = "versus.seat:SeatScreen"
    KEY_TEST = "versus.seat:KeyTestScreen"
    MATCH = "versus.match:MatchScreen"
    STANDINGS = "versus.standings:StandingsScreen"
    NETWORK = "versus.network:NetworkScreen"
    ROOM = "versus.room:RoomScreen"
    SETUP = "options.setup:SetupScreen"
    GAMES = "options.games:GamesScreen"
    MODS = "options.mods:ModsScreen"
    SETTINGS = "options.settings:SettingsScreen"
    CONTROLS = "options.controls:ControlsScreen"
    REBIND = "options.controls:RebindScreen"
    HANDLING = "options.handling:HandlingScreen"
    PROGRESS = "records.progress:ProgressScreen"
    SCORES = "records.score_tables:ScoresScreen"
    REPLAYS = "records.replays:ReplaysScreen"
    VIEWER = "records.viewer:viewer_for"

    @property
    def maker(self) -> Any:
        return pkgutil.resolve_name(f"tetris_ecs.app.screens.{self.value}")


def go_to(stage: Stage, route: Route, *arguments: Any, **options: Any) -> Any:
    """Open a screen over the present one, and give it back."""
    screen = route.maker(stage, *arguments, **options)
    stage.push(screen)
    return screen
