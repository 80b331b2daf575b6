"""The key of a level: a hash of what it asks of the player, which progress is stored under.

No title, hint, file name or shape's name is part of it, so an author may change any of those. Nor
is a colour, unless the level has a mod, which may go by colour. Stored progress depends on every
detail here, so a new fact may be added only for the levels that use it.
"""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from tetris_ecs.content.campaigns import Campaign
from tetris_ecs.content.files.tables import Tables, items_at, value_at, with_value
from tetris_ecs.content.setups import Recipe
from tetris_ecs.play.stored.score_tables import key_of_facts
from tetris_ecs.rules.cells import RESERVED_MARKS
from tetris_ecs.rules.queues import QueuePattern
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.shape import Shape

_TETROMINOES = tuple("IOTSZJL")


class KnownLevel(NamedTuple):
    """A puzzle, with the names that progress in it is stored under."""

    recipe: Recipe
    key: str
    medals_names: tuple[str, ...] = ()  # Only a campaign's level has these.
    old_place: str = ""  # What an earlier release stored its medals under.


def known_level(recipe: Recipe, campaign: Campaign | None, earlier: Sequence[str]) -> KnownLevel:
    """The `KnownLevel` for a lone puzzle, or for a campaign's level after the `earlier` keys.

    Its medals hold wherever it has the same marks, and in its own campaign whatever its marks
    become. They do not hold everywhere, since another campaign may ask much more of it.
    """
    key = level_key(recipe, earlier)
    if campaign is None:
        return KnownLevel(recipe, key)
    marks, path = campaign.file.level[len(earlier)], campaign.puzzles[len(earlier)]
    names = (
        f"medals {key} at {marks.by} {[*map(float, (marks.par, *marks.medals))]}",
        f"medals {key} in {campaign.lasting_key}",
    )
    return KnownLevel(recipe, key, names, f"{campaign.key}/{path.stem}")


def level_key(recipe: Recipe, earlier: Iterable[str] = ()) -> str:
    """A level's key, which is equal for puzzles with the same board, pieces, goal and rules.

    `earlier` are the keys of the levels before it in a campaign. One that asks the same again, as
    it may with a harder par, has a key of its own.
    """
    key = _puzzle_key(recipe)
    repeats = sum(each.startswith(key) for each in earlier)
    return f"{key}#{repeats + 1}" if repeats else key


def _puzzle_key(recipe: Recipe) -> str:
    setup, mods = recipe[:2]
    return key_of_facts(
        [
            (setup.width, setup.height, _board_facts(setup, with_colors=bool(mods))),
            _piece_facts(setup, with_colors=bool(mods)),
            setup.mode.goal.model_dump(mode="json", exclude_defaults=True),
            _rule_facts(setup),
            setup.start_level,
            # Exporting a level puts its mods in a bundle, whose key then leads their names.
            sorted((e.mod.name.removeprefix(f"{e.mod.bundle}."), e.changed_values) for e in mods),
        ]
    )


def _rule_facts(setup: Setup) -> Tables:
    """The rules as they enter a level's key.

    They may name shapes, and any but a tetromino is replaced by its `shape_key`.
    """
    words = {"name", "about", "theme", "shapes"}
    facts = setup.rules.model_dump(mode="json", exclude_defaults=True, exclude=words)
    order = value_at(facts, ("deal", "order"))
    if order and setup.queue_only:  # Nothing is dealt by it.
        facts = with_value(facts, ("deal", "order"), [e for e in order if e in _TETROMINOES])
    turned = [((*at, "name"), each["name"]) for at, each in items_at(facts, ("rotation", "shape"))]
    for place, name in (*items_at(facts, ("deal", "order")), *turned):
        if name in setup.shape_set.forms and name not in _TETROMINOES:
            shape = setup.shape_set.forms[name].shape
            facts = with_value(facts, place, shape_key(shape, with_colors=False))
    return facts


def _board_facts(setup: Setup, *, with_colors: bool) -> list[list[str]]:
    colors = {shape.symbol: shape.color for shape in setup.pack.shapes} | setup.legend

    def cell(mark: str) -> str:
        """A cell's part in the key. Gaps, garbage and blocked cells each play differently."""
        return mark if mark in RESERVED_MARKS else colors[mark] if with_colors else "block"

    return [[cell(mark) for mark in row] for row in setup.board]


def _piece_facts(setup: Setup, *, with_colors: bool) -> list[object]:
    keys = {shape.name: shape_key(shape, with_colors=with_colors) for shape in setup.pack.shapes}
    queue: list[object] = [keys[name] for name in setup.queue]
    if setup.pattern:
        queue = [
            [(sorted(keys[name] for name in names), taken) for names, taken in parts]
            for parts in QueuePattern(setup.pattern, setup.pack).choices
        ]
    facts: list[object] = [queue, setup.held and keys[setup.held]]
    if setup.queue_only:
        return facts
    dealt = sorted((keys[shape.name], shape.weight) for shape in setup.pack.shapes if shape.weight)
    return [*facts, dealt, setup.puzzle_seed]


def shape_key(shape: Shape, *, with_colors: bool) -> str:
    """A hash that is equal for any two shapes that fall and turn alike."""
    turning = shape.model_dump(mode="json", include={"cells", "pivot", "spawn", "kicks", "corners"})
    return key_of_facts([turning, shape.block_colors if with_colors else ()])
