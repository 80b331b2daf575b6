"""The base of a full screen with a title, a menu, and room beside or under the menu."""

from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE

MOST_WIDTH = 1120
SIDE_GAP = 32
_MOST_MENU_SHARE = 0.55  # Of the height, where the side is under the menu.


class Page(MenuScreen):
    """A screen with a title over its menu, and under that a note on the row that has the focus.

    A subclass sets the title, fills the menu, and may write `draw_side` and `more_legend`. In
    portrait the menu has the whole width, and the side is under it.
    """

    title = ""
    menu_width: float | None = 480  # None for the whole width.
    about_height = 48  # Left under the menu, for the words on the row that has the focus.
    when_empty = ""  # Shown in place of a menu that has no rows.

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.fits_narrow = self.menu_width is not None  # A table needs all of its width.

    @property
    def page(self) -> Box:
        """The part of the window that is used, with the title and the legend."""
        area = self.painter.area
        height = area.height if self.is_portrait else min(area.height, 800)
        return area.centred(min(MOST_WIDTH, area.width - 64), height)

    def _menu_and_side(self, body: Box) -> tuple[Box, Box]:
        """The box of the menu with the note under it, and that of the side."""
        if self.is_portrait and self.menu_width is not None:
            height = min(self.menu.height + self.about_height, _MOST_MENU_SHARE * body.height)
            return body._replace(height=height), body.trimmed(top=height + SIDE_GAP)
        width = self.menu_width or body.width
        return body._replace(width=width), body.trimmed(left=width + SIDE_GAP)

    def draw(self, seconds: float) -> None:
        painter, skin, page = self.painter, self.painter.skin, self.page
        painter.text(self.title, page.x, page.y + 48, skin.text, LARGE, bold=True, room=page.width)
        column, side = self._menu_and_side(page.trimmed(top=88, bottom=56))
        rows = column.trimmed(bottom=self.about_height)
        self.draw_side(side, seconds)
        self.menu.draw(rows)
        under = column.trimmed(top=min(rows.height, max(0, self.menu.height)) + 8)
        about = self.menu.focused.about if self.menu.widgets else self.when_empty
        # The gap over the legend gives a long note room for one more line, once it has shrunk.
        painter.paragraph(about, under.trimmed(bottom=-9), skin.quiet)
        self.draw_legend()

    def draw_side(self, side: Box, seconds: float) -> None:
        """Draw what stands beside the menu, or under it."""
