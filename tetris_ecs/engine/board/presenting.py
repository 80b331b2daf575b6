"""The state of a game's presentation. It is on the board, so a replay or an undo has it too."""

from dataclasses import dataclass, field

from tetris_ecs.engine.ecs.codecs import NOT_HASHED
from tetris_ecs.engine.modding.mod import Mod
from tetris_ecs.engine.modding.presentation import Presentation
from tetris_ecs.engine.modding.schedule import Schedule


@dataclass(slots=True)
class Presenting:
    """The presentation that is on, and what the mods have told its scenery."""

    number: int = 0  # Among `presentations_of`, from 1. At 0, it is the mode's own.
    since: int = 0  # The tick on which it began. The beat and the tune count from there.
    tempo: float | None = None
    # No rule reads the rest, so machines need not agree on them.
    progress: float | None = field(default=None, metadata=NOT_HASHED)
    cue: float = field(default=0.0, metadata=NOT_HASHED)
    unlocked: list[str] = field(default_factory=list, metadata=NOT_HASHED)  # Each as BUNDLE.NAME.


def presentations_of(schedule: Schedule) -> list[tuple[Mod, Presentation]]:
    """Every presentation that a game's mods have declared, each with its mod."""
    return [(mod, each) for mod in schedule.mods for each in mod.presentations]
