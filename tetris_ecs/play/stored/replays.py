"""Reads and writes replay files, which are gzipped lines of JSON.

Each round is a header line, and then a line for each board.
"""

import contextlib
import gzip
import io
import json
import zlib
from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal, NamedTuple

from pydantic import Field, StrictBool, StrictInt

from tetris_ecs.content.files.parse_limits import count_values, parse_json
from tetris_ecs.content.files.saving import save
from tetris_ecs.content.files.toml_reader import check_format, read_bytes
from tetris_ecs.content.mod_code import fingerprint
from tetris_ecs.engine.board.checksum import ENGINE
from tetris_ecs.engine.board.messages import Input
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.play.stored.recording import Recording, checksum_period
from tetris_ecs.play.stored.recording_lines import RecordingLine, recording_line
from tetris_ecs.rules.errors import TetrisError, error_at, located, quote
from tetris_ecs.rules.handling import Handling
from tetris_ecs.rules.limits import (
    MAX_BOARDS,
    MAX_REPLAY_BYTES,
    MAX_REPLAY_INPUTS,
    MAX_REPLAY_TICKS,
    MAX_REPLAY_VALUES,
    MAX_ROUNDS,
    MAX_SETUP_VALUES,
)
from tetris_ecs.rules.setup import Handicap, Setup, check_match_size
from tetris_ecs.rules.table import Prose, Table, omitted_if_default
from tetris_ecs.rules.translatable import tr, tr_number

REPLAY_FORMAT = 1
REPLAY_SUFFIX = ".replay"
_KIND = "tetris-ecs replay"
_GZIP_MARK = b"\x1f\x8b"
_MOST_HEADER_BYTES = 8 << 20

Natural = Annotated[StrictInt, Field(ge=0)]


class ModNote(Table):
    """A mod's name, version and settings, as a replay records them.

    It never holds code or a path.
    """

    name: Annotated[str, Field(max_length=255)]
    hash: Prose
    settings: dict[str, StrictBool | StrictInt | float | str]
    bundle: Prose = omitted_if_default("")  # The key of the bundle that it came in.
    version: Prose = omitted_if_default("")  # That bundle's version.
    data: Prose = omitted_if_default("")  # The hash of any other files that may affect its play.

    def differs_from(self, mod: Mod) -> bool:
        """Whether `mod` is a different version from the one that played."""
        return fingerprint(mod) != self.hash or self.data not in ("", mod.data_hash)

    @property
    def origin(self) -> str:
        """What to install to get the mod, such as "the bundle 'corners', version 2"."""
        if self.bundle:
            return f"the bundle {quote(self.bundle)}, version {self.version}"
        return f"the mod {quote(self.name)}"


class BoardNote(Table):
    """A header's summary of one board: who played it and how, and how it ended."""

    name: Prose = ""
    handling: Handling
    speed: Handicap = 1
    ticks: Natural
    score: StrictInt
    lines: StrictInt
    checksum: Prose  # After the last tick, with the inputs that were waiting for the next.


class Header(Table):
    """A round's first line, which is enough to set its boards up and to list it."""

    setup: Setup
    mods: Annotated[tuple[ModNote, ...], Field(max_length=256)]
    boards: Annotated[tuple[BoardNote, ...], Field(min_length=1, max_length=MAX_BOARDS)]
    rounds_after: Annotated[Natural, Field(lt=MAX_ROUNDS)] = 0  # In the same file.


class Replay(NamedTuple):
    """One round in memory, with a recording for each board of its header."""

    header: Header
    recordings: Sequence[Recording]
    waiting: Sequence[Sequence[Input]]  # Each board's inputs for the tick after its last.


def write_replay(path: Path, rounds: Sequence[Replay]) -> None:
    """Save the rounds as one file. The same rounds always give the same bytes."""
    lines = []
    for number, replay in enumerate(rounds, 1):
        header = {"kind": _KIND, "format": REPLAY_FORMAT, "engine": ENGINE}
        if isinstance(replay.header.setup.rules.ticks_per_second, int):
            header["whole_rate"] = True
        header |= replay.header.model_dump(mode="json") | {"rounds_after": len(rounds) - number}
        lines += [header, *map(recording_line, replay.recordings, replay.waiting)]
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    save(path, gzip.compress(text.encode(), compresslevel=6, mtime=0))


def replays_in(folder: Path) -> list[tuple[float, Path]]:
    """The time saved and the path of each replay in a folder, the latest first."""
    found = []
    with contextlib.suppress(OSError):
        for path in folder.glob(f"*{REPLAY_SUFFIX}"):
            with contextlib.suppress(OSError):  # Another copy of the game may be pruning.
                found.append((path.stat().st_mtime, path))
    return sorted(found, reverse=True)


def looks_like_replay(path: Path) -> bool:
    """Whether a path is a readable file that starts as gzip does."""
    try:
        if not path.is_file():
            return False
        with path.open("rb") as file:
            return file.read(2) == _GZIP_MARK
    except (OSError, ValueError):
        return False


def read_header(path: Path) -> Header:
    """The header of a replay's first round, read without parsing any board's inputs."""
    return _header(_line(_opened(path), _MOST_HEADER_BYTES, path), path)


