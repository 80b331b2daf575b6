"""`Mod`: the one way to add anything to the game. The built-in systems use it too."""

import copy
import dataclasses
import functools
import inspect
import sys
import weakref
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple, TypeVar, dataclass_transform

import esper

from tetris_ecs.ecs.codecs import Codec, codec_for
from tetris_ecs.ecs.errors import TetrisError, quote
from tetris_ecs.ecs.phase import Phase
from tetris_ecs.ecs.setting import Setting, Value

T = TypeVar("T")
Run = TypeVar("Run", bound=Callable[..., Any])

# The file of each state and component. Imported, and loaded by path, one file makes two classes.
DECLARED_IN: weakref.WeakKeyDictionary[type, str] = weakref.WeakKeyDictionary()


class Declared(NamedTuple):
    """A system as its mod declared it."""

    name: str
    phase: Phase
    run: Any  # A function of `board`, or a subclass of `esper.Processor`.


@dataclasses.dataclass(frozen=True, eq=False)
class ModAction:
    """A key of a mod's own. Made by `mod.action`, and read by `board.pressed`."""

    mod: "Mod"
    word: str
    key: str
    label: str

    @property
    def name(self) -> str:
        """What replays and the settings call it."""
        return f"{self.mod.name}.{self.word}"


class Mod:
    """A list of declarations. It holds nothing of any game, so all boards share one.

    `needs` names mods that are brought in and run first. `replaces` names a built-in, such as
    "lock", whose systems, handlers, place in the order and random stream this mod takes over.
    """

    def __init__(self, *, needs: Iterable[str] = (), name: str = "", replaces: str = "") -> None:
        if not isinstance(replaces, str):
            raise TetrisError(f'replaces is one name, such as "lock", not {quote(replaces)}')
        maker = sys._getframe(1).f_globals
        self.path = str(maker.get("__file__") or "")
        self.name = name or Path(self.path).stem or "mod"  # A mod takes its file's name.
        self.needs = (needs,) if isinstance(needs, str) else tuple(needs)
        self.replaces = replaces
        self.about = ""
        self.packaged = False  # It is imported from an installed package.
        self.source: str | None = None
        self.systems: list[Declared] = []
        self.replacements: dict[str, Any] = {}
        self.handlers: list[tuple[type, Callable[[Any, Any], None]]] = []
        self.grants: dict[Enum, Callable[[Any, Any, Any], bool]] = {}
        self.states: dict[type, Codec] = {}
        self.components: dict[type, Codec] = {}
        self.messages: dict[type, str] = {}
        self.settings: dict[str, Setting[Any]] = {}
        self.actions: dict[str, ModAction] = {}
        self.shapes: list[dict[str, Any]] = []
        self.goals: list[str] = []
        self.drawings: list[Callable[[Any, Any], None]] = []
        self.dealer: Callable[..., Sequence[str]] | None = None
        self.bots: dict[str, type] = {}

    def system(self, phase: Phase) -> Callable[[Run], Run]:
        """Run a function of `board`, or an `esper.Processor` subclass, once every tick."""
        if not isinstance(phase, Phase):
            raise TetrisError("mod.system needs a phase, as in @mod.system(Phase.SPAWN).")

        def declare(run: Run) -> Run:
            self.systems.append(Declared(run.__name__, phase, _checked_system(run)))
            return run

        return declare

    def replace(self, name: str) -> Callable[[Run], Run]:
        """Run a system in place of the one with this name, such as "gravity"."""
        if not isinstance(name, str):
            raise TetrisError('mod.replace needs a name, as in @mod.replace("gravity").')

        def declare(run: Run) -> Run:
            self.replacements[name] = _checked_system(run)
            return run

        return declare

    def on(self, event: type) -> Callable[[Run], Run]:
        """Call a function of `(board, event)` for each event of this class."""
        if not isinstance(event, type):
            raise TetrisError("mod.on needs an event class, as in @mod.on(LinesCleared).")

        def declare(handler: Run) -> Run:
            self.handlers.append((event, _taking(handler, "board", "event")))
            return handler

        return declare

    def grant(self, move: Enum) -> Callable[[Run], Run]:
        """Carry out intents of this move with a function of `(board, piece, intent)`.

        It gives back whether the move was made. It is used in place of the built-in one.
        """
        if not isinstance(move, Enum) or type(move).__name__ != "Move":
            raise TetrisError("mod.grant needs a move, as in @mod.grant(Move.TURN).")

        def declare(grant: Run) -> Run:
            self.grants[move] = _taking(grant, "board", "piece", "intent")
            return grant

        return declare

    @dataclass_transform()
    def state(self, kind: type[T]) -> type[T]:
        """Give each board one of these, read by `board[kind]`. Every field needs a default."""
        kind = _as_dataclass(kind)
        try:
            kind()
        except TypeError:
            raise TetrisError(f"every field of the state {kind.__name__} needs a default") from None
        self.states[kind] = codec_for(kind)
        DECLARED_IN[kind] = self.path
        return kind

    @dataclass_transform()
    def component(self, kind: type[T]) -> type[T]:
        """Declare data that can be put on an entity with `board.add`."""
        kind = _as_dataclass(kind)
        self.components[kind] = codec_for(kind)
        DECLARED_IN[kind] = self.path
        return kind

    @dataclass_transform(frozen_default=True)
    def message(self, kind: type[T]) -> type[T]:
        """Declare an event that `board.send` can carry to other boards. Its fields are scalars.

        Replays store it under its class attribute `label`, or else under its class's name.
        """
        kind = _as_dataclass(kind, frozen=True)
        self.messages[kind] = getattr(kind, "label", kind.__name__)
        return kind

    def setting(
        self,
        name: str,
        default: Value,
        *,
        min: float | None = None,
        max: float | None = None,
        choices: Iterable[str] = (),
        about: str = "",
    ) -> Setting[Value]:
        """Declare a value that the user can choose, as in `--mod tide:seconds=4`."""
        if not isinstance(name, str) or not name.isidentifier() or name in self.settings:
            raise TetrisError(f"a setting needs a one-word name of its own, not {quote(name)}")
        if not isinstance(default, bool | int | float | str):
            raise TetrisError(f"the default of {name} must be a number, text, True or False")
        setting = self.settings[name] = Setting(name, default, min, max, tuple(choices), about)
        setting.parse(default)
        return setting

    def action(self, name: str, *, key: str = "", label: str = "") -> ModAction:
        """Add a key, which is rebindable and replayed. If `key` is taken, a free one is given."""
        if not isinstance(name, str) or not name.isidentifier() or name in self.actions:
            raise TetrisError(f"an action needs a one-word name of its own, not {quote(name)}")
        if not isinstance(key, str):
            raise TetrisError(f'the key of {name} must be a name, such as "e", not {quote(key)}')
        label = str(label or name.replace("_", " ").capitalize())
        action = self.actions[name] = ModAction(self, name, key.lower(), label)
        return action

    def shape(self, name: str, cells: str | Sequence[str], **more: Any) -> str:
        """Add a shape to the pack, and give back its name. `more` are a shape file's other keys.

        With `weight=0` it is never dealt, except by `board.deal`.
        """
        self.shapes.append({"name": name, "cells": cells} | more)
        return name

    def goal(self, words: str) -> Callable[[Run], Run]:
        """The game is won once a function of `board` is true. `words` are shown to the player."""
        if not isinstance(words, str):
            raise TetrisError('mod.goal needs words, as in @mod.goal("Reach level 5").')

        def declare(is_met: Run) -> Run:
            def check(board: Any) -> None:
                if is_met(board):
                    board.end("Goal reached", won=True)

            self.goals.append(words)
            self.systems.append(Declared(_taking(is_met, "board").__name__, Phase.SCORE, check))
            return is_met

        return declare

    def randomiser(self, deal: Run) -> Run:
        """Choose the pieces, with a function of `(roll, pool, recent)` that gives some names."""
        self.dealer = _taking(deal, "roll", "pool", "recent")
        return deal

    def draw(self, draw: Run) -> Run:
        """Call a function of `(board, canvas)` for each picture. It may only read the board."""
        self.drawings.append(_taking(draw, "board", "canvas"))
        return draw

    def bot(self, kind: type[T]) -> type[T]:
        """Offer a subclass of `Bot`. It goes by its class's name, in lower case."""
        if not isinstance(kind, type) or not hasattr(kind, "judge"):
            raise TetrisError("mod.bot needs a class, as in `class Mine(Bot):`")
        self.bots[kind.__name__.lower()] = kind
        return kind


