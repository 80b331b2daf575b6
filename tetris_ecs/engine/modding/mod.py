"""`Mod`: the one way to add anything to the game. The built-in systems use it too."""

import functools
import os
import sys
import weakref
from collections.abc import Callable, Iterable, Sequence
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple, dataclass_transform, overload

from tetris_ecs.engine.ecs.codecs import Codec, codec_for, holds_entity
from tetris_ecs.engine.ecs.declaring import (
    Run,
    T,
    as_dataclass,
    checked_system,
    checked_totals,
    taking,
)
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Declared, When, checked_declaration
from tetris_ecs.engine.modding.action import ModAction, keys_asked_for
from tetris_ecs.engine.modding.assets import Image, Sound, find_asset
from tetris_ecs.engine.modding.figure import USUAL_FIGURES, Figure, Rank
from tetris_ecs.engine.modding.presentation import Presentation
from tetris_ecs.engine.modding.results import ResultPart
from tetris_ecs.engine.modding.setting import Setting, Value
from tetris_ecs.engine.modding.wording import label_from, title_from
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.translatable import as_text, authored, tr

# The file of each state and component. A file that is both imported and loaded by path makes each
# of its classes twice, and this is how `Schedule.own_class` matches them up.
DECLARED_IN: weakref.WeakKeyDictionary[type, str] = weakref.WeakKeyDictionary()


MOST_HISTORY = 1_000

ModSource = str | tuple[tuple[str, str], ...]  # A file's text, or each path and text of a package.


class ModRandomiser(NamedTuple):
    """A randomiser as its mod declared it."""

    deal: Callable[..., Sequence[str]]
    history: int  # How many names it is shown.
    takes_board: bool


def _result_part(parts: list[ResultPart], verb: str, title: str) -> Callable[[Run], Run]:
    """A decorator that adds a function to a mod's cards or charts."""
    if not isinstance(title, str) or not 0 < len(title) <= 60:
        raise TetrisError(f'mod.{verb} needs a short title, as in @mod.{verb}("Chains").')

    def declare(read: Run) -> Run:
        parts.append(ResultPart(title, taking(read, "board", may_yield=verb == "chart")))
        return read

    return declare


