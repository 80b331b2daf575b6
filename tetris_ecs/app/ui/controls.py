"""Key bindings: which keys give which commands."""

import copy
from collections.abc import Container, Iterable, Mapping, Sequence
from typing import NamedTuple

from tetris_ecs.app.ui.keyboard import PLACES, Keyboard, stored_name
from tetris_ecs.app.ui.keys import PAD, TOUCH, is_key
from tetris_ecs.app.ui.mod_keys import (
    CLICKS,
    COMPANIONS,
    ROLES,
    SPARE_BUTTONS,
    SPARE_KEYS,
    clicks_of,
    roles_of,
)
from tetris_ecs.app.ui.turning import CROSSES
from tetris_ecs.content.files.toml_reader import fold_key
from tetris_ecs.content.setups import Recipe
from tetris_ecs.engine.modding.action import ModAction
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.ruleset import TURNS, ScreenSide
from tetris_ecs.rules.translatable import tr, tr_context

BOMB, PAUSE, RESTART, MUTE, FULL_SCREEN = "bomb", "pause", "restart", "mute", "full_screen"
HINT, TARGET = "hint", "target"
UNDO, REDO, GRAVITY, TOOLS = ASSISTS = "undo", "redo", "gravity", "tools"
EVERYWHERE = (MUTE, FULL_SCREEN)  # These work in menus too.
SHARED = (PAUSE, RESTART, MUTE, FULL_SCREEN)  # Anyone's, and so no seat's.
MOST_KEYS = 8
# If a game lacks them, these have the keys that a seat can best spare.
_SPARE_COMMANDS = (Action.HARD_DROP, Action.HOLD, Action.ROTATE_CCW, BOMB, TARGET)
WAY_WORDS = {  # For legends.
    "left": tr_context("a way to move the piece", "left"),
    "right": tr_context("a way to move the piece", "right"),
    "up": tr_context("a way to move the piece", "up"),
    "down": tr_context("a way to move the piece", "down"),
}
ACTION_WORDS: dict[str, str] = {
    Action.LEFT: WAY_WORDS["left"],
    Action.RIGHT: WAY_WORDS["right"],
    Action.ROTATE_CW: tr_context("rotate the piece", "turn"),
    Action.ROTATE_CCW: tr_context("rotate the piece", "turn back"),
    Action.SOFT_DROP: WAY_WORDS["down"],
    Action.HARD_DROP: tr("drop"),
    Action.HOLD: tr("hold"),
}


class Command(NamedTuple):
    """Something that keys can be bound to, with the label that the menus give it."""

    name: str
    label: str
    keys: tuple[str, ...]  # By default.


COMMANDS = (
    Command(Action.LEFT, tr("Move left"), ("left", "a", "pad:left", "pad:stick_left")),
    Command(Action.RIGHT, tr("Move right"), ("right", "d", "pad:right", "pad:stick_right")),
    Command(Action.SOFT_DROP, tr("Soft drop"), ("down", "s", "pad:down", "pad:stick_down")),
    Command(Action.HARD_DROP, tr("Hard drop"), ("space", "pad:up")),
    Command(Action.FIRM_DROP, tr("Drop without locking"), ("f", "pad:righttrigger")),
    Command(Action.ROTATE_CW, tr("Turn clockwise"), ("up", "w", "x", "pad:a")),
    Command(Action.ROTATE_CCW, tr("Turn anticlockwise"), ("z", "pad:b")),
    Command(Action.ROTATE_180, tr("Half turn"), ("v", "pad:y")),
    Command(
        Action.HOLD,
        tr_context("the action", "Hold"),
        ("c", "lshift", "rshift", "pad:leftshoulder", "pad:rightshoulder"),
    ),
    Command(BOMB, tr("Bomb"), ("b", "pad:x")),
    Command(HINT, tr("Hint"), ("h", "pad:lefttrigger")),
    Command(UNDO, tr("Undo a piece"), ("u", "backspace", "pad:leftstick")),
    Command(REDO, tr("Redo a piece"), ("y",)),
    Command(GRAVITY, tr("Gravity off or on"), ("g",)),
    Command(TOOLS, tr("Practice tools"), ("tab",)),
    Command(TARGET, tr("Change target"), ("t", "pad:rightstick")),
    Command(PAUSE, tr("Pause"), ("escape", "p", "pad:start")),
    Command(RESTART, tr("Restart"), ("r", "pad:back")),
    Command(MUTE, tr("Mute"), ("m",)),
    Command(FULL_SCREEN, tr("Full screen"), ("f11",)),
)


