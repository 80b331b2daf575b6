"""The interface between the window and the operating system's desktop."""

from collections.abc import Callable
from typing import Any

from tetris_ecs.app.desktop.placing import Rect
from tetris_ecs.app.ui.keyboard import Keyboard


class Desktop:
    """The desktop's keyboard, clipboard and screens, as pyglet provides them.

    Each system has a subclass that corrects pyglet where it needs to. Creating one makes the window
    report each character key by its position on the keyboard, whatever the layout.
    """

    icon_sides: tuple[int, ...] = (16, 32, 64)  # pyglet is slow to convert a larger one for X11.

    def __init__(self, window: Any) -> None:
        self.window = window

    @staticmethod
    def prepare() -> None:
        """Do any setting up that must come before the window is created."""

    def on_forced_exit(self, end: Callable[[], object]) -> None:
        """Have `end` called if the system is about to end the program without asking.

        Use it only for a window that lasts as long as its process.
        """

    def keyboard(self) -> Keyboard:
        """The keyboard layout that is in use."""
        return Keyboard()

    def forget_keys(self) -> None:
        """Forget which keys are down, when their releases will never arrive."""

    def allow_input_method(self, allowed: bool) -> None:
        """Switch the input method (IME) on while text is being typed, and off otherwise."""

    def copy(self, text: str) -> None:
        """Put text on the clipboard."""
        self.window.set_clipboard_text(text)

    def paste(self) -> str:
        """The text that is on the clipboard."""
        return str(self.window.get_clipboard_text())

    def screens(self) -> list[Any]:
        """pyglet's screens, with the main one first."""
        main = self.window.display.get_default_screen()
        return sorted(self.window.display.get_screens(), key=lambda s: rect_of(s) != rect_of(main))

    def work_area(self, screen: Any) -> Rect:
        """The part of a screen that the window's contents may fill, clear of frame and panels."""
        return rect_of(screen)

    def scale_of(self, screen: Any) -> float:
        """The number of the desktop's units in one unit of our layouts."""
        return float(screen.get_scale())

    def place(self) -> Rect | None:
        """The position and size of the window's contents, or None while it is minimised."""
        return Rect(*self.window.get_location(), *self.window.get_framebuffer_size())

    def move_to(self, place: Rect) -> None:
        self.window.set_size(place.width, place.height)
        self.window.set_location(place.x, place.y)


class NoDesktop(Desktop):
    """The stand-in for arcade's headless window, which has no position."""

    def place(self) -> Rect | None:
        return None

    def move_to(self, place: Rect) -> None:
        pass

    def scale_of(self, screen: Any) -> float:
        return 1


def rect_of(screen: Any) -> Rect:
    """The position and size of one of pyglet's screens on the desktop."""
    return Rect(screen.x, screen.y, screen.width, screen.height)
