"""The coach's small cards on the results screen: a tip, and a figure that is new."""

import functools
import itertools
import re

from tetris_ecs.app.screens.solo.stack_card import draw_marked_stack
from tetris_ecs.app.ui.legend import draw_cap
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import draw_label
from tetris_ecs.app.ui.widgets import PADDING
from tetris_ecs.engine.board.board import Board
from tetris_ecs.play.coaching.advice import Tip
from tetris_ecs.play.coaching.figures import Explanation
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.translatable import tr, tr_context, tr_join
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import draw_shape, shape_look
from tetris_ecs.view.render.painter import MEDIUM, SMALL, Painter

_PICTURE_ROWS = 10
_HELD, _TAPPED = tr("to the wall"), tr_context("a key", "tap")
_TURNS = {
    Action.ROTATE_CW: tr_context("rotate a piece", "turn"),
    Action.ROTATE_CCW: tr_context("rotate a piece", "turn back"),
}
_AFTER_A_SENTENCE = re.compile(r"(?<=[.!?])\s|(?<=。)")


def draw_new_figure(painter: Painter, box: Box, explanation: Explanation) -> None:
    """Draw the meaning of a figure that the results show for the first time."""
    skin, inner = painter.skin, box.inset(PADDING)
    painter.card(box)
    painter.outline(box, skin.accent, 12)
    draw_label(painter, tr("New figure"), inner.x, box.mid_y - 13, 136)
    painter.text(
        explanation.name, inner.x, box.mid_y + 12, skin.accent, MEDIUM, bold=True, room=136
    )
    words = inner.trimmed(left=144)
    height = 20 * min(3, len(painter.wrap(explanation.words, words.width)))
    painter.paragraph(explanation.words, words.centred(words.width, height), skin.text)


def draw_tip(stage: Stage, box: Box, board: Board, tip: Tip, button_width: float) -> None:
    """Draw the one thing to work on, and leave room for the screen's button."""
    painter, skin, inner = stage.painter, stage.painter.skin, box.inset(PADDING)
    painter.card(box)
    if tip.cells:
        look = shape_look(skin, board, tip.name)
        draw_shape(painter, tip.cells, inner._replace(width=72), 22, look)
        inner = inner.trimmed(left=88)
    elif tip.holes:
        lowest = min(y for _, y in tip.holes)
        rows = range(lowest, lowest + _PICTURE_ROWS)
        draw_marked_stack(painter, inner._replace(width=inner.height), board, tip, rows)
        inner = inner.trimmed(left=inner.height + PADDING)
    draw_label(painter, tr("What to practise"), inner.x, box.y + 26)
    size = MEDIUM if painter.measure(tip.words, MEDIUM) <= inner.width else SMALL
    painter.text(tip.words, inner.x, box.y + 58, skin.text, size, room=inner.width)
    x, y, end = inner.x, box.bottom - 30, inner.right - button_width - 8
    if not tip.way:
        more = tip.more
        if len(painter.wrap(more, end - x)) > 2:  # One whole sentence says more than a cut one.
            more = _AFTER_A_SENTENCE.split(painter.translate(more))[0]
        painter.paragraph(more, Box(x, y - 18, end - x, 40), skin.quiet)
        return
    label = functools.partial(stage.controls.label, pad=stage.using_pad)
    steps = [(label(key), _HELD if held else _TURNS.get(key, _TAPPED)) for key, held in tip.way]
    x += painter.text(tr("Shortest:"), x, y, skin.quiet) + 10
    for (key, word), run in itertools.groupby(steps):
        count = len(list(run))
        x = draw_cap(painter, key, x, y).right + 6
        words = tr_join(" ", (word, f"×{count}" if count > 1 else ""))
        x += painter.text(words, x, y, skin.quiet) + 12
        if x > end - 64:
            break
