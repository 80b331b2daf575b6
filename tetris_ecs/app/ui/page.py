"""The base of a full screen with a title, a menu, and room beside the menu."""

from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE

MOST_WIDTH = 1120
SIDE_GAP = 32


class Page(MenuScreen):
    """A screen with a title over its menu, and under that a note on the row that has the focus.

    A subclass sets the title, fills the menu, and may write `draw_side` and `more_legend`.
    """

    title = ""
    menu_width: float | None = 480  # None for the whole width.
    about_height = 48  # Left under the menu, for the words on the row that has the focus.
    when_empty = ""  # Shown in place of a menu that has no rows.

    def draw(self, seconds: float) -> None:
        painter, skin, area = self.painter, self.painter.skin, self.painter.area
        page = area.centred(min(MOST_WIDTH, area.width - 64), min(area.height, 800))
        painter.text(self.title, page.x, page.y + 48, skin.text, LARGE, bold=True, room=page.width)
        body = page.trimmed(top=88, bottom=56)
        column = body._replace(width=self.menu_width or body.width)
        column = column.trimmed(bottom=self.about_height)
        self.draw_side(body.trimmed(left=column.width + SIDE_GAP), seconds)
        self.menu.draw(column)
        under = column._replace(height=body.height).trimmed(
            top=min(column.height, max(0, self.menu.height)) + 8
        )
        about = self.menu.focused.about if self.menu.widgets else self.when_empty
        painter.paragraph(about, under, skin.quiet)
        self.draw_legend()

    def draw_side(self, side: Box, seconds: float) -> None:
        """Draw what stands beside the menu."""
