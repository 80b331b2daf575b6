"""Turns a list of mods into the ordered processors that esper runs."""

import functools
import graphlib
from collections.abc import Callable, Sequence
from typing import Any

import esper

from tetris_ecs.ecs.codecs import Codec
from tetris_ecs.ecs.errors import ModError, suggest
from tetris_ecs.ecs.mod import Mod
from tetris_ecs.ecs.phase import Phase

NO_MOD = Mod(name="engine")  # What is running when no mod is.


class System(esper.Processor):
    """One declared system. It keeps no state, so every world with the same mods shares it."""

    def __init__(self, name: str, phase: Phase, mod: Mod, run: Callable[[Any], None]) -> None:
        self.name = name
        self.phase = phase
        self.mod = mod
        self.run = run

    def process(self, simulation: Any) -> None:
        simulation.running = self.mod
        self.run(simulation)
        if simulation.events:
            simulation.deliver()
        simulation.running = NO_MOD


class Schedule:
    """Everything that the built-ins and a set of mods declare, in running order."""

    def __init__(self, built_ins: tuple[Mod, ...], mods: tuple[Mod, ...]) -> None:
        self.mods = _in_order(mods, {mod.name for mod in built_ins})
        self.systems: list[System] = []
        self.handlers: dict[type, list[tuple[Mod, Callable[[Any, Any], None]]]] = {}
        self.states: dict[type, Codec] = {}
        self.components: dict[type, Codec] = {}
        self.labels: dict[type, str] = {}
        for mod in built_ins + self.mods:
            prefix = "" if mod in built_ins else f"{mod.name}."
            for name, phase, run in mod.systems:
                self.systems.append(System(prefix + name if prefix else mod.name, phase, mod, run))
            for event, handler in mod.handlers:
                self.handlers.setdefault(event, []).append((mod, handler))
            self.states |= mod.states
            self.labels |= {kind: prefix + label for kind, label in mod.messages.items()}
        for mod in self.mods + built_ins:  # Mods first, so a new built-in changes no checksum.
            self.components |= mod.components
        self.actions = frozenset(each.name for mod in self.mods for each in mod.actions.values())
        self.drawings = [(mod, draw) for mod in self.mods for draw in mod.drawings]
        self.dealers = [mod for mod in self.mods if mod.dealer]
        if self.dealers[1:]:
            names = " and ".join(mod.name for mod in self.dealers)
            problem = f"The mods {names} each choose the pieces. Leave only one of them on."
            raise ModError(problem, self.dealers[-1].name)
        self.messages = {label: kind for kind, label in self.labels.items()}
        self.systems.sort(key=lambda system: system.phase)
        self._replace()
        for system in self.systems:
            if system.mod in built_ins:  # These deliver their own events, which saves a call each.
                system.process = system.run  # type: ignore[method-assign, assignment]

    def _replace(self) -> None:
        by_name = {system.name: system for system in self.systems}
        replaced: dict[str, str] = {}
        for mod in self.mods:
            for name, run in mod.replacements.items():
                if name not in by_name:
                    problem = f"replaces {name!r}, which is no system. {suggest(name, by_name)}"
                    raise ModError(f"The mod {mod.name} {problem}", mod.name)
                if name in replaced:
                    both = f"The mods {replaced[name]} and {mod.name} both replace {name!r}."
                    raise ModError(f"{both} Switch one of them off.", mod.name)
                replaced[name] = mod.name
                by_name[name].mod, by_name[name].run = mod, run


@functools.lru_cache(maxsize=16)
def schedule_for(built_ins: tuple[Mod, ...], mods: tuple[Mod, ...]) -> Schedule:
    """The schedule of these mods, worked out once."""
    return Schedule(built_ins, mods)


def _in_order(mods: Sequence[Mod], built_in_names: set[str]) -> tuple[Mod, ...]:
    """Each mod after those that it needs, and otherwise by name."""
    by_name: dict[str, Mod] = {}
    for mod in mods:
        if mod.name in by_name or mod.name in built_in_names:
            raise ModError(f"The name {mod.name!r} is taken. Rename the mod's file.", mod.name)
        by_name[mod.name] = mod
    sorter: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
    for name, mod in sorted(by_name.items()):
        for need in mod.needs:
            if need not in by_name and need not in built_in_names:
                raise ModError(f"The mod {name} needs the mod {need}. Switch that on too.", name)
        sorter.add(name, *(need for need in mod.needs if need in by_name))
    try:
        sorter.prepare()
    except graphlib.CycleError as error:
        cycle = " -> ".join(error.args[1])
        message = f"These mods need each other in a circle: {cycle}. Remove one of those needs."
        raise ModError(message, error.args[1][0]) from None
    ordered: list[Mod] = []
    ready: list[str] = []
    while sorter.is_active():
        ready = sorted([*ready, *sorter.get_ready()])
        ordered.append(by_name[ready[0]])
        sorter.done(ready.pop(0))
    return tuple(ordered)
