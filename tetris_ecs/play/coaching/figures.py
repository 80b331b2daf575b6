"""The figures that mean nothing until they are explained, and when the coach explains each."""

from collections.abc import Container
from typing import NamedTuple

from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.coaching.advice import Tip
from tetris_ecs.play.coaching.skill import Skill, skill_in
from tetris_ecs.play.game import Game
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr


class Explanation(NamedTuple):
    """A figure's name and meaning, and the figure that the coach explains before it."""

    name: str
    words: str
    after: ScreenPart | None = None


# In the order in which the coach comes to them.
EXPLANATIONS = {
    ScreenPart.PPS: Explanation(
        tr("PPS"), tr("Pieces a second: how fast you play. It rises by itself as you practise.")
    ),
    ScreenPart.FINESSE: Explanation(
        tr("Finesse"),
        tr(
            "The share of pieces that you placed with the fewest presses. A piece that "
            "took more is a fault."
        ),
    ),
    ScreenPart.KEYS: Explanation(
        tr("Keys a piece"),
        tr("How many presses each piece took, on average. Fewer is quicker."),
        after=ScreenPart.FINESSE,
    ),
    ScreenPart.PACE: Explanation(
        tr("Pace"),
        tr("How far you are ahead of your best game, or behind it. The splits show where."),
        after=ScreenPart.PPS,
    ),
    ScreenPart.APM: Explanation(
        tr("APM"),
        tr("Attack a minute: the rows that your clears would send to an opponent."),
        after=ScreenPart.PPS,
    ),
}


def figure_to_explain(
    game: Game, tip: Tip | None, unexplained: Container[ScreenPart]
) -> ScreenPart | None:
    """The one figure to explain after a game, if the player is ready for one and the game has it.

    Someone who is still learning to stack has enough to think about.
    """
    if tip is not None and tip.is_on_finesse and ScreenPart.FINESSE in unexplained:
        return ScreenPart.FINESSE
    if skill_in(game) is Skill.BEGINNER:
        return None
    shown, setup = parts_shown(game), game.board.setup
    if not game.attack or setup.mode.rank_by == "time":  # The results then leave it out.
        shown.discard(ScreenPart.APM)
    if world_of(game).schedule.figures:  # Its own figures take the place of the splits.
        shown.discard(ScreenPart.PACE)
    for part, explanation in EXPLANATIONS.items():
        if part in unexplained and part in shown and explanation.after not in unexplained:
            return part
    return None
