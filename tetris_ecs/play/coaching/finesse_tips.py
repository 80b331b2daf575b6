"""The tip on a player's worst fault of finesse, and the drill that practises that very place."""

import collections

from tetris_ecs.content.mods import configure
from tetris_ecs.content.setups import Recipe, recipe_for
from tetris_ecs.play.coaching.advice import FINESSE_DRILL, Tip
from tetris_ecs.play.game import Game
from tetris_ecs.play.search.finesse import place_of, shortest_way
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.cells import Cells, extent, normalised
from tetris_ecs.rules.words import counted


def finesse_tip(game: Game) -> Tip | None:
    """A tip on the place with the most faults and, among equals, the most wasted presses."""
    wasted = collections.defaultdict(list)
    for entry in entries_of(game):
        if entry.wasted:
            wasted[entry.name, place_of(entry.cells)].append(entry)
    if not wasted:
        return None
    if game.board.rules.board.wrap:  # Its places have no walls to go by, and may cross the seam.
        words = f"You made {counted(game.finesse_faults, 'fault')} of finesse."
        return Tip(words, drill=FINESSE_DRILL)
    worst = max(wasted.values(), key=lambda group: (len(group), sum(e.wasted for e in group)))
    name, cells = worst[0].name, worst[0].cells
    words = f"{_place_words(name, cells, game.width)} cost you {counted(len(worst), 'fault')}."
    way = shortest_way(game.board, name, cells) or ()
    more = "" if way else "Just drop it: it enters there."
    return Tip(words, more, FINESSE_DRILL, name=name, cells=cells, way=way)


def _place_words(name: str, cells: Cells, columns: int) -> str:
    """A place in words, such as "An upright L at the left wall"."""
    (width, height), left = extent(cells), min(cells)[0]
    pose = "The" if width == height else "A flat" if width > height else "An upright"
    if left == 0 or left + width == columns:
        return f"{pose} {name} at the {'right' if left else 'left'} wall"
    span = f"columns {left + 1} to {left + width}" if width > 1 else f"column {left + 1}"
    return f"{pose} {name} in {span}"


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
