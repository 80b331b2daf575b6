"""The settings of the profile in use: its own, over those that the whole machine shares."""

from pathlib import Path

from tetris_ecs.content.files.saving import disk_errors, set_aside
from tetris_ecs.play.stored.profiles import (
    FIRST,
    MOST_PROFILES,
    new_profile_key,
    profile_folder,
    profile_keys,
    use_profile,
)
from tetris_ecs.play.stored.settings import Settings, SettingsFile
from tetris_ecs.rules.errors import TetrisError, quote, suggest
from tetris_ecs.rules.translatable import tr, tr_join

# A further profile has these in a file of its own. The first profile's are with the shared ones.
PERSONAL = (
    *("name", "keys", "handling", "theme", "calm", "ghost", "grid", "backdrop", "figures", "tune"),
    *("game", "last_played", "wait_unit"),
)


def _with_personal(settings: Settings, of: Settings) -> Settings:
    return settings.model_copy(update={name: getattr(of, name) for name in PERSONAL})


class ProfileSettings:
    """One profile's settings, read from and saved to both its own file and the shared one.

    Making one puts that profile in use. `problem` is the first error in either file.
    """

    def __init__(self, key: str | None = None) -> None:
        """Load the profile with this key, or with no key, the one that was used last."""
        self._shared = SettingsFile()
        key = self._shared.settings.profile if key is None else key
        key = key if key and key in profile_keys() else FIRST
        self._own = SettingsFile(profile_folder(key)) if key else self._shared
        self.old_progress = self._own.old_progress
        self.problem = self._own.problem or self._shared.problem
        self.settings = _with_personal(self._shared.settings, self._own.settings)
        self.settings = self.settings.model_copy(update={"profile": key})
        use_profile(key)

    def save(self, settings: Settings) -> str:
        """Save each setting in the file where it belongs. Returns any notice for the player."""
        if self._own is self._shared:
            return self._shared.save(settings)
        own = self._own.save(_with_personal(self._own.settings, settings))
        shared = self._shared.save(_with_personal(settings, self._shared.settings))
        return tr_join(" ", (own, shared))


def profiles() -> dict[str, Settings]:
    """The stored settings of each profile, by its key. Only the personal ones mean anything."""
    return {key: SettingsFile(profile_folder(key)).settings for key in profile_keys()}


def profile_named(name: str) -> str:
    """The key of the profile with this name, in any letter case."""
    names = {key: each.name for key, each in profiles().items()}
    for key, known in names.items():
        if known.casefold() == name.strip().casefold():
            return key
    raise TetrisError(f"There is no profile {quote(name)}. {suggest(name, names.values())}")


def check_free_name(name: str, own_key: str | None = None) -> None:
    """Refuse a name that another profile has, since the two could not be told apart."""
    for key, other in profiles().items():
        if key != own_key and other.name.casefold() == name.casefold():
            raise TetrisError(
                tr("There is a profile {name} already. Use another name.", name=quote(other.name))
            )


def add_profile(name: str) -> str:
    """Create a profile with this name and the default settings. Returns its key."""
    if len(profile_keys()) >= MOST_PROFILES:
        raise TetrisError(
            tr("There are {limit} profiles, which is the limit. Remove one.", limit=MOST_PROFILES)
        )
    settings = Settings.read({"name": name})
    check_free_name(settings.name)
    SettingsFile(profile_folder(key := new_profile_key())).save(settings)
    return key


def remove_profile(key: str) -> Path:
    """Remove a profile by setting its folder aside, not deleting it. Returns the new path."""
    assert key != FIRST
    with disk_errors(profile_folder(key), "removed"):
        return set_aside(profile_folder(key), f"profile-{key}")
