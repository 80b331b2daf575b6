"""The geometry of a drill's outlines: cutting one into pieces, lowering it, and mirroring it."""

from collections.abc import Callable, Iterable, Iterator

from tetris_ecs.rules.cells import Cell, Cells, normalised
from tetris_ecs.rules.shape_set import ShapeSet


def lowered(cells: Iterable[Cell], full: list[int]) -> Cells:
    """The cells that are left when the full rows have cleared, where they then lie."""
    return tuple((x, y - sum(row < y for row in full)) for x, y in cells if y not in full)


def cut_into_pieces(
    cells: set[Cell], turns: set[Cells], full: list[int], column_of: Callable[[int], int]
) -> Iterator[list[Cells]]:
    """Each way to cut cells into pieces. One may lie on both sides of rows that clear first."""
    if not cells:
        yield []
        return
    bottom, column = min((y, x) for x, y in cells)
    used = sorted({y for _, y in cells})
    # The first cell is a piece's own first, unless that piece has come over the seam of a ring.
    feet = [(turn, x) for turn in sorted(turns) for x, y in turn if y == 0]
    for outline, foot in feet:
        turn, ways = [(column_of(column - foot + x), y) for x, y in outline], [[bottom]]
        if any((x, bottom) not in cells for x, y in turn if y == 0):
            continue
        for row in range(1, max(y for _, y in turn) + 1):
            ways = [
                [*way, y]
                for way in ways
                for y in used
                if y > way[-1] and set(range(way[-1] + 1, y)).issubset(full)
            ]
            ways = [way for way in ways if all((x, way[y]) in cells for x, y in turn if y == row)][
                :8
            ]
        for way in ways:
            if cells.issuperset(piece := tuple(sorted((x, way[y]) for x, y in turn))):
                others = cut_into_pieces(cells.difference(piece), turns, full, column_of)
                yield from ([piece, *rest] for rest in others)


def mirror_symbols(shapes: ShapeSet) -> dict[str, str]:
    """The symbol of each shape's mirror image, in both cases, where the pack has one."""
    turns = {form.shape.symbol: {*map(normalised, form.states)} for form in shapes.forms.values()}
    mirror_images = {"X": "X"}
    for symbol, shape in shapes.symbols.items():
        flipped = normalised(tuple((-x, y) for x, y in shape.cells))
        mirror_images[symbol] = next(
            (each for each in (symbol, *turns) if flipped in turns[each]), symbol
        )
    return {mark.lower(): mirror.lower() for mark, mirror in mirror_images.items()} | mirror_images
