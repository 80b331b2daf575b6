"""Arming and aiming a bomb. The game goes on meanwhile."""

from tetris_ecs.app.ui.controls import BOMB
from tetris_ecs.app.ui.keys import NAV, STEPS, Nav
from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.engine.board.state import Bombs
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.systems.bomb import blast_cells
from tetris_ecs.play.game import Game
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.translatable import tr, tr_context
from tetris_ecs.view.render.blocks import draw_joined
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM
from tetris_ecs.view.render.skin import faded

_STEPS: dict[str | None, tuple[int, int]] = {
    Action.LEFT: (-1, 0),
    Action.RIGHT: (1, 0),
    Action.SOFT_DROP: (0, -1),
    Action.ROTATE_CW: (0, 1),
}
_ARMED = tr_context("of a bomb", "Armed")
_WORDS_BY_COUNT = {0: tr_context("of a bomb", "Used"), 1: tr("Bomb")}


class BombSight:
    """The cell that one board's bomb is aimed at, moved by keys or by the pointer."""

    def __init__(self, stage: Stage, game: Game, viewport: Viewport) -> None:
        self.stage = stage
        self.game = game
        self.viewport = viewport
        self.aim: tuple[int, int] | None = None  # None while it is not armed.

    @property
    def left(self) -> int:
        board = self.game.board
        return board.rules.bomb.count - board[Bombs].used

    def toggle(self) -> None:
        if self.aim is not None or not self.left or self.game.over:
            self.aim = None
        else:
            self._aim_at(self.game.width // 2, world_of(self.game).cells.top() - 2)

    def _aim_at(self, x: int, y: int) -> None:
        self.aim = max(0, min(self.game.width - 1, x)), max(0, min(self.game.height - 1, y))

    def fire(self) -> None:
        if self.aim is not None:
            self.game.bomb(*self.aim)
            self.aim = None

    def press(self, key: str, command: str | None) -> bool:
        """Arm, aim, fire or put away the bomb. Returns whether the key did any of those."""
        nav = NAV.get(key)
        if command == BOMB or (self.aim is not None and nav is Nav.BACK):
            self.toggle()
        elif self.aim is None or key == "pad:start":
            return False
        elif nav is Nav.ACCEPT or (command == Action.HARD_DROP and nav not in STEPS):
            self.fire()
        elif step := self._step_of(nav, command):
            self._aim_at(self.aim[0] + step[0], self.aim[1] + step[1])
        else:
            return False
        return True

    def _step_of(self, nav: Nav | None, command: str | None) -> tuple[int, int] | None:
        """A key's step in cells. An arrow points on the screen, and a command has been turned."""
        if nav is not None and nav in STEPS:
            return self.viewport.layout.board_step(*STEPS[nav])
        return _STEPS.get(command)

    def legend(self) -> list[LegendEntry]:
        pad = self.stage.using_pad
        return [
            LegendEntry("← ↑ ↓ →", tr("aim, or point")),
            LegendEntry("Pad A" if pad else "Space", tr("set off, or click"), self.fire),
            LegendEntry(self.stage.controls.label(BOMB, pad=pad), tr("put away"), self.toggle),
        ]

    def draw(self) -> None:
        if not self.game.board.rules.bomb.count:
            return
        if not self.left or self.game.over:
            self.aim = None
        stage, layout = self.stage, self.viewport.layout
        icon = Box(layout.right.x, layout.right.bottom - 208, layout.right.width, 56)
        if layout.compact:
            icon = Box(layout.well.right + 8, layout.well.bottom - 56, 48, 56)
        with stage.painter.zoomed(layout.zoom):
            self._draw_icon(icon)
            if self.aim is not None:
                self._draw_reach(*self.aim)
        stage.hit_areas.append(HitArea(icon.scaled(layout.zoom), "bomb", self.toggle))
        if self.aim is not None:
            self.viewport.needs_cells = True
            well, follow = layout.well.scaled(layout.zoom), self._follow_pointer
            stage.hit_areas.append(
                HitArea(well, "board", follow, follow, follow, self._release_pointer)
            )

    def _release_pointer(self) -> None:
        """Fire as the pointer is released, so that a finger sees the reach, and can slide off."""
        layout = self.viewport.layout
        if layout.well.scaled(layout.zoom).holds(*self.stage.pointer):
            self.fire()

    def _follow_pointer(self) -> None:
        if self.aim is not None:
            self._aim_at(*self.viewport.layout.cell_at(*self.stage.pointer))

    def _draw_icon(self, box: Box) -> None:
        painter, skin = self.stage.painter, self.stage.painter.skin
        ink, armed = skin.text if self.left else skin.line, self.aim is not None
        painter.card(box)
        if armed:
            painter.outline(box, skin.danger, 12)
        painter.disc(Box(box.x + 12, box.y + 18, 28, 28), ink)
        painter.panel(Box(box.x + 22, box.y + 13, 8, 8), ink, 2)
        painter.disc(Box(box.x + 27, box.y + 6, 7, 7), skin.danger if self.left else ink)
        if not self.viewport.layout.compact:
            words = _ARMED if armed else _WORDS_BY_COUNT.get(self.left, f"×{self.left}")
            color = skin.text if self.left else skin.quiet
            painter.text(words, box.x + 52, box.mid_y, color, MEDIUM, room=box.width - 54)

    def _draw_reach(self, x: int, y: int) -> None:
        painter, layout, game = self.stage.painter, self.viewport.layout, self.game
        blast = tuple(blast_cells(0, 0, game.board.rules.bomb.reach))
        reach = dict.fromkeys(world_of(game).cells.moved(blast, x, y))  # It may go round a ring.
        cells = tuple((x, y) for x, y in reach if 0 <= x < game.width and 0 <= y < game.height)
        for cell in cells:
            painter.panel(layout.cell_box(*cell), faded(painter.skin.danger, 0.5), 0)
        draw_joined(painter, layout, cells, painter.skin.text, ghost=True)
        painter.outline(
            layout.cell_box(x, y).inset(layout.cell / 5), painter.skin.text, layout.cell
        )
