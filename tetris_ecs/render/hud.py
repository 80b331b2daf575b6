"""What stands beside a board: hold and figures on its left, previews and score on its right."""

from tetris_ecs.board.blocks import Block
from tetris_ecs.board.board import Board
from tetris_ecs.board.engine import engine_of
from tetris_ecs.board.piece import Piece
from tetris_ecs.board.player import Hold
from tetris_ecs.board.state import Tally
from tetris_ecs.ecs.world import Entity
from tetris_ecs.render.components import Viewport
from tetris_ecs.render.geometry import Box
from tetris_ecs.render.painter import LARGE, MEDIUM, SMALL, Align, Painter
from tetris_ecs.render.skin import Rgba, Skin, faded
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import Cells, corner, extent
from tetris_ecs.rules.words import clock_text

CALLOUT_TOP = 144  # From the top of the left column.
FIGURE_HEIGHT = 68
_SLOT_HEIGHT = 88


def shape_look(skin: Skin, board: Board, name: str) -> tuple[Rgba, int]:
    """The colour and pattern of a shape's blocks, by the shape's name."""
    if name not in engine_of(board).shape_set.forms:
        return skin.text, 0
    shape = engine_of(board).shape_set.forms[name].shape
    return skin.block_look(Block(shape.symbol, shape.color), board.setup.pack)


def fitting_size(painter: Painter, text: str, room: float) -> int:
    """The largest of the three sizes at which bold text fits."""
    return next(
        (size for size in (LARGE, MEDIUM) if painter.measure(text, size, True) <= room), SMALL
    )


def draw_hud(painter: Painter, viewport: Viewport) -> None:
    """The hold, the previews, the figures and the clock beside one board."""
    board, layout = viewport.board, viewport.layout
    tally, engine = board[Tally], engine_of(board)
    facts = (
        (layout.left, layout.right, layout.zoom, viewport.name, viewport.best),
        (viewport.hidden, viewport.waiting, engine.player_table[Hold].used),
        (engine.pieces.own, engine.pieces.held, engine.pieces.queue[:8]),
        (tally.score, tally.lines, tally.level, tally.pieces),
    )
    painter.keep((viewport, "hud"), facts, _panels, painter, viewport)
    if not layout.compact:
        goal, rate = board.setup.mode.goal, board.ticks_per_second
        ticks = round(goal.seconds * rate) - board.ticks if goal.seconds else board.ticks
        text, where = clock_text(ticks, rate), (layout.left, layout.zoom)
        # A clock shows a new text on every frame, but only ever new ends to a known start.
        painter.keep(
            (viewport, "clock"), (where, text[:-2]), _clock, painter, layout.left, text, False
        )
        painter.keep(
            (viewport, text[-2:]), (where, len(text)), _clock, painter, layout.left, text, True
        )


def _clock(painter: Painter, column: Box, text: str, last_two: bool) -> None:
    size = LARGE if len(text) < 8 else fitting_size(painter, text, column.width + 8)
    x = column.right - (0 if last_two else painter.measure(text[-2:], size, True))
    part, y = text[-2:] if last_two else text[:-2], column.bottom - FIGURE_HEIGHT + 48
    painter.text(part, x, y, painter.skin.text, size, bold=True, align="right")


def _panels(painter: Painter, viewport: Viewport) -> None:
    """All but the clock."""
    board, layout = viewport.board, viewport.layout
    if viewport.name:
        x, y, room = layout.well.mid_x, layout.well.bottom + 22, layout.area.width - 8
        size = SMALL if layout.compact else MEDIUM
        painter.text(
            viewport.name, x, y, painter.skin.text, size, bold=True, align="centre", room=room
        )
    if layout.compact:
        if layout.right.width > 0 and not viewport.hidden:
            _narrow_column(painter, viewport)
        return
    if Action.HOLD in board.actions:
        _hold(painter, viewport)
    if board.rules.deal.previews:
        _previews(painter, viewport)
    _figures(painter, layout.left, "right", _progress(board))
    score = [("SCORE", f"{board[Tally].score:,}{_out_of(board.setup.mode.goal.score)}")]
    if viewport.best:
        score.append(("BEST", viewport.best))
    _figures(painter, layout.right, "left", score)


