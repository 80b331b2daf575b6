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
    Controls,
)
from tetris_ecs.app.ui.keys import PAD, key_label
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.mod_keys import ROLES
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.turning import WAYS, way_on_screen
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of

# The most needed come first, since a narrow window leaves out the last.
_COMMANDS = (BOMB, UNDO, GRAVITY, TOOLS, PAUSE, HINT, RESTART)


def mod_labels(board: Board) -> dict[str, str]:
    """The label of each key that the game's mods add."""
    mods = world_of(board).schedule.mods
    return {each.name: each.label for mod in mods for each in mod.actions.values()}


def action_words(board: Board, controls: Controls, *, points: bool = True) -> dict[str, str]:
    """A word for each of the game's main actions. A direction's is its way on the screen.

    For someone who `points`, it says if a click does the same.
    """
    words = {name: label.lower() for name, label in mod_labels(board).items()}
    words |= {name: word for name, word in ACTION_WORDS.items() if name in board.actions}
    for name, word in words.items():
        if word in WAYS and controls.role(name) == ROLES[word]:
            words[name] = way_on_screen(word, board.floor)
        if points and controls.keys(name) and (click := controls.click_of(name)):
            words[name] += f", or {key_label(click).lower()}"
    return words


def play_legend(
    stage: Stage, board: Board, commands: Mapping[str, Callable[[], object]]
) -> dict[str, LegendEntry]:
    """A legend entry for each of the game's actions, and a clickable one for each command."""
    controls = stage.controls.turned(board.floor)
    words = action_words(board, controls) | {name: name for name in _COMMANDS}
    for name in (GRAVITY, TOOLS):  # A pad with no button for them has them in the pause menu.
        if stage.using_pad and not any(key.startswith(PAD) for key in controls.keys(name)):
            del words[name]
    if HINT in controls.lacking and not controls.keys(HINT):
        del words[HINT]
    return {
        name: LegendEntry(key or "none", word, commands.get(name))
        for name, word in words.items()
        if name in board.actions or name in commands
        for key in [controls.label(name, pad=stage.using_pad)]
    }
