"""Draws the question that a mod has put to the player, as a row of cards over the board."""

import math

import esper

from tetris_ecs.engine.board.questions import MATCH_SECONDS, Asking, Card
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.view.render.components import Hidden, PointedCard, Viewport
from tetris_ecs.view.render.frame import Frame
from tetris_ecs.view.render.geometry import Box
from tetris_ecs.view.render.marks import draw_image
from tetris_ecs.view.render.painter import LARGE, MEDIUM, TOP_LAYER, Painter

_WIDTH, _HEIGHT, _GAP, _TITLE_HEIGHT = 200, 248, 16, 72
_PICTURE = 80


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
    layout, width = viewport.layout, count * (_WIDTH + _GAP) - _GAP
    zoom = min(1, layout.area.width / (width + 4 * _GAP), layout.area.height / (2 * _HEIGHT))
    row = layout.area.scaled(1 / zoom).centred(width, _HEIGHT)
    return zoom, [Box(row.x + n * (_WIDTH + _GAP), row.y, _WIDTH, _HEIGHT) for n in range(count)]


def _draw_question(painter: Painter, entity: int, viewport: Viewport) -> None:
    """Draw the open question, with the seconds that are left if a match will not wait for it."""
    board, skin = viewport.board, painter.skin
    world, asking = world_of(board), board[Asking]
    assert world.question is not None
    zoom, boxes = _places(viewport, len(world.question.cards))
    row = boxes[0]._replace(width=boxes[-1].right - boxes[0].x)
    ground, title = row.inset(-_GAP).trimmed(top=-_TITLE_HEIGHT + _GAP), world.question.title
    if world.outbox is not None:
        title += f" · {max(0, math.ceil(MATCH_SECONDS - asking.steps / board.ticks_per_second))}"
    with painter.zoomed(zoom):
        painter.panel(ground, skin.ground, 16)
        painter.outline(ground, skin.line, 16)
        y, room = ground.y + _TITLE_HEIGHT / 2, ground.width - _GAP
        painter.text(title, row.mid_x, y, skin.text, LARGE, bold=True, align="centre", room=room)
        for index, (box, card) in enumerate(zip(boxes, world.question.cards, strict=True)):
            _draw_card(painter, entity, box, card)
            if index == asking.focus:
                painter.outline(box, skin.accent, 12, 3 if skin.glows else 5)
            elif esper.try_component(entity, PointedCard) == PointedCard(index):
                painter.outline(box, skin.quiet, 12)


def _draw_card(painter: Painter, entity: int, box: Box, card: Card) -> None:
    skin, inner = painter.skin, box.inset(12)
    painter.card(box)
    lines = painter.wrap(card.about, inner.width)[: 5 if card.image else 9]
    y = box.mid_y - 10 * len(lines)
    if card.image is not None:
        picture = Box(box.mid_x - _PICTURE / 2, box.y + 16, _PICTURE, _PICTURE)
        draw_image(painter, entity, card.image.path, picture)
        y = picture.bottom + 22
    room = inner.width
    painter.text(card.title, box.mid_x, y, skin.text, MEDIUM, bold=True, align="centre", room=room)
    for number, line in enumerate(lines):
        painter.text(line, box.mid_x, y + 30 + 20 * number, skin.quiet, align="centre")
