"""Key bindings: which keys give which commands."""

from collections.abc import Container, Iterable, Mapping
from typing import NamedTuple

from tetris_ecs.app.ui.keyboard import PLACES, Keyboard, stored_name
from tetris_ecs.app.ui.keys import PAD, TOUCH, is_key
from tetris_ecs.content.files.toml_reader import fold_key
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.action import Action

BOMB, PAUSE, RESTART, MUTE, FULL_SCREEN = "bomb", "pause", "restart", "mute", "full_screen"
HINT, TARGET = "hint", "target"
UNDO, REDO, GRAVITY, TOOLS = ASSISTS = "undo", "redo", "gravity", "tools"
EVERYWHERE = (MUTE, FULL_SCREEN)  # These work in menus too.
MOST_KEYS = 8
_SPARE_KEYS = "eqgyujkilon1234567890"
ACTION_WORDS: dict[str, str] = {  # For legends.
    Action.LEFT: "left",
    Action.RIGHT: "right",
    Action.ROTATE_CW: "turn",
    Action.ROTATE_CCW: "turn back",
    Action.SOFT_DROP: "down",
    Action.HARD_DROP: "drop",
    Action.HOLD: "hold",
}


class Command(NamedTuple):
    """Something that keys can be bound to, with the label that the menus give it."""

    name: str
    label: str
    keys: tuple[str, ...]  # By default.


COMMANDS = (
    Command(Action.LEFT, "Move left", ("left", "a", "pad:left", "pad:stick_left")),
    Command(Action.RIGHT, "Move right", ("right", "d", "pad:right", "pad:stick_right")),
    Command(Action.SOFT_DROP, "Soft drop", ("down", "s", "pad:down", "pad:stick_down")),
    Command(Action.HARD_DROP, "Hard drop", ("space", "pad:up")),
    Command(Action.FIRM_DROP, "Drop without locking", ("f", "pad:righttrigger")),
    Command(Action.ROTATE_CW, "Turn clockwise", ("up", "w", "x", "pad:a")),
    Command(Action.ROTATE_CCW, "Turn anticlockwise", ("z", "pad:b")),
    Command(Action.ROTATE_180, "Half turn", ("v", "pad:y")),
    Command(
        Action.HOLD, "Hold", ("c", "lshift", "rshift", "pad:leftshoulder", "pad:rightshoulder")
    ),
    Command(BOMB, "Bomb", ("b", "pad:x")),
    Command(HINT, "Hint", ("h", "pad:lefttrigger")),
    Command(UNDO, "Undo a piece", ("u", "backspace", "pad:leftstick")),
    Command(REDO, "Redo a piece", ("y",)),
    Command(GRAVITY, "Gravity off or on", ("g",)),
    Command(TOOLS, "Practice tools", ("tab",)),
    Command(TARGET, "Change target", ("t", "pad:rightstick")),
    Command(PAUSE, "Pause", ("escape", "p", "pad:start")),
    Command(RESTART, "Restart", ("r", "pad:back")),
    Command(MUTE, "Mute", ("m",)),
    Command(FULL_SCREEN, "Full screen", ("f11",)),
)


class Controls:
    """The default key bindings, overlaid with the player's own. A key has one command at most."""

    def __init__(
        self,
        keyboard: Keyboard,
        chosen: Mapping[str, Iterable[str]],
        mods: Iterable[Mod] = (),
        commands: Iterable[Command] = COMMANDS,
        taken: Container[str] = (),
    ) -> None:
        """`chosen` is in the settings' form. Others' keys are `taken`, and never defaults."""
        self.keyboard = keyboard
        self.commands = {str(command.name): command for command in commands}
        actions = [action for mod in mods for action in mod.actions.values()]
        for action in actions:
            key = action.key if action.key in PLACES else keyboard.key_for(action.key)
            default_keys = (key,) if is_key(key) else ()
            self.commands[action.name] = Command(action.name, action.label, default_keys)
        self._owners: dict[str, str] = {}
        own = {
            name: [*map(keyboard.key_for, chosen[fold_key(name)])]
            for name in self.commands
            if fold_key(name) in chosen
        }
        free = {
            name: [key for key in each.keys if key not in taken]
            for name, each in self.commands.items()
        }
        usual = {name: keys for name, keys in free.items() if name not in (*own, *ASSISTS)}
        for name, keys in (own | usual).items():
            for key in keys:
                self._owners.setdefault(key, name)
        for name, keys in usual.items():
            for key in keys:
                # A binding by letter has this default's place, so the default goes by letter too.
                if self._owners[key] in own and (other := keyboard.key_for(key)) not in taken:
                    self._owners.setdefault(other, name)
        for action in actions:
            if action.name not in own and not self.keys(action.name):
                spare = [key for key in _SPARE_KEYS if key not in self._owners and key not in taken]
                self._owners |= dict.fromkeys(spare[:1], action.name)
        # The assists have what is left, since a game can be played without them.
        for name in ASSISTS:
            for key in () if name in own else free.get(name, ()):
                self._owners.setdefault(key, name)

    def command(self, key: str) -> str | None:
        return key.removeprefix(TOUCH) if key.startswith(TOUCH) else self._owners.get(key)

    @property
    def bound(self) -> list[str]:
        return list(self._owners)

    def keys(self, command: str) -> list[str]:
        return [key for key, owner in self._owners.items() if owner == command]

    def rebound(self, command: str, key: str, *, add: bool) -> dict[str, tuple[str, ...]]:
        """The changes that give a key to a command, instead of its others on the same device."""
        on_pad = key.startswith(PAD)
        others = [each for each in self.keys(command) if add or each.startswith(PAD) != on_pad]
        changes = {command: (*[each for each in others if each != key], key)[-MOST_KEYS:]}
        if (owner := self.command(key)) is not None and owner != command:
            changes[owner] = tuple(each for each in self.keys(owner) if each != key)
        return as_stored(changes)

    def label(self, command: str, *, pad: bool = False) -> str:
        """The first key of a command, on the device in use if it has one there."""
        keys = sorted(self.keys(command), key=lambda key: key.startswith(PAD) != pad)
        return self.keyboard.label(keys[0]) if keys else ""


def as_stored(keys: Mapping[str, Iterable[str]]) -> dict[str, tuple[str, ...]]:
    """The keys of each command, in the form that the settings store."""
    return {fold_key(name): tuple(map(stored_name, each)) for name, each in keys.items()}
