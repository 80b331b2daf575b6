"""The tables that a game looks up while it runs, cached for all games that share them."""

import functools

from tetris_ecs.rules.cells import Cell, corner, extent
from tetris_ecs.rules.rotation import Rotations, form_of
from tetris_ecs.rules.ruleset import Rules
from tetris_ecs.rules.shape import Pack
from tetris_ecs.rules.speed import row_costs


class ShapeSet:
    """The lookup tables of a pack of shapes under a rule set."""

    def __init__(self, rules: Rules, pack: Pack) -> None:
        self.rules = rules
        self.forms = {shape.name: form_of(shape, rules.rotation) for shape in pack.shapes}
        self.span = max(form.span for form in self.forms.values())
        self.highest_spawn = max(0, *(shape.spawn[1] for shape in pack.shapes))
        self.symbols = {shape.symbol: shape for shape in pack.shapes}
        self.actions = frozenset(action.value for action in rules.actions)
        self.row_costs = row_costs(rules)
        places = {name: index for index, name in enumerate(rules.deal.order)}
        ordered = sorted(pack.shapes, key=lambda shape: places.get(shape.name, len(places)))
        self.pool = tuple(shape.name for shape in ordered for _ in range(shape.weight))
        self._entries: dict[tuple[str, int, int, int], Cell] = {}

    def entry(self, name: str, rotation: int, width: int, height: int) -> Cell:
        """A shape's `spawn_origin`, cached by its name, which is quicker to look up than rules."""
        key = name, rotation, width, height
        if key not in self._entries:
            self._entries[key] = spawn_origin(self.rules, self.forms[name], rotation, width, height)
        return self._entries[key]


@functools.lru_cache(maxsize=32)
def shape_set_for(rules: Rules, pack: Pack) -> ShapeSet:
    """The cached tables of this pack under these rules."""
    return ShapeSet(rules, pack)


@functools.lru_cache(maxsize=4096)
def spawn_origin(rules: Rules, form: Rotations, rotation: int, width: int, height: int) -> Cell:
    """The bottom left of a new piece's box, with the piece inside the walls and above the floor."""
    cells = form.states[rotation]
    (left, bottom), (across, up) = corner(cells), extent(cells)
    edge = bottom + up - 1 if rules.spawn.edge == "top" else bottom
    x = (width - form.box) // 2 + form.shape.spawn[0]
    y = height - 1 + rules.spawn.row - edge + form.shape.spawn[1]
    x = max(-left, min(x, width - across - left))
    return x % width if rules.board.wrap else x, max(-bottom, y)
