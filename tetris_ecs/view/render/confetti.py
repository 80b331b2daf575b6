"""Draws the confetti for a win. It is a function of the time since the win, and has no state."""

import math

from tetris_ecs.view.render.art import usual_look
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter

SECONDS = 3.2
_COUNT = 90


def _scatter(number: float) -> float:
    """A pseudo-random number from 0 to 1, with no generator, so that exports are repeatable."""
    return math.sin(number * 12.9898) * 43758.5453 % 1


def draw_confetti(painter: Painter, box: Box, seconds: float) -> None:
    """Draw confetti that is fired from the box's two lower corners, and flutters down again."""
    if not 0 < seconds < SECONDS:
        return
    colors = [usual_look(painter.skin, symbol)[0] for symbol in "IOTSZJL"]
    found = []
    for number in range(_COUNT):
        if (age := seconds - 0.5 * _scatter(number + 0.3)) <= 0:
            continue
        flown = 1 - math.exp(-3.5 * age)  # The air soon stops it.
        across = 0.7 * _scatter(number + 0.1) * flown + 0.02 * math.sin(5 * age + number)
        up = (0.45 + 0.7 * _scatter(number + 0.2)) * flown - 0.22 * age
        if 0 < up < 1:
            x = box.x + box.width * (across if number % 2 else 1 - across)
            found.append((x, box.bottom - box.height * up, colors[number % len(colors)]))
    painter.squares(found, 9, min(1, 2 * (SECONDS - seconds)))
