"""Reads a `.po` file with Babel, and refuses whatever Babel would misread or lose."""

import io
import re
from pathlib import Path
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.pofile import PoFileError, PoFileParser

from tetris_ecs.content.files.toml_reader import decoded, encoding_of, is_unicode, read_bytes
from tetris_ecs.rules.errors import TetrisError, error_at
from tetris_ecs.rules.language_codes import language_code
from tetris_ecs.rules.limits import MAX_TYPED_BYTES
from tetris_ecs.rules.translatable import PLACEHOLDER, tr

MOST_PLURAL_FORMS = 9  # Arabic has the most, which is six.
_LINE = re.compile(r'|#.*|(?:(?:msgid|msgid_plural|msgctxt|msgstr(?:\[\d\])?) +)?"(?:[^"\\]|\\.)*"')


class _TypedCatalog(Catalog):
    """A catalog that checks each entry as the parser adds it."""

    def __init__(self, path: Path, code: str) -> None:
        super().__init__(code)
        self._path = path

    def __setitem__(self, key: Any, message: Message) -> None:
        earlier = self.get(key, message.context) if key else None
        super().__setitem__(key, message)  # Of two with one message, this keeps only the first.
        if not 1 <= self.num_plurals <= MOST_PLURAL_FORMS:
            raise bad_header(self._path, f"nplurals={self.num_plurals}")
        if earlier is None or not any(forms_of(message.string)):
            return
        if any(forms_of(earlier.string)) and earlier.string != message.string:
            problem = tr("line {line} translates this message too. Keep one.", line=earlier.lineno)
            raise error_at(_place(self._path, message.lineno), problem)
        earlier.string, earlier.lineno = message.string, message.lineno


def read_catalog(path: Path) -> Catalog:
    """The messages of a `.po` file that is named for its language."""
    try:
        catalog = _TypedCatalog(path, language_code(path.stem))
    except TetrisError as error:
        raise error_at(path, error) from None
    try:
        PoFileParser(catalog, abort_invalid=True).parse(io.StringIO(_checked_text(path)))
    except PoFileError as error:
        problem = str(error).rpartition(" on ")[0]
        raise error_at(_place(path, error.lineno + 1), f"{problem}.") from None
    except ValueError as error:
        raise bad_header(path, error) from None
    return catalog


def _checked_text(path: Path) -> str:
    data = read_bytes(path, MAX_TYPED_BYTES)
    if not is_unicode(encoding_of(data)):  # It may be in any script, so no guess would be safe.
        raise error_at(path, tr("it is not in Unicode. Save it as UTF-8."))
    text = decoded(data, path)
    for number, line in enumerate(text.split("\n"), 1):
        # Babel takes off the first and the last character of a text, whatever they are.
        if not _LINE.fullmatch(line.strip()):
            problem = tr(
                'write msgid or msgstr, and then the text in "straight quotes". '
                'Inside it, write a quote as \\".'
            )
            raise error_at(_place(path, number), problem)
    return text


def forms_of(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """A message's text or its translation, with each plural form if it has them."""
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def is_translated(message: Message) -> bool:
    """Whether a message has a translation that the game will show."""
    return any(forms_of(message.string)) and not message.fuzzy


def check_placeholders(message: Message, path: Path) -> None:
    """Refuse a translation that has a placeholder for which there will be no value."""
    known = set(PLACEHOLDER.findall(" ".join(forms_of(message.id))))
    known |= {"count"} if message.pluralizable else set()
    if unknown := set(PLACEHOLDER.findall(" ".join(forms_of(message.string)))) - known:
        problem = tr(
            "the translation has {word}, and the message does not. "
            "Leave the words in braces as they are.",
            word=f"{{{min(unknown)}}}",
        )
        raise error_at(_place(path, message.lineno), problem)


def bad_header(path: Path, reason: object) -> TetrisError:
    """The error for a fault in the entry at the top of a catalog."""
    return error_at(path, tr("its header cannot be read ({reason}).", reason=reason))


def _place(path: Path, line: int | None) -> str:
    return tr("{path}, line {line}", path=path, line=line)