def read_replay(path: Path) -> list[Replay]:
    """The rounds of a replay file.

    The whole file is unpacked and measured first, so that a damaged one is refused at once.
    """
    file, ticks, inputs, values = _opened(path), 0, 0, 0
    rounds: list[tuple[Header, list[RecordingLine]]] = []
    while not rounds or rounds[-1][0].rounds_after:
        line = _line(file, min(_MOST_HEADER_BYTES, MAX_REPLAY_BYTES - file.tell()), path)
        header = _header(line, path)
        if rounds and header.rounds_after != rounds[-1][0].rounds_after - 1:
            raise _damaged(path, tr("its rounds are out of order"))
        ticks += sum(board.ticks for board in header.boards)
        _check_limit(path, ticks, MAX_REPLAY_TICKS, "ticks")
        lines = [
            RecordingLine(_line(file, MAX_REPLAY_BYTES - file.tell(), path)) for _ in header.boards
        ]
        inputs += sum(each.inputs for each in lines)
        _check_limit(path, inputs, MAX_REPLAY_INPUTS, "inputs")
        values += count_values(line) + sum(each.values for each in lines)
        _check_limit(path, values, MAX_REPLAY_VALUES, "values")
        rounds.append((header, lines))
    if _line(file, 1, path, at_end=True):
        raise _damaged(path, tr("it has more boards than its header lists"))
    return [_round(header, lines, path) for header, lines in rounds]


def _check_limit(
    path: Path, count: int, most: int, of: Literal["ticks", "inputs", "values"]
) -> None:
    if count > most:
        sizes = {"size": tr_number(count), "limit": tr_number(most)}
        problems = {
            "ticks": tr("the replay has {size} board-ticks, past the limit of {limit}.", **sizes),
            "inputs": tr("the replay has {size} inputs, past the limit of {limit}.", **sizes),
            "values": tr("the replay has {size} values, past the limit of {limit}.", **sizes),
        }
        raise error_at(path, problems[of])


def _round(header: Header, lines: list[RecordingLine], path: Path) -> Replay:
    period = checksum_period(header.setup.width, header.setup.height)
    try:
        pairs = zip(lines, header.boards, strict=True)
        boards = [line.parse(board.ticks, period) for line, board in pairs]
    except (ValueError, TypeError, KeyError, IndexError, OverflowError, RecursionError):
        raise _damaged(path, tr("a board's inputs cannot be read")) from None
    return Replay(header, *zip(*boards, strict=True))


def _damaged(path: Path, how: str) -> TetrisError:
    return error_at(
        path, tr("the replay is damaged: {reason}. Get another copy of it.", reason=how)
    )


def _not_a_replay(path: Path) -> TetrisError:
    return error_at(path, tr("this is not a replay. Give a file that the game has saved."))


def _opened(path: Path) -> gzip.GzipFile:
    data = read_bytes(path, MAX_REPLAY_BYTES)
    if not _GZIP_MARK.startswith(data[:2]):
        raise _not_a_replay(path)
    if len(data) < 18:  # An empty gzip file is longer.
        raise _damaged(path, tr("it is cut short"))
    return gzip.GzipFile(fileobj=io.BytesIO(data))


def _line(file: gzip.GzipFile, most: int, path: Path, *, at_end: bool = False) -> bytes:
    try:
        line = file.readline(max(0, most) + 1)
    except EOFError:
        raise _damaged(path, tr("it is cut short")) from None
    except (OSError, zlib.error):
        raise _damaged(path, tr("it does not unpack")) from None
    if at_end:
        return line
    if len(line) > most:
        problem = tr(
            "the replay unpacks to more than the limit of {limit} MiB, of which {header} "
            "for its header.",
            limit=MAX_REPLAY_BYTES >> 20,
            header=_MOST_HEADER_BYTES >> 20,
        )
        raise error_at(path, problem)
    if not line:
        raise _damaged(path, tr("it is cut short"))
    return line


def _header(line: bytes, path: Path) -> Header:
    try:
        data = parse_json(line, path, MAX_SETUP_VALUES)
    except ValueError:
        data = None
    if not isinstance(data, dict) or data.pop("kind", None) != _KIND:
        raise _not_a_replay(path)
    check_format(data.pop("format", None), REPLAY_FORMAT, path)
    check_format(data.pop("engine", None), ENGINE, path, "engine")
    is_rate_whole = data.pop("whole_rate", False)
    header = Header.read(data, located(path, tr("the replay is damaged")))
    try:
        check_match_size(len(header.boards), header.setup)
    except TetrisError as error:
        raise error_at(path, error) from None
    return header if is_rate_whole else _with_a_float_rate(header)


def _with_a_float_rate(header: Header) -> Header:
    """A mod's state may hold a multiple of the rate, and a checksum tells 60 from 60.0."""
    rules = header.setup.rules
    rules = rules.model_copy(update={"ticks_per_second": float(rules.ticks_per_second)})
    return header.model_copy(update={"setup": header.setup.model_copy(update={"rules": rules})})
