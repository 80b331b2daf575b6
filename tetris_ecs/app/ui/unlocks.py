"""The themes and tunes that a bundle keeps out of the menus until its game unlocks them."""

from collections.abc import Callable

from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.content.catalogue import Catalogue
from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.files.places import THEMES, TUNES, FileType
from tetris_ecs.rules.translatable import tr, tr_list, tr_plural


def _achievement(name: str) -> str:
    return f"unlocked {name}"


def _locked(stage: Stage) -> dict[str, str]:
    """The title of the bundle of each name, as BUNDLE.NAME, that this profile has yet to unlock."""
    return {
        name: bundle.manifest.name
        for key, bundle in bundles().items()
        for name in (f"{key}.{each}" for each in bundle.manifest.locked)
        if not stage.achievements.holds(_achievement(name))
    }


def unlock(stage: Stage, name: str) -> None:
    """Give the profile the theme and the tune of this name, and say so if they are new."""
    if name in _locked(stage):
        stage.achievements.earn({_achievement(name): 1})
        for file_type in (THEMES, TUNES):
            if item := Catalogue(file_type).get(name):
                news = tr("{title} is unlocked for every game, under Settings.", title=item.title)
                stage.notices.add(news)
                break


def on_offer(
    stage: Stage, file_type: FileType, chosen: str
) -> tuple[dict[str, Callable[[], str]], str]:
    """The titles of the files that may be chosen, by name, and a sentence on any others."""
    titles = Catalogue(file_type).titles()
    locked = {
        name: game for name, game in _locked(stage).items() if name in titles and name != chosen
    }
    offered = {name: title for name, title in titles.items() if name not in locked}
    hint = tr_plural(
        "Play {games} to unlock {count} more.",
        "Play {games} to unlock {count} more.",
        len(locked),
        games=tr_list(dict.fromkeys(locked.values())),
    )
    return offered, hint if locked else ""
