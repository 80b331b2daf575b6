"""An invitation: a room's address and its code on one line, as in 192.168.1.20:47474#K7M2QX."""

import re
import unicodedata
from typing import NamedTuple
from urllib.parse import quote, unquote

from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr

EXAMPLE = "192.168.1.20:47474#K7M2QX"
_MOST_CHARACTERS = 2_000
_HOST = r"\[[0-9a-f:.]+\]|[^\W_]+(?:(?:\.|[-_]+)[^\W_]+)*"
# A message may have words, quotes or a full stop round it, so a code ends in none of those.
_LINE = re.compile(
    rf"(?<![^\W_])((?:wss?://)?(?:{_HOST})(?::\d+)?(?:/[^\s#]*)?)#([\w%.~-]*(?:[^\W_]|-))",
    re.IGNORECASE,
)


class Invitation(NamedTuple):
    """The address and code that a guest needs to join. Its `str` is the line to send them."""

    address: str
    code: str

    def __str__(self) -> str:
        code = quote(self.code.strip(), safe="")
        code = re.sub("[._~]$", lambda last: f"%{ord(last[0]):X}", code)
        return f"{self.address}#{code}"


def read_invitation(text: str) -> Invitation:
    """Find the one invitation in a text, such as a chat message or an email."""
    found = {
        Invitation(address.removesuffix("/") if "://" not in address else address, unquote(code))
        for address, code in _LINE.findall(unicodedata.normalize("NFKC", text[:_MOST_CHARACTERS]))
    }
    if len(found) > 1:
        raise TetrisError(
            tr("There is more than one invitation in that. Copy only the one you want.")
        )
    if not found:
        raise TetrisError(
            tr("That is not an invitation. One looks like {example}.", example=EXAMPLE)
        )
    return found.pop()
