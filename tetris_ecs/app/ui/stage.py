"""The stage, which holds the open screens and passes input to the one on top."""

import math
from collections.abc import Callable, Container, Iterable, Sequence
from pathlib import Path
from typing import Any, Concatenate, NamedTuple, ParamSpec, Self, TypeVar

import arcade.gl

from tetris_ecs.ai.remote.pool import BotWorkers
from tetris_ecs.app.ui.achievements import Achievements
from tetris_ecs.app.ui.controls import FULL_SCREEN, MUTE, Controls
from tetris_ecs.app.ui.keyboard import PLACES, Keyboard
from tetris_ecs.app.ui.keys import NAV, OF_PAD, PAD, STEPS, pad_of
from tetris_ecs.app.ui.language_choice import choose_language
from tetris_ecs.app.ui.notices import Notices
from tetris_ecs.app.ui.presenter import Presenter
from tetris_ecs.app.ui.screen_hooks import ScreenHooks
from tetris_ecs.app.ui.skins import Skins
from tetris_ecs.content.files.retries import Retries
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.stored.profile_settings import ProfileSettings, check_free_name
from tetris_ecs.play.stored.settings import Settings
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import as_text, tr, tr_join
from tetris_ecs.view.audio.speaker import Speaker
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter

SAVE_WAIT_SECONDS = 0.4  # So that dragging a slider is one save.
REPEAT_WAIT_SECONDS, REPEAT_SECONDS = 0.35, 0.055
_REPEATING = {key for key, nav in NAV.items() if nav in STEPS} | {"backspace", "tab"}

Given = ParamSpec("Given")
Opened = TypeVar("Opened", bound=ScreenHooks)


class HitArea(NamedTuple):
    """A box that responds to the pointer. It lasts until the next frame is drawn."""

    box: Box
    label: str
    click: Callable[[], object]
    hover: Callable[[], object] | None = None
    drag: Callable[[], object] | None = None
    release: Callable[[], object] | None = None
    second: Callable[[], object] | None = None  # A click of the right button.
    takes_both: bool = False  # Both buttons may be down on it at once. See `Stage.buttons`.


class Clipboard:
    """A clipboard in memory. The window replaces it with the desktop's."""

    text = ""


