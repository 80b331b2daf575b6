"""The gentle games, and when the coach offers one."""

from tetris_ecs.content.offers import GameOffer, mode_offer
from tetris_ecs.play.coaching.skill import Skill, skill_in
from tetris_ecs.play.coaching.stack_tips import LEAST_PIECES
from tetris_ecs.play.coaching.suitable_games import can_be_coached
from tetris_ecs.play.game import Game

FIRST_GAME = "journey.journey"  # The first tile, and what each lesson leads to.
# By their modes' keys, the best first, each with the words that invite a player to it.
GENTLE_GAMES = {
    FIRST_GAME: "Everyone starts like this. Try {}: at its easiest, it cannot be lost.",
    "zen": "Everyone starts like this. Try {}: it never speeds up, and cannot be lost.",
}


def gentler_game(game: Game, known_skill: Skill) -> GameOffer | None:
    """The game to offer to a beginner who has lost early. It is never the one that they lost."""
    is_lost = game.over and not game.won and game.pieces >= LEAST_PIECES
    if not (is_lost and can_be_coached(game)) or max(known_skill, skill_in(game)) > Skill.BEGINNER:
        return None
    return mode_offer(next(key for key in GENTLE_GAMES if key != game.board.setup.game))


def invitation_to(offer: GameOffer) -> str:
    """The sentences that offer one of the gentle games."""
    return GENTLE_GAMES[offer.key].format(offer.title)
