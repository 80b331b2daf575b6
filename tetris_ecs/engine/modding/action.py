"""`ModAction`: a key that a mod adds to the game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tetris_ecs.rules.errors import TetrisError, quote

if TYPE_CHECKING:
    from tetris_ecs.engine.modding.mod import Mod

MOST_ACTION_KEYS = 4


@dataclass(frozen=True, eq=False)
class ModAction:
    """A key that a mod adds to the game. Made by `mod.action`, and read by `board.pressed`."""

    mod: "Mod"
    word: str
    keys: tuple[str, ...]  # Those that it asks for.
    label: str
    repeat: bool
    changes_piece: bool

    def __post_init__(self) -> None:
        for name in ("repeat", "changes_piece"):
            if not isinstance(value := getattr(self, name), bool):
                raise TetrisError(f"{name} is True or False, not {quote(value)}")

    @property
    def name(self) -> str:
        """The action's name in replays and in the settings: "mod.word"."""
        return f"{self.mod.name}.{self.word}"


def keys_asked_for(word: str, key: str | Sequence[str]) -> tuple[str, ...]:
    """The names of the keys that a mod has given for one of its actions, checked."""
    keys: Sequence[Any] = key if isinstance(key, list | tuple) else [key]
    if len(keys) > MOST_ACTION_KEYS or not all(isinstance(each, str) for each in keys):
        raise TetrisError(
            f'the key of {word} must be a name, such as "e", or a list of up to '
            f"{MOST_ACTION_KEYS} names, not {quote(key)}"
        )
    return tuple(each.lower() for each in keys if each)
