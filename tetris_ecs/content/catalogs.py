"""Loads gettext catalogs: the `.po` files that hold one language's translations.

They are read as they are typed, so nobody has to compile one. Babel is slow to import, and a game
in English has no need of it.
"""

import gettext
import io
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tetris_ecs.content.files.places import LANGUAGES, Named
from tetris_ecs.content.files.toml_reader import read_text
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import PLACEHOLDER

if TYPE_CHECKING:
    from babel.messages import Catalog, Message


class LoadedCatalog(NamedTuple):
    """The translations in one file."""

    name: str  # Its language's code, such as "de" or "pt_BR".
    about: str  # How much of it has been translated.
    translations: gettext.GNUTranslations


def language_code(typed: str) -> str:
    """A language's code as people or systems spell it, in the one form that Babel has."""
    found = re.fullmatch(
        r"([a-z]{2,3})(?:[-_]([a-z]{4}))?(?:[-_]([a-z]{2}|\d{3}))?(?:[.@].*)?",
        typed.strip().lower(),
    )
    if found is None:
        raise TetrisError(f"{quote(typed)} is not a language's code. Give one like de or pt_BR.")
    language, script, territory = found.groups("")
    return "_".join(filter(None, (language, script.title(), territory.upper())))


def read_catalog(path: Path) -> "Catalog":
    """The messages of a `.po` file that is named for its language."""
    from babel.messages.pofile import PoFileError, read_po

    text = read_text(path)
    try:
        return read_po(io.StringIO(text), language_code(path.stem), abort_invalid=True)
    except TetrisError as error:
        raise TetrisError(f"{path}: {error}") from None
    except PoFileError as error:
        raise TetrisError(f"{path}, line {error.lineno + 1}: {error}.") from None


def load_catalog(named: Named) -> LoadedCatalog:
    """A catalog, by its name or its path. Empty and fuzzy translations are left out."""
    from babel.messages.mofile import write_mo

    catalog = read_catalog(path := LANGUAGES.find(named))
    messages = [message for message in catalog if message.id]
    for message in messages:
        _check_placeholders(message, path)
    catalog.charset = "utf-8"  # Whatever the file said, it is text by now.
    write_mo(compiled := io.BytesIO(), catalog)
    compiled.seek(0)
    try:
        translations = gettext.GNUTranslations(compiled)
    except ValueError as error:
        raise TetrisError(f"{path}: its Plural-Forms cannot be read ({error}).") from None
    done = sum(is_translated(message) for message in messages)
    about = f"{done:,} of {len(messages):,} messages are translated"
    return LoadedCatalog(language_code(path.stem), about, translations)


def forms_of(text: "str | tuple[str, ...] | list[str] | None") -> list[str]:
    """A message's text or its translation, with each plural form if it has them."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def is_translated(message: "Message") -> bool:
    """Whether a message has a translation that the game will show."""
    return all(forms_of(message.string)) and not message.fuzzy


def _check_placeholders(message: "Message", path: Path) -> None:
    known = set(PLACEHOLDER.findall(" ".join(forms_of(message.id))))
    known |= {"count"} if message.pluralizable else set()
    unknown = set(PLACEHOLDER.findall(" ".join(forms_of(message.string)))) - known
    if unknown and not message.fuzzy:
        raise TetrisError(
            f"{path}, line {message.lineno}: the translation has {{{min(unknown)}}}, and the "
            "message does not. Leave the words in braces as they are."
        )
