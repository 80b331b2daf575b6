"""Pressure: in a mode such as `duel`, the clock raises the level and makes garbage grow.

Every board of a match has the same clock, so they all speed up together, and a round has to end.
"""

from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.events import GameStarted, LevelReached
from tetris_ecs.engine.board.state import Pressure, Tally
from tetris_ecs.engine.ecs.phase import Phase
from tetris_ecs.engine.ecs.system import When
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.rules.speed import top_level

mod = Mod(name="pressure")

GROWTH_A_MINUTE = 0.5


@mod.on(GameStarted)
def start_clock(board: Board, event: GameStarted) -> None:
    """Wake the system after the first second. In most modes it has no work, and sleeps on."""
    mode = board.setup.mode
    if mode.seconds_per_level or mode.garbage_grows_after:
        board[Pressure].wakes_on = round(board.ticks_per_second)


@mod.system(Phase.SCORE, when=When.now(Pressure, "wakes_on"))
def build_up(board: Board, pressure: Pressure, tally: Tally) -> None:
    """Once a second, bring the level and the garbage up to what the time calls for."""
    mode, seconds = board.setup.mode, round(board.ticks / board.ticks_per_second)
    pressure.wakes_on = round((seconds + 1) * board.ticks_per_second)
    if mode.seconds_per_level and not mode.fixed_level:
        level = board.setup.start_level + seconds // mode.seconds_per_level
        if tally.level < (level := min(level, top_level(board.rules))):
            tally.level = level
            board.emit(LevelReached(level))
    late_seconds = seconds - mode.garbage_grows_after
    if mode.garbage_grows_after and late_seconds >= 0 and late_seconds % 60 == 0:
        pressure.garbage += GROWTH_A_MINUTE
        board.announce(f"Garbage ×{pressure.garbage:g}")
