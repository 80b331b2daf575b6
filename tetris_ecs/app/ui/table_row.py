"""A button that is one row of a table."""

from collections.abc import Callable, Sequence

from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import PADDING, Button
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, SMALL, Align

# A column's text, its share of the row's width, its alignment, and whether it is prominent.
Column = tuple[str, float, Align, bool]


class TableRow(Button):
    """A button whose text is laid out in columns."""

    height = 40
    verb = tr("watch")

    def __init__(self, label: str, columns: Sequence[Column], act: Callable[[], object]) -> None:
        super().__init__(label, act)
        self.columns = columns

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, inner = stage.painter, stage.painter.skin, box.inset(PADDING)
        x = inner.x
        for text, share, align, is_prominent in filter(lambda column: column[1], self.columns):
            width = inner.width * share
            color, size = (skin.text, MEDIUM) if is_prominent else (skin.quiet, SMALL)
            at = x + width if align == "right" else x
            painter.text(text, at, box.mid_y, color, size, align=align, room=width - 8)
            x += width
