"""A room's seats as the lobby's cards, and the words on whom it is waiting for."""

from collections.abc import Callable, Sequence
from functools import partial

from tetris_ecs.app.screens.versus.seat_cards import handicap_choice
from tetris_ecs.app.ui.inputs import Choice
from tetris_ecs.app.ui.seat_card import SeatCard
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.net import messages as wire
from tetris_ecs.net.host import Host
from tetris_ecs.rules.words import counted

_SPEEDS = {0.25: "Slowest", 0.5: "Slower", 1: "Usual", 1.5: "Faster", 2: "Fastest"}


def room_cards(
    lobby: wire.Lobby, host: Host | None, remove: Callable[[int, str], object]
) -> list[SeatCard]:
    """A card for each seat of a room. Everyone sees the handicaps, and the host sets them."""
    cards = []
    for place, seat in enumerate(lobby.seats):
        name = f"{seat.name} (you)" if place == lobby.you else seat.name
        card = SeatCard(seat.member - 1, name, _about(seat), lambda: None)
        card.verb, card.is_lit = "", seat.ready and not seat.away
        card.status = "Away" if seat.away else "Ready" if seat.ready else "Not ready"
        if seat.sits_out:
            card.status = "Cannot play this"
        card.rows = _handicap_rows(seat, host)
        if host is not None and place != lobby.you:
            card.rows.append(Button("Remove", partial(remove, seat.member, seat.name)))
        cards.append(card)
    return cards


def _about(seat: wire.SeatNote) -> str:
    who = "Bot" if seat.bot else "Host" if seat.is_local else f"{seat.ping_ms} ms"
    words = [who, counted(seat.wins, "win")]
    if seat.matches:
        words.append(f"{seat.matches} {'match' if seat.matches == 1 else 'matches'}")
    return " · ".join(words)


def _handicap_rows(seat: wire.SeatNote, host: Host | None) -> list[Widget]:
    def change(**factors: float) -> None:
        if host is not None:
            host.set_handicap(seat.member, **factors)

    rows = [
        handicap_choice(seat.garbage, lambda n: change(garbage=n)),
        Choice("Speed", _SPEEDS, seat.speed, lambda n: change(speed=n)),
    ]
    return [row if host else _read_only(row) for row in rows]


def _read_only(choice: Choice[float]) -> Widget:
    row = Button(choice.label, lambda: None, note=str(choice.options[choice.value]))
    row.can_focus = False
    return row


def has_only_bots(lobby: wire.Lobby) -> bool:
    """Whether a round could start with no person in it. A host who watches must then start it."""
    players = _players(lobby)
    return len(players) >= lobby.least and all(seat.bot for seat in players)


def _players(lobby: wire.Lobby) -> list[wire.SeatNote]:
    return [seat for seat in lobby.seats if not seat.sits_out]


def waiting_words(lobby: wire.Lobby) -> str:
    """A sentence on whom the next round waits for, since not every card may be in view."""
    players = _players(lobby)
    if (missing := lobby.least - len(players)) > 0:
        return f"Waiting for {counted(missing, 'more player')}."
    own = None if lobby.you is None else lobby.seats[lobby.you]
    late = [seat for seat in players if seat.away or not seat.ready]
    names = ["you" if seat is own else seat.name for seat in late]
    return f"Waiting for {few_names(names)}." if names else ""


def few_names(names: Sequence[str]) -> str:
    """A short list of names, such as "Ana, Bo and 3 more"."""
    shown = [*names[:2], f"{len(names) - 2} more"] if len(names) > 3 else list(names)
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))
