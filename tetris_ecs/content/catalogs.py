"""Loads gettext catalogs: the `.po` files that hold one language's translations.

They are compiled as they are loaded, so nobody has to do that by hand.
"""

import functools
import gettext
import io
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content.files.places import LANGUAGES, Named
from tetris_ecs.content.files.toml_reader import read_bytes
from tetris_ecs.rules.language_codes import language_code
from tetris_ecs.rules.limits import MAX_TYPED_BYTES


class LoadedCatalog(NamedTuple):
    """The translations in one file."""

    name: str  # Its language's code, such as "de" or "pt_BR".
    about: str  # How much of it has been translated.
    translations: gettext.GNUTranslations
    messages: frozenset[str]  # Those that have no context, whether or not they are translated.


def load_catalog(named: Named) -> LoadedCatalog:
    """A catalog, by its name or its path. Empty and fuzzy translations are left out."""
    path = LANGUAGES.find(named)
    return _compiled(path, read_bytes(path, MAX_TYPED_BYTES))


@functools.lru_cache(maxsize=16)  # The game's own take a seventh of a second each.
def _compiled(path: Path, contents: bytes) -> LoadedCatalog:
    # Babel is slow to import, and a game in English has no need of it.
    from babel.messages.mofile import write_mo

    from tetris_ecs.content import catalog_reader as reader

    catalog = reader.read_catalog(path)
    messages = [message for message in catalog if message.id]
    for message in messages:
        # Babel would put English in each empty plural form, which would hide any other catalog's.
        if not reader.is_translated(message):
            catalog.delete(message.id, message.context)
            continue
        reader.check_placeholders(message, path)
        if message.pluralizable:
            *_, last = filter(None, forms := reader.forms_of(message.string))
            message.string = tuple(form or last for form in forms)
    catalog.charset = "utf-8"  # Whatever the file said, it is text by now.
    write_mo(compiled := io.BytesIO(), catalog)
    compiled.seek(0)
    try:
        translations = gettext.GNUTranslations(compiled)
    except (ValueError, LookupError) as error:
        raise reader.bad_header(path, f"Plural-Forms: {error}") from None
    about = f"{len(catalog):,} of {len(messages):,} messages are translated"
    plain = frozenset(each.id for each in messages if isinstance(each.id, str) and not each.context)
    return LoadedCatalog(language_code(path.stem), about, translations, plain)
