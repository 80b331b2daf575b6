"""Draws the HUD beside a board: hold and figures on its left, previews and score on its right."""

import math
from collections.abc import Sequence

import esper

from tetris_ecs.engine.board.blocks import Block, Look
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.piece import Paint, Piece
from tetris_ecs.engine.board.pieces import colors_of, looks_of
from tetris_ecs.engine.board.player import Hold
from tetris_ecs.engine.board.state import Tally
from tetris_ecs.engine.board.watching import Reading
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.play.stored.shown_names import shown_player_name
from tetris_ecs.rules.cells import Cells, corner, extent
from tetris_ecs.rules.ruleset import TURNS
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.shape import Pack, Shape
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.rules.words import clock_text
from tetris_ecs.view.render.art import verdict_color
from tetris_ecs.view.render.blocks import draw_block, draw_glyph, piece_joins
from tetris_ecs.view.render.components import (
    Bare,
    Hidden,
    Labels,
    LiveFigureList,
    LooseBlock,
    Viewport,
    Waiting,
)
from tetris_ecs.view.render.figures import board_figures, readings_of
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import LARGE, MEDIUM, SMALL, Align, Painter
from tetris_ecs.view.render.skin import Rgba, Skin
from tetris_ecs.view.render.turning import turned_cells

CALLOUT_TOP = 144  # From the top of the left column.
FIGURE_HEIGHT = 68
MOST_FIGURES = 6  # Above the clock. The results show them all.
_SMALL_FIGURE_HEIGHT = 50
_LIVE_HEIGHT = 26
_SLOT_HEIGHT = 88

_HOLD, _NEXT = tr("Hold"), tr_context("over the pieces that are coming", "Next")
_BEST, _TIME, _TIME_LEFT = tr("Best"), tr("Time"), tr("Time left")
LIVE_TITLES = {
    "APM": tr("APM"),
    "PPS": tr("PPS"),
    "FINESSE": tr("Finesse"),
    "PACE": tr_context("the lead over the personal best", "Pace"),
}


class HudSystem(esper.Processor):
    """Draws the hold, the previews, the figures and the clock beside each board."""

    def process(self, frame: Frame) -> None:
        painter = frame.painter
        for entity, (viewport, labels) in esper.get_components(Viewport, Labels):
            layout = viewport.layout
            painter.use_layer(entity, layout.zoom)
            if viewport.has_panels:
                _draw_panels(painter, entity, viewport, labels)
            if labels.name:  # It moves with the board, as the panels do not.
                place = labels.name, layout.well, layout.area, layout.zoom, layout.caption_y
                painter.cached((viewport, "name"), place, _name, painter, layout, labels.name)
            if layout.compact or not viewport.has_panels or esper.has_component(entity, Bare):
                continue
            if live := esper.try_component(entity, LiveFigureList):
                given = painter, layout.right, labels.best, live
                painter.cached((viewport, "live"), (layout.zoom, given[1:]), _live_figures, *given)
            if ScreenPart.TIME not in viewport.board.setup.mode.hide:
                _draw_clock(painter, viewport)


def shape_look(skin: Skin, board: Board, name: str) -> tuple[Rgba, int]:
    """The colour and pattern of a shape's blocks, by the shape's name."""
    if name not in world_of(board).shape_set.forms:
        return skin.text, 0
    shape = world_of(board).shape_set.forms[name].shape
    return skin.block_look(Block(shape.symbol, shape.color), board.setup.pack)


def fitting_size(painter: Painter, text: str, room: float) -> int:
    """The largest of the three sizes at which bold text fits."""
    return next(
        (size for size in (LARGE, MEDIUM) if painter.measure(text, size, True) <= room), SMALL
    )


def steered_pieces(board: Board) -> list[Entity]:
    """The piece in play of each player who has one."""
    return [piece for piece in map(board.piece_of, board.players) if piece is not None]


def _draw_panels(painter: Painter, entity: int, viewport: Viewport, labels: Labels) -> None:
    """Draw the hold, the previews and the figures, from the cache unless they have changed."""
    board, layout = viewport.board, viewport.layout
    tally, readings = board[Tally], readings_of(entity, board)
    has = esper.has_component
    facts: list[object] = [
        (layout.left, layout.right, layout.zoom, layout.turns, labels.best),
        (has(entity, Hidden), has(entity, Waiting), has(entity, Bare)),
        (board.next, board.query(Paint)),
        (tally.score, tally.lines, tally.level, tally.pieces, readings),
    ]
    for player, (hold,) in board.query(Hold):
        facts += hold.used, board.held_by(player), board.piece_of(player)
    painter.cached((viewport, "hud"), facts, _panels, painter, entity, viewport, labels, readings)


