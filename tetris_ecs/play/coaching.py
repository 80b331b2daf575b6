"""Picks the one thing that a player would gain most from working on, and the drill for it."""

import collections
from typing import NamedTuple

from tetris_ecs.content.mods import configure
from tetris_ecs.content.offers import is_drill
from tetris_ecs.content.setups import Recipe, recipe_for
from tetris_ecs.engine.board.state import Stats, Tally
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.game_traits import mod_that_decides
from tetris_ecs.play.search.finesse import Way, place_of, shortest_way
from tetris_ecs.play.search.placements import moves_of
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.cells import Cells, extent, normalised
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.words import counted

FAULTY_SHARE = 0.1  # Of the pieces. With fewer faults, something else is worth more.
MANY_HOLES = 4


class Tip(NamedTuple):
    """The coach's advice: a sentence, a drill, and what to draw beside them."""

    words: str
    drill: str  # A mode.
    more: str = ""
    name: str = ""  # Of the shape that it is about, with its cells and the shortest way there.
    cells: Cells = ()
    way: Way = ()


def can_be_reviewed(game: Game) -> bool:
    """Whether a bot can review a game.

    It knows nothing of a puzzle's goal, of a drill's, of a shared board or of a mod that bots
    cannot play. A mod's rough prediction is no ground for calling a move a mistake.
    """
    setup, mods = game.board.setup, world_of(game).schedule.mods
    is_foreign = any(mod.no_bots or mod.predictors for mod in mods) or setup.partners
    return not (is_foreign or setup.is_puzzle or is_drill(setup, mods))


def offers_review(game: Game) -> bool:
    """Whether the screens offer a review of a game: a bot can give one, and its mode shows it."""
    return ScreenPart.REVIEW in parts_shown(game) and can_be_reviewed(game)


def tip_for(game: Game) -> Tip | None:
    """The most useful tip after a game, or None if the coach, who knows only rows, has none."""
    board, entries = game.board, entries_of(game)
    if not entries or not can_be_reviewed(game) or mod_that_decides(world_of(game).schedule.mods):
        return None
    setup = board.setup
    if game.finesse_faults >= FAULTY_SHARE * len(entries) and (tip := _finesse_tip(game)):
        return tip
    if (holes := _holes(game)) >= MANY_HOLES or setup.mode.goal.garbage:
        words = f"The stack ended with {counted(holes, 'covered hole')}."
        if setup.mode.goal.garbage and game.won:
            words = f"You dug {setup.mode.goal.garbage} rows with {counted(game.pieces, 'piece')}."
        return Tip(words, "drills.digging", "Keep the next gap clear, and dig down to it.")
    if setup.mode.rank_by == "time" or not board.rules.score.spin:
        more = "The drill makes the shortest way a habit, and speed follows."
        words = "Not one press was wasted. Now go faster."
        return _finesse_tip(game) or Tip(words, "drills.finesse", more)
    spins = sum(count for (rows, spin), count in board[Stats].clears.items() if rows and spin)
    if spins * 20 <= game.lines:
        words = f"You made {counted(spins, 'spin')} in {counted(game.lines, 'line')}."
        return Tip(words, "drills.t-spins", "A T-spin double scores more than a four.")
    if not board[Tally].perfect_clears:
        more = "Emptying the board is the biggest prize of all."
        return Tip("You have spins. Next come perfect clears.", "drills.perfect-clears", more)
    words = f"Your longest combo was {board[Stats].best_combo}."
    return Tip(words, "drills.four-wide", "Each clear in a row is worth more than the last.")


def _holes(game: Game) -> int:
    grid = moves_of(game.board).grid
    stack = game.reader.read(grid.stride)[0]
    return (grid.under(stack) ^ stack).bit_count()


def _finesse_tip(game: Game) -> Tip | None:
    """A tip on the place with the most faults and, among equals, the most wasted presses."""
    wasted = collections.defaultdict(list)
    for entry in entries_of(game):
        if entry.wasted:
            wasted[entry.name, place_of(entry.cells)].append(entry)
    if not wasted:
        return None
    if game.board.rules.board.wrap:  # Its places have no walls to go by, and may cross the seam.
        return Tip(
            f"You made {counted(game.finesse_faults, 'fault')} of finesse.", "drills.finesse"
        )
    worst = max(wasted.values(), key=lambda group: (len(group), sum(e.wasted for e in group)))
    name, cells = worst[0].name, worst[0].cells
    words = f"{_place_words(name, cells, game.width)} cost you {counted(len(worst), 'fault')}."
    way = shortest_way(game.board, name, cells) or ()
    more = "" if way else "Just drop it: it enters there."
    return Tip(words, "drills.finesse", more, name, cells, way)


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
