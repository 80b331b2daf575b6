"""The on-screen buttons, for a mouse or a touch screen."""

from functools import partial

from tetris_ecs.app.ui.controls import Controls
from tetris_ecs.app.ui.keys import TOUCH, key_label
from tetris_ecs.app.ui.mod_keys import ROLES
from tetris_ecs.app.ui.play_legend import mod_labels
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.turning import WAYS, way_on_screen
from tetris_ecs.engine.board.board import Board
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.ruleset import ScreenSide
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, SMALL

SIDE, GAP = 72, 8
WIDTH = 2 * SIDE + 3 * GAP  # Of the strip at each edge of the window.

_MOST_ROWS = 7

Row = list[tuple[str, str]]  # Each button's action and label. One with no action is a gap.

# From the bottom up.
_RIGHT: list[Row] = [
    [(Action.HARD_DROP, tr("Drop"))],
    [(Action.ROTATE_CCW, tr("← Turn")), (Action.ROTATE_CW, tr("Turn →"))],
    [
        (Action.ROTATE_180, tr("Half turn")),
        (Action.FIRM_DROP, tr_context("drop the piece without locking it", "Land")),
    ],
]


def _strips(board: Board, controls: Controls, floor: ScreenSide) -> tuple[list[Row], list[Row]]:
    """The rows of buttons at the left and at the right. An arrow moves the way that it points."""
    moves = {way_on_screen(way, floor): controls.in_role(ROLES[way]) for way in WAYS}
    # A turn has a button of its own.
    moves = {w: name for w, name in moves.items() if name in board.actions - {Action.ROTATE_CW}}
    left = [
        [(moves.get(way, ""), key_label(way)) for way in ways]
        for ways in (["down"], ["left", "right"], ["up"])
        if any(way in moves for way in ways)
    ]
    if Action.HOLD in board.actions:
        left.append([(Action.HOLD, tr("Hold"))])
    right = [own for row in _RIGHT if (own := [each for each in row if each[0] in board.actions])]
    more = [each for each in mod_labels(board).items() if each[0] not in moves.values()]
    across = 1 if len(right) + len(more) <= _MOST_ROWS else 2
    right += [more[start : start + across] for start in range(0, len(more), across)]
    return (left + right[_MOST_ROWS:])[:_MOST_ROWS], right[:_MOST_ROWS]


def clear_of_buttons(area: Box, board: Board, controls: Controls, floor: ScreenSide) -> Box:
    """What is left of an area for boards: between the buttons, or in portrait over them."""
    if area.is_portrait:
        return area.trimmed(bottom=(SIDE + GAP) * max(map(len, _strips(board, controls, floor))))
    return area.trimmed(left=WIDTH - 16, right=WIDTH - 16)


def draw_touch_buttons(stage: Stage, board: Board, controls: Controls, floor: ScreenSide) -> None:
    """Draw a button for each of the game's actions, with the arrows turned for this floor."""
    area = stage.painter.area
    edges = GAP * 2, area.right - WIDTH + GAP / 2
    for x, rows in zip(edges, _strips(board, controls, floor), strict=True):
        for number, row in enumerate(rows, 1):
            y = area.bottom - 48 - number * (SIDE + GAP)
            width = SIDE if len(row) > 1 else 2 * SIDE + GAP
            for index, (name, label) in enumerate(row):
                if name:
                    _draw_button(stage, Box(x + index * (SIDE + GAP), y, width, SIDE), name, label)


def _draw_button(stage: Stage, box: Box, action: str, label: str) -> None:
    painter, skin, key = stage.painter, stage.painter.skin, TOUCH + action
    painter.panel(box, skin.line if key in stage.held else skin.panel, 12)
    painter.outline(box, skin.line, 12)
    size = LARGE if len(label) == 1 else SMALL
    painter.text(label, box.mid_x, box.mid_y, skin.text, size, align="centre", room=box.width)
    press, release = partial(stage.press, key), partial(stage.release, key)
    stage.hit_areas.append(HitArea(box, key, press, release=release))
