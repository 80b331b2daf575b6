"""The home screen's sections, its logo, a bot's game and the scrolling scores."""

from collections.abc import Sequence

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.thinkers import BOTS_FRAME_SECONDS, think_for
from tetris_ecs.app.ui.clock import Clock
from tetris_ecs.app.ui.grid import Placed
from tetris_ecs.app.ui.stage import Stage
from tetris_ecs.app.ui.tiles import draw_label
from tetris_ecs.app.ui.widgets import PADDING, Button
from tetris_ecs.play.game import Game
from tetris_ecs.play.stored import high_scores
from tetris_ecs.play.stored.records import Record
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.art import usual_look
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.lettering import columns_of, draw_word
from tetris_ecs.view.render.painter import MEDIUM, Align, Painter
from tetris_ecs.view.render.scene import Scene
from tetris_ecs.view.render.skin import faded

_ROW_HEIGHT = 26
_SCROLL_A_SECOND = 16
_MOST_TABLES, _MOST_PLACES = 8, 5


class SideButton(Button):
    """A button in the sidebar. It is plain text unless its section is open or it has the focus."""

    radius = 10
    is_open = False

    def draw_ground(self, stage: Stage, box: Box, focused: bool) -> None:
        painter, skin = stage.painter, stage.painter.skin
        if self.is_open:
            painter.panel(box, faded(skin.accent, 0.14), self.radius)
        if focused:
            painter.outline(box, skin.accent, self.radius, 2 if skin.glows else 4)

    def draw(self, stage: Stage, box: Box, focused: bool) -> None:
        skin = stage.painter.skin
        color = skin.accent if self.is_open else skin.text
        align: Align = "centre" if stage.painter.area.is_portrait else "left"
        x = box.mid_x if align == "centre" else box.x + PADDING
        room = box.width if align == "centre" else box.width - 2 * PADDING
        stage.painter.text(
            self.label, x, box.mid_y, color, MEDIUM, bold=self.is_open, align=align, room=room
        )


def lay_out_sections(painter: Painter, buttons: Sequence[SideButton], area: Box) -> Placed:
    """Place the buttons in a column, or in portrait in a row as wide as the area."""
    if not painter.area.is_portrait:
        return {
            button: area._replace(y=area.y + 48 * place, height=44)
            for place, button in enumerate(buttons)
        }
    widths = [painter.measure(button.label, MEDIUM, True) for button in buttons]
    placed, x, spare = Placed(), area.x, (area.width - sum(widths)) / len(buttons)
    for button, width in zip(buttons, widths, strict=True):
        placed[button] = area._replace(x=x, width=width + spare)
        x += width + spare
    return placed


def draw_logo(painter: Painter, box: Box) -> None:
    """Draw the game's name in blocks, as wide as the box."""
    skin, cell = painter.skin, box.width / columns_of("TETRIS")
    colors = [usual_look(skin, symbol)[0] for symbol in "ZLOSIT"]
    draw_word(painter, "TETRIS", box.mid_x, box.y, cell, colors)
    y = box.y + 5 * cell + 20
    width = painter.text("ECS", box.x, y, skin.accent, bold=True)
    x = box.x + width + 8
    painter.text(tr("Blocks that see each other"), x, y, skin.quiet, room=box.right + 12 - x)


class BotAtPlay:
    """A bot's game that never ends, drawn faintly behind the sections, or else beside the logo."""

    def __init__(self, stage: Stage) -> None:
        self.painter, self.scene, self.clock = stage.painter, Scene(stage.painter), Clock(60)
        self.pilot: Pilot | None = None

    def update(self, seconds: float) -> None:
        if self.pilot is None:
            game = Game(mode="zen", start_level=3)
            game.recording = None  # It may play for days.
            self.pilot = Pilot(game, "hard", pace=1.5)
            self.scene.show(game.board)
            return
        think_for([self.pilot], BOTS_FRAME_SECONDS)  # It is not worth a worker's memory.
        for _ in range(self.clock.due(seconds)):
            self.pilot.act()
            self.pilot.game.tick()

    def draw(self, box: Box, seconds: float) -> None:
        # A small board is laid out with a margin, and with room under it for a name.
        painter, area = self.painter, box.trimmed(left=-20, right=-20, bottom=-48)
        if painter.area.is_portrait:  # No words lie over it there.
            self.scene.draw(seconds, area, calm=True)
            return
        card = box.trimmed(top=16)  # As wide as the sections, so that their words have one ground.
        painter.panel(card, painter.skin.well, 12)
        with painter.clipped(card):
            self.scene.draw(seconds, area.trimmed(bottom=14), calm=True)
        painter.panel(card, faded(painter.skin.panel, 0.78), 12)


class ScoresTicker:
    """A rolling list of the top scores in the kinds of game that were played most recently."""

    def __init__(self) -> None:
        self.rows: list[Record | str] = []
        self._scrolled = 0.0

    def read(self) -> None:
        self.rows = []
        for table in high_scores.latest_tables(_MOST_TABLES, _MOST_PLACES):
            self.rows += [table[0].short_title, *table]

    def draw(self, painter: Painter, box: Box, seconds: float) -> None:
        skin = painter.skin
        painter.card(box)
        draw_label(painter, tr("High scores"), box.x + PADDING, box.y + 22, box.width - 2 * PADDING)
        inner = box.inset(PADDING).trimmed(top=22, bottom=-8)
        rows, fit = self.rows or [tr("Yours will be the first.")], int(inner.height / _ROW_HEIGHT)
        scrolls = len(rows) > fit
        self._scrolled = self._scrolled + seconds * _SCROLL_A_SECOND if scrolls else 0.0
        first, shift = divmod(self._scrolled, _ROW_HEIGHT)
        for index in range(fit + 1 if scrolls else len(rows)):
            row = rows[(int(first) + index) % len(rows)]
            y = inner.y + (index + 0.5) * _ROW_HEIGHT - shift
            edge = min(y - inner.y, inner.bottom - y - 4) / 12
            text, quiet = (faded(each, max(0, min(1, edge))) for each in (skin.text, skin.quiet))
            if isinstance(row, str):
                painter.text(row, inner.x, y, faded(skin.accent, text[3]), room=inner.width)
                continue
            painter.text(str(row.rank), inner.x, y, quiet)
            width = painter.text(row.merit, inner.right, y, text, align="right", room=140)
            painter.text(row.shown_name, inner.x + 18, y, quiet, room=inner.width - width - 28)
