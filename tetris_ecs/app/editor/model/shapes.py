"""Changes to a `[[shape]]` table. Each gives a new table, and leaves the other keys as typed."""

import math
import re
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import Any

from tetris_ecs.content.files.tables import Tables, changed
from tetris_ecs.content.shapes import default_color
from tetris_ecs.rules.cells import (
    RESERVED_MARKS,
    Cell,
    Cells,
    corner,
    drawn,
    extent,
    normalised,
    read_marks,
    spare_marks,
)
from tetris_ecs.rules.color import parse_color
from tetris_ecs.rules.errors import TetrisError, quote
from tetris_ecs.rules.limits import MAX_SHAPE_BOX
from tetris_ecs.rules.rotation import Rotations, automatic_pivot
from tetris_ecs.rules.sequence import as_art
from tetris_ecs.rules.shape import MOST_OFFSETS, ROTATION_NAMES, TURN_NAMES
from tetris_ecs.rules.translatable import tr

Point = tuple[float, float]

_BLOCK = "#"  # One in the shape's own colour.


def marks_of(shape: Tables) -> dict[Cell, str]:
    """The character of each block, from the shape's own bottom left. A new shape has none."""
    if not shape["cells"]:
        return {}
    marks = read_marks(shape["cells"], MAX_SHAPE_BOX, shape.get("legend", ()))
    return dict(zip(normalised(tuple(marks)), marks.values(), strict=True))


def cells_of(shape: Tables) -> Cells:
    """The cells of a shape's blocks, in order."""
    return tuple(marks_of(shape))


def colors_of(shape: Tables, index: int) -> dict[Cell, str]:
    """The colour of each block, for the shape at this place in its pack."""
    legend, usual = shape.get("legend", {}), color_of(shape, index)
    return {cell: parse_color(legend.get(mark, usual)) for cell, mark in marks_of(shape).items()}


def name_of(shape: Tables) -> str:
    """A shape's name, as text with no space round it, even if it was typed as a number."""
    return str(shape["name"]).strip()


def color_of(shape: Tables, index: int) -> str:
    """A shape's own colour, or else the default for this place in the pack."""
    return parse_color(shape["color"]) if "color" in shape else default_color(index)


def pivot_of(shape: Tables) -> Point | None:
    """The pivot that is written down, or None if it is left to be automatic."""
    return (float(shape["pivot"][0]), float(shape["pivot"][1])) if "pivot" in shape else None


def drawn_like(old: Any, rows: Sequence[str]) -> str | list[str]:
    """A drawing as text, or as a list if it was typed as one, so that its rows keep comments."""
    return list(rows) if isinstance(old, list) else as_art(rows)


def with_renames(
    saved_names: dict[str, str], before: list[Tables], after: list[Tables]
) -> dict[str, str]:
    """The saved name of each renamed shape, by its new one, after one more step of editing."""
    names = dict(saved_names)
    olds, news = ({name_of(each): each["cells"] for each in step} for step in (before, after))
    # By their drawings, so that a new name is told from one shape going and another coming.
    arrived = {str(cells): name for name, cells in news.items() if name not in olds}
    for old in (each for each in olds if each not in news):
        if (new := arrived.pop(str(olds[old]), None)) is None:
            continue
        if old in names:
            names[new] = names.pop(old)
        elif old not in names.values():  # Or it is a new shape, with a name that was let go.
            names[new] = old
    return names


def with_cells(shape: Tables, cells: Iterable[Cell]) -> Tables:
    """The shape with these cells, counted from its old bottom left. The pivot keeps its block."""
    marks = marks_of(shape)
    return _mapped(shape, lambda x, y: (x, y), {cell: marks.get(cell, _BLOCK) for cell in cells})


def with_colored(shape: Tables, index: int, cells: Iterable[Cell], color: str) -> Tables:
    """The shape with these blocks in a colour of their own. Any that it lacks are added."""
    legend = shape.get("legend", {})
    known = {parse_color(each): mark for mark, each in legend.items()}
    mark = (known | {color_of(shape, index): _BLOCK}).get(color) or next(spare_marks(legend))
    marks = marks_of(shape) | dict.fromkeys(cells, mark)
    return _mapped(shape | {"legend": {mark: color} | legend}, lambda x, y: (x, y), marks)


def in_one_color(shape: Tables, color: str) -> Tables:
    """The shape with every block in this colour."""
    if "legend" in shape:
        shape = _mapped(shape, lambda x, y: (x, y), dict.fromkeys(cells_of(shape), _BLOCK))
    return shape | {"color": color}


def unlike_color(used: Collection[str]) -> str:
    """A bright colour that is as far as possible from the nearest of these."""

    def distance(color: str) -> float:
        parts = bytes.fromhex(color[1:])
        return min((math.dist(parts, bytes.fromhex(each[1:])) for each in used), default=0)

    return max(map(default_color, range(len(used) + 36)), key=distance)


def with_corner_stepped(shape: Tables, cell: Cell, *, erase: bool = False) -> Tables:
    """The shape with a cell stepped on: from no corner to a front one, a back one, and none."""
    was_front, was_back = (cell in side for side in corners_of(shape))
    front, back = ([each for each in side if each != cell] for side in corners_of(shape))
    if not erase and not was_back:
        (back if was_front else front).append(cell)
    return with_corners(shape, front, back)


def corners_of(shape: Tables) -> tuple[list[Cell], list[Cell]]:
    """A shape's front corners and its back corners."""
    sides = (shape.get("corners", {}).get(side, ()) for side in ("front", "back"))
    front, back = ([(int(x), int(y)) for x, y in side] for side in sides)
    return front, back


