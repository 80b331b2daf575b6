"""A world that advances in ticks: its systems, state, events and dice."""

import os
import time
import traceback
from collections.abc import Callable, Container, Mapping
from typing import Any, TypeVar, overload

import esper

from tetris_ecs.ecs.codecs import field_names
from tetris_ecs.ecs.errors import ModError, TetrisError, quote
from tetris_ecs.ecs.schedule import NO_MOD, Schedule
from tetris_ecs.ecs.setting import Setting, Value
from tetris_ecs.ecs.streams import Streams
from tetris_ecs.ecs.world import Entity, World

T = TypeVar("T")

# An event may cause others, but a chain this long, or a flood this large, will never end.
MAX_EVENT_CHAIN = 1_000
MAX_EVENTS = 200_000


class Simulation:
    """What a board is before it knows about blocks.

    Events go through an ordered queue of our own, because esper keeps its handlers in a set, whose
    order changes from one process to the next.
    """

    def __init__(
        self,
        schedule: Schedule,
        seed: int,
        settings: Mapping[Setting[Any], Any],
        idle: Container[str] = (),
    ) -> None:
        """`idle` are built-in systems that could never act in this game, and so are not run."""
        self.world = World()
        self.schedule = schedule
        self.streams = Streams(seed)
        self.ticks = 0
        self.running = NO_MOD
        self.events: list[object] = []
        self.watchers: list[Callable[[object], None]] = []
        self.read_only = False  # It is being drawn.
        self.timings: dict[str, float] | None = None  # Seconds for each system, if they are wanted.
        states = {kind: kind() for kind in schedule.states}
        # Held directly as well, since esper drops its query caches whenever an entity changes.
        self._singletons: dict[Any, Any] = {**states, **settings}
        with self.world:
            self.entity = Entity(esper.create_entity(*states.values()))
            for index, system in enumerate(schedule.systems):
                if system.name not in idle or system.mod in schedule.mods:
                    esper.add_processor(system, priority=-index)

    @overload
    def __getitem__(self, key: Setting[Value]) -> Value: ...
    @overload
    def __getitem__(self, key: type[T]) -> T: ...
    def __getitem__(self, key: Any) -> Any:
        """This board's own instance of a state class, or the value of a setting."""
        try:
            return self._singletons[key]
        except (KeyError, TypeError):
            name = getattr(key, "__name__", quote(key))
            raise TetrisError(
                f"board[{name}] needs a class declared with @mod.state, or a mod.setting"
            ) from None

    def set_state(self, state: Any) -> None:
        """Copy the fields of this into the board's own instance, which systems may be holding."""
        own = self._singletons[type(state)]
        for name in field_names(type(state)):
            if isinstance(value := getattr(state, name), list) and isinstance(
                getattr(own, name), list
            ):
                getattr(own, name)[:] = value
            else:
                object.__setattr__(own, name, value)

    def roll(self, n: int) -> int:
        """A random number from 0 to `n - 1`, from the stream of the mod that is running."""
        if not isinstance(n, int) or n < 1:
            raise TetrisError(f"board.roll needs a whole number of 1 or more, not {quote(n)}")
        self.check_writable()
        return self.streams.roll(self.running.name, n)

    def emit(self, event: object) -> None:
        """Tell every handler of this event's class, once the running system has finished."""
        if self.read_only or esper.current_world != self.world.name:
            self.check_writable()
        if isinstance(event, type):
            raise TetrisError(f"emit an event, not its class: board.emit({event.__name__}())")
        self.events.append(event)

    def check_selected(self) -> None:
        if esper.current_world != self.world.name:
            raise TetrisError(
                "this board is not the one that is running. Use the board that your function was "
                "given, and board.send to reach others"
            )

    def check_writable(self) -> None:
        if self.read_only:
            raise TetrisError("drawing may only read the board. Change it in a system")
        if esper.current_world != self.world.name:
            self.check_selected()

    def process_timed(self, timings: dict[str, float]) -> None:
        """`esper.process`, with a running mean for each system. esper's own rounds to whole ms."""
        for system in self.schedule.systems:
            start = time.perf_counter()
            system.process(self)
            taken = time.perf_counter() - start
            timings[system.name] = 0.95 * timings.get(system.name, taken) + 0.05 * taken

    def deliver(self) -> None:
        """Hand out the waiting events in order, and then those that they cause."""
        handlers, chain, count = self.schedule.handlers, 0, 0
        while events := self.events:
            self.events = []
            for event in events:
                if self.watchers:
                    for watcher in self.watchers:
                        watcher(event)
                if (kind := type(event)) in handlers:
                    for self.running, handler in handlers[kind]:
                        handler(self, event)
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
            place = place_in(mod.path, error)
            return ModError(f"The mod {mod.name} failed{place} {when}: {describe(error)}", mod.name)
        if not mods:
            return None
        names = " or ".join(each.name for each in mods)
        return ModError(
            f"The game's own systems failed {when} ({describe(error)}). The mod {names} may "
            "have changed the board behind its back: `tetris-ecs check` on its file will tell.",
            mods[0].name if len(mods) == 1 else "",
        )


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
