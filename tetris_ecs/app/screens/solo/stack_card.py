"""The coach's large card, which shows a beginner their own stack and what went wrong in it."""

from typing import NamedTuple

from tetris_ecs.app.ui.cell_marks import draw_cell_marks, draw_cross, draw_dot
from tetris_ecs.app.ui.tiles import draw_label
from tetris_ecs.app.ui.widgets import PADDING
from tetris_ecs.engine.board.board import Board
from tetris_ecs.play.coaching.advice import Tip
from tetris_ecs.play.coaching.first_game import INVITATION
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.diagram import draw_blocks, draw_well
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM, SMALL, Painter
from tetris_ecs.view.render.skin import faded

_BUTTON_WIDTH, _BUTTON_HEIGHT = 152, 40
_OFFER_HEIGHT = 136
_ROOMY = 480  # The width of words from which they are a size larger.
_BOLD_SHARE = 0.9  # Lines are wrapped in the plain weight, which is so much narrower.


class StackCardParts(NamedTuple):
    """The boxes of the card's picture, its two texts and its two buttons."""

    picture: Box
    advice: Box
    lesson_button: Box
    offer: Box
    offer_button: Box


def draw_marked_stack(painter: Painter, box: Box, board: Board, tip: Tip, rows: range) -> None:
    """Draw these rows of a board's stack, faded so that the tip's marks stand out."""
    skin, layout = painter.skin, draw_well(painter, box.inset(5), board.width, len(rows))
    for cell, block in board.describe(board.stack):
        if cell.y in rows:
            look = skin.block_look(block, board.setup.pack)
            draw_blocks(painter, layout, ((cell.x, cell.y - rows.start),), [look])
    if tip.has_marks:
        painter.panel(layout.well, faded(skin.well, 0.45), 0)
    holes, to_fill = (
        tuple((x, y - rows.start) for x, y in cells if y in rows)
        for cells in (tip.holes, tip.to_fill)
    )
    draw_cell_marks(painter, layout, holes, to_fill)


class StackCard:
    """The card for a tip on stacking, and for the offer of a gentler game if there is one."""

    def __init__(self, painter: Painter, board: Board, tip: Tip, *, has_offer: bool) -> None:
        self.painter, self.board, self.tip, self.has_offer = painter, board, tip, has_offer

    def _lines(self, width: float) -> list[tuple[str, int, bool]]:
        """Each line of the advice, with its size and whether it is part of the headline."""
        large, small = (LARGE, MEDIUM) if width >= _ROOMY else (MEDIUM, SMALL)
        wrap, tip = self.painter.wrap, self.tip
        headline = [(line, large, True) for line in wrap(tip.words, _BOLD_SHARE * width, large)]
        return [
            *headline,
            ("", 6, False),
            *((e, small, False) for e in wrap(tip.more, width, small)),
        ]

    def parts(self, box: Box) -> StackCardParts:
        inner = box.inset(PADDING)
        width = min(0.4 * inner.width, inner.height * self.board.width / self.board.height + 10)
        words = inner.trimmed(left=width + 24)
        height = 32 + sum(1.4 * size for _, size, _ in self._lines(words.width))
        offer = words.trimmed(top=words.height - _OFFER_HEIGHT)
        button = Box(words.x, 0, _BUTTON_WIDTH, _BUTTON_HEIGHT)
        return StackCardParts(
            picture=inner._replace(width=width),
            advice=words._replace(height=height),
            lesson_button=button._replace(y=words.y + height + 16),
            offer=offer,
            offer_button=button._replace(y=offer.bottom - _BUTTON_HEIGHT),
        )

    def draw(self, box: Box) -> None:
        """Draw all but the buttons, which are the screen's."""
        painter, skin, tip, parts = self.painter, self.painter.skin, self.tip, self.parts(box)
        painter.card(box)
        draw_marked_stack(painter, parts.picture, self.board, tip, range(self.board.height))
        x, y = parts.advice.x, parts.advice.y + 32
        draw_label(painter, tr("What to practise"), x, parts.advice.y + 10)
        for line, size, bold in self._lines(parts.advice.width):
            painter.text(
                line, x, y + 0.7 * size, skin.text if bold else skin.quiet, size, bold=bold
            )
            y += 1.4 * size
        if tip.has_marks:
            self._draw_key_to_marks(parts.lesson_button, parts.advice.right)
        if self.has_offer:
            painter.panel(parts.offer._replace(height=1), skin.line, 0)
            draw_label(painter, tr("A gentler game"), x, parts.offer.y + 24)
            words = parts.offer.trimmed(top=42, bottom=_BUTTON_HEIGHT)
            painter.paragraph(INVITATION, words, skin.text)

    def _draw_key_to_marks(self, button: Box, right: float) -> None:
        painter, cell = self.painter, Box(button.right + 20, button.mid_y - 11, 22, 22)
        draw, words = (draw_cross, tr("A hole")) if self.tip.holes else (draw_dot, tr("Fill here"))
        draw(painter, cell)
        x = cell.right + 8
        painter.text(words, x, cell.mid_y, painter.skin.quiet, room=right - x)
