"""The repeats of a mod's held keys, which follow from the presses and so are never recorded.

They are worked out before any system runs, so that a mod which replaces `input` keeps them.
"""

from tetris_ecs.engine.board.messages import HELD, RELEASE
from tetris_ecs.engine.board.state import Repeats
from tetris_ecs.engine.board.timing import Timing
from tetris_ecs.engine.board.world import BoardWorld


def repeat_held_keys(world: BoardWorld) -> None:
    """Follow this tick's keys, and list in `world.repeated` those that repeat on it."""
    due, timing = world.states[Repeats].due, world.states[Timing]
    world.repeated = []
    for number, player in enumerate(world.players):
        handling = world.handlings[player]
        das = handling.das if timing.das is None else timing.das
        arr = handling.arr if timing.arr is None else timing.arr
        for change, action in world.key_inputs.get(player, ()):
            if change == RELEASE:
                due.pop((number, action), None)
            elif action in world.schedule.repeating:
                # A key that was held through the countdown has done its waiting.
                due[number, action] = world.ticks + (0 if change == HELD else das)
        for (owner, action), tick in due.items():
            if owner == number and tick <= world.ticks:
                due[owner, action] = world.ticks + arr
                world.repeated.append((player, action))
