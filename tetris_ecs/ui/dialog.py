"""A menu on a card, over the screen under it."""

from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import LARGE
from tetris_ecs.render.skin import faded
from tetris_ecs.ui.menu import MenuScreen

MARGIN = 24


class Dialog(MenuScreen):
    overlay = True

    def draw_card(self, title: str, width: float, body_height: float) -> Box:
        """Dim what is under it, and draw the card and its title. Returns the room for the body."""
        painter, skin, area = self.painter, self.painter.skin, self.painter.area
        painter.panel(area, faded(skin.ground, 0.7), 0)
        height = min(body_height + 56 + 2 * MARGIN, area.height - 64)
        card = area._replace(height=area.height - 24).centred(width + 2 * MARGIN, height)
        painter.panel(card, skin.ground, 16)
        painter.outline(card, skin.line, 16)
        body = card.inset(MARGIN)
        painter.text(title, body.x, body.y + 18, skin.text, LARGE, bold=True, room=width)
        return Box(body.x, body.y + 56, width, body.height - 56)
