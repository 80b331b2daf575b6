"""The review's part of the replay viewer: marks on the bar, and the bot's choice on the board."""

from collections.abc import Callable
from functools import partial

from tetris_ecs.ai.review import Mistake, Review
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.app.ui.tiles import draw_label
from tetris_ecs.app.ui.widgets import PADDING, draw_button
from tetris_ecs.rules.translatable import tr, tr_context, tr_number, tr_plural
from tetris_ecs.view.render.art import gold
from tetris_ecs.view.render.blocks import draw_colors, draw_joined
from tetris_ecs.view.render.components import Viewport
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.painter import MEDIUM, Painter
from tetris_ecs.view.render.skin import faded

PANEL_WIDTH = 264
_PANEL_HEIGHT, _SHORT_PANEL_HEIGHT = 336, 168  # With a mistake on show, and without.


def make_room(area: Box, viewport: Viewport, *, is_tall: bool) -> tuple[Box, Box]:
    """Share an area between the board and the panel, which goes underneath in portrait."""
    height, well = _PANEL_HEIGHT if is_tall else _SHORT_PANEL_HEIGHT, viewport.layout.well
    if area.height > area.width + _PANEL_HEIGHT:
        board = area.trimmed(bottom=_PANEL_HEIGHT + 32)
        return board, Box(area.mid_x - PANEL_WIDTH, board.bottom, 2 * PANEL_WIDTH, height)
    panel = Box(area.right - PANEL_WIDTH - 16, area.mid_y - 268, PANEL_WIDTH, height)
    # In a wide window, there is room beside a narrow board as it is.
    has_room = area.width >= 1240 and well.width <= 0.55 * well.height
    return (area if has_room else area.trimmed(right=PANEL_WIDTH)), panel


def draw_marks(
    stage: Stage, bar: Box, review: Review, length: int, go: Callable[[Mistake], object]
) -> None:
    """Draw a mark on a seek bar of `length` steps for each mistake. A click on one goes to it."""
    for number, mistake in enumerate(review.mistakes, 1):
        x = bar.x + bar.width * mistake.step / max(1, length)
        box = Box(x - 3, bar.mid_y - 10, 6, 20)
        stage.painter.panel(box, stage.painter.skin.danger, 3)
        stage.hit_areas.append(HitArea(box.inset(-5), f"mark {number}", partial(go, mistake)))


def draw_choices(painter: Painter, viewport: Viewport, mistake: Mistake) -> None:
    """Draw the player's placement as an outline, and the bot's filled in."""
    layout, skin = viewport.layout, painter.skin
    viewport.needs_cells = True
    with painter.zoomed(layout.zoom):
        draw_joined(painter, layout, mistake.better, faded(gold(skin), 0.55))
        draw_joined(painter, layout, mistake.better, gold(skin), ghost=True)
        draw_colors(painter, layout, mistake.better, mistake.better_colors)
        draw_joined(painter, layout, mistake.played, skin.danger, ghost=True)


def draw_panel(
    stage: Stage,
    box: Box,
    review: Review,
    mistake: Mistake | None,
    acts: dict[str, Callable[[], object]],
) -> None:
    """Draw what the review has found, or how far it has got. `acts` are the panel's buttons."""
    painter, skin, inner = stage.painter, stage.painter.skin, box.inset(PADDING)
    painter.card(box)
    draw_label(painter, _heading(review, mistake), inner.x, box.y + 24, inner.width)
    body = inner.trimmed(top=28)
    if not review.is_done:
        painter.paragraph(
            tr("The expert bot is looking through the game."), body._replace(height=52), skin.quiet
        )
        bar = Box(body.x, body.y + 56, body.width, 6)
        painter.panel(bar, skin.line, 3)
        painter.panel(bar._replace(width=bar.width * review.share_done), skin.accent, 3)
        return
    if mistake is None:
        painter.paragraph(_summary(review), body, skin.text)
    else:
        title = tr("Piece {number}", number=tr_number(mistake.piece))
        painter.text(title, body.x, body.y + 14, skin.text, MEDIUM, bold=True)
        painter.paragraph(mistake.words, body.trimmed(top=34)._replace(height=100), skin.text)
        played = (
            tr("As it was played")
            if len(review.playback.names) > 1
            else tr_context("a placement", "Yours")
        )
        better = tr("The bot's, after a hold") if mistake.hold else tr("The bot's choice")
        for y, words, color in ((150, played, skin.danger), (176, better, gold(skin))):
            if color is not skin.danger:
                painter.block(body.x, body.y + y - 9, 18, faded(color, 0.55))
            painter.block(body.x, body.y + y - 9, 18, color, ghost=True)
            painter.text(words, body.x + 28, body.y + y, skin.quiet, room=body.width - 28)
    for place, (label, act) in enumerate(reversed(acts.items())):
        button = Box(inner.x, inner.bottom - 36 - 44 * place, inner.width, 36)
        draw_button(stage, button, label, act)


def _heading(review: Review, mistake: Mistake | None) -> str:
    if mistake is None:
        return tr_context("a heading", "Review")
    number = review.mistakes.index(mistake) + 1
    return tr("Review · {number} of {total}", number=number, total=len(review.mistakes))


def _summary(review: Review) -> str:
    if review.has_failed:
        return tr("An error stopped the review.")
    if not review.mistakes:
        return tr("The expert bot finds no placement that cost much.")
    return tr_plural(
        "The expert bot has marked the {count} placement that cost most.",
        "The expert bot has marked the {count} placements that cost most.",
        len(review.mistakes),
    )
