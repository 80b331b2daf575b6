"""A world that advances in ticks: its processors, states, events and random streams."""

import inspect
import os
import time
import traceback
from collections.abc import Callable, Iterable, Mapping
from typing import Any

import esper

from tetris_ecs.ecs.errors import ModError, TetrisError
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.processors import System
from tetris_ecs.ecs.schedule import NO_MOD, Schedule
from tetris_ecs.ecs.setting import Setting
from tetris_ecs.ecs.store import Store
from tetris_ecs.ecs.streams import Streams
from tetris_ecs.ecs.world import Entity, World

# An event may cause others, but a chain this long, or a flood this large, will never end.
MAX_EVENT_CHAIN = 1_000
MAX_EVENTS = 200_000


class Simulation:
    """What an engine is before it knows about blocks. `board` is what its systems are given.

    Events go through an ordered queue of our own, because esper keeps its handlers in a set, whose
    order changes from one process to the next.
    """

    def __init__(
        self,
        schedule: Schedule,
        seed: int,
        settings: Mapping[Setting[Any], Any],
        kinds: Iterable[type],
    ) -> None:
        """`kinds` are the components that the schedule does not declare."""
        self.world = World()
        self.schedule = schedule
        self.settings = settings
        self.streams = Streams(seed)
        self.ticks = 0
        self.running = NO_MOD
        self.system: System | None = None  # Whose turn it is. `running` follows handlers too.
        self.events: list[object] = []
        self.watchers: list[Callable[[object], None]] = []
        self.read_only = False  # It is being drawn.
        self.timings: dict[str, float] | None = None  # Seconds for each system, if they are wanted.
        self.states: dict[type, Any] = {kind: kind() for kind in schedule.states}
        with self.world:
            self.store = Store([*kinds, *schedule.states, *schedule.components], self.before_write)
            self.entity = self.store.create(self.states)
        self.processors: list[esper.Processor] = []

    def add_processors(self) -> None:
        """Make one for each system. The world is selected, since a mod's own code may run."""
        for place, system in enumerate(self.schedule.systems):
            self.running = system.mod
            self.processors.append(system.add_to_world(priority=-place))
        self.running = NO_MOD

    def before_write(self, entity: Entity, kind: type, adding: bool) -> None:
        """A mod is about to put a component on an entity, or take it off. Raise to refuse it."""
        self.store.changed(kind)

    def check_writable(self) -> None:
        """Refuse a change that is made while drawing, or from outside this board's own tick."""
        if self.read_only:
            raise TetrisError(
                "drawing may only read the board, and so may a figure. Change it in a system"
            )
        if esper.current_world != self.world.name:
            raise TetrisError(
                "this board is not the one that is running. Use the board that your function was "
                "given, and board.send to reach others"
            )

    def process_timed(self, board: object, timings: dict[str, float]) -> None:
        """`esper.process`, with a running mean for each system. esper's own rounds to whole ms."""
        esper.clear_dead_entities()
        for system, processor in zip(self.schedule.systems, self.processors, strict=True):
            start = time.perf_counter()
            processor.process(board)
            taken = time.perf_counter() - start
            timings[system.name] = 0.95 * timings.get(system.name, taken) + 0.05 * taken

    def deliver(self, board: object) -> None:
        """Hand out the waiting events in order, and then those that they cause."""
        handlers, chain, count = self.schedule.handlers, 0, 0
        while events := self.events:
            self.events = []
            for event in events:
                for watcher in self.watchers:
                    watcher(event)
                for self.running, handler in handlers.get(type(event), ()):
                    handler(board, event)
            if self.events:
                chain, count = chain + 1, count + len(self.events)
                if chain > MAX_EVENT_CHAIN or count > MAX_EVENTS:
                    name = type(self.events[0]).__name__
                    raise TetrisError(f"an endless chain of {name} events was stopped")
        self.running = NO_MOD

    def as_mod_error(self, error: BaseException) -> ModError | None:
        """The error as the fault of a mod, or None if there are no mods."""
        mod, mods, when = self.running, self.schedule.mods, f"on tick {self.ticks}"
        if mod in mods:
            place, cause = place_in(mod.path, error), describe(error) + _part_of(mod, error)
            return ModError(f"The mod {mod.name} failed{place} {when}: {cause}", mod.name)
        if not mods:
            return None
        names = " or ".join(each.name for each in mods)
        return ModError(
            f"The game's own systems failed {when} ({describe(error)}). The mod {names} may "
            "have changed the board behind its back: `tetris-ecs check` on its file will tell.",
            mods[0].name if len(mods) == 1 else "",
        )


def _part_of(mod: Mod, error: BaseException) -> str:
    """Words for the system, or other declared function, that the error passed through last."""
    declared = {
        "system": [*(each.run for each in mod.systems), *mod.replacements.values()],
        "handler": [handler for _, handler in mod.handlers],
        "grant": mod.grants.values(),
        "randomiser": [mod.dealer.deal] if mod.dealer else [],
        "figure": [figure.read for figure in mod.figures],
        "drawing": mod.drawings,
        "render system": [run for run, _ in mod.renders],
    }
    words = {
        getattr(inspect.unwrap(getattr(run, "process", run)), "__code__", None): (
            f" (in the {noun} {getattr(run, '__name__', '')})"
        )
        for noun, runs in declared.items()
        for run in runs
    }
    passed = [frame.f_code for frame, _ in traceback.walk_tb(error.__traceback__)]
    return next((words[code] for code in reversed(passed) if code in words), "")


def place_in(path: str, error: BaseException) -> str:
    """Words for the last line of this file, or of its package, that the error passed through."""
    own = path.removesuffix("__init__.py") if path.endswith(f"{os.sep}__init__.py") else path
    frames = traceback.walk_tb(error.__traceback__)
    places = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError) and error.filename and error.lineno:
        places.append((error.filename, error.lineno))
    for file, line in reversed(places):
        if own and file.startswith(own):
            return f" at {file}, line {line},"
    return f" in {path}" if path else ""


def describe(error: BaseException) -> str:
    """An error in a few words, with its class unless it is one of ours."""
    if isinstance(error, TetrisError):
        return str(error)
    return f"{type(error).__name__}: {error.msg if isinstance(error, SyntaxError) else error}"
