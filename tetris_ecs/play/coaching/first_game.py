"""The game that newcomers are led to, and when the coach offers its gentlest way."""

from tetris_ecs.content.files.bundles import bundles
from tetris_ecs.content.files.places import MODES
from tetris_ecs.play.coaching.skill import Skill, skill_in
from tetris_ecs.play.coaching.stack_tips import LEAST_PIECES
from tetris_ecs.play.coaching.suitable_games import can_be_coached
from tetris_ecs.play.game import Game
from tetris_ecs.rules.translatable import tr

JOURNEY = "journey.journey"
GENTLEST_WAY = "Stroll"  # The title of a card in that game's first question.
INVITATION = tr("Everyone starts like this. Journey's Stroll is slow, and cannot be lost.")


def first_game() -> str:
    """The first tile, and what each lesson leads to. A user's bundle may have Journey's key."""
    return JOURNEY if JOURNEY in MODES.names() else "marathon"


def needs_a_gentler_game(game: Game, known_skill: Skill) -> bool:
    """Whether a beginner has lost this game. `known_skill` is what their other games have shown."""
    is_lost = game.over and not game.won and game.pieces >= LEAST_PIECES
    if not (is_lost and can_be_coached(game) and bundles()["journey"].is_shipped):
        return False
    return max(known_skill, skill_in(game)) is Skill.BEGINNER


def choose_the_gentlest_way(game: Game) -> None:
    """Answer the question that the first game opens with, whichever way was taken last time."""
    titles = [card.title for card in game.question.cards] if game.question else []
    if GENTLEST_WAY in titles:  # One of the player's own mods may have asked first.
        game.choose(titles.index(GENTLEST_WAY))
