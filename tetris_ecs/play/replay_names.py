"""Readable names for what is exported from a replay, such as "Sprint 0m41.25 Ann 2026-12-31"."""

import re
import unicodedata
from pathlib import Path

from tetris_ecs.content.files.manifest import DEVICES
from tetris_ecs.play.stored.records import Record
from tetris_ecs.play.stored.replays import Header
from tetris_ecs.play.stored.score_tables import ASSISTED
from tetris_ecs.rules.words import counted, without_options

# In UTF-8. With three such parts, a name stays under the 255 bytes that a disk allows.
_MOST_PART_BYTES = 48
_MOST_OWN_BYTES = 160
_RESERVED = re.compile(r'[<>:"/\\|?*]')
_STORED_NAME = re.compile(r"(\d{4}-\d\d-\d\d)-\d{6}-[0-9a-f]{6}")  # As `new_replay_path` has it.


def name_of_record(record: Record) -> str:
    """The mode, the result, the player and the date. A match has its rivals for a result."""
    mode, rivals = without_options(record.mode), record.rivals.splitlines()
    if rivals:
        against = rivals[0] if len(rivals) == 1 else f"{len(rivals)} others"
        return _file_name(mode, record.name, "vs", against, record.played[:10])
    helped = ASSISTED if ASSISTED in record.title.split(" · ")[1:] else ""
    return _file_name(mode, _result_of(record), helped, record.name, record.played[:10])


def _result_of(record: Record) -> str:
    if not record.figure_text and record.rank_by != "time":
        return counted(record.score, "point")
    with_hours = re.sub(r"(\d+):(\d\d):(\d\d)", r"\1h\2m\3", record.merit)
    return re.sub(r"(\d+):(\d\d)", r"\1m\2", with_hours)


def name_of_file(path: Path, header: Header) -> str:
    """The name for a replay that is in no score, such as a friend's. A chosen name stays."""
    stored = _STORED_NAME.fullmatch(path.stem)
    if stored is None:
        return _file_name(path.stem, most_bytes=_MOST_OWN_BYTES)
    players = " vs ".join(board.name for board in header.boards if board.name)
    return _file_name(without_options(header.setup.mode.name), players, stored[1])


def _file_name(*parts: str, most_bytes: int = _MOST_PART_BYTES) -> str:
    """Any texts as one name that every system allows, and that is no path, option or device."""
    words = " ".join(_legal(part).encode()[:most_bytes].decode(errors="ignore") for part in parts)
    name = " ".join(words.split()).lstrip(".- ").rstrip(". ")
    before_dot = name.partition(".")[0].strip()
    is_device = DEVICES.fullmatch(before_dot) or before_dot.upper() in ("CONIN$", "CONOUT$")
    return f"Replay {name}".strip() if is_device or not name else name


def _legal(text: str) -> str:
    plain = unicodedata.normalize("NFKC", text)  # Windows may read a look-alike as the real thing.
    return "".join(each if each.isprintable() else " " for each in _RESERVED.sub(" ", plain))