def commands_lacking(recipe: Recipe, *, in_match: bool = False) -> frozenset[str]:
    """The commands that a game has no use for. Its mods may have their keys."""
    setup, rules = recipe.setup, recipe.setup.rules
    has_bots = bool(rules.actions) and not any(mod.no_bots for mod, _ in recipe.mods)
    is_used = {action: action in rules.actions for action in Action} | {
        BOMB: rules.bomb.count > 0,
        HINT: has_bots and not (in_match or setup.partners),
        TARGET: in_match,
    }
    return frozenset(name for name, used in is_used.items() if not used)


class Controls:
    """The default key bindings, overlaid with the player's own. A key gives one command at most.

    A command that the game lacks lends its keys to any mod that wants them. It has them again in
    the next game, so playing one never changes what is saved for another.
    """

    def __init__(
        self,
        keyboard: Keyboard,
        chosen: Mapping[str, Iterable[str]],
        mods: Iterable[Mod] = (),
        lacking: Container[str] = (),
        *,
        taken: Container[str] | None = None,
    ) -> None:
        """`chosen` is in the settings' form.

        One seat of a shared keyboard is given the keys that are `taken` by anyone. It has only the
        commands of play, and no defaults for them.
        """
        self.keyboard, self.mods, self.lacking = keyboard, tuple(mods), lacking
        self._is_seat, self._taken = taken is not None, taken or ()
        self.commands = {
            str(each.name): each._replace(keys=()) if self._is_seat else each
            for each in COMMANDS
            if not (self._is_seat and each.name in (*SHARED, HINT, *ASSISTS))
        }
        self._actions = {each.name: each for mod in self.mods for each in mod.actions.values()}
        self.commands |= {name: Command(name, e.label, ()) for name, e in self._actions.items()}
        self.roles = roles_of(self._actions.values(), lacking)
        self.clicks = clicks_of(self._actions.values())
        self.clashes: list[str] = []  # A sentence on each key that two commands both claim here.
        self._owners: dict[str, str] = {}
        self._lenders: dict[str, str] = {}  # By key.
        self._turned: dict[ScreenSide, Controls] = {}
        own = {
            name: [*map(keyboard.key_for, chosen[fold_key(name)])]
            for name in self.commands
            if fold_key(name) in chosen
        }
        self._bind_saved_and_default_keys(own)
        # An action whose saved keys have all gone to others is not left without one.
        self._bind_mods_keys(
            [
                action
                for name, action in self._actions.items()
                if name not in own or (own[name] and not self.keys(name))
            ]
        )
        # The assists have what is left, since a game can be played without them.
        for name in self.commands:
            for key in self.commands[name].keys if name in ASSISTS and name not in own else ():
                self._owners.setdefault(key, name)

    def _bind_saved_and_default_keys(self, own: dict[str, list[str]]) -> None:
        usual = {
            name: each.keys for name, each in self.commands.items() if name not in (*own, *ASSISTS)
        }
        for name, keys in (*own.items(), *usual.items()):
            for key in keys:
                self._claim(key, name)
        for name, keys in usual.items():
            for key in keys:
                # A binding by letter has this default's place, so the default goes by letter too.
                if self._owners[key] in own:
                    self._owners.setdefault(self.keyboard.key_for(key), name)

    def _claim(self, key: str, name: str) -> None:
        """Bind a key, unless an earlier command has it and may not lend it."""
        owner = self._owners.setdefault(key, name)
        if self._may_lend(owner, name):
            self._give(name, [key])
        elif self._may_lend(name, owner):
            self._lenders.setdefault(key, name)
        elif owner != name and (owner in self._actions or name in self._actions):
            clash = tr(
                "{key} is set for both “{winner}” and “{loser}”. “{winner}” has it.",
                key=self.keyboard.label(key),
                winner=self.commands[owner].label,
                loser=self.commands[name].label,
            )
            self.clashes.append(clash)

    def is_of_a_mod(self, command: str) -> bool:
        return command in self._actions

    def _may_lend(self, lender: str, borrower: str) -> bool:
        return lender in self.lacking and borrower in self._actions

    def _bind_mods_keys(self, actions: Sequence[ModAction]) -> None:
        """Give the actions what they ask for, then the keys that go with those, and then spares."""
        actions = sorted(actions, key=lambda action: action.name not in self.roles)
        asked = [(each.name, key) for each in actions for key in each.keys if key not in CLICKS]
        for name, key in asked:
            # A seat has keys of its own for what the key usually does.
            in_role = self.keys(ROLES.get(key) or _usual_command(key).name) if self._is_seat else []
            place = key if key in PLACES else self.keyboard.key_for(key)
            if not self._give(name, in_role) and is_key(place):
                self._give(name, [place])
        for name, key in () if self._is_seat else asked:
            buttons = [each for each in _usual_command(key).keys if each.startswith(PAD)]
            self._give(name, COMPANIONS.get(key, buttons))
        for action in actions:
            if action.name not in self.clicks.values() or set(action.keys) - set(CLICKS):
                self._give_spares(action.name)

    def _give_spares(self, name: str) -> None:
        """Give an action a free key on each device where it has none."""
        near_hand = [key for each in _SPARE_COMMANDS for key in self.keys(each)]
        for spares in (
            ([*near_hand, *SPARE_KEYS],) if self._is_seat else (SPARE_KEYS, SPARE_BUTTONS)
        ):
            if not any(key.startswith(PAD) == spares[0].startswith(PAD) for key in self.keys(name)):
                self._give(name, [*filter(self._is_free, spares)][:1])

    def _is_free(self, key: str) -> bool:
        owner = self._owners.get(key)
        return key not in self._taken if owner is None else owner in self.lacking

    def _give(self, name: str, keys: Iterable[str]) -> bool:
        """Give a mod's action those of the keys that are free. Returns whether any was."""
        free = [*filter(self._is_free, keys)]
        for key in free:
            if (lender := self._owners.pop(key, None)) is not None:
                self._lenders[key] = lender
            self._owners[key] = name
        return bool(free)

    def turned(self, floor: ScreenSide) -> "Controls":
        """These controls as they are for a board whose floor is on this side of the screen."""
        if floor == "bottom":
            return self
        if floor not in self._turned:
            moved: dict[str, str] = {}
            for cross in filter(self._steers, CROSSES):
                if moved.keys().isdisjoint(cross):
                    turns = TURNS[floor]
                    moved |= zip(cross, cross[turns:] + cross[:turns], strict=True)
            turned = self._turned[floor] = copy.copy(self)
            turned._owners = {moved.get(key, key): name for key, name in self._owners.items()}
        return self._turned[floor]

    def _steers(self, cross: Sequence[str]) -> bool:
        """Whether a cross goes left and right, and has no key that is needed outside play."""
        _, right, _, left = commands = [self.role(self._owners.get(key, "")) for key in cross]
        return (left, right) == (Action.LEFT, Action.RIGHT) and all(
            name not in (*SHARED, HINT, *ASSISTS) if name else key not in self._taken
            for key, name in zip(cross, commands, strict=True)
        )

    def command(self, key: str) -> str | None:
        if key.startswith(TOUCH):
            return key.removeprefix(TOUCH)
        return self._owners.get(key) or self.clicks.get(key)

    def role(self, command: str) -> str:
        """The action that a mod's stands in for, as its "up" may for a turn. Or else `command`."""
        return self.roles.get(command, command)

    def in_role(self, action: str) -> str:
        """The mod's action that stands in for this one, or else this one."""
        return next((name for name, role in self.roles.items() if role == action), action)

    @property
    def bound(self) -> list[str]:
        return list(self._owners)

    def keys(self, command: str, *, lent: bool = False) -> list[str]:
        """The keys that give a command. With `lent`, also those that it has in other games."""
        pairs = [*(self._lenders.items() if lent else ()), *self._owners.items()]
        return [key for key, owner in pairs if owner == command]

    def rivals(self, command: str, key: str) -> list[str]:
        """The commands that must give up a key, if this one is to have it."""
        return [
            other
            for other in (self._owners.get(key), self._lenders.get(key))
            if other is not None and other != command
            if not (self._may_lend(other, command) or self._may_lend(command, other))
        ]

    def rebound(self, command: str, key: str, *, add: bool) -> dict[str, tuple[str, ...]]:
        """The changes that give a key to a command, instead of its others on the same device."""
        on_pad, keys = key.startswith(PAD), self.keys(command, lent=True)
        others = [each for each in keys if add or each.startswith(PAD) != on_pad]
        changes = {command: (*[each for each in others if each != key], key)[-MOST_KEYS:]}
        for rival in self.rivals(command, key):
            changes[rival] = tuple(each for each in self.keys(rival, lent=True) if each != key)
        return as_stored(changes)

    def click_of(self, command: str) -> str:
        """The mouse's button that gives a command, as "click" or "right_click", or no text."""
        return next((click for click, name in self.clicks.items() if name == command), "")

    def label(self, command: str, *, pad: bool = False) -> str:
        """The first key of a command, on the device in use if it has one there."""
        keys = sorted(self.keys(command), key=lambda key: key.startswith(PAD) != pad)
        return self.keyboard.label(keys[0] if keys else self.click_of(command))


def _usual_command(key: str) -> Command:
    """The command that has a key by default, or one with no name."""
    return next((each for each in COMMANDS if key in each.keys), Command("", "", ()))


def as_stored(keys: Mapping[str, Iterable[str]]) -> dict[str, tuple[str, ...]]:
    """The keys of each command, in the form that the settings store."""
    return {fold_key(name): tuple(map(stored_name, each)) for name, each in keys.items()}
