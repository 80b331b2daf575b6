"""Picks the one thing that a player would gain most from working on, at their level.

The order is that in which people learn: a sound stack, then finesse, then fours, spins and combos.
"""

from tetris_ecs.engine.board.state import Stats, Tally
from tetris_ecs.play.coaching.advice import FINESSE_DRILL, Tip
from tetris_ecs.play.coaching.finesse_tips import finesse_tip
from tetris_ecs.play.coaching.skill import STEADY_LINES, Skill, skill_in
from tetris_ecs.play.coaching.stack_tips import LEAST_PIECES, stack_tip
from tetris_ecs.play.coaching.suitable_games import can_be_coached
from tetris_ecs.play.game import Game
from tetris_ecs.play.shown import parts_shown
from tetris_ecs.play.timeline import entries_of
from tetris_ecs.rules.cells import extent
from tetris_ecs.rules.screen_parts import ScreenPart
from tetris_ecs.rules.translatable import tr, tr_number, tr_plural

FAULTY_SHARE = 0.1  # Of the pieces. With fewer faults, something else is worth more.
DIGGING_DRILL = "drills.digging"
_DIG_DOWN = tr("Keep the next gap clear, and dig down to it.")


def tip_for(
    game: Game, known_skill: Skill = Skill.BEGINNER, *, knows_finesse: bool = True
) -> Tip | None:
    """The most useful tip after a game, or None if the coach has nothing useful to say.

    `known_skill` is what the player's other games have shown.
    """
    if not entries_of(game) or not can_be_coached(game):
        return None
    skill = skill_in(game)
    if skill is Skill.BEGINNER and (tip := stack_tip(game)):
        return _suited_to(known_skill, tip, game)
    if max(skill, known_skill) is Skill.BEGINNER and not knows_finesse:
        return _praise(game)
    has_finesse = ScreenPart.FINESSE in parts_shown(game)
    is_faulty = game.finesse_faults >= FAULTY_SHARE * len(entries_of(game))
    if has_finesse and is_faulty and (tip := finesse_tip(game)):
        return tip
    if skill is Skill.BEGINNER:  # It was too short to show any more.
        return _praise(game) if known_skill is Skill.BEGINNER else None
    mode = game.board.setup.mode
    if mode.goal.garbage:
        return _digging_tip(game)
    if mode.rank_by != "time" and (tip := _scoring_tip(game, max(skill, known_skill))):
        return tip
    return (finesse_tip(game) or _speed_tip()) if has_finesse else None


def _suited_to(known_skill: Skill, tip: Tip, game: Game) -> Tip | None:
    """A tip on the stack, as it is given to this player. A good one knows a spoilt game already."""
    if known_skill is Skill.STRONG:
        if game.lines < STEADY_LINES or not tip.holes:
            return None
        return Tip(tip.words, _DIG_DOWN, DIGGING_DRILL, holes=tip.holes)
    is_on_purpose = known_skill is Skill.STEADY and tip.topic == "width"
    return None if is_on_purpose else tip


def _praise(game: Game) -> Tip | None:
    """The tip for a beginner who has done nothing wrong."""
    if len(entries_of(game)) < LEAST_PIECES:
        return None
    more = tr("Go on like that. Then keep one column free, and a long piece clears several rows.")
    return Tip(tr("You kept your stack low and tidy."), more, topic="well")


def _digging_tip(game: Game) -> Tip:
    words = tr_plural(
        "You dug {count} row with {pieces} pieces.",
        "You dug {count} rows with {pieces} pieces.",
        game.board[Tally].garbage_lines,
        pieces=tr_number(game.pieces),
    )
    return Tip(words, _DIG_DOWN, DIGGING_DRILL)


def _speed_tip() -> Tip:
    more = tr("The drill makes the shortest way a habit, and speed follows.")
    return Tip(tr("Not one press was wasted. Now go faster."), more, FINESSE_DRILL)


def _scoring_tip(game: Game, skill: Skill) -> Tip | None:
    """A tip on the simplest way to score more that a game did not use."""
    board, clears = game.board, game.board[Stats].clears
    longest = max(max(extent(shape.cells)) for shape in board.setup.pack.shapes)
    if skill < Skill.STRONG and longest >= 4 and all(rows < 4 for rows, _ in clears):
        more = tr("Keep one column free for a long piece: four rows at once score most.")
        words = tr_plural(
            "You cleared {count} line, but no four.",
            "You cleared {count} lines, but no four.",
            game.lines,
        )
        return Tip(words, more, topic="well")
    if not board.rules.score.spin:
        return None
    spins = sum(count for (rows, spin), count in clears.items() if rows and spin)
    if spins * 20 <= game.lines:
        words = tr_plural(
            "You made {count} spin in {lines} lines.",
            "You made {count} spins in {lines} lines.",
            spins,
            lines=tr_number(game.lines),
        )
        return Tip(words, tr("A T-spin double scores more than a four."), "drills.t-spins")
    if not board[Tally].perfect_clears:
        more = tr("Emptying the board is the biggest prize of all.")
        return Tip(tr("You have spins. Next come perfect clears."), more, "drills.perfect-clears")
    words = tr("Your longest combo was {combo}.", combo=board[Stats].best_combo)
    return Tip(words, tr("Each clear in a row is worth more than the last."), "drills.four-wide")
