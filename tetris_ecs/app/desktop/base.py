"""What the window needs of a desktop, done as pyglet does it. Each system mends some of these."""

from collections.abc import Callable
from typing import Any

from tetris_ecs.app.desktop.placing import Rect
from tetris_ecs.app.ui.keyboard import Keyboard


class Desktop:
    """Making one has the window report each key that types a character by its place."""

    icon_sides: tuple[int, ...] = (16, 32, 64)  # pyglet is slow to convert a larger one for X11.

    def __init__(self, window: Any) -> None:
        self.window = window

    @staticmethod
    def prepare() -> None:
        """Called before the window is made."""

    def before_the_end(self, end: Callable[[], object]) -> None:
        """Have this called if the system is about to end the program without asking.

        It is for a window that lasts as long as its process does.
        """

    def keyboard(self) -> Keyboard:
        """The layout that is in use now."""
        return Keyboard()

    def forget_keys(self) -> None:
        """The releases of the keys that are down will never come."""

    def allow_input_method(self, allowed: bool) -> None:
        """Text is wanted, or is wanted no longer."""

    def copy(self, text: str) -> None:
        """Put text on the clipboard."""
        self.window.set_clipboard_text(text)

    def paste(self) -> str:
        """The text that is on the clipboard."""
        return str(self.window.get_clipboard_text())

    def screens(self) -> list[Any]:
        """pyglet's, with the main one first."""
        main = self.window.display.get_default_screen()
        return sorted(self.window.display.get_screens(), key=lambda s: rect_of(s) != rect_of(main))

    def room_on(self, screen: Any) -> Rect:
        """Where the window's inside may be, clear of its own frame and of the desktop's bars."""
        return rect_of(screen)

    def scale_of(self, screen: Any) -> float:
        """The desktop's units in one unit of our layouts."""
        return float(screen.get_scale())

    def place(self) -> Rect | None:
        """Where the window's inside is. None while it is minimised."""
        return Rect(*self.window.get_location(), *self.window.get_framebuffer_size())

    def move_to(self, place: Rect) -> None:
        self.window.set_size(place.width, place.height)
        self.window.set_location(place.x, place.y)


class NoDesktop(Desktop):
    """arcade's headless window is nowhere."""

    def place(self) -> Rect | None:
        return None

    def move_to(self, place: Rect) -> None:
        pass

    def scale_of(self, screen: Any) -> float:
        return 1


def rect_of(screen: Any) -> Rect:
    """Where one of pyglet's screens lies on the desktop."""
    return Rect(screen.x, screen.y, screen.width, screen.height)
