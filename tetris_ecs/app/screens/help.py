"""The screen that explains how to play."""

from tetris_ecs.app.ui.keys import PAD
from tetris_ecs.app.ui.legend import draw_cap
from tetris_ecs.app.ui.page import Page
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.widgets import Widget
from tetris_ecs.engine.board.blocks import GARBAGE_BLOCK
from tetris_ecs.play.coaching.figures import EXPLANATIONS
from tetris_ecs.play.game import Game
from tetris_ecs.rules.cells import art_lines
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.diagram import draw_well
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import shape_look
from tetris_ecs.view.render.painter import MEDIUM

KEYS, FINESSE, FIGURES = tr("The keys"), tr("Finesse"), tr("The figures")
# Each topic's words, and a board drawn as text. A lower-case letter is a block of a ghost.
TOPICS = {
    tr("The aim"): (
        tr(
            "Move and turn each piece as it falls. A row that is filled from wall to wall "
            "vanishes, and the rows above come down. The game ends when the stack reaches the top."
        ),
        "...LLL.... ...L...... .......... .......... OO.lll.... OOXlXXXXXX",
    ),
    KEYS: ("", ""),
    tr("Stacking"): (
        tr(
            "Use the whole width, and keep the stack flat. A gap under a block is a hole, and its "
            "row cannot clear until the rows over it have gone. There is a lesson."
        ),
        "........l. XXXXXXlllX XX.XXXXXXX",
    ),
    tr("Hold and ghost"): (
        tr(
            "The outline under a piece is where it will land. Hold puts the piece aside, once for "
            "each piece, and gives back the one that you held before. Save a long one for a deep "
            "well."
        ),
        ".........I .........I .........I .........I .......... XXXXXXXXXi XXXXXXXXXi XXXXXXXXXi "
        "XXXXXXXXXi",
    ),
    tr("Scoring"): (
        tr(
            "Under the modern rules, one to four rows score 100, 300, 500 and 800, times the "
            "level. A clear with every piece is a combo. A four or a spin that follows another is "
            "back-to-back, and worth half as much again."
        ),
        "",
    ),
    tr("Spins"): (
        tr(
            "Lower a T beside an overhang, and turn it into the slot as its last move. Two rows "
            "cleared that way score 1,200: more than a four."
        ),
        "...T...... ...TT..... ...T...... .......... XXX....... XXtttXXXXX XXXtXXXXXX",
    ),
    FINESSE: (
        tr(
            "Most places can be reached in two or three presses, if you hold a direction to slide "
            "to the wall and use both turns. A piece that takes more is a fault. There is a drill."
        ),
        "...LLL.... ...L...... .......... l......... l......... ll........",
    ),
    tr("Other games"): (
        tr(
            "Choose a tile to race the clock, dig through garbage, or play by the Game Boy's or "
            "the NES's rules, on any board and with other shapes. The party rules give you one "
            "bomb: arm it, aim at your own stack, and set it off."
        ),
        "",
    ),
    FIGURES: ("", ""),
}
_CELL = 32


class HelpScreen(Page):
    """A menu of topics, beside the words, the board or the keys that explain each."""

    title = tr("How to play")
    menu_width = 240

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self.board = Game().board
        self.menu.fill([Widget(topic) for topic in TOPICS])

    def update(self, seconds: float) -> None:
        """Note the figures that are being read about, so that games show them from now on."""
        if self.menu.focused.label == FIGURES:
            self.stage.achievements.learn_all_figures()
        elif self.menu.focused.label == FINESSE:
            self.stage.achievements.learn(ScreenPart.FINESSE)

    def draw_side(self, side: Box, seconds: float) -> None:
        topic = self.menu.focused.label
        painter, (words, art) = self.painter, TOPICS[topic]
        if topic == KEYS:
            self._draw_keys(side)
        elif topic == FIGURES:
            self._draw_figures(side._replace(width=min(640, side.width)))
        rows = art_lines(art.split())
        column = side._replace(width=min(640, side.width)).trimmed(bottom=_CELL * len(rows) + 32)
        y = painter.paragraph(words, column, painter.skin.text, MEDIUM)
        if rows:
            self._draw_board(rows, side.x + 5, y + 32)

    def _draw_board(self, rows: list[str], x: float, top: float) -> None:
        painter, skin = self.painter, self.painter.skin
        area = Box(x, top, _CELL * len(rows[0]), _CELL * len(rows))
        _, well, cell, *_ = draw_well(painter, area, len(rows[0]), len(rows), grid=False)
        marks = {
            (column, y): mark for y, row in enumerate(rows[::-1]) for column, mark in enumerate(row)
        }
        for mark in sorted({*marks.values()} - {"."}):
            cells = tuple(cell for cell, found in marks.items() if found == mark)
            look = shape_look(skin, self.board, mark.upper())
            if mark == "X":
                look = skin.block_look(GARBAGE_BLOCK, self.board.setup.pack)
            painter.blocks(cells, well.x, well.bottom, cell, *look, ghost=mark.islower())

    def _draw_figures(self, box: Box) -> None:
        painter, skin = self.painter, self.painter.skin
        for name, words, _ in EXPLANATIONS.values():
            painter.text(name, box.x, box.y + 14, skin.accent, MEDIUM, bold=True, room=box.width)
            end = painter.paragraph(words, box.trimmed(top=32), skin.text, MEDIUM)
            box = box.trimmed(top=end + 16 - box.y)

    def _draw_keys(self, side: Box) -> None:
        painter, controls = self.painter, self.stage.controls
        for index, command in enumerate(list(controls.commands.values())[:20]):
            x, y = side.x + 224, side.y + 14 + min(28, side.height / 20) * index
            painter.text(command.label, side.x, y, painter.skin.text, MEDIUM, room=216)
            for key in controls.keys(command.name)[:5]:
                if key.startswith(PAD) == self.stage.using_pad:
                    x = draw_cap(painter, self.stage.keyboard.label(key), x, y).right + 6
