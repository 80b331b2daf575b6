"""Brings the game's catalogs up to date with its messages, and says how much is left to translate.

python -m tools.update_languages [CODE ...]      A code that is new starts a catalog.
"""

import sys

from babel.messages import Catalog

from tetris_ecs.content.catalog_writer import update_catalog
from tetris_ecs.content.catalogs import language_code, load_catalog
from tetris_ecs.content.extraction import Template
from tetris_ecs.content.files.bundles import shipped_bundles
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.places import LANGUAGES


def game_messages() -> Catalog:
    """Every message that the window can show: the package's, the forms' and the shipped files'."""
    root = resources().parent
    template = Template(root)
    for path in sorted((root / "tetris_ecs").rglob("*.py")):
        template.add_python(path)
    for folder in (resources(), *(bundle.folder for bundle in shipped_bundles())):
        template.add_folder(folder)
    return template.catalog


def main(new_codes: list[str]) -> None:
    messages = game_messages()
    for code in dict.fromkeys([*LANGUAGES.built_in, *map(language_code, new_codes)]):
        path = update_catalog(resources() / LANGUAGES.folder, code, messages, "Tetris ECS")
        print(f"{path.name}: {load_catalog(path).about}.")


if __name__ == "__main__":
    main(sys.argv[1:])
