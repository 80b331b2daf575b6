"""`tetris-ecs translate`, which writes a catalog to fill in."""

from pathlib import Path
from typing import Annotated

import typer

from tetris_ecs.cli.bundles import installed_folder
from tetris_ecs.cli.output import complain, plain
from tetris_ecs.content.catalogs import load_catalog
from tetris_ecs.content.files.bundles import Bundle, bundle_at
from tetris_ecs.content.files.manifest import MANIFEST
from tetris_ecs.content.files.places import LANGUAGES
from tetris_ecs.content.languages import is_known
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.language_codes import language_code


def translate(
    language: Annotated[str, typer.Argument(help="Its code, such as fr or pt_BR.")],
    bundle: Annotated[
        Path | None, typer.Option(help="A bundle's name or folder. Without it, the game itself.")
    ] = None,
) -> None:
    """Write a file in which to translate the game or a bundle, or add new messages to that file."""
    from tetris_ecs.content.catalog_writer import game_template, update_catalog
    from tetris_ecs.content.extraction import Template

    code = language_code(language)
    if bundle is None:
        path = update_catalog(LANGUAGES.user_folder, code, game_template(code), "Tetris ECS")
    else:
        found = _own_bundle(bundle)
        template = Template(found.folder)
        template.add_folder(found.folder)
        folder = found.folder / LANGUAGES.folder
        path = update_catalog(folder, code, template.catalog, found.manifest.name)
    print(plain(f"{path}: {load_catalog(path).about}."))
    if not is_known(code):
        complain(f"{code} is no known language. Japanese is ja, for example, and Chinese zh_Hans.")


def _own_bundle(given: Path) -> Bundle:
    bundle = bundle_at(installed_folder(given) or given)
    if bundle is None:
        raise TetrisError(
            f"{given}: this is no bundle. Give its name, or the folder of its {MANIFEST}."
        )
    if bundle.problem:
        raise TetrisError(bundle.problem)
    if bundle.is_shipped:
        raise TetrisError(f"{given} is translated with the game itself, so leave out --bundle.")
    return bundle
