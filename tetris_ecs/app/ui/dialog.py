"""Dialogs: screens that show a menu on a card, over the screen below."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.ui.menu import MenuScreen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import PADDING, Acts, Button
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE
from tetris_ecs.view.render.skin import faded

MARGIN = 24
_WIDTH = 520
_MOST_GROWTH = 1.4  # Of a card's width, for a title or a button that would not fit.
_TITLE_HEIGHT, _LINE_HEIGHT = 56, 20


class Dialog(MenuScreen):
    """The base of a screen that dims the one below, and leaves it in view."""

    overlay = True

    @property
    def most_body_height(self) -> float:
        return self.painter.area.height - 64 - _TITLE_HEIGHT - 2 * MARGIN

    def body_width(self, title: str, usual: float, needed: float = 0) -> float:
        """The usual width, or somewhat more if the title or the body needs it."""
        needed = max(usual, needed, self.painter.measure(title, LARGE, True))
        return min(needed, _MOST_GROWTH * usual, self.painter.area.width - 2 * MARGIN - 16)

    def draw_card(self, title: str, width: float, body_height: float) -> Box:
        """Dim the screen below, draw the card and its title, and return the box for the body."""
        painter, skin, area = self.painter, self.painter.skin, self.painter.area
        painter.panel(area, faded(skin.ground, 0.7), 0)
        width = self.body_width(title, width)
        height = min(body_height, self.most_body_height) + _TITLE_HEIGHT + 2 * MARGIN
        card = area._replace(height=area.height - 24).centred(width + 2 * MARGIN, height)
        painter.panel(card, skin.ground, 16)
        painter.outline(card, skin.line, 16)
        body = card.inset(MARGIN)
        painter.text(title, body.x, body.y + 18, skin.text, LARGE, bold=True, room=width)
        return body.trimmed(top=_TITLE_HEIGHT)

    def draw_progress(self, title: str, share: float, words: str = "") -> None:
        body, skin = self.draw_card(title, 320, 36), self.painter.skin
        self.painter.text(words, body.x, body.y + 6, skin.quiet, room=body.width)
        bar = body.trimmed(top=28)
        self.painter.panel(bar, skin.line, 4)
        self.painter.panel(bar._replace(width=bar.width * min(1, share)), skin.accent, 4)
        self.draw_legend()


class QuestionDialog(Dialog):
    """A dialog with a question, and a button for each answer. It closes before a button acts."""

    back_word = tr("cancel")
    ignores_space = True

    def __init__(self, stage: Stage, title: str, words: str, answers: Acts) -> None:
        super().__init__(stage)
        self.title, self.words = title, words
        self.menu.fill([Button(label, partial(self.answer, act)) for label, act in answers.items()])

    def answer(self, act: Callable[[], object]) -> None:
        self.stage.pop()
        act()

    def draw(self, seconds: float) -> None:
        painter = self.painter
        labels = (painter.measure(each.label, each.size) for each in self.menu.widgets)
        width = self.body_width(self.title, _WIDTH, max(labels, default=0) + 3 * PADDING)
        # A long menu scrolls, so the words always have some room.
        most_lines = max(8, (self.most_body_height - self.menu.height - 12) // _LINE_HEIGHT)
        lines = min(most_lines, len(painter.wrap(self.words, width)))
        height = _LINE_HEIGHT * lines + 12 if lines else 0
        body = self.draw_card(self.title, width, height + self.menu.height)
        painter.paragraph(self.words, body._replace(height=height), painter.skin.quiet)
        self.menu.draw(body.trimmed(top=height))
        self.draw_legend()
