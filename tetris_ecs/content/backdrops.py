"""Loads backdrops: the shaders that draw a moving picture behind everything."""

import re
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content.files.places import BACKDROPS, Named
from tetris_ecs.content.files.toml_reader import read_text
from tetris_ecs.rules.errors import error_at
from tetris_ecs.rules.translatable import authored, tr, tr_number

NO_BACKDROP = "none"  # A built-in one, of no quads.
MOST_CHARACTERS = 65_536
MOST_QUADS = 10_000

_ABOUT = re.compile(r"\s*//(.*)")
_QUADS = re.compile(r"^[ \t]*#define[ \t]+QUADS[ \t]+(\d+)\b", re.MULTILINE)
_SCENERY = re.compile(r"^[ \t]*#define[ \t]+SCENERY\b", re.MULTILINE)
_PAINT = re.compile(r"\bvec3\s+paint\s*\(")


class Backdrop(NamedTuple):
    """A shader in GLSL that either paints every pixel, or places some quads."""

    name: str
    about: str  # The comment on its first line.
    path: Path
    source: str
    quads: int | None  # None if it paints every pixel.
    is_scenery: bool  # It answers to play, and may be bright where there is no lettering.


def load_backdrop(named: Named) -> Backdrop:
    """A backdrop, by its name or its path. It is not compiled, since that needs OpenGL."""
    path = BACKDROPS.find(named)
    source = read_text(path)
    if len(source) > MOST_CHARACTERS:
        most = tr_number(MOST_CHARACTERS)
        raise error_at(path, tr("it is longer than the limit of {most} characters.", most=most))
    about, count = _ABOUT.match(source), _QUADS.search(source)
    quads = int(count[1][:12]) if count else None
    if quads is None and not _PAINT.search(source):
        problem = tr(
            "a backdrop needs the function `vec3 paint(vec2 at)`, and no `main`. "
            "`tetris-ecs new backdrop NAME` writes one to start from."
        )
        raise error_at(path, problem)
    if quads and quads > MOST_QUADS:
        raise error_at(path, tr("QUADS is past the limit of {most}.", most=tr_number(MOST_QUADS)))
    title = authored(path.stem[:1].upper() + path.stem[1:60], str(path))
    words = authored(about[1].strip()[:200] if about else "", str(path))
    return Backdrop(title, words, path, source, quads, bool(_SCENERY.search(source)))
