"""A room's seats as the lobby's cards, and the words on whom it is waiting for."""

from collections.abc import Sequence
from functools import partial

from tetris_ecs.app.screens.versus.room_questions import ask_to_remove
from tetris_ecs.app.screens.versus.seat_cards import handicap_choice
from tetris_ecs.app.ui.inputs import Choice
from tetris_ecs.app.ui.seat_card import SeatCard
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.net import messages as wire
from tetris_ecs.net.client import Client
from tetris_ecs.net.host import Host
from tetris_ecs.rules.translatable import as_text, tr, tr_context, tr_join, tr_list, tr_plural
from tetris_ecs.rules.words import time_text

_SPEEDS = {
    0.25: tr("Slowest"),
    0.5: tr("Slower"),
    1: tr("Usual"),
    1.5: tr("Faster"),
    2: tr("Fastest"),
}


def room_cards(stage: Stage, client: Client, host: Host | None) -> list[SeatCard]:
    """A card for each seat of a room. Everyone sees the handicaps, and the host sets them."""
    cards, lobby, asking = [], client.lobby, _asking_for_rematch(client)
    assert lobby is not None
    for place, seat in enumerate(lobby.seats):
        name = tr("{name} (you)", name=seat.shown_name) if place == lobby.you else seat.shown_name
        card = SeatCard(seat.member - 1, name, _about(seat), lambda: None)
        card.verb, card.is_lit = "", seat.ready and not seat.away
        card.status = _status(seat, wants_rematch=seat in asking)
        card.rows = _handicap_rows(seat, host)
        if host is not None and place != lobby.you:
            card.rows.append(
                Button(tr("Remove"), partial(ask_to_remove, stage, host, seat.member, seat.name))
            )
        cards.append(card)
    return cards


def _status(seat: wire.SeatNote, *, wants_rematch: bool) -> str:
    if seat.held_seconds:
        return tr("Seat held {time}", time=time_text(seat.held_seconds))
    if seat.sits_out:
        return tr("Cannot play this")
    if seat.away:
        return tr_context("a player who cannot be reached", "Away")
    if wants_rematch:
        return tr("Wants a rematch")
    return tr_context("a player is", "Ready") if seat.ready else tr("Not ready")


def _about(seat: wire.SeatNote) -> str:
    wins = tr_plural("{count} win", "{count} wins", seat.wins)
    matches = tr_plural("{count} match", "{count} matches", seat.matches) if seat.matches else ""
    return tr_join(" · ", (_link_words(seat), wins, matches))


def _link_words(seat: wire.SeatNote) -> str:
    if seat.held_seconds:
        return tr_context("a player who has dropped out", "Out")
    if seat.away:
        return tr_context("a network connection", "No link")
    if seat.bot:
        return tr("Bot")
    return tr("Host") if seat.is_local else tr("{ms} ms", ms=seat.ping_ms)


def _handicap_rows(seat: wire.SeatNote, host: Host | None) -> list[Widget]:
    def change(**factors: float) -> None:
        if host is not None:
            host.set_handicap(seat.member, **factors)

    rows = [
        handicap_choice(seat.garbage, lambda n: change(garbage=n)),
        Choice(tr("Speed"), _SPEEDS, seat.speed, lambda n: change(speed=n)),
    ]
    return [row if host else _read_only(row) for row in rows]


def _read_only(choice: Choice[float]) -> Widget:
    row = Button(choice.label, lambda: None, note=as_text(choice.options[choice.value]))
    row.can_focus = False
    return row


def has_only_bots(lobby: wire.Lobby) -> bool:
    """Whether a round could start with no person in it. A host who watches must then start it."""
    players = _players(lobby)
    return len(players) >= lobby.least and all(seat.bot for seat in players)


def _players(lobby: wire.Lobby) -> list[wire.SeatNote]:
    return [seat for seat in lobby.seats if not (seat.sits_out or seat.held_seconds)]


def _others_ready(client: Client) -> list[wire.SeatNote]:
    """The other people who are ready. Bots always are, so that is no news."""
    seats = client.lobby.seats if client.lobby else ()
    ready = (seat for seat in seats if seat.ready and not (seat.away or seat.bot))
    return [seat for seat in ready if seat is not client.seat]


def _asking_for_rematch(client: Client) -> list[wire.SeatNote]:
    """Those of `_others_ready` who played in a match that has just ended."""
    last = client.round
    if last is None or last.result is None or not last.result.ends_match:
        return []
    played = {seat.member for seat in last.seats}
    return [seat for seat in _others_ready(client) if seat.member in played]


def rematch_words(client: Client) -> str:
    """A sentence on who has asked for a rematch, or "" if nobody else has."""
    seats = _asking_for_rematch(client)
    if not seats:
        return ""
    return tr_plural(
        "{names} wants a rematch.", "{names} want a rematch.", len(seats), names=_names(seats)
    )


def standings_news(client: Client) -> str:
    """A sentence on what has happened in the room since the round ended, or ""."""
    if client.problem or client.lobby is None:
        return client.problem
    if words := client.lobby.forfeit or rematch_words(client) or _held_words(client.lobby):
        return words
    if away := [seat for seat in client.lobby.seats if seat.away]:
        return tr_plural("{names} is away.", "{names} are away.", len(away), names=_names(away))
    if ready := _others_ready(client):
        return tr_plural("{names} is ready.", "{names} are ready.", len(ready), names=_names(ready))
    return ""


def _held_words(lobby: wire.Lobby) -> str:
    held = [seat for seat in lobby.seats if seat.held_seconds]
    if not held:
        return ""
    time_left = time_text(max(seat.held_seconds for seat in held))
    return tr("Waiting {time} for {names} to come back.", time=time_left, names=_names(held))


def waiting_words(lobby: wire.Lobby) -> str:
    """A sentence on whom the next round waits for, since not every card may be in view."""
    players = _players(lobby)
    if (missing := lobby.least - len(players)) > 0:
        return _held_words(lobby) or tr_plural(
            "Waiting for {count} more player.", "Waiting for {count} more players.", missing
        )
    own = None if lobby.you is None else lobby.seats[lobby.you]
    late = [seat for seat in players if seat.away or not seat.ready]
    you = tr_context("one of the names in: Waiting for {names}.", "you")
    names = [you if seat is own else seat.shown_name for seat in late]
    return tr("Waiting for {names}.", names=few_names(names)) if names else _held_words(lobby)


def _names(seats: Sequence[wire.SeatNote]) -> str:
    return few_names([seat.shown_name for seat in seats])


def few_names(names: Sequence[str]) -> str:
    """A short list of names, such as "Ana, Bo and 3 more"."""
    if len(names) > 3:
        first, more = tr_list(names[:2]), len(names) - 2
        return tr_plural("{names} and {count} more", "{names} and {count} more", more, names=first)
    *others, last = names
    return tr("{names} and {last}", names=tr_list(others), last=last) if others else last
