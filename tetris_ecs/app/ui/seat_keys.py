"""The line of keys that stands under each person's board, or under their lane of a shared one."""

from tetris_ecs.app.ui.keys import NO_KEY, shown_keys
from tetris_ecs.app.ui.play_legend import action_words, in_legend_case
from tetris_ecs.app.ui.players import Player
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.engine.board.board import Board
from tetris_ecs.rules.action import Action
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.skin import faded

_PITCH = 21


def key_words(board: Board, player: Player) -> dict[str, str]:
    """A word for each of a person's main actions, with the mods' after the rules'."""
    if player.controls is None:
        return {}
    words = action_words(board, player.controls, points=player.points)
    return dict(sorted(words.items(), key=lambda each: each[0] not in board.rules.actions))


def draw_seat_keys(stage: Stage, player: Player, words: dict[str, str], box: Box) -> None:
    """Draw a player's keys with their words, in as many lines as fit in the box."""
    painter, controls = stage.painter, player.controls or stage.controls
    lines: list[list[tuple[str, str, float]]] = [[]]
    # A narrow box may lose its last line, so the least needed key goes there.
    for name, meaning in sorted(
        words.items(), key=lambda each: each[0] == Action.ROTATE_CCW and box.width < 320
    ):
        key = shown_keys(player.label(name, pad=stage.using_pad).removeprefix("Pad ") or NO_KEY)
        word = in_legend_case(painter, controls, name, meaning)
        width = painter.measure(key, bold=True) + painter.measure(word) + 24
        if lines[-1] and sum(each[2] for each in lines[-1]) + width > box.width - 8:
            lines.append([])
        lines[-1].append((key, word, width))
    for index, line in enumerate(lines[: max(1, int(box.height / 19))]):
        x, y = box.mid_x - sum(each[2] for each in line) / 2 + 6, box.y + 8 + _PITCH * index
        for key, word, width in line:
            cap = Box(x - 4, y - 9, painter.measure(key, bold=True) + 8, 18)
            painter.panel(cap, faded(painter.skin.line, 0.6), 4)
            used = painter.text(key, x, y, painter.skin.text, bold=True)
            painter.text(word, x + used + 8, y, painter.skin.quiet)
            x += width
