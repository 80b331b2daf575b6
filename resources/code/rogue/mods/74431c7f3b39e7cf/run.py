"""The mod, and the states that its other modules share."""

from tetris_ecs import Mod

mod = Mod()


@mod.state
class Run:
    """One attempt. Its stage is the board's level, so the score is multiplied by it."""

    lines: int = 0  # Counted towards this stage.
    extra_lines: int = 0  # Those of the whole run that an upgrade has added to a clear.
    pieces_since_junk: int = 0
    junk_gap: int = 0
    slow_ticks: int = 0  # For so long, pieces fall slowly.
    hearts_spent: int = 0
    taken: list[str] = []  # The title of the upgrade that followed each stage.


@mod.state(saved=True)
class Record:
    """What outlasts a run."""

    best_stage: int = 1
    synergies: list[str] = []  # The name of each that has ever been made.
