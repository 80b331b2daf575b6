"""The tip on a player's worst fault of finesse, and the drill that practises that very place."""

import collections

from tetris_ecs.content.mods import configure
from tetris_ecs.content.setups import Recipe, recipe_for
from tetris_ecs.play.coaching.advice import FINESSE_DRILL, Tip
from tetris_ecs.play.game import Game
from tetris_ecs.play.search.finesse import place_of, shortest_way
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.cells import Cells, extent, normalised
from tetris_ecs.rules.translatable import tr, tr_plural


def finesse_tip(game: Game) -> Tip | None:
    """A tip on the place with the most faults and, among equals, the most wasted presses."""
    wasted = collections.defaultdict(list)
    for entry in entries_of(game):
        if entry.wasted:
            wasted[entry.name, place_of(entry.cells)].append(entry)
    if not wasted:
        return None
    if game.board.rules.board.wrap:  # Its places have no walls to go by, and may cross the seam.
        words = tr_plural(
            "You made {count} fault of finesse.",
            "You made {count} faults of finesse.",
            game.finesse_faults,
        )
        return Tip(words, drill=FINESSE_DRILL)
    worst = max(wasted.values(), key=lambda group: (len(group), sum(e.wasted for e in group)))
    name, cells = worst[0].name, worst[0].cells
    words = tr_plural(
        "{placement} cost you {count} fault.",
        "{placement} cost you {count} faults.",
        len(worst),
        placement=_place_words(name, cells, game.width),
    )
    way = shortest_way(game.board, name, cells) or ()
    more = "" if way else tr("Just drop it: it enters there.")
    return Tip(words, more, FINESSE_DRILL, name=name, cells=cells, way=way)


def _place_words(name: str, cells: Cells, columns: int) -> str:
    """A place in words, such as "An upright L at the left wall"."""
    (width, height), left = extent(cells), min(cells)[0]
    span = {"shape": name, "first": left + 1, "last": left + width}
    if left == 0:
        square = tr("The {shape} at the left wall", shape=name)
        flat = tr("A flat {shape} at the left wall", shape=name)
        upright = tr("An upright {shape} at the left wall", shape=name)
    elif left + width == columns:
        square = tr("The {shape} at the right wall", shape=name)
        flat = tr("A flat {shape} at the right wall", shape=name)
        upright = tr("An upright {shape} at the right wall", shape=name)
    elif width == 1:
        square = flat = tr("The {shape} in column {column}", shape=name, column=left + 1)
        upright = tr("An upright {shape} in column {column}", shape=name, column=left + 1)
    else:
        square = tr("The {shape} in columns {first} to {last}", **span)
        flat = tr("A flat {shape} in columns {first} to {last}", **span)
        upright = tr("An upright {shape} in columns {first} to {last}", **span)
    return square if width == height else flat if width > height else upright


def drill_for(tip: Tip, game: Game) -> Recipe:
    """The drill that a tip recommends.

    A drill with a `focus` setting practises one place. It is given the tip's place, and the rules
    and shapes of the game, since the shortest way to a place depends on them.
    """
    drill, setup = recipe_for(mode=tip.drill), game.board.setup
    focused = [mod for mod, _ in drill.mods if "focus" in mod.settings]
    if not focused or setup.rules.board.wrap:
        return drill
    if tip.cells:
        states = setup.shape_set.forms[tip.name].states
        rotation = [normalised(each) for each in states].index(normalised(tip.cells))
        focus = {"focus": f"{rotation}:{min(tip.cells)[0]}:{tip.name}"}
        mods = (configure(each.mod, focus) if each.mod in focused else each for each in drill.mods)
        drill = drill._replace(mods=tuple(mods))
    usual = recipe_for().setup
    if (setup.rules, setup.pack, setup.width) == (usual.rules, usual.pack, usual.width):
        return drill
    own = {name: getattr(setup, name) for name in ("rules", "pack", "width", "height")}
    return drill.changed(**own, start_level=setup.rules.level.first, game="")
