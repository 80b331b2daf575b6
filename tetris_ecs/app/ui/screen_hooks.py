"""The hooks by which the stage drives a screen. Each does nothing until it is overridden."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.margins import NO_MARGINS, Margins
from tetris_ecs.view.render.skin import Skin


class ScreenHooks:
    """The attributes and methods that a screen may override.

    Only the screen on top of the stage is updated and receives input.
    """

    overlay = False  # The screen under it is drawn first.
    repeats = True  # A held arrow is pressed again and again.
    tells_pads_apart = False  # A pad's keys come with its number.
    music = False  # Music plays while it is on top.
    only_own_tune = False  # With no tune of its board's own, it has no music.
    danger = 0.0  # From 0 to 1. The music and the backdrop respond to it.
    leading_board: Board | None = None  # The one whose own tune, backdrop and beat it shows.
    speed: float = 1  # How fast that board runs. At any other speed, its own tune is silent.
    fits_narrow = False  # In portrait it needs only `NARROW_WIDTH`, so it is drawn larger.
    toolbar_height = 0  # Notices keep clear of it.
    shows_boards = False  # So notices go at the foot of the window.
    has_panel = False  # It lies in the panel of `panel_and_rest`, which a board keeps clear of.
    theme: str | None = None  # The theme that its rules suggest.
    skin: Skin | None = None  # It overrides the player's theme, as when a theme is tested.

    @property
    def margins(self) -> Margins:
        """The parts of the window in which it writes nothing, where scenery may be bright."""
        return NO_MARGINS

    @property
    def takes_every_key(self) -> bool:
        """Whether it gets even the keys that work on all screens, as it does during typing."""
        return False

    @property
    def is_typing(self) -> bool:
        """Whether it wants text, for which an input method may take the keys."""
        return False

    def claims(self, key: str) -> bool:
        """Whether it gets this key, even if that is one that works on all screens."""
        return self.takes_every_key

    def update(self, seconds: float) -> None:
        """Advance by one frame, which lasted this many seconds."""

    def draw(self, seconds: float) -> None:
        """Draw, and tell the stage what can be clicked."""

    def press(self, key: str) -> None:
        """Handle a key or a button going down. `keys.py` has the names."""

    def release(self, key: str) -> None:
        """Handle a key or a button coming up."""

    def type(self, text: str) -> None:
        """Handle text that was typed."""

    def scroll(self, steps: int) -> None:
        """Handle a turn of the wheel. Positive is down the page."""

    def before_click(self, label: str) -> None:
        """Prepare for a click on the hit area that has this label."""

    def may_close(self) -> bool:
        """Whether the window may close. A screen that refuses should put up a question."""
        return True

    def blur(self) -> None:
        """Handle the window losing the focus, or a gamepad being unplugged."""

    def work(self) -> None:
        """Do background work. This is called in every frame, whether it is on top or not."""

    def uncover(self) -> None:
        """Handle being on top again, after the screens over it have closed."""

    def close(self) -> None:
        """Release whatever it holds, since it has left the stage for good."""


def panel_and_rest(area: Box) -> tuple[Box, Box]:
    """The box of a panel of tools, and the room for a board beside it or, in portrait, over it."""
    if area.is_portrait:
        rest = area.trimmed(bottom=696)
        return Box(area.mid_x - 280, rest.bottom, 560, 640), rest
    return Box(24, area.mid_y - 336, 344, 640), area.trimmed(left=368)
