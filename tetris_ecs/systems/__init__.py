"""The built-in systems, one to a file, each declared as a mod would declare it.

They differ from a mod's in one way, for speed: each calls `board.deliver` after it has emitted.
"""

from tetris_ecs.board import messages, state
from tetris_ecs.systems import (
    attack,
    bomb,
    collision,
    garbage,
    goal,
    gravity,
    input,
    line_clear,
    lock,
    scoring,
    spawn,
    spin,
    start,
)

# The order of a tick. Handlers of one event run in this order too.
BUILT_INS = (
    state.mod,
    messages.mod,
    start.mod,
    input.mod,  # INPUT
    gravity.mod,  # GRAVITY
    collision.mod,  # COLLISION
    lock.mod,  # LOCK
    spin.mod,
    line_clear.mod,  # CLEAR
    bomb.mod,
    scoring.mod,  # SCORE
    attack.mod,
    goal.mod,
    garbage.mod,  # SPAWN
    spawn.mod,
)
