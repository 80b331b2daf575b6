"""Puts everything that the built-ins and a set of mods declare into running order."""

import functools
import graphlib
from collections.abc import Callable, Collection, Sequence
from enum import Enum
from pathlib import Path
from typing import Any, NamedTuple

from tetris_ecs.engine.ecs.codecs import Codec
from tetris_ecs.engine.ecs.declaring import is_processor
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import Declared
from tetris_ecs.engine.modding.direct_calls import may_call_esper
from tetris_ecs.engine.modding.mod import DECLARED_IN, Mod
from tetris_ecs.rules.errors import ModError, suggest

Grants = dict[Enum, tuple[Mod, Callable[[Any, Any, Any], bool]]]  # By move.

NO_MOD = Mod(name="engine")  # Stands for the running mod when none is running.


class BuiltIn(NamedTuple):
    """A built-in mod, with the flags that a mod which replaces it inherits."""

    mod: Mod
    serves_players: bool = False  # A piece that it spawns goes to a player who has none.
    leads_its_phase: bool = False  # It runs before the phase's own work has begun.


class System:
    """A declared system, in its place in a tick."""

    def __init__(
        self, name: str, phase: Phase, mod: Mod, declared: Declared, built_in: BuiltIn
    ) -> None:
        """`built_in` is the built-in that this system is or replaces, or else `_NO_BUILT_IN`."""
        self.name = name
        self.phase = phase
        self.mod = mod
        self.declared = declared
        self.built_in = built_in
        self.is_class = is_processor(declared.run)
        inherited = [each.again_after for _, each in built_in.mod.systems]
        self.again_after = declared.again_after or next(iter(inherited), None)
        # Each event by which it makes an earlier system run again, with that one's place.
        self.second_turns: list[tuple[type, int]] = []


_NO_BUILT_IN = BuiltIn(NO_MOD)


class Schedule:
    """The systems, handlers and data of a set of mods, in order.

    Boards with those mods share it.
    """

    def __init__(self, built_ins: tuple[BuiltIn, ...], mods: tuple[Mod, ...]) -> None:
        self.mods = _in_order(mods, {each.mod.name for each in built_ins})
        self.may_call_esper = any(map(may_call_esper, self.mods))
        self.systems: list[System] = []
        self.handlers: dict[type, list[tuple[Mod, Callable[[Any, Any], None]]]] = {}
        self.grants: Grants = {}
        self._mods_grants: Grants = {}
        self.states: dict[type, Codec] = {}
        self.components: dict[type, Codec] = {}
        self.labels: dict[type, str] = {}
        stand_ins = _stand_ins(built_ins, self.mods)
        for built_in in built_ins:
            self._add(stand_ins.get(built_in.mod.name, built_in.mod), built_in)
        for mod in self.mods:
            if not mod.replaces:
                self._add(mod, _NO_BUILT_IN)
        self.grants |= self._mods_grants
        for mod in (*self.mods, *(each.mod for each in built_ins)):
            self.states |= mod.states
            self.components |= mod.components
        actions = [action for mod in self.mods for action in mod.actions.values()]
        self.actions = frozenset(action.name for action in actions)
        self.repeating = frozenset(action.name for action in actions if action.repeat)
        self.changing_piece = tuple(action.name for action in actions if action.changes_piece)
        self.drawings = [(mod, draw) for mod in self.mods for draw in mod.drawings]
        self.renders = [(mod, *render) for mod in self.mods for render in mod.renders]
        self.figures = [(mod, figure) for mod in self.mods for figure in mod.figures]
        self.saved = {saved_key(mod, kind): kind for mod in self.mods for kind in mod.saved}
        shown: dict[str, Mod] = {}
        for mod, figure in self.figures:
            if figure.label in shown:
                raise _clash(shown[figure.label], mod, f"have the figure {figure.label!r}")
            shown[figure.label] = mod
        self.dealers = [mod for mod in self.mods if mod.dealer is not None]
        if self.dealers[1:]:
            names = " and ".join(mod.name for mod in self.dealers)
            problem = f"The mods {names} each choose the pieces. Leave only one of them on."
            raise ModError(problem, self.dealers[-1].name)
        self.messages = {label: kind for kind, label in self.labels.items()}
        self.systems.sort(key=lambda system: system.phase)
        self._replace_systems(stand_ins)
        unlisted = [kind for each in built_ins for kind in each.mod.unlisted_components]
        for system in self.systems:
            system.declared = system.declared.with_classes(self.own_class)
            self._check_data(system, {*self.components, *self.states, *unlisted})
        serving = {each.mod.name for each in built_ins if each.serves_players}
        self.spawners = [mod for mod in self.mods if serving & {mod.replaces, *mod.replacements}]
        self._plan_second_turns()

    def _add(self, mod: Mod, built_in: BuiltIn) -> None:
        """Add a mod's declarations. `built_in` is the built-in that it is or replaces, if any."""
        prefix = "" if mod is built_in.mod else f"{mod.name}."
        for phase, declared in mod.systems:
            name = prefix + declared.run.__name__ if prefix else mod.name
            self.systems.append(System(name, phase, mod, declared, built_in))
        for event, handler in mod.handlers:
            self.handlers.setdefault(event, []).append((mod, handler))
        for move, grant in mod.grants.items():
            if move in built_in.mod.grants:  # A copy gives way to a mod, as the built-in would.
                self.grants[move] = mod, grant
            elif move in self._mods_grants:
                raise _clash(self._mods_grants[move][0], mod, f"grant Move.{move.name}")
            else:
                self._mods_grants[move] = mod, grant
        self.labels |= {kind: prefix + label for kind, label in mod.messages.items()}

    def _replace_systems(self, stand_ins: dict[str, Mod]) -> None:
        places = {system.name: place for place, system in enumerate(self.systems)}
        replaced = dict(stand_ins)
        for mod in self.mods:
            for name, declared in mod.replacements.items():
                if name in replaced:
                    raise _clash(replaced[name], mod, f"replace {name!r}")
                if name not in places:
                    problem = f"replaces {name!r}, which is no system. {suggest(name, places)}"
                    raise ModError(f"The mod {mod.name} {problem}", mod.name)
                replaced[name], old = mod, self.systems[places[name]]
                self.systems[places[name]] = System(name, old.phase, mod, declared, old.built_in)

    def _check_data(self, system: System, kinds: Collection[type]) -> None:
        """Refuse a system that asks for data this game can never have. `kinds` can be queried."""
        problems = [
            f"asks for the state {kind.__name__}, which no mod of this game declares. For a "
            f"component, use Query[{kind.__name__}] or When.any({kind.__name__})"
            for kind in system.declared.states
            if kind not in self.states
        ]
        problems += [
            f"looks for {kind.__name__}, which is no component of this game. Declare it with "
            "@mod.component or, if it is an event, hear it with @mod.on"
            for kind in system.declared.components
            if kind not in kinds
        ]
        if system.again_after is not None and system.again_after in kinds:
            problems.append(f"has again_after={system.again_after.__name__}, which is no event")
        if problems:
            raise ModError(f"The system {system.name} {problems[0]}.", system.mod.name)

    def _plan_second_turns(self) -> None:
        """Note on each system the earlier ones that its events make run again.

        There are none from `Phase.SCORE` on, since what comes so late counts a tick later.
        """
        for place, system in enumerate(self.systems):
            for later in self.systems[place + 1 :]:
                if system.again_after is not None and later.phase < Phase.SCORE:
                    later.second_turns.append((system.again_after, place))

    def own_class(self, kind: Any) -> Any:
        """This schedule's own version of a state or component class whose file was loaded twice."""
        if not isinstance(kind, type) or kind in self.states or kind in self.components:
            return kind
        if file := DECLARED_IN.get(kind):
            for own in (*self.states, *self.components):
                is_same_file = Path(DECLARED_IN[own]).name == Path(file).name
                if is_same_file and own.__qualname__ == kind.__qualname__:
                    return own
        return kind


