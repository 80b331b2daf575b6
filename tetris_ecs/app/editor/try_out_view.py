"""The try-out, as a row of the Shapes tab's menu."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.app.editor.model.try_out import TryOut
from tetris_ecs.app.editor.shape_marks import Look, draw_corners, draw_seam
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.widgets import Acts, ArrowWidget, draw_button
from tetris_ecs.engine.board.blocks import GARBAGE_BLOCK
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.diagram import draw_blocks, draw_well
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.skin import faded, rgba

_TURN_KEYS = {"z": 3, "x": 1, "a": 2, "pad:x": 3, "pad:y": 1}


class TryOutView(ArrowWidget):
    """A small board on which the shape is moved and turned. `turned` is called after each turn."""

    height = 372
    verb = tr("try it with the keys")

    def __init__(self, try_out: TryOut, looks: list[Look], turned: Callable[[], object]) -> None:
        super().__init__("Try-out")
        self.try_out, self.looks, self.turned = try_out, looks, turned

    def rotate(self, quarters: int) -> None:
        self.try_out.rotate(quarters)
        self.turned()

    def move(self, across: int, up: int) -> None:
        self.try_out.move(across, up)

    def click(self, stage: Stage, box: Box) -> None:
        """Do nothing, since its board and its buttons have hit areas of their own."""

    def press(self, key: str) -> None:
        if key in _TURN_KEYS:
            self.rotate(_TURN_KEYS[key])
        else:
            super().press(key)

    def legend(self, stage: Stage) -> list[LegendEntry]:
        if not self.busy:
            return []
        turns = LegendEntry(
            "Pad X, Y" if stage.using_pad else "Z X A", tr_context("rotate a piece", "turn")
        )
        return [
            LegendEntry("← ↑ ↓ →", tr("move")),
            turns,
            LegendEntry("Enter", tr("done"), self.finish),
        ]

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, try_out, inner = stage.painter, self.try_out, box.inset(10)
        layout = draw_well(painter, inner._replace(height=224).inset(5), try_out.side, try_out.side)
        self._draw_board(stage, layout)

        def toggle() -> None:
            try_out.toggle_wall(layout.cell_at(*stage.pointer))

        stage.hit_areas.append(HitArea(layout.well, "walls", toggle))
        moves = {"←": (-1, 0), "↓": (0, -1), "↑": (0, 1), "→": (1, 0)}
        turns = {tr("Turn left"): 3, tr("Half turn"): 2, tr("Turn right"): 1}
        rows: list[Acts] = [
            {label: partial(try_out.move, *step) for label, step in moves.items()}
            | {tr_context("remove all the blocks", "Clear"): try_out.reset},
            {label: partial(self.rotate, quarters) for label, quarters in turns.items()},
        ]
        for row, acts in enumerate(rows):
            pitch, y = (inner.width + 4) / len(acts), inner.y + 230 + 32 * row
            for index, (label, act) in enumerate(acts.items()):
                draw_button(stage, Box(inner.x + index * pitch, y, pitch - 4, 28), label, act)
        painter.paragraph(try_out.words, inner.trimmed(top=294, bottom=-4), painter.skin.text)

    def _draw_board(self, stage: Stage, layout: Layout) -> None:
        painter, try_out, well = stage.painter, self.try_out, layout.well
        if try_out.wraps:
            draw_seam(painter, layout)
        for cell in try_out.walls:
            place = layout.cell_box(*cell)
            painter.block(place.x, place.y, layout.cell, rgba(GARBAGE_BLOCK.color))
        if try_out.before:
            ink = faded(painter.skin.text, 0.4)
            painter.blocks(try_out.before, well.x, well.bottom, layout.cell, ink, ghost=True)
        draw_blocks(painter, layout, try_out.cells, self.looks)
        draw_corners(painter, layout, *try_out.corners)
