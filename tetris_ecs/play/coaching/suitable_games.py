"""Which games the coach can advise on, and which a bot can review."""

from tetris_ecs.content.offers import is_drill
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.game import Game
from tetris_ecs.play.game_traits import mod_that_decides
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.rules.screen_parts import ScreenPart


def _is_free_play(game: Game) -> bool:
    """Whether one player chooses where the pieces go, with no puzzle or drill to say."""
    setup, mods = game.board.setup, world_of(game).schedule.mods
    return not (setup.partners or setup.is_puzzle or is_drill(setup, mods))


def can_be_coached(game: Game) -> bool:
    """Whether the coach, who knows only how to fill rows, can advise on a game."""
    return not mod_that_decides(world_of(game).schedule.mods) and _is_free_play(game)


def can_be_reviewed(game: Game) -> bool:
    """Whether a bot can review a game.

    It knows nothing of a puzzle's goal, of a drill's, of a shared board or of a mod that bots
    cannot play. A mod's rough prediction is no ground for calling a move a mistake.
    """
    is_foreign = any(mod.no_bots or mod.predictors for mod in world_of(game).schedule.mods)
    return not is_foreign and _is_free_play(game)


def offers_review(game: Game) -> bool:
    """Whether the screens offer a review of a game: a bot can give one, and its mode shows it."""
    return ScreenPart.REVIEW in parts_shown(game) and can_be_reviewed(game)
