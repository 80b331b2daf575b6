"""Draws blocks that are not in a stack's texture: one with its `Look`, or some as one shape."""

from collections.abc import Sequence

import esper

from tetris_ecs.engine.board.blocks import Look
from tetris_ecs.rules.cells import Cells
from tetris_ecs.view.render.components import LooseBlock, ModProblem
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.layout import Layout
from tetris_ecs.view.render.painter import Painter
from tetris_ecs.view.render.skin import WHITE, Rgba, faded, join_mask, join_masks, mixed, rgba

NO_LOOK = Look()
_SHADOW = (0.0, 0.0, 0.0, 0.7)
_BADGE = 0.5  # Of a cell.
_ABOVE = 1000  # Rows. A well has no ceiling.


def draw_joined(
    painter: Painter,
    layout: Layout,
    cells: Cells,
    color: Rgba,
    *,
    ghost: bool = False,
    offset: tuple[float, float] = (0, 0),
) -> None:
    """Draw cells of a board as one shape, or as its outline. On a ring, any x is a column."""
    if layout.ring:
        cells = tuple(dict.fromkeys((x % layout.ring, y) for x, y in cells))
    for (x, y), mask in zip(cells, layout.joins(cells), strict=True):
        box = layout.cell_box(x + offset[0], y + offset[1])
        painter.block(box.x, box.y, layout.cell, color, 0, mask, ghost)


def can_join(look: Look | None, other: Look | None) -> bool:
    """Whether two blocks of a piece can be joined: neither is a picture, and they move as one."""
    if look is None and other is None:
        return True
    look, other = look or NO_LOOK, other or NO_LOOK
    return look.image is None and other.image is None and look.offset == other.offset


def piece_joins(cells: Cells, looks: Sequence[Look | None]) -> Sequence[int]:
    """The `join_mask` of each block of a piece whose blocks have these looks."""
    if not any(looks):
        return join_masks(cells)
    blocks = list(zip(cells, looks, strict=True))
    joined = {
        look: {cell for cell, other in blocks if can_join(look, other)} for look in set(looks)
    }
    return [join_mask(joined[look], *cell) for cell, look in blocks]


def boxes_of(layout: Layout, x: int, y: int, look: Look | None) -> list[Box]:
    """Where the block of a cell is drawn. One that is sliding through a ring's seam shows twice."""
    if look is None:
        return [layout.cell_box(x, y)]
    across, up = x + look.offset[0], y + look.offset[1]
    if layout.ring:
        across %= layout.ring
        if across > layout.ring - 1:
            return [layout.cell_box(across, up), layout.cell_box(across - layout.ring, up)]
    return [layout.cell_box(across, up)]


def inside_walls(layout: Layout) -> Box:
    """The box that the floor and the walls clip a block to, when its offset takes it past them."""
    return layout.box(0, 0, layout.size[0], _ABOVE)


def draw_block(
    painter: Painter, block: LooseBlock, turns: int, opacity: float = 1, pale: float = 0
) -> None:
    """Draw a block, or the picture that it has in its place. `pale` takes it towards white."""
    box, color, pattern, mask, look = block
    color = faded(color, opacity)
    if pale:
        color = mixed(color, faded(painter.skin.flash, color[3]), pale)
    if (
        look is None
        or look.image is None
        or not painter.tile(look.image.path, box, turns, color[3], pale)
    ):
        painter.block(box.x, box.y, box.width, color, pattern, mask)
    elif painter.skin.theme.is_high_contrast:
        # Pictures may differ only in colour, which this theme must not depend on.
        side = box.width * _BADGE
        painter.block(box.right - side, box.bottom - side, side, color, pattern)


def draw_glyph(painter: Painter, block: LooseBlock, opacity: float = 1) -> None:
    """Draw a block's glyph, if any, in white over a shadow, which can be read on any colour."""
    box, look = block.box, block.look
    if look is None or not look.glyph:
        return
    size = box.width * 0.8 / max(1, len(look.glyph) * 0.7)
    for offset, color in ((max(1, size / 16), _SHADOW), (0, WHITE)):
        x, y, shown = box.mid_x + offset, box.mid_y + offset, faded(color, look.opacity * opacity)
        painter.text(look.glyph, x, y, shown, size, bold=True, align="centre")


def report_damaged_pictures(painter: Painter, entity: int) -> None:
    """Show on a board why a block has been drawn without its picture, if one has."""
    while painter.tiles.problems:
        _, problem = painter.tiles.problems.popitem()
        if not esper.has_component(entity, ModProblem):
            esper.add_component(entity, ModProblem(problem))


def draw_colors(painter: Painter, layout: Layout, cells: Cells, colors: Sequence[str]) -> None:
    """Mark each cell with a dot of its colour, to show which way round a painted piece goes."""
    for cell, color in zip(cells, colors, strict=False):
        painter.disc(layout.cell_box(*cell).inset(layout.cell / 4), rgba(color))
