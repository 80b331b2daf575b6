"""Loads gettext catalogs: the `.po` files that hold one language's translations.

They are read as they are typed, so nobody has to compile one. Babel is slow to import, and a game
in English has no need of it.
"""

import functools
import gettext
import io
import re
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tetris_ecs.content.files.places import LANGUAGES, Named
from tetris_ecs.content.files.toml_reader import read_bytes, read_text
from tetris_ecs.rules.errors import TetrisError, error_at, quote
from tetris_ecs.rules.limits import MAX_TYPED_BYTES
from tetris_ecs.rules.translatable import PLACEHOLDER, tr

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

_LINE = re.compile(r'|#.*|(?:(?:msgid|msgid_plural|msgctxt|msgstr(?:\[\d\])?) +)?"(?:[^"\\]|\\.)*"')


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
        raise TetrisError(
            tr("{code} is not a language's code. Give one like de or pt_BR.", code=quote(typed))
        )
    language, script, territory = found.groups("")
    return "_".join(filter(None, (language, script.title(), territory.upper())))


def read_catalog(path: Path) -> "Catalog":
    """The messages of a `.po` file that is named for its language."""
    from babel.messages.pofile import PoFileError, read_po

    text = read_text(path)
    for number, line in enumerate(text.split("\n"), 1):
        # Babel takes off the first and the last character of a text, whatever they are.
        if not _LINE.fullmatch(line.strip()):
            problem = tr(
                'write msgid or msgstr, and then the text in "straight quotes". '
                'Inside it, write a quote as \\".'
            )
            raise error_at(_place(path, number), problem)
    if re.search(r"nplurals *= *\d\d", text):  # Babel would make so many for each message.
        raise _bad_header(path, "nplurals")
    try:
        return read_po(io.StringIO(text), language_code(path.stem), abort_invalid=True)
    except TetrisError as error:
        raise error_at(path, error) from None
    except PoFileError as error:
        problem = str(error).rpartition(" on ")[0]
        raise error_at(_place(path, error.lineno + 1), f"{problem}.") from None
    except ValueError as error:
        raise _bad_header(path, error) from None


def load_catalog(named: Named) -> LoadedCatalog:
    """A catalog, by its name or its path. Empty and fuzzy translations are left out."""
    path = LANGUAGES.find(named)
    return _compiled(path, read_bytes(path, MAX_TYPED_BYTES))


@functools.lru_cache(maxsize=16)  # The game's own take a seventh of a second each.
def _compiled(path: Path, contents: bytes) -> LoadedCatalog:
    from babel.messages.mofile import write_mo

    catalog = read_catalog(path)
    messages = [message for message in catalog if message.id]
    for message in messages:
        if is_translated(message):
            _check_placeholders(message, path)
        else:  # Or Babel would give its plural forms in English, and hide any other catalog's.
            catalog.delete(message.id, message.context)
    catalog.charset = "utf-8"  # Whatever the file said, it is text by now.
    write_mo(compiled := io.BytesIO(), catalog)
    compiled.seek(0)
    try:
        translations = gettext.GNUTranslations(compiled)
    except ValueError as error:
        raise _bad_header(path, f"Plural-Forms: {error}") from None
    about = f"{len(catalog):,} of {len(messages):,} messages are translated"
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
    if unknown:
        problem = tr(
            "the translation has {word}, and the message does not. "
            "Leave the words in braces as they are.",
            word=f"{{{min(unknown)}}}",
        )
        raise error_at(_place(path, message.lineno), problem)


def _place(path: Path, line: int | None) -> str:
    return tr("{path}, line {line}", path=path, line=line)


def _bad_header(path: Path, reason: object) -> TetrisError:
    problem = tr("its header cannot be read ({reason}).", reason=reason)
    return error_at(path, problem)
