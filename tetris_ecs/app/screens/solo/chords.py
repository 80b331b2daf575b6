"""The commands of a game on one board that are given with Ctrl, as in every other program."""

from tetris_ecs.app.ui.controls import REDO, UNDO
from tetris_ecs.app.ui.stage import Stage

COPY, PASTE = "copy", "paste"
_CHORDS = {"z": UNDO, "y": REDO, "c": COPY, "v": PASTE}


def chord_command(stage: Stage, key: str) -> str | None:
    """The command of a key with Ctrl. A Ctrl that is one of the game's keys makes none."""
    if any(stage.controls.command(each) for each in stage.held if each.endswith("ctrl")):
        return None
    command = _CHORDS.get(stage.chord(key))
    return REDO if command == UNDO and stage.holds("shift") else command
