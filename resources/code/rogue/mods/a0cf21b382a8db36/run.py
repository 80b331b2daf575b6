"""The mod, and the states that its other modules share."""

from tetris_ecs import Mod

mod = Mod()


@mod.state
class Run:
    """One attempt. Its stage is the board's level, so the score is multiplied by it."""

    lines: int = 0  # Cleared in this stage.
    pieces_since_junk: int = 0
    taken: list[str] = []  # The title of each upgrade, as often as it was taken.


@mod.state(saved=True)
class Record:
    """What outlasts a run."""

    best_stage: int = 1
