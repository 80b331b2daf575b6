"""The dialog for stepping through the pages of a fumen, to choose one."""

import itertools
from collections.abc import Callable
from functools import partial

from tetris_ecs.app.ui.dialog import Dialog
from tetris_ecs.app.ui.inputs import Slider
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button
from tetris_ecs.content import fumen
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.rules.translatable import tr, tr_number
from tetris_ecs.view.render.diagram import draw_start, draw_well
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import rgba

_LEAST_ROWS = 12


class FumenDialog(Dialog):
    """A dialog that shows one page of a fumen at a time. `offer` adds what can be done with one."""

    back_word = tr("cancel")

    def __init__(self, stage: Stage, code: str) -> None:
        super().__init__(stage)
        self.pages = [*itertools.islice(fumen.read_pages(code), fumen.count_pages(code))]
        count, self.setup = len(self.pages), recipe_for(seed=0).setup
        self.slider = Slider(tr("Page"), range(1, count + 1), 1, lambda _: None, self._page_words)
        tops = (max([len(page.rows), *(y + 1 for _, y in page.cells)]) for page in self.pages)
        self.rows = max(_LEAST_ROWS, *tops)  # The same for all, so that the board holds still.

    def _page_words(self, number: float) -> str:
        return tr("{number} of {count}", number=tr_number(number), count=tr_number(len(self.pages)))

    def offer(self, label: str, about: str, act: Callable[[int], object]) -> None:
        """Add a button, which gives `act` the number of the page on show."""
        button = Button(label, partial(self._with_page, act), about)
        self.menu.fill([*(self.menu.widgets or [self.slider]), button], 1)

    def _with_page(self, act: Callable[[int], object]) -> None:
        act(int(self.slider.value))

    def press(self, key: str) -> None:
        if (nav := NAV.get(key)) is Nav.LEFT or nav is Nav.RIGHT:
            self.slider.step(STEPS[nav][0])
        else:
            super().press(key)

    def scroll(self, steps: int) -> None:
        self.slider.step(steps)

    def draw(self, seconds: float) -> None:
        painter, page = self.painter, self.pages[int(self.slider.value) - 1]
        body = self.draw_card(tr("Which page?"), 760, 460)
        self._draw_page(body._replace(width=350).inset(5), page)
        side = body.trimmed(left=374)
        self.menu.draw(side)
        side = side.trimmed(top=self.menu.height + 12)
        painter.paragraph(self.menu.focused.about, side._replace(height=40), painter.skin.quiet)
        side = side.trimmed(top=52)
        if page.queue or page.hold:
            words = (
                tr("Queue: {queue}, with {piece} in hold", queue=page.queue, piece=page.hold)
                if page.hold
                else tr("Queue: {queue}", queue=page.queue)
            )
            painter.text(words, side.x, side.y + 10, painter.skin.accent, room=side.width)
            side = side.trimmed(top=28)
        painter.paragraph(page.comment, side, painter.skin.text)
        self.draw_legend(LegendEntry("" if self.menu.focused.steps else "← →", tr("page")))

    def _draw_page(self, area: Box, page: fumen.FumenPage) -> None:
        painter = self.painter
        layout = draw_well(painter, area, fumen.WIDTH, self.rows)
        draw_start(painter, layout, self.setup.model_copy(update={"board": tuple(page.rows)}))
        if page.cells:
            color = rgba(self.setup.shape_set.forms[page.piece].shape.color)
            place = page.cells, layout.well.x, layout.well.bottom, layout.cell
            painter.blocks(*place, color)
            painter.blocks(*place, painter.skin.text, ghost=True)
