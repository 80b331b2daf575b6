"""One seat of the lobby: who is in it, their keys and their handicap."""

from collections.abc import Sequence
from typing import Any

from tetris_ecs.ai.roster import bot_names
from tetris_ecs.app.screens.options.choices import chosen_mods
from tetris_ecs.app.screens.options.controls import ControlsScreen, KeyBindings
from tetris_ecs.app.screens.options.handling import HandlingScreen
from tetris_ecs.app.screens.versus.seating import (
    change_seat,
    shown_names,
    with_profiles,
    without_seat,
)
from tetris_ecs.app.ui.controls import ASSISTS, COMMANDS, SHARED, Controls, as_stored
from tetris_ecs.app.ui.keys import OF_PAD, PAD, key_label
from tetris_ecs.app.ui.legend import LegendEntry, cap_width, draw_cap, draw_legend
from tetris_ecs.app.ui.model_form import ModelForm
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.players import (
    AUTO,
    KEYBOARD,
    LAYOUTS,
    OWN,
    Player,
    left_to_right,
    pad_number,
    players_of,
)
from tetris_ecs.app.ui.screen import Screen
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Button, Widget
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.play.stored.shown_names import name_for_key
from tetris_ecs.rules.translatable import tr, tr_context, tr_list
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import LARGE, MEDIUM

_DEVICE_WORDS = {
    AUTO: tr("Usual controls"),
    OWN: tr("Own keys"),
    KEYBOARD: tr("Keyboard"),
    "left": tr("Keyboard, left"),
    "middle": tr("Keyboard, middle"),
    "right": tr("Keyboard, right"),
}


def device_words(stage: Stage, device: str) -> str:
    """A seat's controls as the player reads them, such as "Gamepad 2 (unplugged)"."""
    if number := pad_number(device):
        if number in stage.pads:
            return tr("Gamepad {number}", number=number)
        return tr("Gamepad {number} (unplugged)", number=number)
    return _DEVICE_WORDS.get(device, device)


class SeatKeys(KeyBindings):
    """Bindings that are stored with one seat. A shared key, or another seat's, is refused."""

    def __init__(self, screen: "SeatScreen") -> None:
        super().__init__(screen.stage)
        self.screen, self.title = screen, tr("Keys of {name}", name=screen.player.name)

    @property
    def controls(self) -> Controls:
        assert self.screen.player.controls is not None
        return self.screen.player.controls

    def store(self, changes: dict[str, tuple[str, ...]]) -> None:
        # A mod's keys depend on the game, so only those that were chosen are stored.
        names = [each.name for each in COMMANDS if each.name in self.controls.commands]
        now = as_stored({name: self.controls.keys(name, lent=True) for name in names})
        before = self.screen.seat.keys if self.screen.seat.device == OWN else {}
        self.screen.change(device=OWN, keys=before | now | changes)

    def restore(self) -> None:
        self.screen.change(device=OWN if self.screen.is_only_person else AUTO, keys={})

    def refusal(self, command: str, key: str) -> str:
        if key.startswith(PAD):
            return tr("To play on a gamepad, choose it under Controls.")
        label = self.stage.keyboard.label(key)
        if self.stage.controls.command(key) in SHARED:
            return tr("{key} is shared by everyone.", key=label)
        others = (each for each in self.screen.players if each is not self.screen.player)
        owner = next((each for each in others if each.command(key)), None)
        return tr("{key} belongs to {name}.", key=label, name=owner.name) if owner else ""


