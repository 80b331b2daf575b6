"""The inspector's panel: the systems, the entities and the latest events."""

import dataclasses
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

from tetris_ecs.board.blocks import Block, Falling, Neighbours, Position
from tetris_ecs.board.board import Board
from tetris_ecs.board.piece import KEPT_PIECE_KINDS, Fall, InPlay, LockTimer, Piece
from tetris_ecs.board.player import Intents
from tetris_ecs.board.world import world_of
from tetris_ecs.ecs.codecs import field_names
from tetris_ecs.ecs.entity import Entity
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import MEDIUM, Painter

PANEL_WIDTH = 392
_LINE = 19
_ENTITY_LINES = 12
_INDENT = "      "
_FIRST = (Position, Block, Neighbours, Falling, *KEPT_PIECE_KINDS, Fall, LockTimer)
# Fields that are left out, for room.
_ALWAYS_BULKY = ("cells", "blocks", "vanished", "from_ground", "piece")
_BULKY: dict[type, tuple[str, ...]] = {
    Piece: ("serial", "dealt_rotation", "turn", "kick", "dropped", "stopped"),
    InPlay: (),
    Block: (),
}

Sections = list[tuple[str, list[str]]]  # Each has a title and lines.


def words_for(value: Any) -> str:
    """A component or an event on one line."""
    if not (dataclasses.is_dataclass(value) or hasattr(value, "_fields")):
        return type(value).__name__
    parts, bulky = [type(value).__name__], _BULKY.get(type(value), _ALWAYS_BULKY)
    for name in field_names(type(value)):
        field = getattr(value, name)
        if name == "intent":
            parts.append(f"{field.move} by {field.source}")
        elif name not in bulky:
            parts.append(f"{name}={field.value if isinstance(field, Enum) else field}"[:80])
    return " ".join(parts)


def _components(board: Board, entity: Entity) -> list[str]:
    """Words for each component, with the engine's first."""
    found = world_of(board).tables[entity]
    order = [*_FIRST, *found]
    return [
        words_for(found[kind]) for kind in sorted(found, key=order.index) if kind is not Intents
    ]


def _piece_lines(board: Board) -> list[str]:
    """Each piece in play in full, and then the entity and the name of each that is waiting."""

    def in_brief(piece: Entity) -> str:
        added = [kind.__name__ for kind in world_of(board).tables[piece] if kind not in _FIRST]
        return "+".join([f"{piece}:{board.get(piece, Piece).name}", *added])

    lines = []
    for piece, _ in board.query(InPlay):
        first, *others = _components(board, piece)
        lines += [f"{piece}: {first}", *(_INDENT + each for each in others)]
    if board.held is not None:
        lines.append(f"Held  {in_brief(board.held)}")
    if queue := world_of(board).queue[:7]:
        lines.append(f"Queued  {'  '.join(map(in_brief, queue))}")
    return lines


def _entity_sections(
    painter: Painter, board: Board, block: Entity | None, width: float
) -> Sections:
    """The block under the pointer, or else the mods' states. The pieces have the room left over."""
    if block is None:
        mods = world_of(board).schedule.mods
        states = [words_for(board[kind]) for mod in mods for kind in mod.states]
        title, lines = "BOARD", [*states, "Point at a block to see its components."]
    else:
        title, lines = f"BLOCK {block}", _components(board, block)
    wrapped = [line for each in lines for line in painter.wrap(each, width)][:7]
    pieces, room = _piece_lines(board), _ENTITY_LINES - len(wrapped) - 2
    details = [place for place, line in enumerate(pieces) if line.startswith(_INDENT)]
    while len(pieces) > room and details:  # Each piece's first line says the most.
        del pieces[details.pop()]
    return [("PIECES", pieces[:room]), (title, wrapped)]


def draw_panel(
    painter: Painter,
    board: Board,
    state: str,
    events: Sequence[tuple[int, object]],
    block: Entity | None,
) -> None:
    """`state` says whether the game is running, and `block` is the one under the pointer."""
    skin, area = painter.skin, painter.area
    card = area.trimmed(left=area.width - PANEL_WIDTH, top=12, right=12, bottom=52)
    painter.card(card)
    box = card.inset(16)
    painter.text(f"Tick {board.ticks:,}", box.x, box.y + 8, skin.text, MEDIUM, bold=True)
    painter.text(state, box.right, box.y + 8, skin.accent, align="right")
    y = _draw_systems(painter, board, box.trimmed(top=36))
    box = box.trimmed(top=y - box.y)
    rest = box
    for title, lines in _entity_sections(painter, board, block, box.width):
        _draw_lines(painter, rest, title, lines)
        rest = rest.trimmed(top=(len(lines) + 1.25) * _LINE)
    recent = (f"{tick}  {words_for(event)}" for tick, event in reversed(events))
    _draw_lines(painter, box.trimmed(top=(_ENTITY_LINES + 0.75) * _LINE), "EVENTS", recent)


def _draw_systems(painter: Painter, board: Board, box: Box) -> float:
    """Many systems go in two columns. Gives the y under them."""
    skin, systems = painter.skin, world_of(board).schedule.systems
    columns = 1 if len(systems) <= 16 else 2
    rows, width = min(16, -(-len(systems) // columns)), box.width / columns
    for index, system in enumerate(systems[: rows * columns]):
        x, y = box.x + index // rows * width, box.y + index % rows * _LINE
        if columns == 1 and (not index or system.phase is not systems[index - 1].phase):
            painter.text(system.phase.name, x, y, skin.quiet, bold=True)
        modded = system.mod in world_of(board).schedule.mods
        replaced = modded and not system.name.startswith(f"{system.mod.name}.")
        name = f"{system.name} ({system.mod.name})" if replaced else system.name
        indent, color = 100 if columns == 1 else 0, skin.accent if modded else skin.text
        painter.text(name, x + indent, y, color, room=width - indent - 64)
        micros = (world_of(board).timings or {}).get(system.name, (0,))[0] * 1e6
        painter.text(f"{micros:.1f} µs", x + width - 4, y, skin.quiet, align="right")
    return box.y + (rows + 0.5) * _LINE


def _draw_lines(painter: Painter, box: Box, title: str, lines: Iterable[str]) -> None:
    if box.height < 1.5 * _LINE:
        return
    painter.text(title, box.x, box.y, painter.skin.quiet, bold=True)
    for index, line in zip(range(1, int(box.height / _LINE + 0.5)), lines, strict=False):
        painter.text(line, box.x, box.y + index * _LINE, painter.skin.text, room=box.width)
