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
    WAY_WORDS,
    Controls,
)
from tetris_ecs.app.ui.keys import NO_KEY, PAD
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.mod_keys import CLICK, ROLES
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.turning import WAYS, way_on_screen
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.painter import Painter

# The most needed come first, since a legend that is too long leaves out the last.
_COMMANDS = {
    BOMB: tr("bomb"),
    UNDO: tr("undo"),
    GRAVITY: tr("gravity"),
    TOOLS: tr("tools"),
    PAUSE: tr("pause"),
    HINT: tr("hint"),
    RESTART: tr("restart"),
}


def mod_labels(board: Board) -> dict[str, str]:
    """The label of each key that the game's mods add."""
    mods = world_of(board).schedule.mods
    return {each.name: each.label for mod in mods for each in mod.actions.values()}


def action_words(board: Board, controls: Controls, *, points: bool = True) -> dict[str, str]:
    """A word for each of the game's main actions. A direction's is its way on the screen.

    For someone who `points`, it says if a click does the same.
    """
    words = mod_labels(board)
    # Upside down, the board's right is the screen's left, which is listed first.
    names = [Action.RIGHT, *ACTION_WORDS] if board.floor == "top" else [*ACTION_WORDS]
    words |= {name: ACTION_WORDS[name] for name in names if name in board.actions}
    for name, word in words.items():
        if (way := word.lower()) in WAYS and controls.role(name) == ROLES[way]:
            words[name] = WAY_WORDS[way_on_screen(way, board.floor)]
        if points and controls.keys(name) and (click := controls.click_of(name)):
            words[name] = _or_click(words[name], click)
    return words


def _or_click(action: str, click: str) -> str:
    if click == CLICK:
        return tr("{action}, or click", action=action)
    return tr("{action}, or right click", action=action)


def in_legend_case(painter: Painter, controls: Controls, command: str, word: str) -> str:
    """A mod's label in lower case, as the legend's own words are.

    A translation keeps its capitals, which a German noun needs.
    """
    is_lowered = controls.is_of_a_mod(command) and painter.translate(word) == word
    return word.lower() if is_lowered else word


def play_legend(
    stage: Stage, board: Board, commands: Mapping[str, Callable[[], object]]
) -> dict[str, LegendEntry]:
    """A legend entry for each of the game's actions, and a clickable one for each command."""
    controls = stage.controls.turned(board.floor)
    words = action_words(board, controls) | _COMMANDS
    for name in (GRAVITY, TOOLS):  # A pad with no button for them has them in the pause menu.
        if stage.using_pad and not any(key.startswith(PAD) for key in controls.keys(name)):
            del words[name]
    if HINT in controls.lacking and not controls.keys(HINT):
        del words[HINT]
    return {
        name: LegendEntry(
            key or NO_KEY, in_legend_case(stage.painter, controls, name, word), commands.get(name)
        )
        for name, word in words.items()
        if name in board.actions or name in commands
        for key in [controls.label(name, pad=stage.using_pad)]
    }
