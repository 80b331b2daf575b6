"""Settings that follow a name, as in "tide:seconds=4,gaps=2"."""

import re

from tetris_ecs.content.files.places import Named
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import tr

# A colon starts the settings only if `word=` follows it, so that C:\mods\tide.py stays a path.
_START = re.compile(r":\s*(?=\w+\s*=)")
_BETWEEN = re.compile(r"[,:]\s*(?=\w+\s*=)")


def name_before_settings(named: str) -> str:
    """The name alone, whether or not what follows it is sound."""
    return _START.split(named, maxsplit=1)[0].strip()


def split_settings(named: Named) -> tuple[Named, dict[str, str]]:
    """A name and the settings that follow it, still as text. A `Path` has none."""
    if not isinstance(named, str) or not _START.search(named):
        return named, {}
    name, rest = _START.split(named, maxsplit=1)
    settings: dict[str, str] = {}
    for pair in _BETWEEN.split(rest):
        key, _, value = (part.strip() for part in pair.partition("="))
        if key in settings:
            raise TetrisError(tr("{name} sets {key} twice. Keep one.", name=quote(named), key=key))
        settings[key] = value
    return name.strip(), settings
