"""Finds the parts of the window, to each side of a lone board, that have no lettering."""

from tetris_ecs.view.render.backdrop_shader import NOWHERE, Edges
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import BOTTOM_MARGIN

Margins = tuple[Edges, Edges]
NO_MARGINS: Margins = NOWHERE, NOWHERE
_OVERHANG = 24  # A call-out or a long figure may pass its column by this much.
_BEYOND = 1  # So far past the window's edge that the brightness does not fall off there.


def margins_beside(viewport: Viewport, window: Box) -> Margins:
    """The left margin, which is under the heading, and the right. Both end above the legend."""
    if viewport.heading_bottom is None:  # It runs along the top, in a window that is too narrow.
        return NO_MARGINS
    layout, unit = viewport.layout, 1 / window.height
    left, right = layout.left.x, layout.right.right
    if not viewport.has_panels:
        left, right = layout.well.x, layout.well.right
    left, right = ((side * layout.zoom) * unit for side in (left - _OVERHANG, right + _OVERHANG))
    foot, heading = (BOTTOM_MARGIN - 16) * unit, 1 - viewport.heading_bottom * unit
    return (-_BEYOND, foot, left, heading), (
        right,
        foot,
        window.width * unit + _BEYOND,
        1 + _BEYOND,
    )
