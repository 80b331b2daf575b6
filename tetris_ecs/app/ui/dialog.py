"""Dialogs: screens that show a menu on a card, over the screen below."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Acts, Button
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE
from tetris_ecs.view.render.skin import faded

MARGIN = 24
_WIDTH = 520


class Dialog(MenuScreen):
    """The base of a screen that dims the one below, and leaves it in view."""

    overlay = True

    def draw_card(self, title: str, width: float, body_height: float) -> Box:
        """Dim the screen below, draw the card and its title, and return the box for the body."""
        painter, skin, area = self.painter, self.painter.skin, self.painter.area
        painter.panel(area, faded(skin.ground, 0.7), 0)
        width = min(width, area.width - 2 * MARGIN - 16)
        height = min(body_height + 56 + 2 * MARGIN, area.height - 64)
        card = area._replace(height=area.height - 24).centred(width + 2 * MARGIN, height)
        painter.panel(card, skin.ground, 16)
        painter.outline(card, skin.line, 16)
        body = card.inset(MARGIN)
        painter.text(title, body.x, body.y + 18, skin.text, LARGE, bold=True, room=width)
        return Box(body.x, body.y + 56, width, body.height - 56)

    def draw_progress(self, title: str, share: float, words: str = "") -> None:
        body, skin = self.draw_card(title, 320, 36), self.painter.skin
        self.painter.text(words, body.x, body.y + 6, skin.quiet)
        bar = body.trimmed(top=28)
        self.painter.panel(bar, skin.line, 4)
        self.painter.panel(bar._replace(width=bar.width * min(1, share)), skin.accent, 4)
        self.draw_legend()


class QuestionDialog(Dialog):
    """A dialog with a question, and a button for each answer. It closes before a button acts."""

    back_word = "cancel"
    ignores_space = True

    def __init__(self, stage: Stage, title: str, words: str, answers: Acts) -> None:
        super().__init__(stage)
        self.title, self.words = title, words
        self.menu.fill([Button(label, partial(self.answer, act)) for label, act in answers.items()])

    def answer(self, act: Callable[[], object]) -> None:
        self.stage.pop()
        act()

    def draw(self, seconds: float) -> None:
        lines = min(8, len(self.painter.wrap(self.words, _WIDTH)))
        height = 20 * lines + 12 if lines else 0
        body = self.draw_card(self.title, _WIDTH, height + self.menu.height)
        self.painter.paragraph(self.words, body._replace(height=height), self.painter.skin.quiet)
        self.menu.draw(body.trimmed(top=height))
        self.draw_legend()
