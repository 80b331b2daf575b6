"""What the stage asks of a screen. Each hook does nothing until a screen overrides it."""

from tetris_ecs.view.render.skin import Skin


class ScreenHooks:
    """Only the screen on top of the stage is updated and hears input."""

    overlay = False  # The screen under it is drawn first.
    repeats = True  # A held arrow is pressed again and again.
    tells_pads_apart = False  # A pad's keys come with its number.
    music = False
    danger = 0.0  # From 0 to 1. The music answers to it.
    toolbar_height = 0  # Notices keep clear of it.
    shows_boards = False  # So notices go at the foot of the window.
    side_panel = 0  # The width that it takes at the left, which a board keeps clear of.
    theme: str | None = None  # The one that its rules suggest.
    skin: Skin | None = None  # One that it has whatever the player's theme, as for a test of it.

    @property
    def takes_every_key(self) -> bool:
        """Whether keys that work on all screens are left to it, as they are while one types."""
        return False

    @property
    def is_typing(self) -> bool:
        """Whether it wants text, for which an input method may take the keys."""
        return False

    def claims(self, key: str) -> bool:
        """Whether it has this key, even if that is one that works on all screens."""
        return self.takes_every_key

    def update(self, seconds: float) -> None:
        """Time has passed."""

    def draw(self, seconds: float) -> None:
        """Draw, and tell the stage what can be clicked."""

    def press(self, key: str) -> None:
        """A key or a button went down. `keys.py` has the names."""

    def release(self, key: str) -> None:
        """A key or a button came up."""

    def type(self, text: str) -> None:
        """Text was typed."""

    def scroll(self, steps: int) -> None:
        """The wheel turned; positive is down the page."""

    def before_click(self, label: str) -> None:
        """The spot with this label is about to be clicked."""

    def may_close(self) -> bool:
        """The user is closing the window. To refuse, put a question on the stage."""
        return True

    def blur(self) -> None:
        """The window lost the focus, or a gamepad was unplugged."""

    def work(self) -> None:
        """Called for every frame, whether it is on top or not."""

    def uncover(self) -> None:
        """It is on top again."""

    def close(self) -> None:
        """It has left the stage for good."""