class SeatScreen(Page):
    """Edits the seat at this place in the settings. Each change is stored at once."""

    def __init__(self, stage: Stage, index: int) -> None:
        super().__init__(stage)
        self.index, self.mods = index, [mod for mod, _ in chosen_mods(stage)]
        bots = {key: tr("Bot: {name}", name=name_for_key(key)) for key in bot_names(self.mods)}
        self.kinds = {"": tr("A person")} | bots
        self.uncover()

    @property
    def seat(self) -> SeatChoice:
        return self.stage.settings.seats[self.index]

    @property
    def is_only_person(self) -> bool:
        return sum(not seat.bot for seat in self.stage.settings.seats) == 1

    def change(self, **changes: Any) -> None:
        change_seat(self.stage, self.index, **changes)
        self.uncover()

    def uncover(self) -> None:
        stage, seat = self.stage, self.seat
        seats = with_profiles(stage, stage.settings.seats)[0]
        self.players = players_of(seats, stage.controls, stage.settings.name)
        self.player = self.players[self.index]
        self.title = tr("Seat {number}", number=self.index + 1)
        form = ModelForm(seat, self.change)
        widgets = [
            form.row("bot", label=tr("Who"), options=self.kinds),
            form.row("name", empty=shown_names(seats, stage.settings.name)[self.index]),
            *([] if seat.bot else self._person_rows(form)),
            *map(form.row, ("speed", "garbage")),
        ]
        if len(self.players) > 1:
            widgets.append(Button(tr("Remove this seat"), self._remove))
        self.menu.fill(widgets)

    def _person_rows(self, form: ModelForm) -> list[Widget]:
        stage, seat = self.stage, self.seat
        pads = (f"pad {number}" for number in range(1, max([3, *stage.pads]) + 2))
        devices = {AUTO: tr("Automatic")} | {
            each: device_words(stage, each) for each in (*LAYOUTS, OWN, KEYBOARD, *pads)
        }
        usual = self.player.controls is stage.controls
        keys = None if usual else SeatKeys(self)

        def tune() -> None:
            stage.open(HandlingScreen, seat.handling, lambda chosen: self.change(handling=chosen))

        return [
            form.row("device", options=devices),
            Button(tr("Change the keys"), lambda: stage.open(ControlsScreen, keys)),
            Button(
                tr("Handling"),
                tune,
                note=tr_context("one player's handling", "Their own")
                if seat.handling
                else tr("The usual"),
            ),
        ]

    def _remove(self) -> None:
        self.stage.change(seats=without_seat(self.stage.settings.seats, self.index))
        self.stage.pop()

    def draw_side(self, side: Box, seconds: float) -> None:
        if (controls := self.player.controls) is None:
            return
        bound = [
            each
            for each in controls.commands.values()
            if each.name not in (*SHARED, *ASSISTS)
            and each.name not in controls.lacking
            and self.player.label(each.name)
        ]
        for index, command in enumerate(bound[:15]):
            y = side.y + 20 + min(36, side.height / 15) * index
            self.painter.text(command.label, side.x, y, self.painter.skin.quiet, MEDIUM, room=216)
            draw_cap(self.painter, self.player.label(command.name), side.x + 224, y)


class KeyTestScreen(Screen):
    """A test of how many keys the keyboard senses at once. Each lights up while it is held."""

    repeats = False
    tells_pads_apart = True

    def __init__(self, stage: Stage, players: Sequence[Player]) -> None:
        super().__init__(stage)
        in_order = (players[seat] for seat in left_to_right(players))
        self.players = [player for player in in_order if player.controls is not None]
        self.most = 0

    def press(self, key: str) -> None:
        self.most = max(self.most, len(self.stage.held))
        if key.partition(OF_PAD)[0] in ("escape", "pad:start"):
            self.stage.pop()

    def draw(self, seconds: float) -> None:
        painter, skin, held = self.painter, self.painter.skin, self.stage.held
        page = painter.area.centred(min(1120, painter.area.width - 64), 720)
        painter.text(tr("Test the keyboard"), page.x, page.y + 48, skin.text, LARGE, bold=True)
        words = tr(
            "Everyone hold some keys at once. If one stays dark, the keyboard cannot sense so many."
        )
        painter.paragraph(words, page.trimmed(top=80), skin.quiet)
        for index, player in enumerate(self.players[:9]):
            x, y = page.x + 200, page.y + 150 + 48 * index
            painter.text(player.name, page.x, y, skin.text, MEDIUM, room=190)
            down = {player.command(key) for key in held}
            for command in player.controls.commands if player.controls else ():
                label = "" if command in (*SHARED, *ASSISTS) else player.label(command)
                if label and x + cap_width(painter, label) < page.right:
                    if command in down:
                        painter.panel(
                            Box(x, y - 12, cap_width(painter, label), 24).inset(-4), skin.accent
                        )
                    x = draw_cap(painter, label, x, y).right + 12
        keys = tr_list(map(self.stage.keyboard.label, held))
        now = tr("Held now: {keys}", keys=keys) if held else tr("Held now: nothing")
        most = tr("The most at once: {number}", number=self.most)
        painter.text(now, page.x, page.y + 600, skin.text, MEDIUM, room=page.width)
        painter.text(most, page.x, page.y + 632, skin.quiet, MEDIUM)
        back = key_label("pad:start" if self.stage.using_pad else "escape")
        draw_legend(self.stage, [LegendEntry(back, tr("back"), self.stage.pop)])
