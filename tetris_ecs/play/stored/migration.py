"""Brings a user's folder from an earlier release up to date.

Such a release stored progress in `settings.toml`, by the names of files, and did not archive the
code that had played a game. Each step here is safe to repeat, and nothing leaves the settings until
it is in `scores.db`. So a kill or a full disk only leaves the rest for the next start.
"""

import contextlib
import os
from collections.abc import Iterator, Mapping
from pathlib import Path

from tetris_ecs.content.campaigns import Campaign, campaign_names, load_campaign
from tetris_ecs.content.files.bundles import Bundle
from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.files.places import MODS, PUZZLES
from tetris_ecs.content.files.toml_reader import read_toml
from tetris_ecs.content.offers import MEDALS
from tetris_ecs.content.puzzles import puzzle_from
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.stored import achievements
from tetris_ecs.play.stored.achievements import gains
from tetris_ecs.play.stored.level_keys import KnownLevel, known_level
from tetris_ecs.play.stored.mod_versions import archive_mod_files
from tetris_ecs.play.stored.profiles import profile_folder, profile_keys, using_profile
from tetris_ecs.play.stored.score_database import DamagedScores, has_old_format, upgrade_scores
from tetris_ecs.play.stored.score_tables import ASSISTED, score_table_of
from tetris_ecs.play.stored.settings import OldProgress, SettingsFile
from tetris_ecs.rules.errors import TetrisError

# Each old entry is an achievement too. It waits until its puzzle is seen, which may be only when a
# bundle is installed again, and is then claimed for good.
_WAITING, _CLAIMED = 1, 2


def migrate_folder(news: list[str]) -> None:
    """Bring every profile up to date. One that fails does not hold the others back."""
    errors = []
    for key in profile_keys():
        try:
            with using_profile(key):
                _migrate_profile(news)
        except TetrisError as error:
            errors.append(error)
    if errors:
        raise errors[0]


def _migrate_profile(news: list[str]) -> None:
    file, held, is_old = SettingsFile(profile_folder()), {}, False
    old = file.old_progress
    with contextlib.suppress(DamagedScores):  # The next save sets the file aside.
        is_old = has_old_format()
    if is_old or old.kept_mods:
        paths = [*MODS.names().values(), *map(Path, filter(os.path.isfile, old.kept_mods))]
        archive_mod_files(path for path in paths if not path.is_relative_to(resources()))
    with contextlib.suppress(DamagedScores):
        upgrade_scores()
        held = achievements.read_achievements() if old.model_fields_set else {}
    if earned := from_old_progress(old, held):
        achievements.save_achievements(earned, news)
    news += filter(None, [file.forget_old_progress()])


def from_old_progress(old: OldProgress, held: Mapping[str, int]) -> dict[str, int]:
    """The achievements that the old settings add to those that are held. Nothing is written."""
    new = gains(held, {f"old {entry}": _WAITING for entry in (*old.solved, *old.medals)})
    earned = new | {achievements.LADDER: old.ladder, achievements.LESSON: int(old.lesson_done)}
    for level in _every_level() if new else ():
        earned |= gains(earned, _claims(new, level))
    return gains(held, earned)


def has_waiting_entries(held: Mapping[str, int]) -> bool:
    """Whether any old entry is still waiting for its puzzle to be found."""
    return any(name.startswith("old ") and value == _WAITING for name, value in held.items())


def late_claims(held: Mapping[str, int], level: KnownLevel) -> dict[str, int]:
    """The achievements that a level gets from old entries that were waiting for its puzzle.

    Another puzzle may have that file's name by now, so only one that was solved gets its medals.
    """
    was_solved = any(name in held for name in _old_solved_names(level.recipe))
    return _claims(held, level) if was_solved else {}


def _old_solved_names(recipe: Recipe) -> dict[str, int]:
    return {
        f"old {score_table_of(recipe, ASSISTED)[0]}": achievements.WITH_HELP,
        f"old {score_table_of(recipe)[0]}": achievements.UNAIDED,
    }


def _claims(held: Mapping[str, int], level: KnownLevel) -> dict[str, int]:
    solved, claims = achievements.solved_name(level.key), dict[str, int]()
    for name, how in _old_solved_names(level.recipe).items():
        if held.get(name) == _WAITING:
            claims |= {name: _CLAIMED, solved: how}
    for count in range(len(MEDALS) + 1):
        if held.get(name := f"old {level.old_place}={count}") == _WAITING:
            claims |= {name: _CLAIMED} | dict.fromkeys(level.medals_names, count)
            claims.setdefault(solved, achievements.WITH_HELP)
    return claims


def claim_before_upgrade(bundle: Bundle) -> None:
    """Give a bundle's levels their waiting entries, before an upgrade can change their names."""
    for key in profile_keys():
        with using_profile(key):
            if has_waiting_entries(held := achievements.read_achievements()):
                earned: dict[str, int] = {}
                for level in _every_level(bundle):
                    earned |= gains(earned, late_claims(held, level))
                if earned:
                    achievements.save_achievements(earned, [])


def _every_level(bundle: Bundle | None = None) -> Iterator[KnownLevel]:
    """Yield the installed puzzles, each alone and in every campaign that has it.

    They are a bundle's, or else all that have no mods. Loading a puzzle runs its mods, so those
    with mods wait until a menu shows them or their bundle is upgraded.
    """

    def level_in(path: Path, campaign: Campaign | None, keys: list[str]) -> KnownLevel | None:
        with contextlib.suppress(TetrisError):  # Its entries wait too.
            tables = read_toml(path)
            if path.is_relative_to(bundle.folder) if bundle else not tables.get("mods"):
                return known_level(puzzle_from(tables, path), campaign, keys)
        return None

    yield from filter(None, (level_in(path, None, []) for path in PUZZLES.names().values()))
    for name in campaign_names():
        with contextlib.suppress(TetrisError):
            campaign, keys = load_campaign(name), list[str]()
            for path in campaign.puzzles:
                level = level_in(path, campaign, keys)
                keys.append(level.key if level else "")
                yield from filter(None, [level])
