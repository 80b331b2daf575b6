"""The tickets that a guest's game stores, so that it can retake its seat after a crash.

Each has a file of its own, so running copies of the game never write the same one.
"""

import contextlib
import time
from pathlib import Path
from typing import Annotated

from pydantic import Field

from tetris_ecs.content.files.parse_limits import parse_json
from tetris_ecs.content.files.saving import discard, disk_errors, save
from tetris_ecs.content.files.toml_reader import read_bytes
from tetris_ecs.net import messages as wire
from tetris_ecs.net.sealing import Ticket
from tetris_ecs.play.stored.profiles import profile_folder
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.limits import MAX_SETUP_VALUES
from tetris_ecs.rules.table import Table

FRESH_SECONDS = 300  # Between rounds, a seat is stored again this often.
STALE_SECONDS = 3600  # So an older file is of no use.
_MOST_BYTES = 1 << 20


def _folder() -> Path:
    return profile_folder() / "seats"


class SavedSeat(Table):
    """A seat in someone's room, with the ticket to it. It never has the room's code."""

    address: Annotated[str, Field(max_length=2000)]
    room: wire.PlayerName
    player: wire.PlayerName  # The name that was asked for, to which the host may have added.
    ticket_name: wire.Hex
    secret: wire.Hex

    @property
    def ticket(self) -> Ticket:
        return Ticket(self.ticket_name, bytes.fromhex(self.secret))


def _path(ticket: Ticket) -> Path:
    return _folder() / f"{ticket.name[:16]}.json"


def save_seat(seat: SavedSeat) -> None:
    """Store a seat, in a folder that this computer's other users cannot read."""
    with disk_errors(folder := _folder()):
        folder.mkdir(0o700, parents=True, exist_ok=True)
    save(_path(seat.ticket), seat.model_dump_json().encode())


def forget_seat(ticket: Ticket) -> None:
    """Delete the stored seat that has this ticket, if there is one."""
    discard(_path(ticket))


def saved_seats() -> list[SavedSeat]:
    """The seats that a room may still be holding, the newest first. Stale files are deleted."""
    found = []
    for path in _folder().glob("*.json"):
        with contextlib.suppress(OSError, ValueError, TetrisError):  # It can still join by code.
            if time.time() - (saved_at := path.stat().st_mtime) > STALE_SECONDS:
                discard(path)
            else:
                data = parse_json(read_bytes(path, _MOST_BYTES), path, MAX_SETUP_VALUES)
                found.append((saved_at, SavedSeat.read(data)))
    return [seat for _, seat in sorted(found, key=lambda each: -each[0])]
