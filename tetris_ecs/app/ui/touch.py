"""The on-screen buttons, for a mouse or a touch screen."""

from collections.abc import Container
from functools import partial

from tetris_ecs.app.ui.keys import TOUCH
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.rules.action import Action
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, SMALL

SIDE, GAP = 72, 8
WIDTH = 2 * SIDE + 3 * GAP  # Of the strip at each edge of the window.

# Rows from the bottom up.
_LEFT: list[dict[str, str]] = [
    {Action.SOFT_DROP: "↓"},
    {Action.LEFT: "←", Action.RIGHT: "→"},
    {Action.HOLD: "Hold"},
]
_RIGHT: list[dict[str, str]] = [
    {Action.HARD_DROP: "Drop"},
    {Action.ROTATE_CCW: "← Turn", Action.ROTATE_CW: "Turn →"},
    {Action.ROTATE_180: "Half turn", Action.FIRM_DROP: "Land"},
]


def draw_touch_buttons(stage: Stage, actions: Container[str], more: dict[str, str]) -> None:
    """Draw a button for each of the game's actions. `more` has the labels of the mods' actions."""
    painter, area = stage.painter, stage.painter.area
    further = [{name: label} for name, label in more.items()][:3]
    for x, rows in ((GAP * 2, _LEFT), (area.right - WIDTH + GAP / 2, _RIGHT + further)):
        for number, row in enumerate(rows, 1):
            shown = {name: label for name, label in row.items() if name in actions}
            for index, (name, label) in enumerate(shown.items()):
                width = SIDE if len(shown) > 1 else 2 * SIDE + GAP
                box = Box(
                    x + index * (SIDE + GAP), area.bottom - 48 - number * (SIDE + GAP), width, SIDE
                )
                key, skin = TOUCH + name, painter.skin
                painter.panel(box, skin.line if key in stage.held else skin.panel, 12)
                painter.outline(box, skin.line, 12)
                size = LARGE if len(label) == 1 else SMALL
                painter.text(
                    label, box.mid_x, box.mid_y, skin.text, size, align="centre", room=width
                )
                press, release = partial(stage.press, key), partial(stage.release, key)
                stage.hit_areas.append(HitArea(box, key, press, release=release))
