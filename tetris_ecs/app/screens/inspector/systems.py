"""The inspector's list of systems, and the words for what one has declared."""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.schedule import System
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_list, tr_number
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import faded

LINE = 19
_MOST_ROWS = 16
_ASLEEP = tr_context("of a system that did not run", "asleep")


def declaration_of(system: System) -> list[str]:
    """The lines that say when a system runs, and what its queries and its states are."""
    declared = system.declared
    when = tr_join(tr_context("between two conditions", " or "), map(str, declared.when))
    lines = [tr("Runs when {condition}", condition=when) if when else tr("Runs on every tick")]
    if system.again_after is not None:
        lines.append(tr("Runs again after a late {event}", event=system.again_after.__name__))
    for kinds in declared.wants:
        if isinstance(kinds, tuple):
            lines.append(f"Query[{', '.join(kind.__name__ for kind in kinds)}]")
    if states := [kind.__name__ for kind in declared.wants if isinstance(kind, type)]:
        lines.append(tr("States: {names}", names=tr_list(states)))
    return lines if declared.wants else [*lines, tr("Declares no data, and asks the board for it")]


def _in_microseconds(seconds: float) -> str:
    return tr_join(" ", (tr_number(seconds * 1e6, ".1f"), "µs"))


def draw_systems(
    painter: Painter, board: Board, box: Box, pointer: tuple[float, float]
) -> tuple[float, System | None]:
    """Draw the list of systems. Returns the y below it, and the system under the pointer."""
    skin, world, pointed = painter.skin, world_of(board), None
    systems, timings = world.schedule.systems, world.timings or {}
    columns = 1 if len(systems) <= _MOST_ROWS else 2
    rows, width = min(_MOST_ROWS, -(-len(systems) // columns)), box.width / columns
    for index, system in enumerate(systems[: rows * columns]):
        x, y = box.x + index // rows * width, box.y + index % rows * LINE
        if (row := Box(x - 4, y - LINE / 2, width + 4, LINE)).holds(*pointer):
            pointed = system
            painter.panel(row, faded(skin.accent, 0.18), 4)
        if columns == 1 and (not index or system.phase is not systems[index - 1].phase):
            painter.text(system.phase.name, x, y, skin.quiet, bold=True)
        modded = system.mod in world.schedule.mods
        replaced = modded and not system.name.startswith(f"{system.mod.name}.")
        name = f"{system.name} ({system.mod.name})" if replaced else system.name
        indent, color = 100 if columns == 1 else 0, skin.accent if modded else skin.text
        painter.text(name, x + indent, y, color, room=width - indent - 64)
        if (turn := timings.get(system.name)) is not None:
            taken = _ASLEEP if turn.slept else _in_microseconds(turn.seconds)
            painter.text(taken, x + width - 4, y, skin.quiet, align="right", room=60)
    return box.y + (rows + 0.5) * LINE, pointed
