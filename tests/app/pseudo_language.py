"""A language that has every message of the game, and none of English's letters."""

import functools
import io
import re
import string

from babel.messages import Catalog
from babel.messages.pofile import write_po

from tetris_ecs.content.files.places import LANGUAGES
from tools.update_languages import game_messages

PSEUDO = "eo"  # No shipped catalog stands behind this code, to fill a gap.
# Cyrillic, which the game's own font has in both cases.
_SMALL = "".join(chr(0x430 + number) for number in range(26))
_LETTERS = str.maketrans(string.ascii_letters, _SMALL + _SMALL.upper())


def disguised(message):
    """The message with other letters, but for those of its placeholders."""
    parts = re.split(r"(\{\w+\})", message)
    return "".join(part if n % 2 else part.translate(_LETTERS) for n, part in enumerate(parts))


def undisguised(text):
    """The text with its disguised letters as dots, so that only the English can be read."""
    return re.sub(f"[{_SMALL}]", "·", text, flags=re.IGNORECASE)


@functools.cache
def _catalog():
    catalog = Catalog(PSEUDO, fuzzy=False)
    for message in game_messages():
        if message.id:
            forms = (
                (*map(disguised, message.id),) if message.pluralizable else disguised(message.id)
            )
            catalog.add(message.id, forms, context=message.context)
    write_po(file := io.BytesIO(), catalog, width=0)
    return file.getvalue()


def install(code=PSEUDO):
    """Put the catalog in the user's folder, as that of this language."""
    LANGUAGES.user_folder.mkdir(parents=True, exist_ok=True)
    (LANGUAGES.user_folder / f"{code}.po").write_bytes(_catalog())


def listen_to(painter):
    """Return a set that gathers all that is drawn, as it was before it was wrapped or cut short."""
    drawn, lines = set(), set()
    draw_text, wrap = painter.text, painter.wrap

    def wrapped(text, *given):
        drawn.add(painter.translate(text))
        lines.update(found := wrap(text, *given))
        return found

    def text(text, *given, **options):
        is_line = type(text) is str and (
            text in lines or (text.endswith("…") and any(e.startswith(text[:-1]) for e in lines))
        )
        if not is_line:
            drawn.add(painter.translate(text))
        return draw_text(text, *given, **options)

    painter.text, painter.wrap = text, wrapped
    return drawn
