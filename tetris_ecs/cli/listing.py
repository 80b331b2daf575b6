"""`tetris-ecs list`, which shows what is installed."""

from tetris_ecs.ai.roster import bot_names
from tetris_ecs.cli.output import plain, table
from tetris_ecs.content.catalogue import catalogue
from tetris_ecs.content.files.bundles import BUNDLES, bundles
from tetris_ecs.content.files.folders import home, resources
from tetris_ecs.content.files.places import WEIGHTS
from tetris_ecs.content.kinds import FILE_TYPES


def list_installed() -> None:
    """Show what is installed: bundles, rules, modes, puzzles, themes, tunes, mods and the rest."""
    table(
        f"Bundles (yours go in {home() / BUNDLES})",
        ("", "", ""),
        [
            (key, f"version {each.manifest.version}", each.problem or each.manifest.about)
            for key, each in bundles().items()
        ],
    )
    for file_type in FILE_TYPES.values():
        rows = []
        for item in catalogue(file_type):
            place = "" if item.path.is_relative_to(resources()) else f"({item.path})"
            rows.append((item.key, item.problem or f"{item.about} {place}".strip()))
        table(
            f"{file_type.noun.capitalize()}s (yours go in {file_type.user_folder})", ("", ""), rows
        )
    print(
        plain(f"Bots: {', '.join(bot_names())}"),
        plain(f"Your weights go in {WEIGHTS.user_folder}"),
        "",
        sep="\n",
    )
    print(plain(f"Built-in files: {resources()}"), plain(f"Your files: {home()}"), sep="\n")
