"""Works out which parts of the screens a game shows. Every screen asks `parts_shown`.

A game has whatever its built-in systems provide. Where a mod has replaced one, the game still has
that thing if some mod's code names the verb for it, or once it has happened.
"""

from tetris_ecs.content.files.folders import exported_folder
from tetris_ecs.engine.board.state import Dealer, Stats, Tally
from tetris_ecs.engine.board.world import BoardWorld, HasWorld, world_of
from tetris_ecs.engine.modding.direct_calls import names_used_by
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.screen_parts import ScreenPart

_OF_ROWS = {ScreenPart.FINESSE, ScreenPart.CLEARS, ScreenPart.COACH}
_OF_PIECES = {
    ScreenPart.NEXT,
    ScreenPart.HOLD,
    ScreenPart.PIECES,
    ScreenPart.PPS,
    ScreenPart.KEYS,
    ScreenPart.FINESSE,
    ScreenPart.PACE,
    ScreenPart.HINT,
    ScreenPart.COACH,
    ScreenPart.REVIEW,
    ScreenPart.PRACTICE,
    ScreenPart.NEW_SHAPE,
}


def parts_shown(game: HasWorld) -> set[ScreenPart]:
    """The parts that mean something in a game, or on a board, less those that its mode hides."""
    world, shown = world_of(game), set(ScreenPart)
    if not has_pieces(game):
        shown -= _OF_PIECES
    if not _clears_rows(world):
        shown -= _OF_ROWS | _counts_that_stand_still(world)
    if ScreenPart.LINES not in shown and not world.setup.mode.goal.seconds:
        shown.discard(ScreenPart.PACE)  # Games are compared line by line, or second by second.
    if Action.HOLD not in world.shape_set.actions:
        shown.discard(ScreenPart.HOLD)
    if not world.setup.rules.deal.previews:
        shown.discard(ScreenPart.NEXT)
    if exported_folder():  # These lead to our lessons, our other games and the editor.
        shown -= {ScreenPart.COACH, ScreenPart.NEW_SHAPE}
    return shown.difference(world.setup.mode.hide)


def has_pieces(game: HasWorld) -> bool:
    """Whether a game has pieces. It has none if a mod takes over `spawn`, and spawns nothing."""
    world = world_of(game)
    has_spawned = world.states[Dealer].entries > 0
    spawners = world.schedule.spawners
    is_unread = any(mod.source is None for mod in spawners)  # It was made in a program.
    return has_spawned or not spawners or is_unread or _is_used(world, "spawn_piece")


def has_its_own_clear(mod: Mod) -> bool:
    """Whether a mod takes the place of the line clear with something that clears no rows."""
    is_replaced = "line_clear" in (mod.replaces, *mod.replacements)
    return is_replaced and "clear_rows" not in names_used_by(mod)


def _clears_rows(world: BoardWorld) -> bool:
    has_cleared = any(rows for rows, _ in world.states[Stats].clears)
    is_replaced = any(map(has_its_own_clear, world.schedule.mods))
    return has_cleared or not is_replaced or _is_used(world, "clear_rows")


def _counts_that_stand_still(world: BoardWorld) -> set[ScreenPart]:
    """Of the lines and the level, those that nothing changes in a game where no row clears."""
    setup, tally = world.setup, world.states[Tally]
    if tally.lines or _is_used(world, "lines"):  # As in `clear_blocks(lines=1)`.
        return set()
    has_risen = tally.level != setup.start_level
    if has_risen or setup.rules.level.by == "score" or _is_used(world, "level"):
        return {ScreenPart.LINES}
    return {ScreenPart.LINES, ScreenPart.LEVEL}


def _is_used(world: BoardWorld, name: str) -> bool:
    return any(name in names_used_by(mod) for mod in world.schedule.mods)
