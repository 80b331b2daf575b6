"""Reads a file that a person has typed, however their editor saved it."""

import codecs
import re
import stat
import tomllib
from pathlib import Path
from typing import Any

from tetris_ecs.ecs.errors import NewerRelease, TetrisError, quote
from tetris_ecs.rules.limits import MAX_TYPED_BYTES
from tetris_ecs.rules.table import fold_word

FORMAT = 1

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_TYPOGRAPHY = str.maketrans(
    {"“": '"', "”": '"', "„": '"', "‘": "'", "’": "'", "\u00a0": " ", "−": "-"}
)
_SPELLINGS = {"colour": "color", "colours": "colors", "randomizer": "randomiser"}
CASE_MATTERS = ("legend",)  # Tables whose keys are the user's own characters.
_MAX_DEPTH = 12


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's bytes. One past the limit is refused unread."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise TetrisError(f"{path}: this is not a file. Give the path of one.")
        if status.st_size > limit:
            raise TetrisError(f"{path}: the file is larger than the limit of {limit >> 20} MiB.")
        return path.read_bytes()
    except FileNotFoundError:
        raise TetrisError(f"{path}: there is no such file. Check the path.") from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise TetrisError(f"{path}: the file cannot be read ({reason}).") from None


def read_text(path: Path) -> str:
    """A text file in UTF-8, UTF-16, UTF-32 or Windows-1252, with any line endings."""
    data = read_bytes(path, MAX_TYPED_BYTES)
    encodings = [encoding for mark, encoding in _MARKS if data.startswith(mark)][:1]
    if not encodings and b"\0" in data[:2]:
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    for encoding in encodings or ["utf-8-sig", "cp1252"]:
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
            fenced = text.lstrip().startswith("```")  # It was copied from a page or a chat.
            return re.sub(r"(?m)^```\w* *$", "", text) if fenced else text
    raise TetrisError(f"{path}: this is not a text file. Save it as plain text, in UTF-8.")


def read_toml(path: Path) -> dict[str, Any]:
    """The tables of a typed file, with keys in one spelling, and `format` checked and removed."""
    return folded(parse_text(read_text(path), path), path)


def folded(tables: dict[str, Any], path: Path) -> dict[str, Any]:
    data: dict[str, Any] = _fold_keys(tables, path, 0)
    check_format(data.pop("format", FORMAT), FORMAT, path)
    return data


def check_format(version: object, newest: int, path: Path, what: str = "format") -> None:
    if isinstance(version, str) and version.strip().isdecimal() and len(version) < 10:
        version = int(version)
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        raise TetrisError(f"{path}: {what} is {quote(version)}. Write {what} = {newest}.")
    if version > newest:
        raise NewerRelease(
            f"{path}: {what} {quote(version)} is from a newer release; this one reads up to "
            f"{newest}. Update Tetris ECS to open it."
        )


def fold_key(typed: str) -> str:
    key: str = fold_word(typed)
    return _SPELLINGS.get(key, key)


def straightened(text: str) -> str:
    """Without a word processor's quotes, unless it is sound as it is: a name may have its own."""
    try:
        tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        return text.translate(_TYPOGRAPHY)
    return text


def parse_text(text: str, path: object = "") -> dict[str, Any]:
    try:
        return tomllib.loads(text if text.isascii() else straightened(text))
    except tomllib.TOMLDecodeError as error:
        raise TetrisError(
            f'{path}: {error}. Each line should read key = value, with text in "quotes", '
            "and no key may appear twice."
        ) from None
    except (RecursionError, ValueError):
        raise TetrisError(f"{path}: a value is far too large or too deeply nested.") from None


def _fold_keys(value: Any, path: Path, depth: int) -> Any:
    if depth > _MAX_DEPTH:
        raise TetrisError(f"{path}: tables and lists are nested more than {_MAX_DEPTH} deep.")
    if isinstance(value, list):
        return [_fold_keys(each, path, depth + 1) for each in value]
    if value is None:  # JSON can say this, and TOML cannot.
        raise TetrisError(f"{path}: a value is missing.")
    if not isinstance(value, dict):
        return value
    folded: dict[str, Any] = {}
    for typed, inner in value.items():
        key = fold_key(typed)
        if key in folded:
            raise TetrisError(
                f"{path}: {quote(key)} is there twice, spelt in two ways. Use one spelling."
            )
        folded[key] = inner if key in CASE_MATTERS else _fold_keys(inner, path, depth + 1)
    return folded
