"""The inspector's panel: the systems, the entities and the latest events."""

import dataclasses
from collections import Counter
from collections.abc import Iterable, Sequence
from enum import Enum
from typing import Any

from tetris_ecs.app.screens.inspector.systems import LINE, declaration_of, draw_systems
from tetris_ecs.engine.board.blocks import Block, Falling, Neighbours, Position
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.piece import READ_ONLY_PIECE_KINDS, Fall, InPlay, LockTimer, Piece
from tetris_ecs.engine.board.player import Intents
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.codecs import field_names
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.engine.modding.schedule import System
from tetris_ecs.play.shown import has_pieces
from tetris_ecs.rules.translatable import tr, tr_context, tr_join, tr_list, tr_number
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, Painter

PANEL_WIDTH = 392
_ENTITY_LINES = 12
_INDENT = "      "
_SYSTEM = tr_context("of the engine", "System")
_FIRST = (Position, Block, Neighbours, Falling, *READ_ONLY_PIECE_KINDS, Fall, LockTimer)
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
    """A line for each of an entity's components, with the engine's first."""
    found = world_of(board).tables[entity]
    order = [*_FIRST, *found]
    return [
        words_for(found[kind]) for kind in sorted(found, key=order.index) if kind is not Intents
    ]


def _piece_lines(board: Board) -> list[str]:
    """Lines on the pieces: those in play in full, and the held and queued ones in brief."""

    def in_brief(piece: Entity) -> str:
        added = [kind.__name__ for kind in world_of(board).tables[piece] if kind not in _FIRST]
        return "+".join([f"{piece}:{board.get(piece, Piece).name}", *added])

    lines = []
    for piece, _ in board.query(InPlay):
        first, *others = _components(board, piece)
        lines += [f"{piece}: {first}", *(_INDENT + each for each in others)]
    if board.held is not None:
        lines.append(tr_join("  ", (tr_context("of a piece", "Held"), in_brief(board.held))))
    if queue := world_of(board).queue[:7]:
        lines.append(tr_join("  ", (tr_context("of pieces", "Queued"), *map(in_brief, queue))))
    return lines


def _mods_entities(board: Board) -> list[Entity]:
    """The entities with a mod's component that are neither blocks nor pieces, oldest first."""
    world = world_of(board)
    kinds = [kind for mod in world.schedule.mods for kind in mod.components]
    found = {entity for kind in kinds for entity, _ in board.query(kind)}
    return sorted(each for each in found if not world.tables[each].keys() & {Block, Piece})


def _mods_entity_lines(board: Board, entities: list[Entity], most: int) -> list[str]:
    """A line for each entity or, if they are too many, for the first few and then a count."""
    world = world_of(board)
    own = {kind for mod in world.schedule.mods for kind in mod.components}

    def components(entity: Entity) -> list[object]:
        return [each for kind, each in world.tables[entity].items() if kind in own]

    listed = entities if len(entities) <= most else entities[: most - 1]
    lines = [f"{each}: {' · '.join(map(words_for, components(each)))}" for each in listed]
    if rest := entities[len(listed) :]:
        counts = Counter(type(each).__name__ for entity in rest for each in components(entity))
        others = (tr_join(" ", (tr_number(count), name)) for name, count in counts.items())
        lines.append(tr("And {components}", components=tr_list(others)))
    return lines


def _entity_sections(
    painter: Painter, board: Board, block: Entity | None, system: System | None, width: float
) -> Sections:
    """The sections on the pieces, the mods' entities, and what is pointed at or else the states."""
    if system is not None:
        title = f"{painter.capitals(_SYSTEM)} {system.name}"
        lines = declaration_of(system)
    elif block is None:
        mods = world_of(board).schedule.mods
        states = [words_for(board[kind]) for mod in mods for kind in mod.states]
        title = painter.capitals(tr("Board"))
        lines = [*states, tr("Point at a block or a system to see more.")]
    else:
        title, lines = (
            painter.capitals(tr("Block {number}", number=block)),
            _components(board, block),
        )
    entities, pieces = _mods_entities(board), _piece_lines(board) if has_pieces(board) else []
    is_pointing = system is not None or block is not None
    # Where both lists are shown, the states leave each of them two lines.
    most = 5 if entities and pieces and not is_pointing else 7
    wrapped = [line for each in lines for line in painter.wrap(each, width)][:most]
    room, sections = _ENTITY_LINES - len(wrapped) - 2, [(title, wrapped)]
    if entities and (share := (room - 1) // 2 if pieces else room) > 1:
        listed = _mods_entity_lines(board, entities, share)
        sections.insert(0, (painter.capitals(tr("Entities")), listed))
        room -= len(listed) + 1
    details = [place for place, line in enumerate(pieces) if line.startswith(_INDENT)]
    while len(pieces) > room and details:  # Each piece's first line says the most.
        del pieces[details.pop()]
    if has_pieces(board):
        sections.insert(
            0,
            (
                painter.capitals(tr_context("the pieces themselves, and not a count", "Pieces")),
                pieces[:room],
            ),
        )
    return sections


def draw_panel(
    painter: Painter,
    board: Board,
    state: str,
    events: Sequence[tuple[int, object]],
    block: Entity | None,
    pointer: tuple[float, float],
) -> None:
    """Draw the panel. `state` says whether the game is running, and `block` is pointed at."""
    skin, area = painter.skin, painter.area
    card = area.trimmed(left=area.width - PANEL_WIDTH, top=12, right=12, bottom=52)
    painter.card(card)
    box = card.inset(16)
    heading = tr("Tick {number}", number=tr_number(board.ticks))
    room = box.width - 8 - painter.text(heading, box.x, box.y + 8, skin.text, MEDIUM, bold=True)
    painter.text(state, box.right, box.y + 8, skin.accent, align="right", room=room)
    y, system = draw_systems(painter, board, box.trimmed(top=36), pointer)
    box = box.trimmed(top=y - box.y)
    rest = box
    for title, lines in _entity_sections(painter, board, block, system, box.width):
        _draw_lines(painter, rest, title, lines)
        rest = rest.trimmed(top=(len(lines) + 1.25) * LINE)
    recent = (f"{tick}  {words_for(event)}" for tick, event in reversed(events))
    rest = box.trimmed(top=(_ENTITY_LINES + 0.75) * LINE)
    _draw_lines(painter, rest, painter.capitals(tr("Events")), recent)


def _draw_lines(painter: Painter, box: Box, title: str, lines: Iterable[str]) -> None:
    if box.height < 1.5 * LINE:
        return
    painter.text(title, box.x, box.y, painter.skin.quiet, bold=True)
    for index, line in zip(range(1, int(box.height / LINE + 0.5)), lines, strict=False):
        painter.text(line, box.x, box.y + index * LINE, painter.skin.text, room=box.width)
