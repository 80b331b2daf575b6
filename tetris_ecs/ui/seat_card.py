"""A seat as a card, and the empty card at which someone joins."""

from collections.abc import Callable, Container, Sequence

from tetris_ecs.render.art import EMBLEMS, draw_art, usual_look
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import LARGE, MEDIUM, SMALL
from tetris_ecs.render.skin import faded
from tetris_ecs.ui.deck import Placed
from tetris_ecs.ui.legend import cap_width, draw_cap
from tetris_ecs.ui.stage import Stage
from tetris_ecs.ui.widgets import PADDING, Button, Widget

_HEAD_HEIGHT, _ROW_PITCH = 228, 44


class SeatCard(Button):
    """Its head takes the focus, and so does each of its `rows`."""

    verb = "change"
    radius = 12

    def __init__(self, number: int, name: str, about: str, act: Callable[[], object]) -> None:
        super().__init__(name, act, about)
        self.number, self.key = number, f"seat {number + 1}"
        self.caps: Sequence[tuple[str, str]] = ()  # Each key's label, and its command.
        self.held: Callable[[], Container[str | None]] = tuple  # The commands whose keys are down.
        self.rows: list[Widget] = []
        self._card = Box(0, 0, 0, 0)

    def placed_in(self, card: Box) -> Placed:
        self._card = card
        placed: Placed = {self: card._replace(height=_HEAD_HEIGHT)}
        for place, row in enumerate(self.rows):
            row.key, row.size = f"{self.key}: {row.label}", SMALL
            y = card.y + _HEAD_HEIGHT + _ROW_PITCH * place
            placed[row] = Box(card.x + 4, y, card.width - 8, _ROW_PITCH - 4)
        return placed

    def draw_ground(self, stage: Stage, box: Box, focused: bool) -> None:
        super().draw_ground(stage, self._card, focused)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin, inner = stage.painter, stage.painter.skin, box.inset(PADDING)
        emblem = EMBLEMS[self.number % len(EMBLEMS)]
        color = usual_look(skin, emblem[-1].strip(".")[0])[0]
        painter.panel(Box(box.x + 12, box.y, box.width - 24, 5), color, 2)
        draw_art(painter, emblem, inner._replace(y=box.y + 32, height=56))
        painter.text(
            self.label, inner.x, box.y + 120, skin.text, MEDIUM, bold=True, room=inner.width
        )
        painter.text(self.about, inner.x, box.y + 146, skin.quiet, room=inner.width)
        x, y, held = inner.x, box.y + 182, self.held()
        for label, command in self.caps:
            if x + cap_width(painter, label) > box.right - 8:
                x, y = inner.x, y + 28
            if y < box.bottom - 12:
                edge = skin.accent if command in held else None
                x = draw_cap(painter, label, x, y, edge).right + 4


class JoinCard(Widget):
    """It only invites. Its buttons lie on it."""

    can_focus = False

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin = stage.painter, stage.painter.skin
        painter.outline(box, faded(skin.quiet, 0.4), 12)
        painter.text("+", box.mid_x, box.y + 104, skin.accent, 2 * LARGE, align="centre")
        for place, line in enumerate(("Press a key or", "a button to join")):
            painter.text(line, box.mid_x, box.y + 160 + 22 * place, skin.text, align="centre")
