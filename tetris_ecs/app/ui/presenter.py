"""Chooses the tune and the backdrop that go with the game on show, and keeps them in its time."""

from typing import NamedTuple

from tetris_ecs.app.ui.notices import Notices
from tetris_ecs.app.ui.screen_hooks import ScreenHooks
from tetris_ecs.app.ui.skins import Skins
from tetris_ecs.content.files.places import TUNES
from tetris_ecs.content.tunes import DEFAULT_TUNE, Tune, load_tune, tune_in_turn
from tetris_ecs.engine.board.board import Board
from tetris_ecs.play.stored.settings import Settings
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup
from tetris_ecs.view.audio.speaker import Speaker
from tetris_ecs.view.render.backdrop import Moment
from tetris_ecs.view.render.skin import Skin

_IDLE_BEATS_A_SECOND = 2  # Where no game gives the beat, as behind a menu.


class Presentation(NamedTuple):
    """The names of a game's own tune and backdrop. Where one is None, the player's is used."""

    tune: str | None = None
    backdrop: str | None = None


def presentation_of(board: Board | None) -> Presentation:
    """What a board asks for at present. The presenter follows this from frame to frame."""
    return (
        Presentation(board.setup.mode.tune, board.setup.mode.backdrop) if board else Presentation()
    )


class Presenter:
    """The stage's music and backdrop. One that is missing or damaged is reported, and replaced."""

    def __init__(self, speaker: Speaker, skins: Skins, notices: Notices) -> None:
        self._speaker, self._skins, self._notices = speaker, skins, notices
        self._tunes: dict[str, Tune | None] = {}  # By name. None cannot be played.
        self._seconds = 0.0
        self._setup: Setup | None = None  # Of the game that was on show last.

    def _follow(self, board: Board | None) -> None:
        """Read the tunes and backdrops again for a new game, since they may have been edited."""
        setup = board.setup if board else None
        if setup is not self._setup:
            self._setup = setup
            self._tunes.clear()
            self._skins.reload_backdrops()

    def play_music(
        self, screen: ScreenHooks, settings: Settings, games_begun: int, passed: float
    ) -> None:
        """Play the game's own tune in step with its ticks, or else the player's tune freely."""
        board, game_time = screen.leading_board, None
        volume = settings.music_volume if screen.music and not settings.muted else 0
        if not volume:
            self._speaker.stop_music()
            return
        name = presentation_of(board).tune
        if board and name and self._tune(name):
            game_time = board.ticks / board.ticks_per_second if screen.speed == 1 else 0
        elif screen.only_own_tune:
            name = None
        else:
            name = settings.tune or tune_in_turn(games_begun - 1)
            name = name if self._tune(name) else DEFAULT_TUNE
        if not name or not (tune := self._tune(name)):
            self._speaker.stop_music()
            return
        try:
            self._speaker.music(volume, tune, screen.danger, game_time, passed)
        except TetrisError as error:
            self._give_up(name, error)

    def _tune(self, name: str) -> Tune | None:
        if name not in self._tunes:
            try:
                self._tunes[name] = load_tune(TUNES.installed(name))
            except TetrisError as error:
                self._give_up(name, error)
        return self._tunes[name]

    def _give_up(self, name: str, error: TetrisError) -> None:
        self._tunes[name] = None
        self._notices.report_once(str(error))

    def skin(self, screen: ScreenHooks, settings: Settings) -> Skin:
        """The skin for a screen: the theme, with its game's own backdrop if that has one."""
        self._follow(screen.leading_board)
        return screen.skin or self._skins.choose(
            settings.theme,
            screen.theme,
            ghost=settings.ghost,
            grid=settings.grid,
            backdrop=settings.backdrop,
            own_backdrop=presentation_of(screen.leading_board).backdrop,
        )

    def moment(self, screen: ScreenHooks, settings: Settings, passed: float) -> Moment:
        """What the backdrop is told of this frame. Calm effects hold its time and its beat."""
        if settings.calm:
            return Moment(self._seconds, 0, screen.danger, calm=True)
        self._seconds += min(passed, 0.1)
        beat = (
            screen.leading_board.beat
            if screen.leading_board
            else self._seconds * _IDLE_BEATS_A_SECOND
        )
        return Moment(self._seconds, beat, screen.danger)
