"""What the inspector draws. The caller has selected the board's world."""

import dataclasses
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

import esper

from tetris_ecs.board.blocks import WALL, Block, Falling, Neighbours, Position
from tetris_ecs.board.board import Board
from tetris_ecs.ecs.codecs import field_names
from tetris_ecs.ecs.world import Entity
from tetris_ecs.render.components import Viewport
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.layout import Layout
from tetris_ecs.render.painter import MEDIUM, Painter
from tetris_ecs.render.skin import faded
from tetris_ecs.render.stack import ROWS_ABOVE

PANEL_WIDTH = 392
_LINE = 19
_SIDES = {"left": (-1, 0), "right": (1, 0), "up": (0, 1), "down": (0, -1)}
_BULKY = ("cells", "blocks", "vanished", "from_ground")


def hidden_rows(board: Board) -> int:
    """How many to show: four, or more in fours if there are blocks in them."""
    return max(4, -(-(board.sight.top() - board.height) // 4) * 4)


def draw_cells(painter: Painter, viewport: Viewport, pointer: tuple[float, float]) -> Entity | None:
    """Hidden rows, coordinates, and the sight of the block under the pointer, which it gives."""
    board, layout, skin = viewport.board, viewport.layout, painter.skin
    rows, (x, y) = board.height + hidden_rows(board), layout.cell_at(*pointer)
    with painter.zoomed(layout.zoom):
        for row in range(board.height, rows):
            strip = layout.cell_box(0, row)._replace(width=layout.well.width)
            painter.outline(strip, faded(skin.line, 0.7), 0, 1)
            for entity in board.sight.row(row) if row >= board.height + ROWS_ABOVE else ():
                box = layout.cell_box(*board.get(entity, Position))
                color, pattern = skin.block_look(board.get(entity, Block), board.setup.pack)
                painter.block(box.x, box.y, layout.cell, faded(color, 0.55), pattern)
        every = next(
            step for step in (1, 2, 5, 10, 20, 200) if step * layout.cell >= 20 or step > 20
        )
        for row in range(0, rows, every):
            left, middle = layout.well.x - 9, layout.cell_box(0, row).mid_y
            painter.text(str(row), left, middle, skin.quiet, align="right")
        for column in range(0, board.width, every):
            middle, under = layout.cell_box(column, 0).mid_x, layout.well.bottom + 14
            painter.text(str(column), middle, under, skin.quiet, align="centre")
        if not (0 <= x < board.width and 0 <= y < rows):
            return None
        painter.outline(layout.cell_box(x, y), skin.text, 4)
        falling = [each for each in board.falling if board.get(each, Position) == (x, y)]
        block = falling[0] if falling else board.at(x, y)
        if block is None or block is WALL:
            return None
        _draw_sight(painter, board, layout, block)
        return block


def _draw_sight(painter: Painter, board: Board, layout: Layout, block: Entity) -> None:
    """The lines follow the component itself, so they would show if it were wrong."""
    start, color = layout.cell_box(*board.get(block, Position)), painter.skin.text
    for side, (dx, dy) in _SIDES.items():
        seen = getattr(board.get(block, Neighbours), side)
        if seen is WALL:
            end = start.mid_x + dx * layout.cell / 2, start.mid_y - dy * layout.cell / 2
        elif board.has(seen, Position):
            box = layout.cell_box(*board.get(seen, Position))
            end = box.mid_x, box.mid_y
        else:
            continue
        painter.line((start.mid_x, start.mid_y), end, color, 3)
        painter.disc(Box(*end, 0, 0).inset(-5), painter.skin.danger if seen is WALL else color)


def words_for(value: Any) -> str:
    """A component or an event on one line."""
    if not (dataclasses.is_dataclass(value) or hasattr(value, "_fields")):
        return type(value).__name__
    parts = [type(value).__name__]
    for name in field_names(type(value)):
        field = getattr(value, name)
        if name == "intent":
            parts.append(f"{field.move} by {field.source}")
        elif name not in _BULKY:
            parts.append(f"{name}={field.value if isinstance(field, Enum) else field}"[:80])
    return " ".join(parts)


def draw_panel(
    painter: Painter,
    board: Board,
    state: str,
    events: Sequence[tuple[int, object]],
    block: Entity | None,
) -> None:
    skin, area = painter.skin, painter.area
    card = area.trimmed(left=area.width - PANEL_WIDTH, top=12, right=12, bottom=52)
    painter.card(card)
    box = card.inset(16)
    painter.text(f"Tick {board.ticks:,}", box.x, box.y + 8, skin.text, MEDIUM, bold=True)
    painter.text(state, box.right, box.y + 8, skin.accent, align="right")
    y = _draw_systems(painter, board, box.trimmed(top=36))
    if block is None:
        states = [words_for(board[kind]) for mod in board.schedule.mods for kind in mod.states]
        title, lines = "BOARD", [*states, "Point at a block to see its components."]
    else:
        components: tuple[object, ...] = esper.components_for_entity(block)
        first = (Position, Block, Neighbours, Falling)
        ordered = sorted(components, key=lambda c: (*first, type(c)).index(type(c)))
        title, lines = f"BLOCK {block}", [words_for(each) for each in ordered]
    wrapped = [line for each in lines for line in painter.wrap(each, box.width)]
    _draw_lines(painter, box._replace(y=y, height=8 * _LINE), title, wrapped)
    recent = (f"{tick}  {words_for(event)}" for tick, event in reversed(events))
    _draw_lines(painter, box.trimmed(top=y + 8.5 * _LINE - box.y), "EVENTS", recent)


def _draw_systems(painter: Painter, board: Board, box: Box) -> float:
    """Many systems go in two columns. Gives the y under them."""
    skin, systems = painter.skin, board.schedule.systems
    columns = 1 if len(systems) <= 16 else 2
    rows, width = min(16, -(-len(systems) // columns)), box.width / columns
    for index, system in enumerate(systems[: rows * columns]):
        x, y = box.x + index // rows * width, box.y + index % rows * _LINE
        if columns == 1 and (not index or system.phase is not systems[index - 1].phase):
            painter.text(system.phase.name, x, y, skin.quiet, bold=True)
        modded = system.mod in board.schedule.mods
        replaced = modded and not system.name.startswith(f"{system.mod.name}.")
        name = f"{system.name} ({system.mod.name})" if replaced else system.name
        indent, color = 100 * (columns == 1), skin.accent if modded else skin.text
        painter.text(name, x + indent, y, color, room=width - indent - 64)
        micros = (board.timings or {}).get(system.name, 0) * 1e6
        painter.text(f"{micros:.1f} µs", x + width - 4, y, skin.quiet, align="right")
    return box.y + (rows + 0.5) * _LINE


def _draw_lines(painter: Painter, box: Box, title: str, lines: Iterable[str]) -> None:
    painter.text(title, box.x, box.y, painter.skin.quiet, bold=True)
    for index, line in zip(range(1, int(box.height / _LINE + 0.5)), lines, strict=False):
        painter.text(line, box.x, box.y + index * _LINE, painter.skin.text, room=box.width)