def _name(painter: Painter, layout: Layout, name: str) -> None:
    x, y, room = layout.well.mid_x, layout.caption_y, layout.area.width - 8
    name, size = shown_player_name(name), SMALL if layout.compact else MEDIUM
    painter.text(name, x, y, painter.skin.text, size, bold=True, align="centre", room=room)


def _draw_clock(painter: Painter, viewport: Viewport) -> None:
    board, column = viewport.board, viewport.layout.left
    goal, rate = board.setup.mode.goal, board.ticks_per_second
    ticks = round(goal.seconds * rate) - board.ticks if goal.seconds else board.ticks
    text, where = clock_text(ticks, rate), (column, viewport.layout.zoom)
    # The text changes on every frame, so its start and its last two digits are cached apart.
    painter.cached((viewport, "clock"), (where, text[:-2]), _clock, painter, column, text, False)
    painter.cached((viewport, text[-2:]), (where, len(text)), _clock, painter, column, text, True)


def _live_figures(painter: Painter, column: Box, best: str, live: LiveFigureList) -> None:
    """Draw the live figures above the score, a line each."""
    skin = painter.skin
    y = column.bottom - FIGURE_HEIGHT * (2 if best else 1) - 12
    for label, text, lead in reversed(live.figures):
        label_room = max(column.width / 2, column.width - painter.measure(text, SMALL, True) - 4)
        title = painter.capitals(LIVE_TITLES.get(label, label))
        used = painter.text(title, column.x, y, skin.quiet, bold=True, room=label_room)
        color = skin.text if lead is None else verdict_color(skin, lead)
        room = column.width - used - 4
        size = min(MEDIUM, fitting_size(painter, text, room))
        painter.text(text, column.right, y, color, size, bold=True, align="right", room=room)
        y -= _LIVE_HEIGHT


def _clock(painter: Painter, column: Box, text: str, last_two: bool) -> None:
    size = LARGE if len(text) < 8 else fitting_size(painter, text, column.width + 8)
    x = column.right - (0 if last_two else painter.measure(text[-2:], size, True))
    part, y = text[-2:] if last_two else text[:-2], column.bottom - FIGURE_HEIGHT + 48
    painter.text(part, x, y, painter.skin.text, size, bold=True, align="right")


def _panels(
    painter: Painter, entity: int, viewport: Viewport, labels: Labels, readings: list[Reading]
) -> None:
    board, layout = viewport.board, viewport.layout
    hidden = esper.has_component(entity, Hidden)
    # Through the countdown, the first piece is still shown among the previews.
    first = steered_pieces(board) if esper.has_component(entity, Waiting) else []
    shown = parts_shown(board)
    has_previews = ScreenPart.NEXT in shown and not hidden
    coming = [*first, *board.next][: board.rules.deal.previews] if has_previews else []
    if layout.compact:
        if layout.right.width > 0 and not hidden:
            _narrow_column(painter, viewport, coming)
        return
    if ScreenPart.HOLD in shown:
        _hold(painter, viewport, hidden)
    if ScreenPart.NEXT in shown:
        _previews(painter, viewport, coming)
    if esper.has_component(entity, Bare):
        return
    figures = board_figures(board, readings)
    score = [figures.pop("score")] if "score" in figures else []
    score += [(_BEST, labels.best)] if labels.best else []
    left = list(figures.values())[-MOST_FIGURES:]
    if ScreenPart.TIME in shown:
        left.append((_TIME_LEFT if board.setup.mode.goal.seconds else _TIME, ""))
    _figures(painter, layout.left, "right", left)
    _figures(painter, layout.right, "left", score)


def draw_shape(
    painter: Painter, cells: Cells, box: Box, cell: float, *looks: tuple[Rgba, int]
) -> None:
    """Draw a shape in the middle of a box, with cells no larger than `cell`.

    Its blocks take the looks in turn.
    """
    painter.joined(cells, *_centred(painter, cells, box, cell), looks)


def _centred(painter: Painter, cells: Cells, box: Box, cell: float) -> tuple[float, float, float]:
    """The left and the bottom of the cell (0, 0), and the size of a cell, for a shape in a box."""
    (left, bottom), (width, height) = corner(cells), extent(cells)
    cell = max(1, int(min(cell, box.width / width, box.height / height) * painter.scale))
    cell /= painter.scale
    x, floor = box.mid_x - (left + width / 2) * cell, box.mid_y + (bottom + height / 2) * cell
    return painter.snap(x), painter.snap(floor), cell


def _slot(painter: Painter, column: Box, title: str, height: float) -> Box:
    title = painter.capitals(title)
    painter.text(title, column.x, column.y + 8, painter.skin.quiet, bold=True, room=column.width)
    box = Box(column.x, column.y + 24, column.width, height)
    painter.card(box)
    return box


