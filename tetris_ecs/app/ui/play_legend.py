"""The keys that the legend shows under a solo game."""

from collections.abc import Callable, Mapping

from tetris_ecs.app.ui.controls import (
    ACTION_WORDS,
    BOMB,
    GRAVITY,
    HINT,
    PAUSE,
    RESTART,
    TOOLS,
    UNDO,
)
from tetris_ecs.app.ui.keys import PAD
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of

# The most needed come first, since a narrow window leaves out the last.
_COMMANDS = (BOMB, UNDO, GRAVITY, TOOLS, PAUSE, HINT, RESTART)


def mod_labels(board: Board) -> dict[str, str]:
    """The label of each key that the game's mods add."""
    mods = world_of(board).schedule.mods
    return {each.name: each.label for mod in mods for each in mod.actions.values()}


def play_legend(
    stage: Stage, board: Board, commands: Mapping[str, Callable[[], object]]
) -> dict[str, LegendEntry]:
    """A legend entry for each of the game's actions, and a clickable one for each command."""
    words = mod_labels(board) | ACTION_WORDS | {name: name for name in _COMMANDS}
    for name in (GRAVITY, TOOLS):  # A pad with no button for them has them in the pause menu.
        if stage.using_pad and not any(key.startswith(PAD) for key in stage.controls.keys(name)):
            del words[name]
    return {
        name: LegendEntry(key or "none", word.lower(), commands.get(name))
        for name, word in words.items()
        if name in board.actions or name in commands
        for key in [stage.controls.label(name, pad=stage.using_pad)]
    }
