"""Who is in the lobby's seats: joining by a press, leaving, and the profiles behind the people."""

from collections.abc import Sequence
from typing import Any

from tetris_ecs.app.ui.keys import pad_of
from tetris_ecs.app.ui.players import AUTO, KEYBOARD, LAYOUTS, OWN, devices_of, names_of
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.play.stored.profile_settings import profiles
from tetris_ecs.play.stored.settings import SeatChoice, Settings
from tetris_ecs.play.stored.shown_names import shown_bot_name
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_BOARDS
from tetris_ecs.rules.translatable import tr, tr_plural

Seats = Sequence[SeatChoice]


def change_seat(stage: Stage, place: int, **changes: Any) -> None:
    """Change some fields of one seat in the settings."""
    seats: list[Any] = list(stage.settings.seats)
    seats[place] = vars(seats[place]) | changes
    stage.change(seats=seats)


def with_seat(seats: Seats, seat: SeatChoice) -> list[SeatChoice]:
    """The seats with one more. A person sits after the other people, and a bot at the end."""
    if len(seats) >= MAX_BOARDS:
        raise TetrisError(
            tr_plural(
                "A match has {count} board at most.",
                "A match has {count} boards at most.",
                MAX_BOARDS,
            )
        )
    people = [place + 1 for place, each in enumerate(seats) if not each.bot]
    place = len(seats) if seat.bot else max(people, default=0)
    return [*seats[:place], seat, *seats[place:]]


def without_seat(seats: Seats, place: int) -> list[SeatChoice]:
    """The seats with one removed. A person left alone gets back every device and their keys."""
    if len(seats) == 1:
        raise TetrisError(tr("A match needs at least one seat."))
    left = [*seats[:place], *seats[place + 1 :]]
    if seats[place].bot or sum(not each.bot for each in left) != 1:
        return left
    return [_on(each, each.device if each.bot or each.device == OWN else AUTO) for each in left]


def _on(seat: SeatChoice, device: str) -> SeatChoice:
    return seat.model_copy(update={"device": device})


def joined(seats: Seats, key: str, first_pad: int) -> list[SeatChoice] | None:
    """The seats with whoever has pressed this, or None if they have one already.

    `first_pad` is the gamepad of someone who is alone, or 0 if they are at the keyboard.
    """
    devices = [
        "" if seat.bot else (f"pad {first_pad}" if first_pad else KEYBOARD) if own == AUTO else own
        for seat, own in zip(seats, devices_of(seats), strict=True)
    ]
    if pad := pad_of(key):
        new = f"pad {pad}"
    elif not any(each in (KEYBOARD, OWN, *LAYOUTS) for each in devices):
        new = KEYBOARD
    else:
        free = [each for each in ("left", "right", "middle") if each not in devices]
        new = next((each for each in LAYOUTS if key in LAYOUTS[each].split()), "")
        if not new and not free:
            raise TetrisError(tr("Three people fit on one keyboard. Others join with a gamepad."))
        new = new or free[0]
        # Whoever had the whole keyboard now has a part of it.
        spare = next((each for each in free if each != new), OWN)
        devices = [spare if each == KEYBOARD else each for each in devices]
    if new in devices:
        return None
    fixed = [_on(seat, own or seat.device) for seat, own in zip(seats, devices, strict=True)]
    return with_seat(fixed, SeatChoice(device=new))


def shown_names(seats: Seats, own_name: str) -> list[str]:
    """The name of each seat, which is translatable if it is the game's name for a bot."""

    def shown(seat: SeatChoice, name: str) -> str:
        if name == seat.name:
            return seat.name  # That of a rung of the ladder is translatable already.
        return shown_bot_name(name) if seat.bot else name

    return [*map(shown, seats, names_of(seats, own_name))]


def profiles_to_seat(stage: Stage) -> dict[str, tuple[str, Settings]]:
    """The key and settings of each profile, by the id that a seat stores and no rename changes."""
    found = profiles() | {stage.settings.profile: stage.settings}  # That may not be saved yet.
    return {key or "first": (key, each) for key, each in found.items()}


def with_profiles(stage: Stage, seats: Seats) -> tuple[list[SeatChoice], list[str | None]]:
    """The seats filled in with their profiles' names, handling and keys, and those profiles' keys.

    The profile in use takes the first person's seat that names none. A guest has no key.
    """
    known = profiles_to_seat(stage) if any(seat.profile for seat in seats) else {}
    filled: list[SeatChoice] = []
    keys: list[str | None] = []
    for seat in seats:
        key, own = (None, None) if seat.bot else known.get(seat.profile, (None, None))
        if own is None or key in keys:
            filled.append(seat.model_copy(update={"profile": ""}))
            keys.append(None)
            continue
        changes = {"name": own.name, "handling": seat.handling or own.handling}
        filled.append(seat.model_copy(update=changes | {"keys": seat.keys or own.keys}))
        keys.append(key)
    free = [place for place, seat in enumerate(filled) if not (seat.bot or seat.profile)]
    if free and stage.settings.profile not in keys:
        keys[free[0]] = stage.settings.profile
    return filled, keys
