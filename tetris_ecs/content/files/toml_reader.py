"""Reads a file that a person has typed, however their editor saved it."""

import re
import stat
import tomllib
from pathlib import Path
from typing import Any

import chardet

from tetris_ecs.content.files.parse_limits import check_toml_size, too_deep
from tetris_ecs.content.files.typography import straightened
from tetris_ecs.rules.errors import DiskError, NewerRelease, error_at, located, quote
from tetris_ecs.rules.limits import MAX_TYPED_BYTES, MAX_TYPED_DEPTH
from tetris_ecs.rules.table import fold_word
from tetris_ecs.rules.translatable import tr

FORMAT = 1

# With every encoding allowed, a short file that has a few accents is now and then misread.
_ENCODINGS = "ascii utf-8 utf-8-sig utf-16 utf-16-le utf-16-be utf-32 cp1252 cp1251"
_SPELLINGS = {"colour": "color", "colours": "colors", "randomizer": "randomiser"}
CASE_MATTERS = ("legend",)  # Tables whose keys are the user's own characters.


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's bytes. One past the limit is refused unread."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise error_at(path, tr("this is not a file. Give the path of one."))
        if status.st_size > limit:
            problem = tr("the file is larger than the limit of {limit} MiB.", limit=limit >> 20)
            raise error_at(path, problem)
        return path.read_bytes()
    except FileNotFoundError:
        raise error_at(path, tr("there is no such file. Check the path.")) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        problem = tr("the file cannot be read ({reason}).", reason=reason)
        raise DiskError(located(path, problem)) from None


def encoding_of(data: bytes, among: str = _ENCODINGS) -> str:
    """The likeliest encoding of some bytes, by default among those that editors save in."""
    found = chardet.detect(data, max_bytes=MAX_TYPED_BYTES, include_encodings=among.split())
    return found["encoding"] or "Windows-1252"  # A short file with DOS's end mark looks binary.


def is_unicode(encoding: str) -> bool:
    """Whether an encoding is Unicode, which the bytes prove.

    A Windows code page is only a guess.
    """
    return encoding.lower().startswith(("utf", "ascii"))


def read_text(path: Path) -> str:
    """A text file in UTF-8, UTF-16, UTF-32, Windows-1252 or Windows-1251, with any line endings."""
    return decoded(read_bytes(path, MAX_TYPED_BYTES), path)


def decoded(data: bytes, path: Path) -> str:
    """The text of the file at `path`, which has been read already."""
    not_text = error_at(path, tr("this is not a text file. Save it as plain text, in UTF-8."))
    try:
        text = data.decode(encoding_of(data))
    except UnicodeDecodeError:
        raise not_text from None
    if "\0" in text:
        raise not_text
    text = text.lstrip("\ufeff").rstrip("\x1a").replace("\r\n", "\n").replace("\r", "\n")
    fenced = text.lstrip().startswith("```")  # It was copied from a page or a chat.
    return re.sub(r"(?m)^```\w* *$", "", text) if fenced else text


def read_toml(path: Path) -> dict[str, Any]:
    """The tables of a typed file, with keys in one spelling, and `format` checked and removed."""
    return toml_in(read_bytes(path, MAX_TYPED_BYTES), path)


def toml_in(data: bytes, path: Path) -> dict[str, Any]:
    """The tables that `read_toml` would give for the file at `path`, from its bytes."""
    return folded(parse_text(decoded(data, path), path), path)


def folded(tables: dict[str, Any], path: Path) -> dict[str, Any]:
    """The tables with each key in its one spelling, and with `format` checked and taken out."""
    data: dict[str, Any] = _fold_keys(tables, path, 0)
    check_format(data.pop("format", FORMAT), FORMAT, path)
    return data


def check_format(version: object, newest: int, path: Path, key: str = "format") -> None:
    """Refuse a version that is not a number from 1, or that is from a newer release."""
    if isinstance(version, str) and version.strip().isdecimal() and len(version) < 10:
        version = int(version)
    if isinstance(version, bool) or not isinstance(version, int | float) or not version >= 1:
        problem = tr(
            "{key} is {version}. Write {key} = {newest}.",
            key=key,
            version=quote(version),
            newest=newest,
        )
        raise error_at(path, problem)
    if version > newest:
        problem = tr(
            "{key} {version} is from a newer release; this one reads up to {newest}. "
            "Update Tetris ECS to open it.",
            key=key,
            version=quote(version),
            newest=newest,
        )
        raise NewerRelease(located(path, problem))


def fold_key(typed: str) -> str:
    """A key as people type it, in the one spelling that the code uses."""
    key: str = fold_word(typed)
    return _SPELLINGS.get(key, key)


def parse_text(text: str, path: object = "") -> dict[str, Any]:
    """The tables of typed TOML, with their keys as typed. An error says how to mend it."""
    check_toml_size(text := straightened(text), path)
    try:
        tables = tomllib.loads(text)
        if isinstance(tables.get(key := _version_key(tables)), float):  # 1.10 is not 1.1.
            tables[key] = tomllib.loads(text, parse_float=str)[key]
        return tables
    except tomllib.TOMLDecodeError as error:
        problem = tr(
            '{reason}. Each line should read key = value, with text in "quotes", and no key may '
            "appear twice.",
            reason=error,
        )
        raise error_at(path, problem) from None
    except (RecursionError, ValueError):
        raise error_at(path, tr("a value is far too large or too deeply nested.")) from None


def _version_key(tables: dict[str, Any]) -> str:
    return next((key for key in tables if fold_key(key) == "version"), "")


def _fold_keys(value: Any, path: Path, depth: int) -> Any:
    if depth > MAX_TYPED_DEPTH:
        raise too_deep(path)
    if isinstance(value, list):
        return [_fold_keys(each, path, depth + 1) for each in value]
    if value is None:  # JSON can say this, and TOML cannot.
        raise error_at(path, tr("a value is missing."))
    if not isinstance(value, dict):
        return value
    folded: dict[str, Any] = {}
    for typed, inner in value.items():
        key = fold_key(typed)
        if key in folded:
            problem = tr(
                "{key} is there twice, spelt in two ways. Use one spelling.", key=quote(key)
            )
            raise error_at(path, problem)
        folded[key] = inner if key in CASE_MATTERS else _fold_keys(inner, path, depth + 1)
    return folded
