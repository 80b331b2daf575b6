"""What a round draws around its boards: the banner, signs, each person's keys and their target."""

from tetris_ecs.app.screens.versus.round import KEYS_FOOTER, Round
from tetris_ecs.app.ui.controls import BOMB, TARGET
from tetris_ecs.app.ui.seat_keys import draw_seat_keys, key_words
from tetris_ecs.play.routing import Aim
from tetris_ecs.rules.translatable import tr
from tetris_ecs.view.render.art import gold
from tetris_ecs.view.render.banners import BANNER_MARGIN
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.hud import fitting_size
from tetris_ecs.view.render.painter import MEDIUM, SMALL, Painter
from tetris_ecs.view.render.skin import faded

BANNER_HEIGHT = 48  # The boards keep clear of it.
_AIM_WORDS = {
    Aim.TURNS: tr("attack each in turn"),
    Aim.LEADER: tr("attack the leader"),
    Aim.WEAKEST: tr("attack the highest stack"),
    Aim.ATTACKER: tr("attack my last attacker"),
}


def draw_banner(painter: Painter, words: str) -> None:
    """Draw large words above the boards, between the heading and the round's number."""
    room = painter.area.width - 2 * BANNER_MARGIN
    size, color = fitting_size(painter, words, room), gold(painter.skin)
    x, y = painter.area.mid_x, BANNER_HEIGHT / 2 + 2
    painter.text(words, x, y, color, size, bold=True, align="centre", room=room)


def draw_sign(painter: Painter, viewport: Viewport, title: str, words: str = "") -> None:
    """Dim a board that has stopped, and say why."""
    skin, layout = painter.skin, viewport.layout
    well = layout.well.scaled(layout.zoom)
    painter.panel(well, faded(skin.well, 0.7), 0)
    size, room = SMALL if layout.compact else MEDIUM, well.width - 8
    painter.text(
        title, well.mid_x, well.mid_y, skin.text, size, bold=True, align="centre", room=room
    )
    for index, line in enumerate(painter.wrap(words, room - 16)[:6]):
        painter.text(line, well.mid_x, well.mid_y + 32 + 20 * index, skin.quiet, align="centre")


def draw_target(painter: Painter, viewport: Viewport) -> None:
    """Outline the board that a person's next attack will go to."""
    layout = viewport.layout
    painter.outline(layout.well.inset(-5).scaled(layout.zoom), painter.skin.accent, 9)


def draw_keys(current: Round, seat: int) -> None:
    """Draw a person's keys under their board."""
    arena = current.arena
    board, layout = arena.games[seat].board, arena.viewports[seat].layout
    words = key_words(board, arena.players[seat]) | (
        {BOMB: tr("bomb")} if board.rules.bomb.count else {}
    )
    words |= {TARGET: _AIM_WORDS[current.aims[seat]]} if current.can_aim else {}
    area = layout.area.scaled(layout.zoom)
    under = Box(area.x, area.bottom, area.width, min(KEYS_FOOTER, area.height / 3))
    draw_seat_keys(current.stage, arena.players[seat], words, under)