def _taking(function: Run, *arguments: str) -> Run:
    """Refuse a function with the wrong arguments where it is declared, not when it is run."""
    try:
        inspect.signature(function).bind(*arguments)
    except (TypeError, ValueError):
        name = getattr(function, "__name__", "it")
        raise TetrisError(f"write this as `def {name}({', '.join(arguments)}):`") from None
    if inspect.iscoroutinefunction(function) or inspect.isgeneratorfunction(function):
        raise TetrisError(f"{function.__name__} would never run: leave out `async` and `yield`")
    return function


def _checked_system(run: Run) -> Run:
    if not (isinstance(run, type) and issubclass(run, esper.Processor)):
        return _taking(run, "board")
    process = run().process
    if inspect.signature(process).parameters:
        _taking(process, "board")
    else:
        _taking(process)
    return run


def _as_dataclass(kind: type[T], *, frozen: bool = False) -> type[T]:
    if dataclasses.is_dataclass(kind):
        return kind
    annotated = inspect.get_annotations(kind)
    for name, default in list(vars(kind).items()):
        if name in annotated and isinstance(default, list | dict):
            fresh = functools.partial(copy.deepcopy, default) if default else type(default)
            setattr(kind, name, dataclasses.field(default_factory=fresh))
        elif name not in annotated and name[0] != "_" and not hasattr(default, "__get__"):
            hint = type(default).__name__
            raise TetrisError(f"{kind.__name__}.{name} needs a type, as in `{name}: {hint} = ...`")
    # With slots, assigning to an undeclared field fails instead of being lost in the next copy.
    return dataclasses.dataclass(kind, slots=True, frozen=frozen)