def with_corners(shape: Tables, front: Sequence[Cell], back: Sequence[Cell]) -> Tables:
    """The shape with these corners. One that has none never spins."""
    corners = {"front": [*map(list, front)], "back": [*map(list, back)]}
    return changed(shape, corners=corners if front or back else None)


def kicks_of(form: Rotations) -> dict[str, list[list[int]]]:
    """The kicks that each turn tries, even automatic ones, as a table that a shape can have."""
    return {
        name.lower(): [*map(list, form.kicks[rotations_of(name)][:MOST_OFFSETS])]
        for name in TURN_NAMES
    }


def rotations_of(turn: str) -> tuple[int, int]:
    """The rotations at which a turn such as "0>R" starts and ends."""
    return ROTATION_NAMES.index(turn[0]), ROTATION_NAMES.index(turn[-1])


def turned(shape: Tables, quarters: int = 1) -> Tables:
    """The shape turned clockwise. It spawns as it is drawn, so that changes too."""
    for _ in range(quarters % 4):
        shape = _moved_whole(shape, lambda x, y: (y, -x))
    return shape


def mirrored(shape: Tables) -> Tables:
    """The shape flipped from left to right. The pivot goes with the blocks."""
    return _moved_whole(shape, lambda x, y: (-x, y))


def _moved_whole(shape: Tables, move: Callable[[Any, Any], tuple[Any, Any]]) -> Tables:
    """The shape with its blocks and its pivot moved. An automatic pivot is not written down."""
    if not (cells := cells_of(shape)):
        return shape
    shape = _mapped({"pivot": automatic_pivot(cells)} | shape, move, marks_of(shape))
    pivot = shape.pop("pivot", None)
    return (
        shape
        if pivot is None or tuple(pivot) == automatic_pivot(cells_of(shape))
        else shape | {"pivot": pivot}
    )


def _mapped(
    shape: Tables, move: Callable[[Any, Any], tuple[Any, Any]], marks: dict[Cell, str]
) -> Tables:
    cells = tuple(move(*cell) for cell in marks)
    if not cells:
        return changed(shape, cells="", pivot=None, corners=None, legend=None)
    if max(extent(cells)) > MAX_SHAPE_BOX:
        raise TetrisError(tr("A shape must fit in {side}×{side} cells.", side=MAX_SHAPE_BOX))
    left, bottom = corner(cells)

    def placed(point: Any) -> list[float]:
        x, y = move(*map(float, point))
        return [int(n) if n == int(n) else n for n in (x - left, y - bottom)]

    used = set(marks.values()) - set(RESERVED_MARKS)
    legend = {mark: color for mark, color in shape.get("legend", {}).items() if mark in used}
    rows = drawn(cells, (mark if mark in legend else _BLOCK for mark in marks.values()))
    changes: Tables = {"cells": drawn_like(shape["cells"], rows), "legend": legend or None}
    if "pivot" in shape:
        pivot = placed(shape["pivot"])
        changes["pivot"] = pivot if all(-1 <= n <= MAX_SHAPE_BOX for n in pivot) else None
    if "corners" in shape:
        changes["corners"] = {side: [*map(placed, at)] for side, at in shape["corners"].items()}
    return changed(shape, **changes)


def free_name(wanted: str, taken: Iterable[str]) -> str:
    """`wanted`, or if that is taken, the same with the first free number from 2."""
    stem, names = re.sub(r" \d+$", "", wanted)[:50], set(taken)
    numbered = (f"{stem} {n}" for n in range(2, len(names) + 3))
    return wanted if wanted not in names else next(each for each in numbered if each not in names)


def kick_words(kicks: Any) -> str:
    """A list of kicks as `parse_kicks` reads it. Anything but a list gives no text."""
    return "  ".join(f"{x},{y}" for x, y in kicks) if isinstance(kicks, list) else ""


def parse_kicks(text: str) -> list[list[int]]:
    """The pairs of whole numbers in text such as "0,0 -1,0 1,0"."""
    numbers = [int(each) for each in re.findall(r"-?[0-9]{1,3}", text.replace("−", "-"))]
    if not numbers or len(numbers) % 2 or re.search(r"[^\W\d]|\.\d", text):
        raise TetrisError(
            tr("{text} is not a list of kicks. Type pairs, as in 0,0 -1,0 1,0", text=quote(text))
        )
    return [numbers[at : at + 2] for at in range(0, len(numbers), 2)]


def flood(start: Cell, passes: Callable[[Cell], bool]) -> set[Cell]:
    """`start`, and each cell that is joined to it side by side through cells that pass."""
    found, waiting = {start}, [start]
    while waiting:
        x, y = waiting.pop()
        for near in ((x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)):
            if near not in found and passes(near):
                found.add(near)
                waiting.append(near)
    return found


def notes_on(shapes: list[Tables], index: int) -> list[str]:
    """Notes on what is unusual about a shape. Only an empty one is refused."""
    if not (cells := cells_of(shapes[index])):
        return [tr("Draw at least one block. An empty shape cannot be saved or played.")]
    (width, height), blocks, notes = extent(cells), set(cells), []
    if flood(cells[0], blocks.__contains__) != blocks:
        notes.append(tr("It is in parts, which will fall together."))

    def is_air(cell: Cell) -> bool:
        return cell not in blocks and -1 <= cell[0] <= width and -1 <= cell[1] <= height

    if len(flood((-1, -1), is_air)) + len(blocks) < (width + 2) * (height + 2):
        notes.append(tr("It has a hole that nothing can reach."))
    turns = {cells_of(turned(shapes[index], quarters)) for quarters in range(4)}
    duplicates = [each for at, each in enumerate(shapes) if at != index and cells_of(each) in turns]
    if duplicates:
        notes.append(tr("It is the same shape as {name}.", name=name_of(duplicates[0])))
    return notes
