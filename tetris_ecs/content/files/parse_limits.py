"""Refuses text that is small, but would take far more memory or time to parse than it deserves.

A parser spends about 70 bytes on `[],` and a kilobyte on each part of a dotted key, and its time
for such a key grows with the square of the parts. So they are counted before it runs.
"""

import json
import re
from typing import Any

from tetris_ecs.rules.errors import TetrisError, error_at
from tetris_ecs.rules.limits import MAX_TYPED_DEPTH, MAX_TYPED_TABLES, MAX_TYPED_VALUES
from tetris_ecs.rules.translatable import tr, tr_number

# A comment, or one of TOML's four kinds of string. None needs its end, so none is scanned twice.
_PROSE = re.compile(
    r"#[^\n]*"
    r'|"""(?:[^"\\]+|\\.?|"(?!""))*"{0,5}'
    r"|'''(?:[^']+|'(?!''))*'{0,5}"
    r'|"(?:[^"\\\n]+|\\.?)*"?'
    r"|'[^'\n]*'?",
    re.DOTALL,
)
# What follows the start of a line, a brace or a comma, and is not a plain number.
_KEY = re.compile(r"(?m)(?:^\[*|[{,])(?![-+\d_]+(?:\.[\deE_+-]+)?s?\s*[,\]])([^=,\n\[\]{}]*)")
_HEADER = re.compile(r"(?m)^\[+[^,\[\]\n]*\]+s?$")


def count_values(text: str | bytes) -> int:
    """An upper bound on the numbers, strings, lists and tables in a JSON or TOML text."""
    if isinstance(text, bytes):
        return sum(map(text.count, b",[{:="))
    return sum(map(text.count, ",[{:="))


def check_values(count: int, most: int, source: object) -> None:
    """Refuse a count past the limit, with an error that names `source`."""
    if count > most:
        problem = tr("there are more values than the limit of {limit}.", limit=tr_number(most))
        raise error_at(source, problem)


def parse_json(text: str | bytes, source: object, most: int = MAX_TYPED_VALUES) -> Any:
    """Parse JSON that has no more than `most` values. Raises `ValueError` if it is not JSON."""
    check_values(count_values(text), most, source)
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None


def too_deep(source: object) -> TetrisError:
    """The error for nesting past the limit, for the caller to raise."""
    problem = tr(
        "tables and lists are nested deeper than the limit of {limit}.", limit=MAX_TYPED_DEPTH
    )
    return error_at(source, problem)


def check_toml_size(text: str, source: object) -> None:
    """Refuse too many values or tables, or keys nested too deep, without parsing the text."""
    bare = _PROSE.sub("s", text).replace(" ", "").replace("\t", "")
    check_values(count_values(bare), MAX_TYPED_VALUES, source)
    dots = [key.count(".") for key in _KEY.findall(bare)]
    if max(dots) > MAX_TYPED_DEPTH:
        raise too_deep(source)
    if sum(dots) + len(_HEADER.findall(bare)) + bare.count("{") > MAX_TYPED_TABLES:
        problem = tr(
            "there are more tables than the limit of {limit}.", limit=tr_number(MAX_TYPED_TABLES)
        )
        raise error_at(source, problem)
