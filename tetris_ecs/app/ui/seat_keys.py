"""The line of keys that stands under each person's board, or under their lane of a shared one."""

from tetris_ecs.app.ui.keys import NO_KEY, shown_keys
from tetris_ecs.app.ui.play_legend import action_words, in_legend_case
from tetris_ecs.app.ui.players import Player
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.engine.board.board import Board
from tetris_ecs.rules.action import Action
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import SMALL, Painter
from tetris_ecs.view.render.skin import faded
from tetris_ecs.view.render.text_painter import sizes_to_try

_PITCH = 21


def key_words(board: Board, player: Player) -> dict[str, str]:
    """A word for each of a person's main actions, with the mods' after the rules'."""
    if player.controls is None:
        return {}
    words = action_words(board, player.controls, points=player.points)
    return dict(sorted(words.items(), key=lambda each: each[0] not in board.rules.actions))


def draw_seat_keys(stage: Stage, player: Player, words: dict[str, str], box: Box) -> None:
    """Draw a player's keys with their words. To fit the box they shrink, and then lose lines."""
    painter, controls = stage.painter, player.controls or stage.controls
    # A narrow box may lose its last line, so the least needed key goes there.
    names = sorted(words, key=lambda name: name == Action.ROTATE_CCW and box.width < 320)
    entries = [
        (
            shown_keys(player.label(name, pad=stage.using_pad).removeprefix("Pad ") or NO_KEY),
            in_legend_case(painter, controls, name, words[name]),
        )
        for name in names
    ]
    most = max(1, int(box.height / 19))
    for size in sizes_to_try(SMALL):
        if len(lines := _in_lines(painter, entries, size, box.width - 8)) <= most:
            break
    for index, line in enumerate(lines[:most]):
        x, y = box.mid_x - sum(each[2] for each in line) / 2 + 6, box.y + 8 + _PITCH * index
        for key, word, width in line:
            cap = Box(x - 4, y - 9, painter.measure(key, size, bold=True) + 8, 18)
            painter.panel(cap, faded(painter.skin.line, 0.6), 4)
            used = painter.text(key, x, y, painter.skin.text, size, bold=True)
            painter.text(word, x + used + 8, y, painter.skin.quiet, size)
            x += width


def _in_lines(
    painter: Painter, entries: list[tuple[str, str]], size: float, room: float
) -> list[list[tuple[str, str, float]]]:
    """Each key with its word and their width, in lines that fit."""
    lines: list[list[tuple[str, str, float]]] = [[]]
    for key, word in entries:
        width = painter.measure(key, size, bold=True) + painter.measure(word, size) + 24
        if lines[-1] and sum(each[2] for each in lines[-1]) + width > room:
            lines.append([])
        lines[-1].append((key, word, width))
    return lines
