"""The strip under the toolbar, which tells the author of something and offers one action."""

from collections.abc import Callable
from typing import NamedTuple

from tetris_ecs.app.ui.fields import TWO_LINES, needs_two_lines
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import draw_button
from tetris_ecs.rules.translatable import tr_context, tr_join
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import faded

BANNER_HEIGHT = 40
BANNER_KEY = tr_join("+", (tr_context("key", "Ctrl"), tr_context("key", "Enter")))


class Banner(NamedTuple):
    """A message, and the button for the one thing that can be done about it."""

    words: str
    label: str
    act: Callable[[], object]
    is_bad: bool = False

    def draw(self, stage: Stage, box: Box) -> None:
        painter, skin = stage.painter, stage.painter.skin
        ink = skin.danger if self.is_bad else skin.accent
        painter.card(box, 8)
        painter.panel(box, faded(ink, 0.12), 8)
        painter.outline(box, ink, 8, 1.5)
        width = painter.measure(self.label, bold=True) + 28
        button = Box(box.right - width - 5, box.mid_y - 14, width, 28)
        draw_button(stage, button, self.label, self.act, lit=True)
        used = painter.text(BANNER_KEY, button.x - 12, box.mid_y, skin.quiet, align="right")
        room = button.x - used - box.x - 40
        if needs_two_lines(painter, self.words, room):
            painter.paragraph(self.words, Box(box.x + 14, box.y + 2, room, TWO_LINES), skin.text)
        else:
            painter.text(self.words, box.x + 14, box.mid_y, skin.text, room=room)
