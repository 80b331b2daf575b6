"""How a room's cards and its chat share the window."""

from collections.abc import Sequence

from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.seat_card import JoinCard, SeatCard, SeatRow
from tetris_ecs.app.ui.tiles import in_a_grid
from tetris_ecs.app.ui.widgets import PADDING
from tetris_ecs.view.render.geometry import Box

_CARD_HEIGHT, _JOIN_WIDTH, _CHAT_WIDTH = 408, 156, 240
_WIDE = 1136  # There is room for the chat beside a full row of cards.


def cards_beside_chat(
    row: SeatRow, cards: Sequence[SeatCard], join: JoinCard | None, body: Box
) -> tuple[Placed, Box]:
    """Place the cards in a wide box, and return them with the room that is left at their right."""
    seats = body.trimmed(right=_CHAT_WIDTH + PADDING if body.width > _WIDE else 0)
    placed = row.lay_out(cards, join, seats)
    if join in placed:
        placed |= join.placed_in(placed[join]._replace(width=_JOIN_WIDTH))
    used = max((box.right + PADDING for box in placed.values()), default=body.x)
    return placed, body.trimmed(left=used - body.x)


def cards_over_chat(
    row: SeatRow, cards: Sequence[SeatCard], join: JoinCard | None, body: Box
) -> tuple[Placed, Box]:
    """Place the cards in a high box, and return them with the room that is left under them."""
    every: list[SeatCard | JoinCard] = [*cards, *([join] if join else [])]
    are_few = len(every) <= 3
    rows = 1 if are_few or body.height < 3 * _CARD_HEIGHT else 2
    seats = body._replace(height=rows * (_CARD_HEIGHT + PADDING) - PADDING)
    if are_few:  # They share the whole width.
        placed, boxes = Placed(), in_a_grid(every, seats, max(2, len(every)), 1)
        for card in every:
            placed |= card.placed_in(boxes[card])
    else:
        placed = row.lay_out(cards, join, seats)
    return placed, body.trimmed(top=seats.height + PADDING)
