"""Checks that an outside bot can play a game. The protocol assumes the usual modern rules."""

from collections.abc import Iterator

from tetris_ecs.ai.refusal_words import with_reason
from tetris_ecs.content.rulesets import load_rules
from tetris_ecs.content.setups import Recipe
from tetris_ecs.content.shapes import load_pack
from tetris_ecs.play.game_traits import mod_that_decides
from tetris_ecs.rules.action import Action
from tetris_ecs.rules.cells import BLOCKED
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.rotation import Rotations
from tetris_ecs.rules.setup import Setup
from tetris_ecs.rules.shape_set import shape_set_for
from tetris_ecs.rules.translatable import tr, tr_join

SIZE = 10, 20
_KEYS = Action.LEFT, Action.RIGHT, Action.SOFT_DROP, Action.ROTATE_CW, Action.ROTATE_CCW
_QUARTER_TURNS = [(start, (start + step) % 4) for start in range(4) for step in (1, 3)]


def check_rules(recipe: Recipe) -> None:
    """Refuse a game that the protocol cannot describe, naming all that is in the way."""
    for mod, _ in recipe.mods:
        if mod.no_bots:
            raise _cannot_play(mod.title, mod.no_bots)
    if decider := mod_that_decides(mod for mod, _ in recipe.mods):
        raise _cannot_play(decider.title, tr("it knows only how to fill rows"))
    if needs := tr_join("; ", _unmet_needs(recipe.setup)):
        raise TetrisError(
            tr("An outside bot cannot play this game. It needs: {needs}.", needs=needs)
        )


def _cannot_play(game: str, reason: str) -> TetrisError:
    return TetrisError(with_reason(tr("An outside bot cannot play {game}", game=game), reason))


def _unmet_needs(setup: Setup) -> Iterator[str]:
    rules, forms = setup.rules, setup.shape_set.forms
    usual = shape_set_for(load_rules("modern"), load_pack("tetrominoes")).forms
    if setup.partners:
        yield tr("a board of its own")
    if (setup.width, setup.height) != SIZE:
        yield tr("a board of {width}×{height}", width=SIZE[0], height=SIZE[1])
    if rules.board.wrap:
        yield tr("side walls, which wrap = true takes away")
    if forms.keys() != usual.keys():
        yield tr("the seven tetrominoes and no other shape")
    elif rules.rotation.kicks != "shape" or any(_differ(forms[n], usual[n]) for n in usual):
        yield tr("the turns and kicks of SRS")
    if lacking := [each.value for each in (*_KEYS, Action.HOLD) if each not in rules.actions]:
        yield ", ".join(lacking)
    if not rules.deal.previews:
        yield tr("a preview")
    if rules.deal.random_rotation:
        yield tr("pieces that arrive the usual way up")
    if setup.queue_only:
        yield tr("pieces that never run out")
    if not rules.lock.delay_ticks:
        yield tr("a lock delay")
    if rules.attack.blocked or any(BLOCKED in row for row in setup.board):
        yield tr("garbage that can be cleared")


def _differ(form: Rotations, usual: Rotations) -> bool:
    is_drawn_alike = [*map(sorted, form.states)] == [*map(sorted, usual.states)]
    return not is_drawn_alike or any(form.kicks[n] != usual.kicks[n] for n in _QUARTER_TURNS)
