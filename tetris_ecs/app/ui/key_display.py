"""The key display: a cap for each action under a board, which lights while its key is down."""

from tetris_ecs.app.ui.keys import key_label
from tetris_ecs.app.ui.play_legend import mod_labels
from tetris_ecs.app.ui.turning import way_on_screen
from tetris_ecs.engine.board.board import Board
from tetris_ecs.engine.board.messages import PRESS
from tetris_ecs.engine.board.player import Keys
from tetris_ecs.engine.board.world import BoardWorld, world_of
from tetris_ecs.engine.ecs.entity import Entity
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, SMALL, Painter
from tetris_ecs.view.render.skin import faded

GLOW_STEPS = 8  # A tap fades over so many, since the eye would miss a single frame.
LINE_HEIGHT = 26
_CAP_HEIGHT, _GAP, _WIDEST_LABEL = 22, 4, 120
_ZOOMS = (1, 0.85, 0.7, 0.55)
_WAYS: dict[str, str] = {Action.LEFT: "left", Action.RIGHT: "right", Action.SOFT_DROP: "down"}
_WORDS: dict[str, str] = {
    Action.FIRM_DROP: tr_context("drop the piece without locking it", "Land"),
    Action.HARD_DROP: tr("Drop"),
    Action.ROTATE_CCW: tr_context("turn anticlockwise", "CCW"),
    Action.ROTATE_CW: tr_context("turn clockwise", "CW"),
    Action.ROTATE_180: "180",
    Action.HOLD: tr("Hold"),
}

Cap = tuple[str, str, float]  # Its action, its label and its width.


def cap_labels(board: Board) -> dict[str, str]:
    """The label of each of a game's actions. An arrow points as its key moves the piece."""
    arrows = {name: key_label(way_on_screen(way, board.floor)) for name, way in _WAYS.items()}
    labels = arrows | _WORDS | mod_labels(board)
    return {name: label for name, label in labels.items() if name in board.actions}


class KeyDisplay:
    """Follows the keys of one board's players from now on, and draws them."""

    def __init__(self, board: Board) -> None:
        self.board = board
        self._pressed_at: dict[tuple[Entity, str], int] = {}  # The step of each key's last press.
        self._ticks = board.ticks
        world_of(board).step_listeners.append(self._hear_step)

    def _hear_step(self, world: BoardWorld) -> None:
        if world.ticks == self._ticks:  # A question is open, and the inputs are the last tick's.
            return
        self._ticks = world.ticks
        for player in world.players:
            for change, action in self.board.inputs_of(player):
                if change == PRESS:
                    self._pressed_at[player, action] = world.steps

    def lights(self, player: Entity, step: int, unseen_steps: int = 1) -> dict[str, float]:
        """The brightness of each lit key at a step. A press in the last `unseen_steps` is full."""
        ages = {name: step - at for (own, name), at in self._pressed_at.items() if own == player}
        lights = {
            name: 1 if age < unseen_steps else 0.5 * (1 - age / GLOW_STEPS)
            for name, age in ages.items()
            if age < max(unseen_steps, GLOW_STEPS)
        }
        held = [] if self.board.over else self.board.get(player, Keys).held
        return lights | dict.fromkeys(held, 1.0)

    def draw(self, painter: Painter, box: Box, step: int, unseen_steps: int) -> None:
        """Draw each player's caps from the top of a box, with the players side by side."""
        players, labels = self.board.players, cap_labels(self.board)
        width = box.width / len(players)
        for number, player in enumerate(players):
            own = box._replace(x=box.x + number * width, width=width).trimmed(left=8, right=8)
            facts = own, labels, self.lights(player, step, unseen_steps)
            painter.cached((self, number), facts, _draw_caps, painter, *facts)

    def close(self) -> None:
        world_of(self.board).step_listeners.remove(self._hear_step)


def _in_lines(painter: Painter, labels: dict[str, str], room: float) -> list[list[Cap]]:
    lines: list[list[Cap]] = [[]]
    for name, label in labels.items():
        width = max(28, min(_WIDEST_LABEL, painter.measure(label, bold=True)) + 12)
        if lines[-1] and sum(cap[2] + _GAP for cap in lines[-1]) + width > room:
            lines.append([])
        lines[-1].append((name, label, width))
    return lines


def _draw_caps(
    painter: Painter, box: Box, labels: dict[str, str], lights: dict[str, float]
) -> None:
    """Draw the caps at the largest size at which they fit, or not at all."""
    for zoom in _ZOOMS:
        room = box.scaled(1 / zoom)
        with painter.zoomed(zoom):
            lines = _in_lines(painter, labels, room.width)
            if len(lines) * LINE_HEIGHT <= room.height:
                for number, line in enumerate(lines):
                    _draw_line(painter, line, room.mid_x, room.y + number * LINE_HEIGHT, lights)
                return


def _draw_line(
    painter: Painter, caps: list[Cap], mid_x: float, top: float, lights: dict[str, float]
) -> None:
    skin, x = painter.skin, mid_x - (sum(cap[2] + _GAP for cap in caps) - _GAP) / 2
    for name, label, width in caps:
        box, light = Box(x, top, width, _CAP_HEIGHT), lights.get(name, 0)
        painter.panel(box, skin.panel, 6)
        painter.outline(box, skin.line, 6, 1)
        painter.panel(box, faded(skin.accent, light), 6)
        ink = skin.ground if light == 1 else skin.text if light else skin.quiet
        size, room = MEDIUM if name in _WAYS else SMALL, width - 4
        painter.text(label, box.mid_x, box.mid_y, ink, size, bold=True, align="centre", room=room)
        x += width + _GAP
