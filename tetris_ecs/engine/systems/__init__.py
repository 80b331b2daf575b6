"""The built-in systems, one to a file. Each is a mod, and uses only what any mod may use.

`tetris-ecs new mod NAME --from gravity` copies one of these files as a mod of your own. The
files import each name from its own module, to avoid circular imports. The copy imports from
`tetris_ecs`.
"""

from tetris_ecs.engine.board import assists, messages, state
from tetris_ecs.engine.modding.schedule import BuiltIn
from tetris_ecs.engine.systems import (
    attack,
    bomb,
    collision,
    garbage,
    goal,
    gravity,
    hold,
    input,
    line_clear,
    lock,
    pressure,
    scoring,
    spawn,
    spin,
    start,
    top_out,
)

# The order of a tick. Handlers of one event run in this order too.
BUILT_INS = (
    BuiltIn(state.mod),  # These two only declare the components and messages that all share.
    BuiltIn(messages.mod),
    BuiltIn(assists.mod),  # Applies the player's edits in practice.
    BuiltIn(start.mod),  # Before the first tick.
    BuiltIn(input.mod),  # INPUT
    BuiltIn(gravity.mod),  # GRAVITY
    BuiltIn(collision.mod),  # COLLISION
    BuiltIn(hold.mod),
    BuiltIn(lock.mod),  # LOCK
    BuiltIn(top_out.mod),
    BuiltIn(spin.mod),
    BuiltIn(line_clear.mod),  # CLEAR
    BuiltIn(bomb.mod),
    BuiltIn(scoring.mod),  # SCORE
    BuiltIn(attack.mod),
    BuiltIn(pressure.mod),
    BuiltIn(goal.mod),
    BuiltIn(garbage.mod, leads_its_phase=True),  # SPAWN
    BuiltIn(spawn.mod, serves_players=True),
)
