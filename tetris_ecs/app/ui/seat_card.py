"""The cards that show the seats in a lobby or a room, and the row that holds them."""

import math
from collections.abc import Callable, Container, Sequence
from functools import partial

from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.legend import cap_width, draw_cap
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, in_a_grid
from tetris_ecs.app.ui.widgets import PADDING, Button, Widget
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.art import EMBLEMS, draw_art, emblem_color
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM, SMALL
from tetris_ecs.view.render.skin import faded

_HEAD_HEIGHT, _ROW_PITCH = 228, 44
_COLUMNS, _LEAST_JOIN_WIDTH = 4, 156
_MOST_WORDS_WIDTH = 140  # On the card for joining.
_LEAST_HEIGHT, _MOST_HEIGHT, _LEAST_WIDTH = 368, 496, 264  # Of a card that is in a grid.


class SeatCard(Button):
    """The card of one seat. Its upper part takes the focus, and so does each of its `rows`."""

    verb = tr("change")
    radius = 12

    def __init__(self, number: int, name: str, about: str, act: Callable[[], object]) -> None:
        super().__init__(name, act, about)
        self.number, self.key = number, f"seat {number + 1}"
        self.caps: Sequence[tuple[str, str]] = ()  # Each key's label, and its command.
        self.held: Callable[[], Container[str | None]] = tuple  # The commands whose keys are down.
        self.status, self.is_lit = "", False  # A word in place of the keys, such as "Ready".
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
        color = emblem_color(skin, self.number)
        painter.panel(Box(box.x + 12, box.y, box.width - 24, 5), color, 2)
        draw_art(painter, emblem, inner._replace(y=box.y + 32, height=56))
        painter.text(
            self.label, inner.x, box.y + 120, skin.text, MEDIUM, bold=True, room=inner.width
        )
        painter.text(self.about, inner.x, box.y + 146, skin.quiet, room=inner.width)
        color = skin.accent if self.is_lit else skin.quiet
        painter.text(self.status, inner.x, box.y + 190, color, MEDIUM, bold=True, room=inner.width)
        x, y, held = inner.x, box.y + 182, self.held()
        for label, command in self.caps:
            if x + cap_width(painter, label) > box.right - 8:
                x, y = inner.x, y + 28
            if y < box.bottom - 12:
                edge = skin.accent if command in held else None
                x = draw_cap(painter, label, x, y, edge).right + 4


class JoinCard(Widget):
    """An empty card that invites someone to join. Only the buttons on it take the focus."""

    can_focus = False

    def __init__(self, words: str, buttons: Sequence[Pill]) -> None:
        super().__init__("Join")
        self.words, self.buttons = words, buttons

    def placed_in(self, card: Box) -> Placed:
        placed: Placed = {self: card}
        width = min(card.width - 16, 176)
        for place, button in enumerate(self.buttons):
            y = self._buttons_y(card) + 48 * place
            placed[button] = Box(card.mid_x - width / 2, y, width, 40)
        return placed

    def _buttons_y(self, card: Box) -> float:
        """The top of the buttons. They and the words move up if the card is short."""
        return min(card.y + 208, card.bottom - 8 - 48 * len(self.buttons))

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin = stage.painter, stage.painter.skin
        painter.outline(box, faded(skin.quiet, 0.4), 12)
        y = self._buttons_y(box)
        if y - box.y >= 136:  # There is room for it.
            painter.text("+", box.mid_x, y - 104, skin.accent, 2 * LARGE, align="centre")
        lines = painter.wrap(self.words, min(box.width - 16, _MOST_WORDS_WIDTH))
        for place, line in enumerate(reversed(lines)):
            painter.text(line, box.mid_x, y - 26 - 22 * place, skin.text, align="centre")


class SeatRow:
    """A row of as many seat cards as fit, with buttons over it that slide to the rest.

    In an area that is high enough, the row wraps into a grid.
    """

    def __init__(self, refresh: Callable[[], object]) -> None:
        self.first, self._refresh = 0, refresh

    def lay_out(self, cards: Sequence[SeatCard], join: JoinCard | None, area: Box) -> Placed:
        """Place the cards that are in view, with the one for joining last."""
        every: list[SeatCard | JoinCard] = [*cards, *([join] if join else [])]
        rows = max(1, int(area.height // _LEAST_HEIGHT))
        columns = _COLUMNS if rows == 1 else max(2, int(area.width // _LEAST_WIDTH))
        room = columns * rows
        hidden = max(0, len(every) - room)
        self.first, placed = min(self.first, hidden), Placed()
        shown, grid = every[self.first :][:room], area
        if rows > 1:
            rows = max(1, math.ceil(len(shown) / columns))
            grid = area._replace(height=min(area.height, rows * _MOST_HEIGHT))
        elif join and area.width < 1000:  # There is room for three seats, and a thin card to join.
            shown = [*(each for each in shown[:3] if each is not join), join]
            grid = area._replace(width=(area.width - _LEAST_JOIN_WIDTH) * 4 / 3 - PADDING)
        for card, box in zip(shown, in_a_grid(shown, grid, columns, rows).values(), strict=True):
            rest = area.right - box.x
            fills_its_row = card is join and rows > 1
            placed |= card.placed_in(
                box._replace(width=rest if fills_its_row else min(box.width, rest))
            )
        more = {
            tr("Earlier seats"): -min(self.first, room - 1),
            tr("Later seats"): min(hidden - self.first, room - 1),
        }
        for place, (label, by) in enumerate(more.items()):
            if by:
                box = Box(area.right - 264 + 136 * place, area.y - 60, 128, 36)
                placed[Pill(label, partial(self._slide, by))] = box
        return placed

    def _slide(self, by: int) -> None:
        self.first += by
        self._refresh()
