"""The built-in systems, one to a file. Each is a mod, and uses only what any mod may use.

`tetris-ecs new mod NAME --from gravity` copies one of these files as a mod of your own. The
files import each name from its own module, to avoid a circle; the copy imports from `tetris_ecs`.
"""

from tetris_ecs.board import assists, messages, state
from tetris_ecs.systems import (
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
    scoring,
    spawn,
    spin,
    start,
    top_out,
)

# The order of a tick. Handlers of one event run in this order too.
BUILT_INS = (
    state.mod,  # These two only declare the components and messages that the rest share.
    messages.mod,
    assists.mod,  # It answers the player's edits in practice.
    start.mod,  # Before the first tick.
    input.mod,  # INPUT
    gravity.mod,  # GRAVITY
    collision.mod,  # COLLISION
    hold.mod,
    lock.mod,  # LOCK
    top_out.mod,
    spin.mod,
    line_clear.mod,  # CLEAR
    bomb.mod,
    scoring.mod,  # SCORE
    attack.mod,
    goal.mod,
    garbage.mod,  # SPAWN
    spawn.mod,
)
