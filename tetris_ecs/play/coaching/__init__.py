"""The coach: what to tell a player after a game, and what to teach them in a lesson.

`skill` judges the player, and `tips` picks the advice that suits them.
"""

from tetris_ecs.play.coaching.finesse_tips import drill_for
from tetris_ecs.play.coaching.suitable_games import can_be_reviewed, offers_review
from tetris_ecs.play.coaching.tips import tip_for

__all__ = ["can_be_reviewed", "drill_for", "offers_review", "tip_for"]
