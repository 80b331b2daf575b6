"""The lobby's card for each seat, with the choices that are made on it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from tetris_ecs.ai.bot import Bot
from tetris_ecs.ai.roster import bot_names, command_for, make_bot
from tetris_ecs.app.screens.options.handling import HandlingScreen
from tetris_ecs.app.screens.versus.seat import SeatScreen, device_words
from tetris_ecs.app.screens.versus.seating import (
    change_seat,
    profiles_to_seat,
    shown_names,
    with_profiles,
)
from tetris_ecs.app.ui.controls import ACTION_WORDS
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.inputs import Choice
from tetris_ecs.app.ui.model_form import ModelForm
from tetris_ecs.app.ui.players import Player, devices_of, left_to_right, players_of
from tetris_ecs.app.ui.seat_card import SeatCard
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import Pill, in_a_row
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.play.stored.shown_names import name_for_key
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_FIRST_TO
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_number
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, SMALL, Painter

_ROUNDS_WIDTH = 160
_HANDICAPS = {
    0: tr("No garbage"),
    0.5: tr("Half garbage"),
    1: tr_context("a handicap of garbage", "None"),
    1.5: tr("More garbage"),
    2: tr_context("a handicap of garbage", "Double"),
}


def handicap_choice(garbage: float, act: Callable[[float], object]) -> Choice[float]:
    """A card's row for how much of the garbage that a seat is sent it takes."""
    own = {garbage: tr("Garbage ×{factor}", factor=tr_number(garbage, "g"))}
    options = dict(sorted((own | _HANDICAPS).items()))
    return Choice(tr("Handicap"), options, garbage, act)


def first_to_choice(wins: int, act: Callable[[int], object]) -> Widget:
    """The choice of a match's length, to stand among the buttons under the cards."""
    counts = {n: tr("First to {wins}", wins=n) for n in range(1, MAX_FIRST_TO + 1)}
    choice = Choice(tr("Rounds"), counts, wins, act)
    choice.size, choice.share, choice.radius = SMALL, 0.91, 10
    return choice


def _is_foot_stacked(page: Box) -> bool:
    return page.width < 860


def foot_height(page: Box) -> float:
    """The room that `lay_out_foot` needs at the bottom of a page."""
    return 140 if _is_foot_stacked(page) else 84


def lay_out_foot(
    painter: Painter, page: Box, pills: list[Pill], rounds: Widget | None, main: Pill | None
) -> Placed:
    """Place the row under the cards: some pills, a `first_to_choice`, and the large main button.

    On a narrow page, the main button has a row to itself.
    """
    row = Box(page.x, page.bottom - 56, page.width, 44)
    main_box = Box(row.right - 160, row.y - 6, 160, 56)
    if _is_foot_stacked(page):
        row, main_box = row._replace(y=row.y - 66), main_box._replace(x=row.x, width=row.width)
    room = row.width if main is None or _is_foot_stacked(page) else main_box.x - 12 - row.x
    room -= 0 if rounds is None else _ROUNDS_WIDTH + 12
    placed = _narrowed(in_a_row(painter, pills, row, 12), room, 12)
    if rounds is not None:
        placed[rounds] = row._replace(x=placed[pills[-1]].right + 12, width=_ROUNDS_WIDTH)
    if main is not None:
        main.size = MEDIUM
        placed[main] = main_box
    return placed


def _narrowed(row: Placed, room: float, gap: float) -> Placed:
    """A row of widgets that fits this room. Only the widest are made narrower."""
    widths = sorted(box.width for box in row.values())
    spare = room - gap * (len(widths) - 1)
    most = max((spare - sum(widths[:n])) / (len(widths) - n) for n in range(len(widths)))
    placed, x = Placed(), min(box.x for box in row.values())
    for widget, box in row.items():
        placed[widget] = box._replace(x=x, width=min(box.width, most))
        x = placed[widget].right + gap
    return placed


def _usual_pace(bot: str) -> float:
    return (Bot() if command_for(bot) else make_bot(bot)[0]).pieces_per_second


class SeatCards:
    """Makes the lobby's cards. What is slow to find, such as the installed bots, is found once."""

    def __init__(self, stage: Stage, changed: Callable[[], object]) -> None:
        self.stage, self.changed = stage, changed
        self.bots = {key: name_for_key(key) for key in bot_names()}
        self.profiles = {tag: own.name for tag, (_, own) in profiles_to_seat(stage).items()}

    def make(self, *, attacks: bool) -> list[SeatCard]:
        """A card for each seat, in their boards' order. With no `attacks`, it has no handicap."""
        stage = self.stage
        seats = with_profiles(stage, stage.settings.seats)[0]
        players = players_of(seats, stage.controls, stage.settings.name)
        titles, cards = shown_names(seats, stage.settings.name), []
        for place, (player, device) in enumerate(zip(players, devices_of(seats), strict=True)):
            seat = stage.settings.seats[place]
            who = tr("Bot") if seat.bot else device_words(stage, device)
            speed = tr("speed ×{speed}", speed=tr_number(seat.speed, "g"))
            about = tr_join(" · ", (who, speed if seat.speed != 1 else ""))
            card = SeatCard(place, titles[place], about, partial(stage.open, SeatScreen, place))
            card.rows = self._rows(seat, partial(self._change, place), attacks=attacks)
            names = map(stage.controls.in_role, ACTION_WORDS)
            labels = ((player.label(name, pad=stage.using_pad), name) for name in names)
            card.caps = [(label.removeprefix("Pad "), name) for label, name in labels if label]
            card.held = partial(self._held_by, player)
            cards.append(card)
        return [cards[place] for place in left_to_right(players)]

    def _change(self, place: int, **changes: Any) -> None:
        change_seat(self.stage, place, **changes)
        self.changed()

    def _held_by(self, player: Player) -> set[str | None]:
        return {player.command(key) for key in self.stage.held}

    def _rows(
        self, seat: SeatChoice, change: Callable[..., object], *, attacks: bool
    ) -> list[Widget]:
        form = ModelForm(seat, change)
        rows = self._bot_rows(seat, form) if seat.bot else self._person_rows(seat, form)
        if attacks:
            rows.append(handicap_choice(seat.garbage, lambda n: change(garbage=n)))
        return rows

    def _bot_rows(self, seat: SeatChoice, form: ModelForm) -> list[Widget]:
        try:
            pace = seat.pace or _usual_pace(seat.bot)
        except TetrisError:  # Starting the match reports that error.
            pace = 1
        return [form.row("bot", label=tr("Skill"), options=self.bots), form.row("pace", shown=pace)]

    def _person_rows(self, seat: SeatChoice, form: ModelForm) -> list[Widget]:
        def tune() -> None:
            self.stage.open(HandlingScreen, seat.handling, lambda own: form.change(handling=own))

        rows: list[Widget] = [
            Button(
                tr("Handling"),
                tune,
                note=tr_context("one player's handling", "Own") if seat.handling else tr("Usual"),
            )
        ]
        if len(self.profiles) > 1:
            names = {"": tr("Automatic")} | self.profiles
            chosen = seat.profile if seat.profile in names else ""  # It may have been removed.
            rows.insert(0, form.row("profile", shown=chosen, options=names))
        return rows
