"""The real window. It asks the stage for each frame, and remembers its place on the desktop."""

import sys
from typing import Any

import arcade
import pyglet
from PIL import Image

from tetris_ecs.ai.remote.pool import BotWorkers, workers_for_a_window
from tetris_ecs.app.desktop.base import Desktop, NoDesktop, rect_of
from tetris_ecs.app.desktop.branding import program_icon, program_title, window_class
from tetris_ecs.app.desktop.file_manager import open_folder
from tetris_ecs.app.desktop.placing import Rect, moved_on_screen, screen_under, usual_place
from tetris_ecs.app.desktop.system_languages import system_languages
from tetris_ecs.app.screens.housekeeping import SaveFailedDialog
from tetris_ecs.app.ui.pads import Pads
from tetris_ecs.app.ui.stage import Clipboard, Stage
from tetris_ecs.app.window.input import WindowInput

POLL_SECONDS = 0.25  # Between checks of the keyboard layout and the window's place.


def this_desktop() -> type[Desktop]:
    """The `Desktop` class for this system. Each one's module can be imported only on its system."""
    if arcade.headless:
        return NoDesktop
    if sys.platform == "win32":
        from tetris_ecs.app.desktop.windows import WindowsDesktop as System
    elif sys.platform == "darwin":
        from tetris_ecs.app.desktop.macos import MacDesktop as System
    else:
        from tetris_ecs.app.desktop.x11 import X11Desktop as System
    return System


class DesktopClipboard(Clipboard):
    """The system's clipboard. Text that cannot be decoded reads as empty."""

    def __init__(self, desktop: Desktop) -> None:
        self.desktop = desktop

    @property
    def text(self) -> str:
        try:
            return self.desktop.paste()
        except UnicodeError:
            return ""

    @text.setter
    def text(self, text: str) -> None:
        self.desktop.copy(text)


class Window(arcade.Window):
    """The game's window, which owns the stage and feeds it the keyboard, mouse and gamepads."""

    def __init__(self) -> None:
        system = this_desktop()
        system.prepare()
        screen = pyglet.display.get_display().get_default_screen()
        # A little faster than the monitor, so that it is vsync that sets the pace.
        seconds = 1 / (1.1 * _refresh_rate(screen))
        super().__init__(
            title=program_title(),
            resizable=True,
            visible=False,  # Until it is in its place.
            vsync=True,
            antialiasing=False,  # The shaders smooth their own edges, for a fraction of the cost.
            enable_polling=False,
            update_rate=seconds,
            draw_rate=seconds,
        )
        self.stage = Stage(self.ctx, system_languages())
        self.pads = Pads(self.stage)
        self.pads.listen()
        self._input = WindowInput(self, self.stage)  # pyglet holds its handlers weakly.
        self.push_handlers(self._input)
        self.desktop = system(self)
        self.stage.clipboard = DesktopClipboard(self.desktop)
        self.stage.painter.backdrops.adapts = True
        self.stage.open_folder = open_folder
        self.stage.bot_workers = BotWorkers(workers_for_a_window())
        self._seconds = self._poll_in = 0.0
        self._lost_focus = False
        self._is_typing: bool | None = None
        self._last_chance: SaveFailedDialog | None = None
        self._place = self._first_place()
        self.desktop.move_to(self._place)
        self.set_visible(True)
        self.stage.painter.fit(self.get_framebuffer_size())  # The first screen lays itself out.
        self.stage.use_keyboard(self.desktop.keyboard())

    def _create(self) -> None:
        self._file_drops = True  # arcade has no argument for it.
        super()._create()
        # Here, since going to full screen and back makes a new window.
        self.set_icon(*map(_as_pyglet_image, program_icon(*this_desktop().icon_sides)))
        if hasattr(self, "set_wm_class"):  # Only on X11.
            self.set_wm_class(window_class())

    def _first_place(self) -> Rect:
        screens, last = self.desktop.screens(), Rect(**vars(self.stage.settings.window))
        rooms = [self.desktop.work_area(screen) for screen in screens]
        if last.width:
            return moved_on_screen(last, rooms)
        return usual_place(rooms[0], self.desktop.scale_of(screens[0]))

    def _dispatch_frame(self, delta_time: float) -> None:
        """Update and draw once. arcade's own version skips frames, and races after a stall."""
        self._poll_in -= delta_time
        if self._poll_in <= 0 or not self.stage.screens:
            self._poll_desktop()
        if not self.stage.screens and self._may_quit():
            self.quit()
            return
        if self._lost_focus:
            self._lost_focus = False
            self.stage.top.blur()
        if self._is_typing != self.stage.top.is_typing:
            self._is_typing = self.stage.top.is_typing
            self.desktop.allow_input_method(self._is_typing)
        if self.fullscreen != self.stage.settings.full_screen:
            self._toggle_full_screen()
        self.draw(delta_time)

    def _poll_desktop(self) -> None:
        """Check the keyboard layout and the window's place, as not all desktops report changes."""
        self._poll_in = POLL_SECONDS
        self.stage.use_keyboard(self.desktop.keyboard())
        if not self.fullscreen and (place := self.desktop.place()) and place != self._place:
            self._place = place
            self.stage.change(window=place._asdict())

    def _may_quit(self) -> bool:
        """Save everything, and return whether to quit.

        If a save still fails, ask the user first.
        """
        self.stage.save_all()
        if not self.stage.retries.problem or (self._last_chance and self._last_chance.given_up):
            return True
        self._last_chance = SaveFailedDialog(self.stage)
        self.stage.push(self._last_chance)
        return False

    def _toggle_full_screen(self) -> None:
        self._poll_desktop()
        self._forget_keys()
        if self.fullscreen:
            self.set_fullscreen(False)
            self.desktop.move_to(self._place)  # pyglet goes back to the size that it began with.
        else:
            screens = self.desktop.screens()
            self.set_fullscreen(True, screens[screen_under(self._place, [*map(rect_of, screens)])])

    def draw(self, dt: float) -> None:
        self._seconds = dt
        super().draw(dt)

    def on_draw(self) -> None:
        self.stage.frame(self._seconds, self.get_framebuffer_size())
        self._seconds = 0

    def on_close(self) -> None:
        self.stage.ask_to_close()

    def quit(self) -> None:
        pyglet.clock.unschedule(self._dispatch_frame)
        pyglet.app.exit()

    def end(self) -> None:
        """Store everything now, since the system may not let the program run on."""
        self.stage.close()
        self.quit()

    def on_deactivate(self) -> None:
        self._forget_keys()
        self.stage.has_focus = False
        self._lost_focus = True  # Acted on in the next frame, since X11 may give it straight back.

    def on_activate(self) -> None:
        self.stage.has_focus, self._lost_focus = True, False

    def _forget_keys(self) -> None:
        self.stage.release_all()
        self.desktop.forget_keys()


def _as_pyglet_image(picture: Image.Image) -> pyglet.image.ImageData:
    return pyglet.image.ImageData(*picture.size, "RGBA", picture.tobytes(), -4 * picture.width)


def _refresh_rate(screen: Any) -> float:
    try:
        return max(60.0, min(360.0, float(screen.get_mode().rate)))
    except (AttributeError, TypeError, ValueError, NotImplementedError):
        return 60.0  # Not every display says.
