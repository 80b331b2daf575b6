"""Draws the question that a mod has put to the player, as a row of cards over the board."""

import contextlib
import math

import esper

from tetris_ecs.engine.board.questions import MATCH_SECONDS, Asking, Card
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.translatable import tr_join
from tetris_ecs.view.render.components import Hidden, PointedCard, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.marks import draw_image
from tetris_ecs.view.render.painter import LARGE, MEDIUM, SMALL, TOP_LAYER, Painter
from tetris_ecs.view.render.text_painter import sizes_to_try

_WIDTH, _HEIGHT, _GAP, _TITLE_HEIGHT = 200, 248, 16, 72
_PICTURE = 80
# With more cards than this, each is narrow, and only the one in focus has its words, below.
_MOST_WIDE, _NARROW_WIDTH, _NARROW_GAP, _FOOT_HEIGHT = 6, 108, 8, 56
_LOCKED_OPACITY = 0.25


class QuestionSystem(esper.Processor):
    """Draws the cards of each board that is waiting for an answer, over all else."""

    def process(self, frame: Frame) -> None:
        for entity, viewport in esper.get_component(Viewport):
            if world_of(viewport.board).question is None:
                continue
            if not esper.has_component(entity, Hidden):
                frame.painter.use_layer(TOP_LAYER, viewport.layout.zoom)
                _draw_question(frame.painter, entity, viewport)


def card_boxes(viewport: Viewport, count: int) -> list[Box]:
    """The boxes of a question's cards, in the units of the viewport's layout."""
    zoom, boxes = _places(viewport, count)
    return [box.scaled(zoom) for box in boxes]


def _places(viewport: Viewport, count: int) -> tuple[float, list[Box]]:
    """The zoom at which the cards fit the board's area, and their boxes at that zoom."""
    wide, gap = (_WIDTH, _GAP) if count <= _MOST_WIDE else (_NARROW_WIDTH, _NARROW_GAP)
    layout, width = viewport.layout, count * (wide + gap) - gap
    zoom = min(1, layout.area.width / (width + 4 * _GAP), layout.area.height / (2 * _HEIGHT))
    row = layout.area.scaled(1 / zoom).centred(width, _HEIGHT)
    return zoom, [Box(row.x + n * (wide + gap), row.y, wide, _HEIGHT) for n in range(count)]


def _draw_question(painter: Painter, entity: int, viewport: Viewport) -> None:
    """Draw the open question, with the seconds that are left if a match will not wait for it."""
    board, skin = viewport.board, painter.skin
    world, asking = world_of(board), board[Asking]
    assert world.question is not None
    zoom, boxes = _places(viewport, len(world.question.cards))
    row = boxes[0]._replace(width=boxes[-1].right - boxes[0].x)
    ground, title = row.inset(-_GAP).trimmed(top=-_TITLE_HEIGHT + _GAP), world.question.title
    is_narrow = len(boxes) > _MOST_WIDE
    ground = ground.trimmed(bottom=_GAP - _FOOT_HEIGHT if is_narrow else 0)
    if world.outbox is not None:
        seconds = max(0, math.ceil(MATCH_SECONDS - asking.steps / board.ticks_per_second))
        title = tr_join(" · ", (title, str(seconds)))
    with painter.zoomed(zoom):
        painter.panel(ground, skin.ground, 16)
        painter.outline(ground, skin.line, 16)
        y, room = ground.y + _TITLE_HEIGHT / 2, ground.width - _GAP
        painter.text(title, row.mid_x, y, skin.text, LARGE, bold=True, align="centre", room=room)
        if is_narrow:
            about = " ".join(
                painter.translate(world.question.cards[asking.focus].about).splitlines()
            )
            y = row.bottom + _FOOT_HEIGHT / 2
            painter.text(about, row.mid_x, y, skin.text, align="centre", room=room)
        for index, (box, card) in enumerate(zip(boxes, world.question.cards, strict=True)):
            painter.card(box)
            (_draw_narrow_card if is_narrow else _draw_card)(painter, entity, box, card)
            if index == asking.focus:
                painter.outline(box, skin.accent, 12, 3 if skin.glows else 5)
            elif esper.try_component(entity, PointedCard) == PointedCard(index):
                painter.outline(box, skin.quiet, 12)


def _draw_card(painter: Painter, entity: int, box: Box, card: Card) -> None:
    skin, room = painter.skin, box.width - 24
    lines, size = _fitted_lines(painter, card.about, room, 5 if card.image else 9)
    pitch = 20 * size / SMALL
    y, ink = box.mid_y - pitch / 2 * len(lines), skin.quiet if card.locked else skin.text
    if card.image is not None:
        picture = Box(box.x + 12, box.y + 16, room, _PICTURE)
        _draw_picture(painter, entity, card, picture)
        y = picture.bottom + 22
    painter.text(card.title, box.mid_x, y, ink, MEDIUM, bold=True, align="centre", room=room)
    for number, line in enumerate(lines):
        painter.text(line, box.mid_x, y + 30 + pitch * number, skin.quiet, size, align="centre")


def _fitted_lines(painter: Painter, text: str, room: float, most: int) -> tuple[list[str], float]:
    """A text's lines, and the size at which they take no more height than `most` usual ones."""
    parts = painter.translate(text).splitlines()
    for size in sizes_to_try(SMALL):
        lines = [line for part in parts for line in painter.wrap(part, room, size)]
        if len(lines) * size <= most * SMALL:
            break
    return lines[: int(most * SMALL / size)], size


def _draw_narrow_card(painter: Painter, entity: int, box: Box, card: Card) -> None:
    picture, middle = box.inset(6).trimmed(bottom=52), box.mid_y
    if card.image is not None:
        _draw_picture(painter, entity, card, picture)
        middle = (picture.bottom + box.bottom) / 2
    lines, size = _fitted_lines(painter, card.title, box.width - 12, 2 if card.image else 8)
    ink = painter.skin.quiet if card.locked else painter.skin.text
    for number, line in enumerate(lines):
        y = middle + 20 * size / SMALL * (number - (len(lines) - 1) / 2)
        painter.text(line, box.mid_x, y, ink, size, align="centre")


def _draw_picture(painter: Painter, entity: int, card: Card, box: Box) -> None:
    """Draw a card's picture as large as fits, in its own proportions."""
    assert card.image is not None
    with contextlib.suppress(TetrisError):  # `draw_image` reports it.
        width, height = painter.pictures[card.image.path].size
        scale = min(box.width / width, box.height / height)
        box = box.centred(width * scale, height * scale)
    draw_image(painter, entity, card.image.path, box, _LOCKED_OPACITY if card.locked else 1)
