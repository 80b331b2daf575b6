"""The codes that name languages, such as "de", "pt_BR" and "zh_Hans"."""

import re

from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import tr

# The language, and perhaps its script and its territory. A system may add an encoding.
_CODE = re.compile(r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:[.@].*)?")


def language_code(typed: str) -> str:
    """A language's code as people or systems spell it, in the one form that Babel has."""
    if (found := _CODE.fullmatch(typed.strip().lower())) is None:
        raise TetrisError(
            tr("{code} is not a language's code. Give one like de or pt_BR.", code=quote(typed))
        )
    language, script, territory = found.groups("")
    return "_".join(filter(None, (language, script.title(), territory.upper())))
