"""A person's ways to answer a mod's question, beside the game's own keys: a click, and Enter."""

from functools import partial

from tetris_ecs.app.ui.legend import LegendEntry
from tetris_ecs.app.ui.stage import HitArea, Stage
from tetris_ecs.engine.board.questions import IGNORE_KEYS_STEPS, Asking
from tetris_ecs.play.game import Game
from tetris_ecs.play.placing import pick_focus
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.translatable import tr, tr_join
from tetris_ecs.view.render.cards import card_boxes
from tetris_ecs.view.render.components import PointedCard
from tetris_ecs.view.render.scene_entity import SceneEntity


def offer_cards(stage: Stage, game: Game, entity: SceneEntity) -> None:
    """Let the cards that have just been drawn be pointed at and clicked."""
    entity.remove(PointedCard)
    if game.question is None or stage.covered:
        return
    cards, viewport = game.question.cards, entity.viewport
    boxes = card_boxes(viewport, len(cards))
    for index in game.question.answers:
        box = boxes[index].scaled(viewport.layout.zoom)
        stage.hit_areas.append(HitArea(box, cards[index].title, partial(_click, game, index)))
        if box.holds(*stage.pointer):
            entity.add(PointedCard(index))


def _click(game: Game, index: int) -> None:
    if game.question is not None and index in game.question.answers:
        game.choose(index)


def answer_by(key: str, game: Game) -> bool:
    """Let Enter take the card that has the focus. Returns whether the key was for a question."""
    if key != "enter" or game.question is None:
        return False
    if game.board[Asking].steps > IGNORE_KEYS_STEPS:
        pick_focus(game)
    return True


def question_legend(stage: Stage) -> list[LegendEntry]:
    """The legend's entries while a question is open."""

    def label(action: Action) -> str:
        return stage.controls.label(stage.controls.in_role(action), pad=stage.using_pad)

    return [
        LegendEntry(tr_join(" ", (label(Action.LEFT), label(Action.RIGHT))), tr("move")),
        LegendEntry(label(Action.ROTATE_CW) if stage.using_pad else "Enter", tr("choose it")),
    ]
