"""The folders that hold each profile's settings, scores, replays and suspended games.

The first profile has the user's folder itself, so what was stored before there were profiles is
the first one's without being moved. Each further one has a folder under `profiles/`.
"""

import contextlib
import os
import secrets
from collections.abc import Iterator
from pathlib import Path

from tetris_ecs.content.files.folders import home

FIRST = ""
MOST_PROFILES = 24

_in_use: dict[Path, str] = {}  # By the user's folder, which a program may change as it runs.


def profile_in_use() -> str:
    """The key of the profile whose files are read and written."""
    return _in_use.get(home(), FIRST)


def use_profile(key: str) -> None:
    """Switch profile in this process only, so that two copies of the game can have one each."""
    _in_use[home()] = key


@contextlib.contextmanager
def using_profile(key: str) -> Iterator[None]:
    """Use another profile for a while, to store something for someone else at the same screen."""
    usual = profile_in_use()
    use_profile(key)
    try:
        yield
    finally:
        use_profile(usual)


def profile_folder(key: str | None = None) -> Path:
    """The folder of this profile, or of the one in use. It may not exist yet."""
    key = profile_in_use() if key is None else key
    return home() / "profiles" / key if key else home()


def profile_keys() -> list[str]:
    """The key of every profile, starting with the first profile's."""
    try:
        with os.scandir(home() / "profiles") as entries:
            return [FIRST, *sorted(each.name for each in entries if each.is_dir())]
    except OSError:
        return [FIRST]


def new_profile_key() -> str:
    """A key for a new profile: its number, to keep the order, and then random digits.

    No typed name is ever part of a path.
    """
    return f"{len(profile_keys()) + 1:02}-{secrets.token_hex(3)}"