def _hold(painter: Painter, viewport: Viewport, hidden: bool) -> None:
    board = viewport.board
    box = _slot(painter, viewport.layout.left, _HOLD, _SLOT_HEIGHT)
    count, skin = len(board.players), painter.skin
    for number, player in enumerate(board.players):
        slot = box.inset(12)
        if count > 1:  # Two to a row, each with its player's number.
            height = box.height / math.ceil(count / 2)
            slot = Box(
                box.x + number % 2 * box.width / 2,
                box.y + number // 2 * height,
                box.width / 2,
                height,
            )
            painter.text(str(number + 1), slot.x + 7, slot.y + 12, skin.quiet)
            slot = slot.inset(5).trimmed(left=12)
        if (held := board.held_by(player)) is not None and not hidden:
            _draw_piece(painter, board, held, slot, 24, 0.35 if board.get(player, Hold).used else 1)


def _draw_piece(
    painter: Painter, board: Board, piece: Entity, box: Box, cell: float, opacity: float = 1
) -> None:
    """Draw a held or coming piece as it will enter: turned with the board, and in its `Paint`."""
    world, state, turns = world_of(board), board.get(piece, Piece), TURNS[board.floor]
    form, looks = world.shape_set.forms[state.name], looks_of(world, piece)
    # The whole HUD is drawn again at each lock, and each slot has soon shown every shape.
    slot = state.name, box, cell, opacity, painter.scale
    cells = form.states[state.rotation]
    facts = board.setup.pack, form.shape, cells, turns, colors_of(world, piece), looks
    painter.cached(slot, facts, _piece_in_slot, painter, box, cell, opacity, *facts)


def _piece_in_slot(
    painter: Painter,
    box: Box,
    cell: float,
    opacity: float,
    pack: Pack,
    shape: Shape,
    cells: Cells,
    turns: int,
    colors: Sequence[str],
    looks: Sequence[Look | None],
) -> None:
    cells = turned_cells(cells, turns)
    offsets = turned_cells(tuple(look.offset if look else (0, 0) for look in looks), turns)
    left, floor, cell = _centred(painter, cells, box, cell)
    parts = cells, offsets, colors, looks, piece_joins(cells, looks)
    for (x, y), (dx, dy), color, look, mask in zip(*parts, strict=True):
        shown = painter.skin.block_look(Block(shape.symbol, color), pack, look)
        place = Box(left + (x + dx) * cell, floor - (y + dy + 1) * cell, cell, cell)
        draw_block(painter, block := LooseBlock(place, *shown, mask, look), turns, opacity)
        draw_glyph(painter, block, opacity)


def _previews(painter: Painter, viewport: Viewport, coming: list[Entity]) -> None:
    board, count = viewport.board, viewport.board.rules.deal.previews
    later = min(68, 280 / max(1, count - 1))
    height = _SLOT_HEIGHT + later * (count - 1) + (8 if count > 1 else 0)
    box = _slot(painter, viewport.layout.right, _NEXT, height)
    for index, piece in enumerate(coming):
        slot = box._replace(height=_SLOT_HEIGHT).inset(12)
        if index:
            slot = Box(box.x, box.y + _SLOT_HEIGHT + later * (index - 1), box.width, later).inset(6)
        cell = max(24, 0.6 * viewport.layout.cell)
        _draw_piece(painter, board, piece, slot, 0.8 * cell if index else cell)


def _narrow_column(painter: Painter, viewport: Viewport, coming: list[Entity]) -> None:
    board, column = viewport.board, viewport.layout.right
    held = [board.held] if board.held and ScreenPart.HOLD in parts_shown(board) else []
    pitch, y = min(40, column.height / 6), column.y
    for title, pieces in ((_NEXT, coming[:3]), (_HOLD, held)):
        if pieces and column.width >= 44:
            words, ink, room = painter.capitals(title), painter.skin.quiet, column.width + 4
            painter.text(words, column.mid_x, y + 8, ink, bold=True, align="centre", room=room)
        y += pitch / 2
        for piece in pieces:
            _draw_piece(painter, board, piece, Box(column.x, y, column.width, pitch).inset(3), 12)
            y += pitch


def _figures(painter: Painter, column: Box, align: Align, figures: list[tuple[str, str]]) -> None:
    """Draw figures from the bottom of a column up. If there are many, all but the last shrink."""
    skin, x = painter.skin, column.right if align == "right" else column.x
    y, room = column.bottom + 20, column.width + 8
    for place, (title, value) in enumerate(reversed(figures)):
        is_small = place > 0 and len(figures) > 4
        y -= _SMALL_FIGURE_HEIGHT if is_small else FIGURE_HEIGHT
        painter.text(painter.capitals(title), x, y, skin.quiet, bold=True, align=align, room=room)
        size = min(MEDIUM if is_small else LARGE, fitting_size(painter, value, room))
        color = skin.quiet if title is _BEST else skin.text
        under = y + (22 if is_small else 28)
        painter.text(value, x, under, color, size, bold=True, align=align, room=room + 16)
