"""A puzzle's starting board, as paint in cells. Paint is a colour, garbage or a blocked row."""

from tetris_ecs.app.editor.model.shapes import drawn_like, flood
from tetris_ecs.content.files.tables import Tables, changed
from tetris_ecs.rules.cells import (
    BLOCKED,
    EMPTY,
    GARBAGE,
    Cell,
    corner,
    extent,
    normalised,
    spare_marks,
)
from tetris_ecs.rules.sequence import marks_of
from tetris_ecs.rules.setup import Setup

Paints = dict[Cell, str]


def meanings(setup: Setup) -> dict[str, str]:
    """The paint that each symbol of a drawn board stands for. The legend has the last word."""
    colors = {shape.symbol: shape.color for shape in setup.pack.shapes}
    return {GARBAGE: GARBAGE, BLOCKED: BLOCKED} | colors | setup.legend


def paints_of(setup: Setup) -> Paints:
    """The paint in each filled cell of the starting board, with y counted from the floor."""
    known = meanings(setup)
    return {cell: known[mark] for cell, mark in marks_of(setup.board).items()}


def with_paints(tables: Tables, setup: Setup, paints: Paints) -> Tables:
    """A puzzle's tables with this starting board.

    A shape's colour is written as its symbol, and any other goes in the legend.
    """
    used, known = set(paints.values()), meanings(setup)
    legend = {mark: color for mark, color in setup.legend.items() if color in used}
    marks = {paint: mark for mark, paint in known.items() if paint in used}
    spare = spare_marks(known)
    for color in sorted(used - marks.keys()):
        marks[color] = next(spare)
        legend[marks[color]] = color
    rows = [
        "".join(marks[paints[x, y]] if (x, y) in paints else EMPTY for x in range(setup.width))
        for y in range(max((y for _, y in paints), default=-1), -1, -1)
    ]
    typed = tables.get("legend", {})
    legend = {mark: typed.get(mark, color) for mark, color in legend.items()}
    board = drawn_like(tables.get("board"), rows)
    return changed(tables, board=board or None, legend=legend or None)


def painted(paints: Paints, cells: set[Cell], paint: str | None) -> Paints:
    """A copy with these cells painted, or emptied if `paint` is None."""
    others = {cell: old for cell, old in paints.items() if cell not in cells}
    return others if paint is None else others | dict.fromkeys(cells, paint)


def region(paints: Paints, start: Cell, setup: Setup) -> set[Cell]:
    """The cells that a fill covers. Empty ones fill like water, no higher than `start`."""
    paint, width = paints.get(start), setup.width
    top = setup.height if paint else start[1] + 1

    def is_filled(cell: Cell) -> bool:
        return 0 <= cell[0] < width and 0 <= cell[1] < top and paints.get(cell) == paint

    found = flood(start, is_filled)
    while setup.rules.board.wrap:  # It spills over the seam, and may then come to it again.
        across = {(width - 1 - x, y) for x, y in found if x in (0, width - 1)} - found
        if (spilt := next(filter(is_filled, across), None)) is None:
            break
        found |= flood(spilt, is_filled)
    return found


def with_row_inserted(paints: Paints, row: int, height: int) -> Paints:
    """A copy with this row and those above it raised by one. What passes the top is lost."""
    raised = {(x, y + 1 if y >= row else y): paint for (x, y), paint in paints.items()}
    return {cell: paint for cell, paint in raised.items() if cell[1] < height}


def with_row_deleted(paints: Paints, row: int) -> Paints:
    """A copy without this row. Those above it come down by one."""
    return {(x, y - 1 if y > row else y): paint for (x, y), paint in paints.items() if y != row}


def cropped(paints: Paints, width: int, height: int) -> Paints:
    """A copy with only the cells that lie on a board of this size."""
    return {(x, y): paint for (x, y), paint in paints.items() if 0 <= x < width and 0 <= y < height}


def shifted(paints: Paints, dx: int, dy: int) -> Paints:
    """A copy that is moved `dx` to the right and `dy` up."""
    return {(x + dx, y + dy): paint for (x, y), paint in paints.items()}


def turned(paints: Paints) -> Paints:
    """A copy that is turned a quarter clockwise, about the cell (0, 0)."""
    return {(y, -x): paint for (x, y), paint in paints.items()}


def mirrored(paints: Paints, left: int, right: int, setup: Setup) -> Paints:
    """A copy that is flipped between these columns.

    A piece takes the colour of the shape that it becomes, so an S has the colour of a Z.
    """
    forms = setup.shape_set.forms.values()
    turns = {form.shape.color: {*map(normalised, form.states)} for form in forms}
    mirror_images = {}
    for shape in setup.pack.shapes:
        flipped = normalised(tuple((-x, y) for x, y in shape.cells))
        found = (color for color in (shape.color, *turns) if flipped in turns[color])
        mirror_images[shape.color] = next(found, shape.color)
    return {
        (left + right - x, y): mirror_images.get(paint, paint) for (x, y), paint in paints.items()
    }


def placed_at(stamp: Paints, cell: Cell, setup: Setup) -> Paints:
    """A stamp with its middle on this cell, or as near to that as the board's edges allow."""
    (left, bottom), (across, up) = corner(stamp), extent(stamp)
    width, height, x = setup.width, setup.height, cell[0] - (across - 1) // 2
    x = x if setup.rules.board.wrap else max(0, min(x, width - across))
    y = max(0, min(cell[1] - (up - 1) // 2, height - up))
    fitting = cropped(shifted(stamp, -left, y - bottom), width, height)
    return {((column + x) % width, row): paint for (column, row), paint in fitting.items()}
