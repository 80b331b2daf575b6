"""Judges how well someone plays, from one game or from their latest ones."""

from collections.abc import Iterable
from enum import IntEnum

from tetris_ecs.play.game import Game
from tetris_ecs.play.stored.history import Totals
from tetris_ecs.play.timeline import entries_of

STEADY_LINES, STRONG_LINES = 10, 30
STRONG_LINES_A_MINUTE = 20  # A sprint in two minutes.
MOST_HOLE_SHARE = 0.2  # Of the pieces. With more that leave a hole, a stack only grows.
# With the usual shapes and board a line takes 2.5, so this clears three blocks of every four.
MOST_PIECES_A_LINE = 3.3


class Skill(IntEnum):
    """A player's level, which decides what the coach talks about."""

    BEGINNER = 0
    STEADY = 1  # Keeps a stack low and clears rows.
    STRONG = 2  # Does so quickly, and for long.


def hole_share(game: Game) -> float:
    """The share of a game's pieces that left a hole."""
    entries = entries_of(game)
    return sum(entry.left_a_hole for entry in entries) / max(1, len(entries))


def _skill_by(lines: int, pieces: int, seconds: float, *, is_tidy: bool = False) -> Skill:
    if lines < STEADY_LINES or not (is_tidy or pieces <= MOST_PIECES_A_LINE * lines):
        return Skill.BEGINNER
    is_strong = lines >= STRONG_LINES and 60 * lines >= STRONG_LINES_A_MINUTE * seconds
    return Skill.STRONG if is_strong else Skill.STEADY


def skill_in(game: Game) -> Skill:
    """The skill that a game has shown so far.

    Either few holes or many lines for its pieces will do, since a spin needs an overhang.
    """
    is_tidy = bool(entries_of(game)) and hole_share(game) <= MOST_HOLE_SHARE
    seconds = game.ticks / game.board.ticks_per_second
    return _skill_by(game.lines, game.pieces, seconds, is_tidy=is_tidy)


def best_skill_in(games: Iterable[Totals]) -> Skill:
    """The most skill that any of these stored games shows. A bad game takes none away."""
    skills = (_skill_by(each.lines, each.pieces, each.seconds) for each in games)
    return max(skills, default=Skill.BEGINNER)
