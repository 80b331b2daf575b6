"""The four rotations of a shape under a rule set, and its wall kicks."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from tetris_ecs.rules.cells import Cell, Cells, corner, extent, moved, normalised, read_cells
from tetris_ecs.rules.limits import MAX_SHAPE_BOX
from tetris_ecs.rules.ruleset import RotationRules
from tetris_ecs.rules.shape import ROTATION_NAMES, Shape

IN_PLACE: Cells = ((0, 0),)


@dataclass(frozen=True, slots=True, eq=False)
class Rotations:
    """A shape in its box, in each of its four rotations.

    A block keeps its place in the list from one rotation to the next, so whatever a mod has put
    on it turns with the piece.
    """

    shape: Shape
    box: int
    doubled_pivot: Cell  # Doubled, so that a pivot on a cell's corner is whole numbers too.
    states: tuple[Cells, ...]
    front_corners: tuple[Cells, ...]
    back_corners: tuple[Cells, ...]
    kicks: "Kicks" = field(default_factory=lambda: Kicks())
    lowest: int = field(init=False)  # The lowest row of its box that any rotation fills.
    highest: int = field(init=False)  # The highest. An off-centre pivot can put it outside the box.

    @property
    def span(self) -> int:
        """The side of the smallest square that each of the rotations fits in."""
        return max(max(extent(state)) for state in self.states)

    def __post_init__(self) -> None:
        self.kicks.form = self
        rows = [y for state in self.states for _, y in state]
        object.__setattr__(self, "lowest", min(rows))
        object.__setattr__(self, "highest", max(rows))


class Kicks(dict[tuple[int, int], Cells]):
    """A shape's wall kicks: the offsets to try, in order, for each turn between two rotations."""

    form: Rotations

    def __missing__(self, turn: tuple[int, int]) -> Cells:
        (start, end), states, own = turn, self.form.states, self.form.shape.kicks
        if own is None:
            self[turn] = automatic_kicks(states[start], states[end], (end - start) % 4 == 1)
        else:
            self[turn] = own.get(f"{ROTATION_NAMES[start]}>{ROTATION_NAMES[end]}") or IN_PLACE
        return self[turn]


def turned(cells: Iterable[Cell], doubled_pivot: Cell, quarters: int = 1) -> Cells:
    """The cells turned clockwise about a pivot. The sums are exact, so four turns restore them."""
    px, py = doubled_pivot
    for _ in range(quarters % 4):
        cells = [(y + (px - py) // 2, (px + py) // 2 - x) for x, y in cells]
    return tuple(cells)


def _boxed(cells: Cells, least: int = 0) -> tuple[int, int, int]:
    """The side of a shape's square box, and how far across and up the shape is in it."""
    width, height = extent(cells)
    box = max(width, height, least)
    return box, (box - width) // 2, (box - height + 1) // 2


def automatic_pivot(cells: Cells) -> tuple[float, float]:
    """The middle of a shape's box, measured from the shape's own bottom left."""
    box, dx, dy = _boxed(cells)
    return (box - 1) / 2 - dx, (box - 1) / 2 - dy


def form_of(shape: Shape, rules: RotationRules) -> Rotations:
    """A shape's four rotations: the rules' own drawings if any, or else turns about its pivot."""
    for turns in rules.shape:
        if turns.name == shape.name:
            drawn = [read_cells(state, MAX_SHAPE_BOX) for state in turns.states]
            # The name alone is not enough: the pentominoes have an I, an L, a T and a Z too.
            if shape.cells in map(normalised, drawn):
                return _drawn_form(shape, drawn, max(map(len, turns.states[0])))
    box, dx, dy = _boxed(shape.cells, rules.box)
    pivot = (box - 1, box - 1)
    if shape.pivot is not None and not rules.box:
        pivot = (int(2 * (shape.pivot[0] + dx)), int(2 * (shape.pivot[1] + dy)))

    def four_turns(cells: Cells) -> tuple[Cells, ...]:
        return tuple(turned(moved(cells, dx, dy), pivot, quarters) for quarters in range(4))

    front, back = (shape.corners.front, shape.corners.back) if shape.corners else ((), ())
    return Rotations(
        shape, box, pivot, four_turns(shape.cells), four_turns(front), four_turns(back)
    )


def _drawn_form(shape: Shape, drawn: list[Cells], box: int) -> Rotations:
    """Line the shape's true turns up with the drawings, to keep block order and spin corners."""
    true_turns = [turned(shape.cells, (0, 0), quarters) for quarters in range(4)]
    outlines = [normalised(cells) for cells in true_turns]
    first = outlines.index(normalised(drawn[0])) if normalised(drawn[0]) in outlines else 0
    front, back = (shape.corners.front, shape.corners.back) if shape.corners else ((), ())
    rotations: list[tuple[Cells, ...]] = []
    for rotation, state in enumerate(drawn):
        quarters = (first + rotation) % 4
        if outlines[quarters] != normalised(state):
            rotations.append((state, (), ()))
            continue
        (x, y), (left, bottom) = corner(state), corner(true_turns[quarters])
        parts = (turned(cells, (0, 0), quarters) for cells in (shape.cells, front, back))
        rotations.append(tuple(moved(cells, x - left, y - bottom) for cells in parts))
    states, fronts, backs = zip(*rotations, strict=True)
    return Rotations(shape, box, (box - 1, box - 1), states, fronts, backs)


def automatic_kicks(start: Cells, end: Cells, clockwise: bool) -> Cells:
    """Kicks, nearest first, that reach far enough to turn against either wall or the floor."""
    (left, bottom), (new_left, new_bottom) = corner(start), corner(end)
    right, new_right = left + extent(start)[0], new_left + extent(end)[0]
    sideways = range(-max(1, new_right - right), max(1, left - new_left) + 1)
    upward = range(-1, max(1, bottom - new_bottom) + 1)
    offsets = [(dx, dy) for dx in sideways for dy in upward]
    # Any sideways step comes before a step up or down, so a turn at a wall keeps its height.
    offsets.sort(key=lambda to: (abs(to[1]), abs(to[0]), -to[1], to[0] if clockwise else -to[0]))
    return tuple(offsets)


def sideways_kicks(form: Rotations, obstacles: Iterable[Cell]) -> Cells:
    """Kicks away from the obstacles (cells of the box), if all are to one side of the pivot."""
    sides = {2 * x - form.doubled_pivot[0] for x, _ in obstacles}
    if min(sides) <= 0 <= max(sides):
        return ()
    away = -1 if min(sides) > 0 else 1
    return tuple((away * steps, 0) for steps in range(1, form.box // 2 + 1))