class Stage:
    """The stack of screens, with all that they share. It knows nothing of the window."""

    def __init__(self, context: arcade.gl.Context, system_languages: Sequence[str] = ()) -> None:
        self.notices = Notices()
        self.retries = Retries(lambda text, bad: self.notices.add(text, bad=bad))
        self.keyboard = Keyboard()
        self._read_settings(None)
        self.skins = Skins(self.notices)
        self.painter = Painter(context, self.skins.choose(self.settings.theme, None))
        self._system_languages = system_languages
        self.read_language()
        self.speaker = Speaker()
        self.presenter = Presenter(self.speaker, self.skins, self.notices)
        self.screens: list[ScreenHooks] = []  # With none left, the window closes.
        self.hit_areas: list[HitArea] = []
        self._down: list[str] = []  # The keys that are down. A pad's have its number.
        self.has_focus = True
        self.pointer = (-1.0, -1.0)
        self.using_pad = False
        self.last_pad = 0  # The number of the gamepad that was pressed last, or 0 after a key.
        self.pads: dict[int, str] = {}  # The name of each that is plugged in, by its number.
        # The way that drops a piece on each gamepad's d-pad, by its number or 0 for all.
        self.drop_ways: dict[int, str] = {}
        self.covered = False  # The screen that is being drawn has another over it.
        self.clipboard = Clipboard()
        # Shows a folder and says whether it could. The window replaces it with the desktop's.
        self.open_folder: Callable[[Path], bool] = lambda folder: False
        self.bot_workers = BotWorkers(0)  # The window replaces it with one that has processes.
        self._grabbed: HitArea | None = None
        self.buttons: set[bool] = set()  # The mouse's buttons that are down. True is the second.
        self.games_begun = 0  # Unless a tune has been chosen, each game has the next.
        self.frame_seconds = 1 / 60  # The time between frames, as a running mean.
        self._repeat_in = 0.0
        self._save_in = math.inf

    def _read_settings(self, profile: str | None) -> None:
        self._file = ProfileSettings(profile)
        self.settings = self._file.settings
        if self._file.problem is not None:
            defaults = tr("Some settings are at their defaults for now.")
            self.notices.add(tr_join(" ", (defaults, str(self._file.problem))), bad=True)
        self.achievements = Achievements(self._file.old_progress, self.retries, self.notices)
        self.use_keys_of(())

    def read_language(self) -> None:
        """Show the language of the settings, with its catalogs and the bundles' read afresh."""
        setting = self._language_setting = self.settings.language
        self.painter.use_language(choose_language(setting, self._system_languages, self.notices))

    def switch_profile(self, key: str) -> None:
        """Change to another profile.

        This is refused while a save is waiting, since that would land in the wrong profile.
        """
        self.save_all()
        if self.retries.problem:
            refusal = tr("The profile cannot be changed until everything is saved.")
            raise TetrisError(tr_join(" ", (refusal, as_text(self.retries.problem))))
        self._read_settings(key)
        self.save()

    def change(self, **changes: Any) -> None:
        """Change some settings, and save them shortly."""
        self.settings = Settings.read(vars(self.settings) | changes)
        self.use_keys_of(self.controls.mods, self.controls.lacking)
        self._save_in = SAVE_WAIT_SECONDS

    def rename(self, name: str) -> None:
        """Give the profile another name, unless that is empty."""
        if name:
            check_free_name(name, self.settings.profile)
            self.change(name=name)

    def use_keys_of(self, mods: Iterable[Mod], lacking: Container[str] = ()) -> None:
        """Rebuild the controls, with these mods' actions, for a game that lacks some commands."""
        self.controls = Controls(self.keyboard, self.settings.keys, mods, lacking)

    def use_keyboard(self, keyboard: Keyboard) -> None:
        if keyboard != self.keyboard:
            self.keyboard = keyboard
            self.use_keys_of(self.controls.mods, self.controls.lacking)

    def save(self) -> None:
        self._save_in = math.inf
        self.retries.save(self._file, self._write_settings)

    def save_all(self) -> None:
        """Save the settings, and retry every save that has failed."""
        self.retries.try_all()
        self.save()

    def _write_settings(self) -> None:
        if news := self._file.save(self.settings):
            self.notices.add(news)

    def close(self) -> None:
        """Close every screen, and store what has not been stored."""
        self.back_to(None)
        self.save_all()
        self.speaker.close()
        self.bot_workers.close()

    def ask_to_close(self) -> None:
        """Close every screen, unless one has a question first."""
        for screen in reversed(self.screens):
            if not screen.may_close():
                return
        self.back_to(None)

    # Screens.

    @property
    def top(self) -> ScreenHooks:
        return self.screens[-1] if self.screens else ScreenHooks()

    def push(self, screen: ScreenHooks) -> None:
        self.screens.append(screen)
        self.hit_areas = []

    def open(
        self,
        make: Callable[Concatenate[Self, Given], Opened],
        *given: Given.args,
        **named: Given.kwargs,
    ) -> Opened:
        """Make a screen from this stage and these arguments, and show it over the present one."""
        self.push(screen := make(self, *given, **named))
        return screen

    def pop(self) -> None:
        self.back_to(self.screens[-2] if len(self.screens) > 1 else None)

    def leave(self, screen: ScreenHooks) -> None:
        """Close this screen, and every screen above it."""
        self.back_to(screen)
        self.pop()

    def back_to(self, screen: ScreenHooks | None) -> None:
        """Close every screen above this one, or all of them."""
        self.hit_areas = []
        while self.screens and self.screens[-1] is not screen:
            self.guarded(self.screens.pop().close)
        self.top.uncover()

    @property
    def _in_view(self) -> list[ScreenHooks]:
        """The top screen and those that show through it, from the lowest."""
        first = max(0, len(self.screens) - 1)
        while first and self.screens[first].overlay:
            first -= 1
        return self.screens[first:] or [self.top]

    def frame(self, seconds: float, pixels: tuple[int, int]) -> None:
        self.painter.fit(pixels, narrow=self._in_view[0].fits_narrow)
        self.frame_seconds += (min(seconds, 1 / 30) - self.frame_seconds) / 20
        self.presenter.choose_effects(self._in_view[0], self.settings, self.games_begun)
        self._repeat(seconds)
        self.guarded(lambda: self._update(seconds))
        self._save_in -= seconds
        if self._save_in <= 0:
            self.save()
        self.retries.update(seconds)
        settings = self.settings
        self.speaker.effects_volume = 0 if settings.muted else settings.effects_volume
        self.speaker.update()
        lowest = self._in_view[0]
        self.presenter.follow(lowest.leading_board, seconds)
        self.presenter.play_music(self.top, settings, self.games_begun, seconds)
        self.painter.skin = self.presenter.skin(lowest, settings)
        if settings.language != self._language_setting:
            self.read_language()
        moment = self.presenter.moment(lowest, settings, seconds)
        self.painter.begin(pixels, moment, self.presenter.lingering, narrow=lowest.fits_narrow)
        for problems in (self.painter.backdrops.problems, self.painter.language.problems):
            while problems:
                self.notices.add(problems.pop(), bad=True)
        for screen in self._in_view:
            self.hit_areas, self.covered = [], screen is not self.top
            screen.draw(seconds)
        if self.top.shows_boards:
            self.notices.draw_at_foot(self.painter, seconds)
        else:
            self.notices.draw(self.painter, seconds, self.top.toolbar_height)
        self.painter.flush()

    def _update(self, seconds: float) -> None:
        for screen in self.screens[:]:
            screen.work()
        self.top.update(seconds)

    def guarded(self, step: Callable[[], object]) -> None:
        """Call `step`, and show any `TetrisError` as a notice, so that input never crashes."""
        try:
            step()
        except TetrisError as error:
            self.notices.add(str(error), bad=True)

    # Keys and buttons.

    @property
    def held(self) -> list[str]:
        """The keys that are down, by the names that the top screen is given."""
        return [*map(self._as_heard, self._down)]

    def _as_heard(self, key: str) -> str:
        return key if self.top.tells_pads_apart else key.partition(OF_PAD)[0]

    def press(self, key: str) -> None:
        if key in self._down:
            return
        screen, heard = self.top, self._as_heard(key)
        self._down.append(key)
        self.using_pad, self.last_pad = key.startswith(PAD), pad_of(key)
        self._repeat_in = REPEAT_WAIT_SECONDS
        command = None if screen.claims(heard) or self.chord(key) else self.controls.command(heard)
        if command == FULL_SCREEN:
            self.change(full_screen=not self.settings.full_screen)
        elif command == MUTE:
            self.change(muted=not self.settings.muted)
            self.notices.add(tr("Sound off") if self.settings.muted else tr("Sound on"), topic=MUTE)
        else:
            self.guarded(lambda: screen.press(heard))
        if self.top is not screen:
            self.release(key)  # The key that opened a screen means nothing on it.

    def release(self, key: str) -> None:
        if key in self._down:
            self._down.remove(key)
            self.top.release(self._as_heard(key))

    def type(self, text: str) -> None:
        self.guarded(lambda: self.top.type(text))

    def scroll(self, steps: int) -> None:
        self.guarded(lambda: self.top.scroll(steps))

    def holds(self, modifier: str) -> bool:
        """Whether "shift" or "ctrl" is down, on either side. Command counts as Ctrl."""
        if modifier == "ctrl" and "ralt" in self._down:
            return False  # That is AltGr, as Windows reports it.
        names = (modifier, "command") if modifier == "ctrl" else (modifier,)
        return any(side + name in self._down for side in "lr" for name in names)

    def chord(self, key: str) -> str:
        """The letter that this key makes a shortcut of, if Ctrl is down."""
        return self.keyboard.letter(key) if key in PLACES and self.holds("ctrl") else ""

    def release_all(self) -> None:
        for key in list(self._down):
            self.release(key)
        self.unclick()

    def _repeat(self, seconds: float) -> None:
        if self._down and self.held[-1] in _REPEATING and self.top.repeats:
            self._repeat_in -= seconds
            if self._repeat_in <= 0:
                self._repeat_in = REPEAT_SECONDS
                self.guarded(lambda: self.top.press(self.held[-1]))

    # The pointer, in the painter's units.

    def hit_area_at_pointer(self) -> HitArea | None:
        under = (each for each in reversed(self.hit_areas) if each.box.holds(*self.pointer))
        return next(under, None)

    def point(self, x: float, y: float) -> None:
        self.pointer = x, y
        if self._grabbed is not None:
            step = self._grabbed.drag
        else:
            step = hit_area.hover if (hit_area := self.hit_area_at_pointer()) else None
        if step is not None:
            self.guarded(step)

    def click(self, x: float, y: float, *, second: bool = False) -> None:
        self.unclick(second=second)
        self.buttons.add(second)
        self.point(x, y)  # A touch screen sends no motion first.
        hit_area = self.hit_area_at_pointer()
        if hit_area is not None and (act := hit_area.second if second else hit_area.click):
            self._grabbed = hit_area
            self.guarded(lambda: self.top.before_click(hit_area.label))
            self.guarded(act)

    def unclick(self, *, second: bool | None = None) -> None:
        """Let go of one of the mouse's buttons, or else of both."""
        self.buttons -= {False, True} if second is None else {second}
        grabbed = self._grabbed
        self._grabbed = grabbed if grabbed and grabbed.takes_both and self.buttons else None
        if grabbed is not None and grabbed.release is not None:
            self.guarded(grabbed.release)
