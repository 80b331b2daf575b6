"""A piece waits until it is dropped, and no attack arrives, so that there is time to think."""

from tetris_ecs import Action, Board, GameStarted, Incoming, Mod, Timing

mod = Mod(title="Time to think")

LOCK_TICKS = 100_000  # The most that `Timing` takes.


@mod.on(GameStarted)
def wait(board: Board, event: GameStarted) -> None:
    """Under rules with no hard drop, it takes gravity to lock a piece, so that stays."""
    timing = board[Timing]
    timing.entry_ticks = timing.clear_ticks = 0
    if Action.HARD_DROP in board.actions:
        timing.gravity, timing.lock_ticks = 0, LOCK_TICKS


@mod.replace("garbage")
def ignore_attacks(board: Board) -> None:
    """In versus a drill is a race, since rising rows would move the stack off its outlines."""
    board[Incoming].attacks.clear()
