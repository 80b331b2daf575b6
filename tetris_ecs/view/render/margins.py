"""Finds the parts of the window, to each side of a lone board, that have no lettering."""

from tetris_ecs.view.render.backdrop_shader import NOWHERE, Edges
from tetris_ecs.view.render.banners import has_corner
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import BOTTOM_MARGIN, TOP_MARGIN

Margins = tuple[Edges, Edges]
NO_MARGINS: Margins = NOWHERE, NOWHERE
_OVERHANG = 24  # A call-out or a long figure may pass its column by this much.
_BEYOND = 1  # So far past the window's edge that the brightness does not fall off there.


def margins_beside(viewport: Viewport, window: Box) -> Margins:
    """The left margin and the right. Both are under the heading, and end above the legend."""
    layout, unit = viewport.layout, 1 / window.height
    if viewport.heading_bottom is not None:
        left_top, right_top = 1 - viewport.heading_bottom * unit, 1.0 + _BEYOND
    elif has_corner(viewport):  # It has not been drawn there yet.
        return NO_MARGINS
    else:  # It runs along the top.
        left_top = right_top = 1 - TOP_MARGIN * unit
    left, right = layout.left.x, layout.right.right
    if not viewport.has_panels:
        left, right = layout.well.x, layout.well.right
    left, right = ((side * layout.zoom) * unit for side in (left - _OVERHANG, right + _OVERHANG))
    foot, far_right = (BOTTOM_MARGIN - 16) * unit, window.width * unit + _BEYOND
    return (-_BEYOND, foot, left, left_top), (right, foot, far_right, right_top)
