"""The repeats of a mod's held keys, which follow from the presses and so are never recorded.

They are worked out before any system runs, so that a mod which replaces `input` keeps them.
"""

from tetris_ecs.engine.board.messages import HELD, RELEASE
from tetris_ecs.engine.board.state import Repeats
from tetris_ecs.engine.board.timing import Timing
from tetris_ecs.engine.board.world import BoardWorld
from tetris_ecs.engine.ecs.entity import Entity


def has_fractional_waits(world: BoardWorld, player: Entity) -> bool:
    """Whether a player's DAS or ARR has a fraction. Only then do the moments of their keys count.

    Whole numbers play tick by tick, as the consoles do whose rules fix them.
    """
    return any(ticks % 1 for ticks in world.states[Timing].waits(world.handlings[player]))


def repeat_held_keys(world: BoardWorld) -> None:
    """Follow this tick's keys, and list in `world.repeated` those that repeat on it."""
    due = world.states[Repeats].due
    world.repeated = []
    for number, player in enumerate(world.players):
        das, arr = world.states[Timing].waits(world.handlings[player])
        for index, (change, action) in enumerate(world.key_inputs.get(player, ())):
            if change == RELEASE:
                due.pop((number, action), None)
            elif action in world.schedule.repeating:
                # A key that was held through the countdown has done its waiting.
                wait = 0 if change == HELD else das - world.moments.get((player, index), 0)
                due[number, action] = world.ticks + wait
        for (owner, action), tick in due.items():
            # Rounded, since a sum such as 7.2 + 0.8 may come out just past the whole tick.
            if owner == number and (late := round(world.ticks - tick, 6)) >= 0:
                due[owner, action] = world.ticks - late % 1 + arr
                world.repeated.append((player, action))
