"""Who is in each seat of a match, and which keys are theirs."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.ai.roster import BUILT_IN
from tetris_ecs.ai.tbp.command import is_command
from tetris_ecs.app.ui.controls import (
    BOMB,
    SHARED,
    TARGET,
    Controls,
    as_stored,
)
from tetris_ecs.app.ui.keyboard import PLACES, US_CHARACTERS
from tetris_ecs.app.ui.keys import OF_PAD, PAD
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.play.stored.shown_names import UNNAMED, name_for_key, numbered_player
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.ruleset import ScreenSide
from tetris_ecs.rules.translatable import cut_short, tr, tr_join

AUTO, OWN = "auto", "own"
KEYBOARD = "keyboard"  # All of it, with the usual keys, beside others who have gamepads.
_ORDER = (
    *(Action.LEFT, Action.RIGHT, Action.SOFT_DROP, Action.ROTATE_CW, Action.ROTATE_CCW),
    *(Action.HOLD, Action.HARD_DROP, BOMB, TARGET),
)
LAYOUTS = {
    "left": "a d s w q e tab z x",
    "middle": "j l k i u o space n b",
    "right": "left right down up slash period enter comma apostrophe",
}
# From the left of the keyboard. The scan codes of 1, Q, A and Z are 2, 16, 30 and 44.
_COLUMNS = {character: (code - 2) % 14 for code, character in US_CHARACTERS.items()}
_ARROWS_COLUMN, _NUMBER_PAD_COLUMN = 15, 18


class Player(NamedTuple):
    """Whoever is in one seat, and how their presses are told from the others'."""

    name: str
    controls: Controls | None  # None for a bot, or for someone on another machine.
    pad: int = 0  # The number of their gamepad, or 0 for the keyboard.
    alone: bool = False  # Nobody else is here, so the keyboard and every pad are theirs.
    floor: ScreenSide = "bottom"  # Of their board. The arena keeps it up to date.
    points: bool = True  # The pointer is theirs while it is over their board.

    def command(self, key: str) -> str | None:
        button, _, pad = key.partition(OF_PAD)
        theirs = self.alone or pad == (str(self.pad) if self.pad else "")
        return (
            self.controls.turned(self.floor).command(button) if self.controls and theirs else None
        )

    def label(self, command: str, *, pad: bool = False) -> str:
        return (
            self.controls.turned(self.floor).label(
                command, pad=pad if self.alone else bool(self.pad)
            )
            if self.controls
            else ""
        )


def pad_number(device: str) -> int:
    """The 2 of "pad 2", or 0 for a device that is not a gamepad."""
    word, _, number = device.partition(" ")
    return int(number) if word == "pad" and number.isdecimal() and len(number) < 4 else 0


def devices_of(seats: Sequence[SeatChoice]) -> list[str]:
    """The device of each seat. Automatic seats take the free keyboard layouts, then gamepads."""
    people = [seat.device for seat in seats if not seat.bot]
    if people == [AUTO]:
        return [AUTO] * len(seats)
    layouts = ("left", "right") if people == [AUTO, AUTO] else LAYOUTS
    offered = (*layouts, *(f"pad {number}" for number in range(1, len(seats) + 1)))
    free = (each for each in offered if each not in people)
    return [next(free) if seat.device == AUTO and not seat.bot else seat.device for seat in seats]


def bot_title(bot: str) -> str:
    """A bot's name. It goes into replays, so it holds no folder and no part of a command line."""
    if bot in BUILT_IN:
        return name_for_key(bot)
    return UNNAMED if is_command(bot) else Path(bot).stem.capitalize()[:56]


def names_of(seats: Sequence[SeatChoice], own_name: str) -> list[str]:
    """A different name for each seat. The first person with no profile takes `own_name`."""
    names: list[str] = []
    of_profiles = {seat.name for seat in seats if seat.profile}
    for number, seat in enumerate(seats, 1):
        is_first = all(other.bot or other.profile for other in seats[: number - 1])
        usual = own_name if is_first and own_name not in of_profiles else numbered_player(number)
        name = cut_short(seat.name, 56) or (bot_title(seat.bot) if seat.bot else usual)
        numbered = (name, *(tr_join(" ", (name, str(count))) for count in range(2, len(seats) + 2)))
        taken = {*names, *(() if seat.profile else of_profiles)}
        names.append(next(each for each in numbered if each not in taken))
    return names


def players_of(seats: Sequence[SeatChoice], usual: Controls, own_name: str) -> list[Player]:
    """Give each seat its name, and each person the controls of their device.

    They are for the same game as the `usual` controls.
    """
    mods, lacking = usual.mods, usual.lacking
    devices = devices_of(seats)
    chosen = [
        as_stored(dict(zip(_ORDER, ([key] for key in LAYOUTS[device].split()), strict=True)))
        if device in LAYOUTS
        else ({} if seat.profile and device != OWN else seat.keys)
        for seat, device in zip(seats, devices, strict=True)
    ]
    taken = {key for command in SHARED for key in usual.keys(command)}
    taken |= {
        usual.keyboard.key_for(key) for keys in chosen for each in keys.values() for key in each
    }
    players = []
    for seat, name, device, keys in zip(
        seats, names_of(seats, own_name), devices, chosen, strict=True
    ):
        if seat.bot:
            players.append(Player(name, None))
        elif device in (AUTO, KEYBOARD) or pad_number(device):
            own = Controls(usual.keyboard, seat.keys, mods, lacking) if seat.profile else usual
            players.append(Player(name, own, pad_number(device), alone=device == AUTO))
        else:
            controls = Controls(usual.keyboard, keys, mods, lacking, taken=taken)
            players.append(Player(name, controls))
            taken |= set(controls.bound)
    return players


def left_to_right(players: Sequence[Player]) -> list[int]:
    """The seats in the order in which their boards and cards stand: people, and then bots.

    Those who share a keyboard stand in the order of their keys on it, whoever joined first.
    """
    people = [seat for seat, player in enumerate(players) if player.controls is not None]
    typists = [seat for seat in people if not players[seat].pad]
    by_column = iter(sorted(typists, key=lambda seat: _keyboard_column(players[seat])))
    order = [next(by_column) if seat in typists else seat for seat in people]
    return order + [seat for seat in range(len(players)) if seat not in people]


def _keyboard_column(player: Player) -> int:
    """The column of the keyboard that has a player's key for moving left."""
    keys = player.controls.keys(Action.LEFT, lent=True) if player.controls else []
    key = next((each for each in keys if not each.startswith(PAD)), "")
    if key in PLACES:
        return _COLUMNS[PLACES[key]]
    if key in ("tab", "capslock", "lshift", "lctrl", "lalt"):
        return -1
    return _NUMBER_PAD_COLUMN if key.startswith("num") else _ARROWS_COLUMN


def check_clashes(players: Sequence[Player]) -> None:
    """Refuse two people who have the same key or the same gamepad."""
    owners: dict[str, str] = {}
    for player in players:
        if player.controls is not None and not player.alone:
            keys = [f"{PAD}{player.pad}"] if player.pad else player.controls.bound
            for key in keys:
                if (owner := owners.setdefault(key, player.name)) != player.name:
                    raise _clash(owner, player.name, player.controls.keyboard.label(key))


def _clash(one: str, other: str, key: str) -> TetrisError:
    return TetrisError(
        tr(
            "{one} and {other} both have {key}. Change the controls of one of them.",
            one=one,
            other=other,
            key=key,
        )
    )
