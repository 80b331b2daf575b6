"""Notes on a typed file that loads, but perhaps not as its author meant it to."""

import textwrap
from pathlib import Path
from typing import Any

from tetris_ecs.content.files.toml_reader import encoding_of, is_unicode, read_bytes, read_toml
from tetris_ecs.content.themes import contrast_note, load_theme
from tetris_ecs.rules.cells import art_lines
from tetris_ecs.rules.errors import quote
from tetris_ecs.rules.limits import MAX_TYPED_BYTES
from tetris_ecs.rules.translatable import tr, tr_join


def remarks_on(path: Path, kind: str) -> list[str]:
    """The notes on a file that loads. `kind` is as `kind_of` gives it."""
    notes = []
    encoding = encoding_of(read_bytes(path, MAX_TYPED_BYTES))
    if not is_unicode(encoding):
        notes.append(
            tr(
                "It is not in Unicode, and was read as {encoding}. "
                "If any letters look wrong, save it as UTF-8.",
                encoding=encoding,
            )
        )
    if kind in ("mod", "backdrop", "language"):
        return notes
    if (tables := read_toml(path)).keys() <= {"kind"}:
        notes.append(tr("It is empty, so everything has its default."))
    if kind == "theme" and (note := contrast_note(load_theme(path))):
        notes.append(note)
    return notes + (_spaced_drawings(tables) if kind in ("shapes", "puzzle") else [])


def _spaced_drawings(tables: dict[str, Any]) -> list[str]:
    shapes = tables.get("shape", [])
    shapes = shapes if isinstance(shapes, list) else [shapes]
    faults = [
        tr("In the shape {name}, spaces count as gaps.", name=quote(each["name"]))
        for each in shapes
        if _is_spaced_out(each["cells"])
    ]
    if _is_spaced_out(tables.get("board", "")):
        faults.append(tr("In the board, spaces count as gaps."))
    remedy = tr("For blocks that touch, put no space between them.")
    return [tr_join(" ", (fault, remedy)) for fault in faults]


def _is_spaced_out(art: Any) -> bool:
    """Whether every second character of a drawing is a space, as in `# # #` over `. # .`."""
    rows = textwrap.dedent("\n".join(art_lines(art))).splitlines()
    return any(len(row.split()) > 1 for row in rows) and not any(row[1::2].strip() for row in rows)
