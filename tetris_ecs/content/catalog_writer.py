"""Writes a catalog for somebody to fill in, or brings theirs up to date."""

import gettext
import io
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from tetris_ecs.content.catalog_reader import forms_of, is_translated, read_catalog
from tetris_ecs.content.files.places import LANGUAGES
from tetris_ecs.content.files.saving import is_there, save
from tetris_ecs.content.languages import catalogs_in, english_name, serving


def game_template(code: str) -> Catalog:
    """Every message of the game. Any translation that it has of one is shown in a comment.

    The comment is no translation, so whatever is left alone follows the game's next release.
    """
    shipped = LANGUAGES.built_in
    nearest = next(iter(serving(code, shipped)), None)
    template = Catalog()
    for message in read_catalog(shipped[nearest] if nearest else min(shipped.values())):
        if message.id:
            now = forms_of(message.string) if nearest and is_translated(message) else []
            template.add(message.id, context=message.context, auto_comments=now)
    return template


def update_catalog(folder: Path, code: str, template: Catalog, project: str) -> Path:
    """Give a language's catalog in this folder the template's messages, and return its path.

    The translations that it has are kept, at its end if their messages have gone.
    """
    path = catalogs_in(folder).get(code, folder / f"{code}{LANGUAGES.suffix}")
    catalog = read_catalog(path) if is_there(path) else _new_catalog(code, project)
    # A guess from a similar message would be slow to find, and is never shown.
    catalog.update(template, no_fuzzy_matching=True, update_creation_date=False)
    catalog.obsolete = {
        key: old for key, old in catalog.obsolete.items() if any(forms_of(old.string))
    }
    save_catalog(path, catalog)
    return path


def save_catalog(path: Path, catalog: Catalog) -> None:
    """Write a catalog in UTF-8, without line numbers, which every edit of the code would change."""
    catalog.charset = "utf-8"
    write_po(file := io.BytesIO(), catalog, width=100, include_lineno=False)
    save(path, file.getvalue().rstrip() + b"\n")


def _new_catalog(code: str, project: str) -> Catalog:
    header = (
        f"# {english_name(code)}. Fill in each msgstr, and leave the words in braces as they are."
    )
    catalog = Catalog(code, header_comment=header, project=project, fuzzy=False)
    catalog.version = catalog.msgid_bugs_address = catalog.last_translator = ""
    catalog.header_comment += _plural_forms_comment(catalog)
    catalog.language_team = english_name(code)
    catalog.revision_date = catalog.creation_date
    return catalog


def _plural_forms_comment(catalog: Catalog) -> str:
    """Lines that give some counts for each plural form, as only a formula would say otherwise."""
    form_for, counts = gettext.c2py(catalog.plural_expr), [*range(102), 1_000_000]
    lines = ""
    for form in range(catalog.num_plurals):
        some = [f"{count}" for count in counts if form_for(count) == form][:4]
        lines += f"\n# msgstr[{form}] is for counts such as: {', '.join(some)}"
    return lines