def draw_shape(
    painter: Painter, cells: Cells, box: Box, cell: float, look: tuple[Rgba, int]
) -> None:
    """A shape in the middle of a box, with cells no larger than `cell`."""
    (left, bottom), (width, height) = corner(cells), extent(cells)
    cell = max(1, int(min(cell, box.width / width, box.height / height) * painter.scale))
    cell /= painter.scale
    x, floor = box.mid_x - (left + width / 2) * cell, box.mid_y + (bottom + height / 2) * cell
    painter.blocks(cells, painter.snap(x), painter.snap(floor), cell, *look)


def _slot(painter: Painter, column: Box, title: str, height: float) -> Box:
    painter.text(title, column.x, column.y + 8, painter.skin.quiet, bold=True)
    box = Box(column.x, column.y + 24, column.width, height)
    painter.card(box)
    return box


def _hold(painter: Painter, viewport: Viewport) -> None:
    board = viewport.board
    box = _slot(painter, viewport.layout.left, "HOLD", _SLOT_HEIGHT)
    if board.held is not None and not viewport.hidden:
        cells, (color, pattern) = _picture_of(painter.skin, board, board.held)
        opacity = 0.35 if board[Hold].used else 1
        draw_shape(painter, cells, box.inset(12), 24, (faded(color, opacity), pattern))


def _picture_of(skin: Skin, board: Board, piece: Entity) -> tuple[Cells, tuple[Rgba, int]]:
    """The cells and the look of a piece that is shown beside the board."""
    state = board.get(piece, Piece)
    cells = engine_of(board).shape_set.forms[state.name].states[state.rotation]
    return cells, shape_look(skin, board, state.name)


def _coming(viewport: Viewport) -> list[Entity]:
    """The previews. Through the countdown, the first piece is still shown among them."""
    board = viewport.board
    pieces, own = list(board.next), engine_of(board).pieces.own
    if viewport.waiting and own is not None:
        pieces.insert(0, own.entity)
    return pieces[: board.rules.deal.previews]


def _previews(painter: Painter, viewport: Viewport) -> None:
    board, count = viewport.board, viewport.board.rules.deal.previews
    later = min(68, 320 / max(1, count - 1))
    height = _SLOT_HEIGHT + later * (count - 1) + (8 if count > 1 else 0)
    box = _slot(painter, viewport.layout.right, "NEXT", height)
    if viewport.hidden:
        return
    for index, piece in enumerate(_coming(viewport)):
        slot = box._replace(height=_SLOT_HEIGHT).inset(12)
        if index:
            slot = Box(box.x, box.y + _SLOT_HEIGHT + later * (index - 1), box.width, later).inset(6)
        cells, look = _picture_of(painter.skin, board, piece)
        draw_shape(painter, cells, slot, 19 if index else 24, look)


def _narrow_column(painter: Painter, viewport: Viewport) -> None:
    board, column = viewport.board, viewport.layout.right
    held = [] if board.held is None else [board.held]
    pitch, y = min(40, column.height / 6), column.y
    for title, pieces in (("NEXT", _coming(viewport)[:3]), ("HOLD", held)):
        if pieces and column.width >= 44:
            painter.text(title, column.mid_x, y + 8, painter.skin.quiet, bold=True, align="centre")
        y += pitch / 2
        for piece in pieces:
            cells, look = _picture_of(painter.skin, board, piece)
            draw_shape(painter, cells, Box(column.x, y, column.width, pitch).inset(3), 12, look)
            y += pitch


def _out_of(target: int) -> str:
    return f" / {target:,}" if target else ""


def _progress(board: Board) -> list[tuple[str, str]]:
    tally, goal = board[Tally], board.setup.mode.goal
    figures = [("LEVEL", str(tally.level))]
    if goal.pieces:
        figures = [("PIECES LEFT", str(goal.pieces - tally.pieces))]
    if goal.garbage:
        figures.append(("DUG", f"{tally.garbage_lines}{_out_of(goal.garbage)}"))
    else:
        figures.append(("LINES", f"{tally.lines:,}{_out_of(goal.lines)}"))
    return [*figures, ("TIME LEFT" if goal.seconds else "TIME", "")]


def _figures(painter: Painter, column: Box, align: Align, figures: list[tuple[str, str]]) -> None:
    skin, x = painter.skin, column.right if align == "right" else column.x
    for place, (title, value) in enumerate(reversed(figures), 1):
        y = column.bottom - FIGURE_HEIGHT * place + 20
        painter.text(title, x, y, skin.quiet, bold=True, align=align)
        size = LARGE if len(value) < 8 else fitting_size(painter, value, column.width + 8)
        color = skin.quiet if title == "BEST" else skin.text
        painter.text(value, x, y + 28, color, size, bold=True, align=align)
