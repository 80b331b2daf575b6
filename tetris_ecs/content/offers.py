"""The games that the home screen offers, each with its picture and the marks for its medals."""

import datetime
import functools
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.places import MODES
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.modes import choose_mode
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.translatable import authored, tr

MEDALS = (tr("Bronze"), tr("Silver"), tr("Gold"))
TODAY = "daily deal"
_TODAYS_PICTURE = ("......T...", ".....TTT..", "..........", "..OO...SS.", "IIOO.LSS.J")


class GameOffer(NamedTuple):
    """A game as one tile of the home screen offers it. The settings remember it by `key`."""

    key: str
    title: str
    about: str
    mode: str
    rules: str = "modern"
    picture: Sequence[str] = ()
    medals: Sequence[float] = ()
    is_drill: bool = False
    former_medals: Sequence[float] = ()


def mode_offer(name: str) -> GameOffer:
    """The offer of a mode, under its own rules or else the modern ones. No mod is run."""
    try:
        chosen = choose_mode(name)
    except TetrisError:  # One bad file does not hide the others. Starting it says what is wrong.
        return GameOffer(name, name, tr("It does not load."), name)
    file = chosen.file
    more = file.picture, file.medals, file.drill, file.former_medals
    return GameOffer(name, file.name, chosen.tagline, name, "modern", *more)


def daily_offer() -> GameOffer:
    """A sprint whose deal follows from the date."""
    medals = mode_offer("sprint").medals
    return GameOffer(
        TODAY, tr("Today"), tr("One deal for everyone"), "sprint", "modern", _TODAYS_PICTURE, medals
    )


def today() -> datetime.date:
    """Today's date, by the player's own clock."""
    return datetime.date.today()


def classics_file() -> Path:
    """The file that `classic_offers` reads."""
    return resources() / "classics.toml"


@functools.cache
def classic_offers() -> tuple[GameOffer, ...]:
    """The older rule sets, each in a mode that suits it."""
    path, offers = classics_file(), []
    for each in map(dict, read_toml(path)["classic"]):
        title, about = (authored(each.pop(key), str(path)) for key in ("title", "about"))
        offers.append(GameOffer(f"classic {title}", title, about, **each.pop("game"), **each))
    return tuple(offers)


def mode_offers() -> list[GameOffer]:
    """The user's own modes and those of every bundle, drills among them."""
    return [mode_offer(name) for name in MODES.names() if name not in MODES.built_in]


def offers_like(setup: Setup) -> list[GameOffer]:
    """The offers that a game may have been started from."""
    if setup.game:
        return [mode_offer(setup.game)]
    own = [name for name in MODES.names() if "." not in name]
    offers = (*map(mode_offer, own), *classic_offers())
    return [each for each in offers if each.medals and _mode_name(each) == setup.mode.name]


def _mode_name(offer: GameOffer) -> str:
    return choose_mode(offer.mode).file.name


def is_drill(setup: Setup, mods: Iterable[Mod]) -> bool:
    """Whether a game's mode is one of those under Learn, whatever rules it is played under."""
    if setup.game:
        is_declared = mode_offer(setup.game).is_drill
    else:
        own = map(mode_offer, MODES.files_in(MODES.user_folder))
        is_declared = any(each.is_drill and each.title == setup.mode.name for each in own)
    # Under other rules, a game does not record which bundle's mode it is. Its mods still show that.
    return is_declared or any(map(_has_only_drills, {mod.bundle for mod in mods}))


def _has_only_drills(bundle: str) -> bool:
    """Whether the bundle with this key has modes, and each of them says that it is a drill."""
    modes = [name for name in MODES.names() if name.startswith(f"{bundle}.")]
    return bool(modes) and all(mode_offer(name).is_drill for name in modes)
