"""Reads as much as it can of a typed file that has a mistake, so one slip costs only itself."""

import contextlib
import itertools
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from tetris_ecs.content.files.toml_reader import folded, parse_text
from tetris_ecs.rules.errors import NewerRelease, TetrisError, located, quote
from tetris_ecs.rules.table import Table
from tetris_ecs.rules.translatable import tr, tr_join

Model = TypeVar("Model", bound=Table)

# Each part is tried on top of all the others, so the time grows with the square of these.
_MOST_PARTS, _MOST_LINES, _MOST_CHARACTERS = 300, 8, 100_000
# A line that is no part of a list or a string that was opened above it.
_STATEMENT_START = re.compile(r"""(?m)^(?=[ \t]*(?:[^\W\d]|\[+[ \t]*[^\W\d]|["'][^,\n]*=))""")


class Typo(TetrisError):
    """A line of a file is not TOML. Only its owner knows what was meant, so it is not rewritten."""


def sound_lines(text: str, path: Path) -> tuple[dict[str, Any], Typo | None]:
    """The tables as `read_toml` gives them, less any statements at fault, and the first fault."""
    if (tables := _tables_of(text, path)) is not None:
        return tables, None
    sound, line, faults, is_astray = "", 1, list[int](), False
    for statement in _STATEMENT_START.split(text[:_MOST_CHARACTERS])[:_MOST_PARTS]:
        lines, is_heading = statement.splitlines(keepends=True), statement.lstrip()[:1] == "["
        if is_heading or not is_astray:
            good = _sound_count(sound, lines, path)
            sound += "".join(lines[:good])
            faults += [line + good] if good < len(lines) else []
            # The keys under a bad heading would join the table above it.
            is_astray = is_heading and not good
        line += len(lines)
    problem = tr("a line cannot be read.")
    if faults:
        typed = quote(text.splitlines()[faults[0] - 1])
        problem = tr("line {number}, {text}, cannot be read.", number=faults[0], text=typed)
    remedy = tr('Write key = value, with text in "quotes", and no key twice.')
    return _tables_of(sound, path) or {}, Typo(located(path, tr_join(" ", (problem, remedy))))


def _sound_count(sound: str, lines: list[str], path: Path) -> int:
    """How many of these lines can follow the sound text: all, or those before a stray one."""
    counts = dict.fromkeys([len(lines), *reversed(range(1, min(len(lines), _MOST_LINES)))])
    fitting = (n for n in counts if _tables_of(sound + "".join(lines[:n]), path) is not None)
    return next(fitting, 0)


def _tables_of(text: str, path: Path) -> dict[str, Any] | None:
    try:
        return folded(parse_text(text), path)
    except NewerRelease:
        raise
    except TetrisError:
        return None


def sound_values(
    model: type[Model], tables: dict[str, Any], path: Path
) -> tuple[Model, dict[str, TetrisError]]:
    """The model, less any values that it refuses, and the fault under each such top-level key.

    Each of the model's keys must be valid or not by itself, whatever the others are.
    """
    with contextlib.suppress(TetrisError):
        return model.read(tables), {}
    sound: dict[str, Any] = {}
    faults: dict[str, TetrisError] = {}

    def fits(key: str, tries: Iterator[int], value: Any) -> bool:
        # Once a key's tries are spent, the rest of its value is left out. It has a fault by then.
        if next(tries) > _MOST_PARTS:
            return False
        try:
            model.read({key: value}, str(path))
        except TetrisError as error:
            faults.setdefault(key, error)
            return False
        return True

    for key, value in list(tables.items())[:_MOST_PARTS]:
        if key in model.model_fields or not faults:
            for part in _sound_part(value, partial(fits, key, itertools.count())):
                sound[key] = part
    return model.read(sound), faults


def _sound_part(value: Any, fits: Callable[[Any], bool]) -> list[Any]:
    """The value, less the keys and items at any depth that do not fit, in a list. Or no item."""
    if fits(value):
        return [value]
    if not isinstance(value, dict | list):
        return []
    kept: Any = type(value)()

    def grown(key: Any, part: Any) -> Any:
        return kept | {key: part} if isinstance(kept, dict) else [*kept, part]

    def fits_at(key: Any, part: Any) -> bool:
        return fits(grown(key, part))

    pairs = value.items() if isinstance(value, dict) else enumerate(value)
    for key, inner in itertools.islice(pairs, _MOST_PARTS):
        for part in _sound_part(inner, partial(fits_at, key)):
            kept = grown(key, part)
    return [kept] if kept else []