def replaceable(built_ins: Sequence[BuiltIn]) -> dict[str, Mod]:
    """The built-ins that a mod may replace, by name. The others only declare shared data."""
    return {mod.name: mod for mod, *_ in built_ins if not mod.states and not mod.messages}


def _stand_ins(built_ins: Sequence[BuiltIn], mods: Sequence[Mod]) -> dict[str, Mod]:
    """The mods that take over a whole built-in, by its name."""
    known, found = replaceable(built_ins), dict[str, Mod]()
    for mod in mods:
        if not (name := mod.replaces):
            continue
        if name not in known:
            problem = f"replaces {name!r}, which is no built-in. {suggest(name, known)}"
            raise ModError(f"The mod {mod.name} {problem}", mod.name)
        if name in found:
            raise _clash(found[name], mod, f"replace {name!r}")
        found[name] = mod
    return found


def _clash(first: Mod, second: Mod, conflict: str) -> ModError:
    both = f"The mods {first.name} and {second.name} both {conflict}."
    return ModError(f"{both} Switch one of them off.", second.name)


@functools.lru_cache(maxsize=16)
def schedule_for(built_ins: tuple[BuiltIn, ...], mods: tuple[Mod, ...]) -> Schedule:
    """The cached schedule of these mods."""
    return Schedule(built_ins, mods)


def saved_key(mod: Mod, kind: type) -> str:
    """The name of a saved state, in a replay and in the player's progress."""
    return f"{mod.name}.{kind.__name__}"


def needed_among(names: Collection[str], mod: Mod, need: str) -> str:
    """The name, among these, of the mod that meets a need, or "" if none does.

    It prefers a mod of the same bundle, then that exact name, and then another bundle's mod if only
    one bundle has it.
    """
    in_bundles = [name for name in names if name.partition(".")[2] == need]
    wanted = (f"{mod.bundle}.{need}", need, *(in_bundles if len(in_bundles) == 1 else ()))
    # It may name its own bundle, which has another key here.
    wanted += (f"{mod.bundle}.{need.partition('.')[2]}",)
    return next((name for name in wanted if name in names and name != mod.name), "")


def _in_order(mods: Sequence[Mod], built_in_names: set[str]) -> tuple[Mod, ...]:
    """The mods sorted so that each follows those that it needs, and otherwise by name."""
    by_name: dict[str, Mod] = {}
    for mod in mods:
        if mod.name in by_name:
            raise ModError(f"The name {mod.name!r} is taken. Rename the mod's file.", mod.name)
        by_name[mod.name] = mod
    sorter: graphlib.TopologicalSorter[str] = graphlib.TopologicalSorter()
    for name, mod in sorted(by_name.items()):
        sorter.add(name)
        for need in mod.needs:
            if found := needed_among(by_name, mod, need):
                sorter.add(name, found)
            elif need not in built_in_names:
                raise ModError(f"The mod {name} needs the mod {need}. Switch that on too.", name)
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
