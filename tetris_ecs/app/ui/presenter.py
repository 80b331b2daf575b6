"""Chooses the theme, the tune and the backdrop of the game on show, and keeps them in its time."""

from tetris_ecs.app.ui.notices import Notices
from tetris_ecs.app.ui.screen_hooks import ScreenHooks
from tetris_ecs.app.ui.skins import Skins
from tetris_ecs.content.files.places import TUNES
from tetris_ecs.content.presentations import PLAYERS_OWN, declared_tunes, presentation_of
from tetris_ecs.content.tunes import DEFAULT_TUNE, Tune, load_tune, tune_in_turn
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.presenting import Presenting
from tetris_ecs.play.stored.settings import Settings
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup
from tetris_ecs.view.audio.speaker import Speaker
from tetris_ecs.view.render.backdrop_shader import Moment
from tetris_ecs.view.render.mood import Mood
from tetris_ecs.view.render.skin import Skin

_IDLE_BEATS_A_SECOND = 2  # Where no game gives the beat, as behind a menu.
_CROSSFADE_SECONDS = 2.0
_LONGEST_FRAME_SECONDS = 0.1  # After a stall, the picture goes on from where it was.


class Presenter:
    """The stage's look and music. A file that is missing or damaged is reported, and replaced."""

    def __init__(self, speaker: Speaker, skins: Skins, notices: Notices) -> None:
        self._speaker, self._skins, self._notices = speaker, skins, notices
        self._tunes: dict[str, Tune | None] = {}  # By name. None cannot be played.
        self._declared_tunes: list[Tune | None] = []  # One for each of the game's presentations.
        self._seconds = 0.0
        self._setup: Setup | None = None  # Of the game that was on show last.
        self._number = 0  # Of that game's presentation.
        self._presentation = PLAYERS_OWN
        self._mood: Mood | None = None
        self.lingering = 0.0  # The opacity of the last presentation's backdrop.

    def follow(self, board: Board | None, passed: float) -> None:
        """Keep up with the board on show. Called once in each frame, after its update."""
        passed = min(passed, _LONGEST_FRAME_SECONDS)
        self.lingering = max(0, self.lingering - passed / _CROSSFADE_SECONDS)
        self._take_up(board)
        if self._mood is not None:
            self._mood.advance(passed)

    def _take_up(self, board: Board | None) -> None:
        """Notice another board, another game or another presentation."""
        if board is not (self._mood.board if self._mood else None):
            if self._mood is not None:
                self._mood.close()
            self._mood = Mood(board) if board else None
        setup, number = (board.setup, board[Presenting].number) if board else (None, 0)
        is_new_game = setup is not self._setup
        if is_new_game:  # Its files may have been edited.
            self._tunes.clear()
            names = declared_tunes(board) if board else []  # Read now, and not in play.
            self._declared_tunes = [self._tune(name) if name else None for name in names]
            self._skins.reload_backdrops()
        if is_new_game or number != self._number:
            self._setup, self._number, self.lingering = setup, number, float(not is_new_game)
            self._presentation = presentation_of(board) if board else PLAYERS_OWN
            if self._mood is not None:
                self._mood.start_afresh()

    def choose_effects(self, screen: ScreenHooks, settings: Settings, games_begun: int) -> None:
        """Use the effects of the tune of the game on show, even with the music turned off.

        Called before the screen is updated, since its first update may sound a countdown.
        """
        self._take_up(board := screen.leading_board)
        name = self._tune_name(screen, settings, games_begun) if board else ""
        self._speaker.use_effects_of(self._tune(name) if name else None)

    def play_music(
        self, screen: ScreenHooks, settings: Settings, games_begun: int, passed: float
    ) -> None:
        """Play the game's own tune in step with its ticks, or else the player's tune freely."""
        board, game_time = screen.leading_board, None
        volume = 0 if settings.muted else settings.music_volume
        if volume and board and board.over and self._has_own_tune(screen):
            self._speaker.fade_out(volume, passed)
            return
        name = self._tune_name(screen, settings, games_begun) if volume and screen.music else ""
        if not name or not (tune := self._tune(name)):
            self._speaker.stop_music()
            return
        if board and self._has_own_tune(screen):
            ticks = board.ticks - board[Presenting].since
            game_time = ticks / board.ticks_per_second if screen.speed == 1 else 0
        energy = self._mood.energy if self._mood else 0
        try:
            self._speaker.music(volume, tune, screen.danger, game_time, passed, energy)
        except TetrisError as error:
            self._give_up(name, error)
        if upcoming := next(filter(None, self._declared_tunes[self._number :]), None):
            self._speaker.prepare(upcoming)

    def _has_own_tune(self, screen: ScreenHooks) -> bool:
        name = self._presentation.tune
        return bool(screen.leading_board and name and self._tune(name))

    def _tune_name(self, screen: ScreenHooks, settings: Settings, games_begun: int) -> str:
        """The name of the game's own tune, or else of the player's. It is empty for none."""
        if self._has_own_tune(screen):
            return self._presentation.tune
        if screen.only_own_tune:
            return ""
        name = settings.tune or tune_in_turn(games_begun - 1)
        return name if self._tune(name) else DEFAULT_TUNE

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
        """The skin for a screen: the player's theme, or its game's own."""
        return screen.skin or self._skins.choose(
            settings.theme,
            screen.theme,
            ghost=settings.ghost,
            grid=settings.grid,
            backdrop=settings.backdrop,
            presentation=self._presentation,
        )

    def moment(self, screen: ScreenHooks, settings: Settings, passed: float) -> Moment:
        """What the backdrop is told of this frame. Calm effects hold all that moves quickly."""
        mood = self._mood
        left, right = screen.margins
        still = Moment(
            self._seconds,
            danger=screen.danger,
            calm=settings.calm,
            progress=mood.progress if mood else 0,
            our_left_margin=left,
            our_right_margin=right,
        )
        if settings.calm:
            return still
        self._seconds += min(passed, _LONGEST_FRAME_SECONDS)
        if mood is None:
            return still._replace(seconds=self._seconds, beat=self._seconds * _IDLE_BEATS_A_SECOND)
        return still._replace(
            seconds=self._seconds,
            beat=mood.board.beat,
            energy=mood.energy,
            since_clear=mood.since_clear,
            cue=mood.cue,
        )