class Mod:
    """A set of additions to the game: systems, event handlers, components, settings and more.

    Make one at the top of a file, and declare things with its decorators. It holds no state of any
    game, so all boards share it.

    `needs` names mods that are brought in and run first. `replaces` names a built-in, such as
    "lock", whose systems, handlers, place in the order and random stream this mod takes over.
    `title` is what the menus call it. `no_bots` says why only its own bots can play with it.
    """

    def __init__(
        self,
        *,
        needs: Iterable[str] = (),
        name: str = "",
        replaces: str = "",
        title: str = "",
        no_bots: str = "",
    ) -> None:
        if not isinstance(title, str) or not isinstance(no_bots, str):
            raise TetrisError('title and no_bots are text, as in no_bots="they see no colours"')
        if not isinstance(replaces, str):
            raise TetrisError(f'replaces is one name, such as "lock", not {quote(replaces)}')
        caller = sys._getframe(1).f_globals
        self.path = str(caller.get("__file__") or "")
        self.name = name or Path(self.path).stem or "mod"  # A mod takes its file's name.
        self.needs = (needs,) if isinstance(needs, str) else tuple(needs)
        self.replaces = replaces
        self._title = title
        self.no_bots = no_bots
        self.about = ""
        self.bundle = ""  # The key of the bundle that it came in.
        self.bundle_version = ""
        self.data_hash = ""  # A hash of the other files that it may read, if it has any.
        self.original_path = ""  # For an archived version: where its file was.
        self.packaged = False  # It is imported from an installed package.
        self.source: ModSource | None = None
        self.systems: list[tuple[Phase, Declared]] = []
        self.replacements: dict[str, Declared] = {}
        self.handlers: list[tuple[type, Callable[[Any, Any], None]]] = []
        self.grants: dict[Enum, Callable[[Any, Any, Any], bool]] = {}
        self.states: dict[type, Codec] = {}
        self.saved: dict[type, tuple[str, ...]] = {}  # Each with its fields that are totals.
        self.components: dict[type, Codec] = {}
        self.unlisted_components: tuple[type, ...] = ()  # A snapshot stores these without a codec.
        self.messages: dict[type, str] = {}
        self.settings: dict[str, Setting[Any]] = {}
        self.actions: dict[str, ModAction] = {}
        self.shapes: list[dict[str, Any]] = []
        self.goals: list[str] = []
        self.drawings: list[Callable[[Any, Any], None]] = []
        self.renders: list[tuple[Any, bool]] = []  # Each with whether it is under the blocks.
        self.figures: list[Figure] = []
        self.results: list[ResultPart] = []
        self.charts: list[ResultPart] = []
        self.assets: list[Image | Sound] = []
        self.presentations: list[Presentation] = []
        self.dealer: ModRandomiser | None = None
        self.bots: dict[str, type] = {}
        self.judges: list[Callable[[Any], float]] = []
        self.predictors: list[Callable[[Any, Any], Iterable[float | None]]] = []

    @property
    def title(self) -> str:
        """The mod's name in the menus: the `title` that it was given, or else its name in words."""
        title = self._title or title_from(self.name.removeprefix(f"{self.bundle}."))
        return authored(title, self.path)

    def system(
        self, phase: Phase, *, when: When | Sequence[When] = (), again_after: type | None = None
    ) -> Callable[[Run], Run]:
        """Run a function of `board`, or an `esper.Processor` subclass, once every tick.

        Annotate any further argument with the state or the `Query` that it is to be passed. With
        `when`, the system is skipped unless one of those conditions holds. If a later system emits
        the event `again_after` before `Phase.SCORE`, this one is run again at once.
        """
        if not isinstance(phase, Phase):
            raise TetrisError("mod.system needs a phase, as in @mod.system(Phase.SPAWN).")

        def declare(run: Run) -> Run:
            self.systems.append((phase, checked_declaration(run, when, again_after)))
            return run

        return declare

    def replace(self, name: str, *, when: When | Sequence[When] = ()) -> Callable[[Run], Run]:
        """Run a system in place of the one with this name, such as "gravity"."""
        if not isinstance(name, str):
            raise TetrisError('mod.replace needs a name, as in @mod.replace("gravity").')

        def declare(run: Run) -> Run:
            self.replacements[name] = checked_declaration(run, when)
            return run

        return declare

    def on(self, event: type) -> Callable[[Run], Run]:
        """Call a function of `(board, event)` for each event of this class."""
        if not isinstance(event, type):
            raise TetrisError("mod.on needs an event class, as in @mod.on(LinesCleared).")

        def declare(handler: Run) -> Run:
            self.handlers.append((event, taking(handler, "board", "event")))
            return handler

        return declare

    def grant(self, move: Enum) -> Callable[[Run], Run]:
        """Carry out intents of this move with a function of `(board, piece, intent)`.

        The function returns whether the move was made. It is used in place of the built-in one.
        """
        if not isinstance(move, Enum) or type(move).__name__ != "Move":
            raise TetrisError("mod.grant needs a move, as in @mod.grant(Move.TURN).")

        def declare(grant: Run) -> Run:
            self.grants[move] = taking(grant, "board", "piece", "intent")
            return grant

        return declare

    @overload
    def state(self, kind: type[T]) -> type[T]: ...
    @overload
    def state(
        self, *, saved: bool = False, totals: Iterable[str] = ()
    ) -> Callable[[type[T]], type[T]]: ...
    @dataclass_transform()
    def state(self, kind: Any = None, *, saved: bool = False, totals: Iterable[str] = ()) -> Any:
        """Declare data of which each board has one instance, read by `board[kind]`.

        Every field needs a default. In the window, a `saved` state lasts from each game to the
        next. If two games change a number in it, the larger change wins, or for the fields named in
        `totals` both count.
        """
        if kind is None:
            return functools.partial(self.state, saved=saved, totals=totals)
        kind = as_dataclass(kind)
        try:
            kind()
        except TypeError:
            raise TetrisError(f"every field of the state {kind.__name__} needs a default") from None
        self.states[kind] = codec_for(kind)
        DECLARED_IN[kind] = self.path
        if saved:
            if holds_entity(kind):
                raise TetrisError(f"{kind.__name__} is saved, and an Entity ends with its game")
            self.saved[kind] = checked_totals(kind, totals)
        elif totals:
            raise TetrisError("only a saved state has totals. Give saved=True too")
        return kind

    @dataclass_transform()
    def component(self, kind: type[T]) -> type[T]:
        """Declare data that can be put on an entity with `board.add`."""
        kind = as_dataclass(kind)
        self.components[kind] = codec_for(kind)
        DECLARED_IN[kind] = self.path
        return kind

    @dataclass_transform(frozen_default=True)
    def message(self, kind: type[T]) -> type[T]:
        """Declare an event that `board.send` can carry to other boards. Its fields are scalars.

        Replays store it under its class attribute `label`, or else under its class's name.
        """
        kind = as_dataclass(kind, frozen=True)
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
        options = tuple(authored(e, self.path) if isinstance(e, str) else e for e in choices)
        label, about = authored(label_from(name), self.path), authored(as_text(about), self.path)
        setting = self.settings[name] = Setting(name, default, min, max, options, about, label)
        setting.parse(default)
        return setting

    def action(
        self,
        name: str,
        *,
        key: str | Sequence[str] = "",
        label: str = "",
        repeat: bool = False,
        changes_piece: bool = False,
    ) -> ModAction:
        """Add a key, which the player can rebind and replays record.

        `key` is one or several, such as `["space", "click"]`. If the game has another use for them,
        a free one is given. With `repeat`, it counts as pressed again and again while it is held.
        With `changes_piece`, bots and `placements()` try what it makes of the piece in play.
        """
        if not isinstance(name, str) or not name.isidentifier() or name in self.actions:
            raise TetrisError(f"an action needs a one-word name of its own, not {quote(name)}")
        label = authored(as_text(label or label_from(name)), self.path)
        keys = keys_asked_for(name, key)
        action = self.actions[name] = ModAction(self, name, keys, label, repeat, changes_piece)
        return action

    def shape(self, name: str, cells: str | Sequence[str], **more: Any) -> str:
        """Add a shape to the pack, and return its name. `more` are a shape file's other keys.

        With `weight=0` it is never dealt, except by `board.deal`.
        """
        self.shapes.append({"name": name, "cells": cells} | more)
        return name

    def goal(self, words: str) -> Callable[[Run], Run]:
        """Win the game once a function of `board` is true. `words` are shown to the player."""
        if not isinstance(words, str):
            raise TetrisError('mod.goal needs words, as in @mod.goal("Reach level 5").')

        def declare(is_met: Run) -> Run:
            @functools.wraps(is_met)  # So that an error names the mod's own function.
            def check(board: Any) -> None:
                if is_met(board):
                    board.end(tr("Goal reached"), won=True)

            taking(is_met, "board")
            self.goals.append(words)
            self.systems.append((Phase.SCORE, Declared(check)))
            return is_met

        return declare

    def figure(
        self,
        label: str,
        rank: Rank | None = None,
        text: Callable[[Any], object] | str | None = None,
        *,
        replaces: str = "",
        unranked: Callable[[Any], str] | None = None,
    ) -> Callable[[Run], Run]:
        """Show the number that a function of `board` returns, beside the board and in the results.

        `text` formats it, and `rank` orders the high scores by it. It takes the place of the
        "score", "lines" or "level" that it `replaces`, or whose label it has. `unranked` is a
        function of `board` that says why this game earns no high score or medal, or returns "".
        """
        if not isinstance(label, str) or not 0 < len(label) <= 40:
            raise TetrisError('mod.figure needs a short label, as in @mod.figure("Best chain").')
        if any(figure.label == label for figure in self.figures):
            raise TetrisError(f"this mod has a figure {quote(label)} already")
        if label.lower() in USUAL_FIGURES:
            replaces = replaces or label.lower()
        why_not = None if unranked is None else taking(unranked, "board")

        def declare(read: Run) -> Run:
            self.figures.append(Figure(label, taking(read, "board"), rank, text, replaces, why_not))
            return read

        return declare

    def result(self, label: str) -> Callable[[Run], Run]:
        """Fill a small card of the results, with a function of `board`.

        It returns a number or text, or that and a remark to go under it, or None for no card.
        """
        return _result_part(self.results, "result", label)

    def chart(self, title: str) -> Callable[[Run], Run]:
        """Fill the large card of the results with the `ChartRow`s that a function of `board` gives.

        The first chart that has any rows is shown.
        """
        return _result_part(self.charts, "chart", title)

    @overload
    def randomiser(self, deal: Run) -> Run: ...
    @overload
    def randomiser(self, *, history: int = 2) -> Callable[[Run], Run]: ...
    def randomiser(self, deal: Any = None, *, history: int = 2) -> Any:
        """Choose the pieces, with a function of `(roll, pool, recent)` that returns some names.

        `recent` has the last `history` names dealt. To use a state, take `board` as a fourth
        argument.
        """
        if not isinstance(history, int) or not 1 <= history <= MOST_HISTORY:
            raise TetrisError(f"history is from 1 to {MOST_HISTORY:,} pieces, not {quote(history)}")
        if deal is None:
            return functools.partial(self.randomiser, history=history)
        try:
            self.dealer = ModRandomiser(taking(deal, "roll", "pool", "recent"), history, False)
        except TetrisError as error:
            try:
                self.dealer = ModRandomiser(
                    taking(deal, "roll", "pool", "recent", "board"), history, True
                )
            except TetrisError:
                raise error from None
        return deal

    def draw(self, draw: Run) -> Run:
        """Call a function of `(board, canvas)` to draw on the board. It may only read the board."""
        self.drawings.append(taking(draw, "board", "canvas"))
        return draw

    @overload
    def render(self, run: Run) -> Run: ...
    @overload
    def render(self, *, under: bool = False) -> Callable[[Run], Run]: ...
    def render(self, run: Any = None, *, under: bool = False) -> Any:
        """Draw with arcade or a shader, over the blocks or `under` them, once every frame.

        It is a function of `(board, view)`, or an `esper.Processor`, and may only read the board.
        """
        if run is None:
            return functools.partial(self.render, under=under)
        self.renders.append((checked_system(run, "board", "view"), bool(under)))
        return run

    def image(self, file: str | os.PathLike[str]) -> Image:
        """Declare and return a picture from the `assets` folder, for `canvas.image` or a `Card`."""
        self.assets.append(image := Image(find_asset(file, self.path)))
        return image

    def sound(self, file: str | os.PathLike[str]) -> Sound:
        """Declare an Ogg Vorbis or WAV file from `assets`, and return it for `board.play`."""
        self.assets.append(sound := Sound(find_asset(file, self.path)))
        sound.check()
        return sound

    def presentation(
        self,
        title: str = "",
        about: str = "",
        *,
        theme: str = "",
        tune: str = "",
        backdrop: str = "",
        tempo: float | None = None,
    ) -> Presentation:
        """Declare a look, a tune and a beat, by their files' names, for `board.present`."""
        self.presentations.append(made := Presentation(title, about, theme, tune, backdrop, tempo))
        return made

    def judge(self, worth: Run) -> Run:
        """Tell the bots how good a board is, with a function of `board`. Higher is better.

        They try each placement on a copy of the game, and play the one that leaves the best board.
        """
        self.judges.append(taking(worth, "board"))
        return worth

    def predict(self, worths: Run) -> Run:
        """Judge placements without playing them, in a game that is too large to copy for each.

        It is a function of `(board, placements)`, and returns or yields a number for each.
        """
        self.predictors.append(taking(worths, "board", "placements", may_yield=True))
        return worths

    def bot(self, kind: type[T]) -> type[T]:
        """Offer a subclass of `Bot` as a player. Its name is that of its class, in lower case."""
        if not isinstance(kind, type) or not hasattr(kind, "judge"):
            raise TetrisError("mod.bot needs a class, as in `class Mine(Bot):`")
        self.bots[kind.__name__.lower()] = kind
        return kind
