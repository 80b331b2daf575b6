"""Brings the game's catalogs up to date with its messages, and says how much is left to translate.

python -m tools.update_languages [CODE ...]      A code that is new starts a catalog.
"""

import sys

from babel.messages import Catalog

from tetris_ecs.content.catalog_writer import update_catalog
from tetris_ecs.content.catalogs import load_catalog
from tetris_ecs.content.extraction import Template
from tetris_ecs.content.files.bundles import shipped_bundles
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.places import LANGUAGES
from tetris_ecs.content.offers import classic_offers, classics_file
from tetris_ecs.play.coaching.lessons import lesson_files, load_lesson
from tetris_ecs.rules.language_codes import language_code
from tools.form_words import form_words


def game_messages() -> Catalog:
    """Every message that the window can show: the package's, the forms' and the shipped files'."""
    root = resources().parent
    template = Template(root)
    for path in sorted((root / "tetris_ecs").rglob("*.py")):
        template.add_python(path)
    for folder in (resources(), *(bundle.folder for bundle in shipped_bundles())):
        template.add_folder(folder)
    for name, path in lesson_files().items():
        template.add_texts(load_lesson(name), path)
    template.add_texts(classic_offers(), classics_file())
    for words in form_words():
        template.catalog.add(words.message, locations=[("forms", 0)], context=words.context or None)
    return template.catalog


def main(new_codes: list[str]) -> None:
    messages = game_messages()
    for code in dict.fromkeys([*LANGUAGES.built_in, *map(language_code, new_codes)]):
        path = update_catalog(resources() / LANGUAGES.folder, code, messages, "Tetris ECS")
        print(f"{path.name}: {load_catalog(path).about}.")


if __name__ == "__main__":
    main(sys.argv[1:])
