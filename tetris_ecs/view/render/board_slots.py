"""Gives each board its layout for the frame."""

import esper

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.piece import InPlay
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.ruleset import TURNS
from tetris_ecs.rules.shape_set import spawn_origin
from tetris_ecs.view.render.components import BoardSlot, Bump, OwnPicture, Swinging, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.layout import Layout, fit, with_headroom
from tetris_ecs.view.render.turning import Swing

HEADROOM_A_SECOND = 1  # Rows given back a second. It is slow, so that the board cannot flutter.
SWING_SECONDS = 0.3


class LayoutSystem(esper.Processor):
    """Fits each board into its slot, whichever side its floor is on, and swings it to a new floor.

    It also shrinks a board that has a piece high above it, and moves one that has been bumped.
    """

    def process(self, frame: Frame) -> None:
        painter = frame.painter
        for entity, (viewport, slot, bump) in esper.get_components(Viewport, BoardSlot, Bump):
            board, own = viewport.board, esper.try_component(entity, OwnPicture)
            layout = _fitted(slot, board, own, painter.scale)
            if own is None:
                eased = slot.headroom - HEADROOM_A_SECOND * frame.seconds
                slot.headroom = max(_rows_above(board), eased)
                layout = with_headroom(layout, board.height, slot.headroom)
            if abs(bump.depth) > 0.1:
                with painter.zoomed(layout.zoom):
                    across, down = layout.step(0, -painter.snap(bump.depth))
                well = layout.well
                layout = layout._replace(well=well._replace(x=well.x + across, y=well.y + down))
            if slot.shown is not None and slot.shown.turns != layout.turns:
                esper.add_component(entity, Swinging(slot.shown))
            slot.shown = layout
            if swinging := esper.try_component(entity, Swinging):
                layout = _swung(entity, layout, swinging, frame)
            viewport.layout = layout


def extra_rows(board: Board) -> int:
    """The rows that a tall shape needs as it enters, beyond the one that every layout leaves."""
    top = max(
        spawn_origin(board.rules, form, 0, board.width, board.height)[1]
        + max(y for _, y in form.states[0])
        for form in world_of(board).shape_set.forms.values()
    )
    return max(0, top - board.rules.spawn.step_down - board.height)


def _fitted(slot: BoardSlot, board: Board, own: OwnPicture | None, scale: float) -> Layout:
    """The slot's layout, made again in its area if the board's floor or picture has changed."""
    layout, turns = slot.layout, TURNS[board.floor]
    columns, rows = size = (board.width, board.height) if own is None else own.size
    is_usual = size == (board.width, board.height)
    if layout.turns != turns or layout.size != size:
        area, extra = layout.area.scaled(layout.zoom), extra_rows(board) * is_usual
        layout = fit(area, columns, rows + extra, scale, person=layout.person, turns=turns)
        layout = slot.layout = layout.with_rows(rows)
    if layout.ring != (ring := board.width if board.rules.board.wrap and is_usual else 0):
        layout = slot.layout = layout._replace(ring=ring)
    return layout


def _rows_above(board: Board) -> int:
    """How far over the top a piece reaches. A blocked entry or a kick can lift one out of sight."""
    above = 0
    for piece, _ in board.query(InPlay):
        for _, y in board.piece_cells(piece):
            if y >= board.height + above:
                above = y + 1 - board.height
    return above


def _swung(entity: int, layout: Layout, swinging: Swinging, frame: Frame) -> Layout:
    """The layout part of the way round from the old floor. A still or calm frame ends the swing."""
    swinging.seconds += frame.seconds
    if frame.calm or not frame.seconds or swinging.seconds >= SWING_SECONDS:
        esper.remove_component(entity, Swinging)
        return layout
    share = swinging.seconds / SWING_SECONDS
    left = 1 - share * share * (3 - 2 * share)  # It starts gently, and stops gently.
    start, well = swinging.start, layout.well
    zoom = start.zoom / layout.zoom
    old_well = start.well.scaled(zoom)
    swing = Swing(
        middle=(well.mid_x, well.mid_y),
        quarters=((start.turns - layout.turns + 2) % 4 - 2) * left,  # By the shorter way.
        scale=1 + (start.cell * zoom / layout.cell - 1) * left,
        shift=((old_well.mid_x - well.mid_x) * left, (old_well.mid_y - well.mid_y) * left),
    )
    if layout.compact or start.compact:
        return layout._replace(swing=swing)
    # The panels slide apart, or together, to suit.
    hold, previews = (
        new._replace(x=new.x + (old.x * zoom - new.x) * left)
        for old, new in ((start.left, layout.left), (start.right, layout.right))
    )
    return layout._replace(swing=swing, left=hold, right=previews)
