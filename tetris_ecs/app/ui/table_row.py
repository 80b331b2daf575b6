"""A button that is one row of a table."""

from collections.abc import Callable, Sequence

from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import PADDING, Button
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, SMALL, Align

Column = tuple[str, float, Align, bool]  # Its text, its share of the row, and whether it leads.


class TableRow(Button):
    """Each of its columns has its text, its share of the width and its alignment."""

    height = 40
    verb = "watch"

    def __init__(self, label: str, columns: Sequence[Column], act: Callable[[], object]) -> None:
        super().__init__(label, act)
        self.columns = columns

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, inner = stage.painter, stage.painter.skin, box.inset(PADDING)
        x = inner.x
        for text, share, align, leads in filter(lambda column: column[1], self.columns):
            width = inner.width * share
            color, size = (skin.text, MEDIUM) if leads else (skin.quiet, SMALL)
            at = x + width if align == "right" else x
            painter.text(text, at, box.mid_y, color, size, align=align, room=width - 8)
            x += width
