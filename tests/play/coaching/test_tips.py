"""Each kind of player gets the advice that suits them."""

import pytest

from tests import model_players as model
from tests.model_players import played_by
from tests.support import play
from tetris_ecs import Game
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.play.coaching import tip_for
from tetris_ecs.play.coaching.figures import EXPLANATIONS, figure_to_explain
from tetris_ecs.play.coaching.first_game import needs_a_gentler_game
from tetris_ecs.play.coaching.lessons import load_lesson
from tetris_ecs.play.coaching.skill import Skill, best_skill_in, skill_in
from tetris_ecs.play.stored.history import Totals

SEEDS = range(6)
HIDES_SPEED = 'hide = ["finesse", "pps", "keys"]\nmods = ["places"]'
PLACES = """
from tetris_ecs import *
mod = Mod(no_bots="It blows pieces about.")

@mod.figure("Place")
def place(board):
    return 1
"""


def noting(**options):
    game = Game(**{"mode": "marathon", "seed": 1} | options)
    game.journal.entries = []
    return game


def mark_at(game, cell):
    x, y = cell
    return game.rows()[-1 - y][x]


def by_a_bot(lines, pace, bot="normal", **options):
    game = noting(**options)
    pilot = Pilot(game, bot, pace)
    while game.lines < lines and not game.over:
        pilot.play()
        game.tick()
    return game


@pytest.mark.sampled(4)
@pytest.mark.parametrize("seed", SEEDS)
@pytest.mark.parametrize(
    ("player", "topic"),
    [
        (model.middle_dropper, "width"),
        (model.masher, "holes"),
        (model.sloppy_stacker, "holes"),
        (model.row_hoarder, "rows"),
    ],
)
def test_a_beginner_is_taught_stacking_and_offered_a_gentler_game(player, topic, seed):
    game = played_by(player, noting(seed=seed), seed=seed)
    tip = tip_for(game)
    assert (tip.topic, tip.drill, tip.has_marks) == (topic, "", True)
    assert load_lesson("stacking").step_on(topic) >= 0
    assert needs_a_gentler_game(game, Skill.BEGINNER)
    assert figure_to_explain(game, tip, EXPLANATIONS) is None


@pytest.mark.sampled(1)
@pytest.mark.parametrize("seed", SEEDS)
def test_a_clean_stacker_who_wastes_presses_is_taught_finesse(seed):
    game = played_by(model.wasteful_presser, noting(seed=seed))
    tip = tip_for(game, knows_finesse=False)
    assert (skill_in(game), tip.drill, len(tip.cells)) == (Skill.STEADY, "drills.finesse", 4)
    assert figure_to_explain(game, tip, EXPLANATIONS) == "finesse"


def test_holes_come_before_finesse_and_are_counted_and_marked():
    def player(game, dice):
        return ["left", "right", *model.sloppy_stacker(game, dice)]

    game = played_by(player, noting())
    tip, left_holes = tip_for(game), sum(each.left_a_hole for each in game.journal.entries)
    assert game.finesse_faults > game.pieces / 2
    assert tip.words == f"{left_holes} of your {game.pieces} pieces left a hole."
    assert {mark_at(game, (x, y)) for x, y in tip.holes if y < game.height} == {"."}


@pytest.mark.parametrize(
    ("board", "queue", "left_a_hole"),
    [([], "S", True), (["...XX....."], "S", True), ([".....X...."], "S", False), ([], "O", False)],
)
def test_the_journal_notes_a_piece_that_leaves_a_hole(board, queue, left_a_hole):
    game = play(noting(board=board, queue=queue), "hard_drop")
    assert game.journal.entries[0].left_a_hole is left_a_hole


def squares_at(write, columns, **options):
    """A game of nothing but squares, dropped with their left edges in these columns."""
    shapes = write("squares.toml", '[[shape]]\nname = "O"\ncells = ["##", "##"]')
    game = noting(shapes=shapes, **options)
    for x in columns:
        game.place(next(each for each in game.placements() if min(each.cells)[0] == x))
    return game


def test_a_tower_with_no_hole_is_called_a_tower(write):
    tip = tip_for(squares_at(write, [0, 2, 6, *[4] * 7]))
    assert tip.words == "Your stack was 14 rows higher in one place than in another."
    assert (tip.topic, {(0, 2), (9, 0)} <= set(tip.to_fill)) == ("flat", True)


def test_a_well_that_was_never_filled_comes_before_the_holes_and_towers_over_it():
    tip = tip_for(played_by(model.row_hoarder, noting(seed=3), seed=3))
    assert tip.words == "10 rows each needed only one more block."
    assert {x for x, _ in tip.to_fill} == {9}


def test_a_high_stack_with_nothing_else_wrong_is_shown_its_nearest_row(write):
    tip = tip_for(squares_at(write, [0, 2, 4, 6] * 5))
    assert (tip.words, tip.to_fill) == ("One row needed only 2 more blocks.", ((8, 0), (9, 0)))


def test_a_tidy_stack_on_top_of_old_holes_is_sent_digging(write):
    tip = tip_for(squares_at(write, [0, 2, 4, 6, 0, 2, 4, 6], mode="dig"))
    assert (tip.topic, tip.words) == ("dig", f"Holes kept {len(tip.holes)} rows from clearing.")


@pytest.mark.parametrize("width", [6, 16])
def test_the_advice_goes_by_the_width_of_the_board(width):
    game = played_by(model.middle_dropper, noting(size=(width, 20)))
    assert tip_for(game).words == f"Your stack used only 4 of the {width} columns."


def test_a_tidy_beginner_is_praised_and_hears_nothing_of_finesse_yet():
    game = played_by(model.wasteful_presser, noting(), lines=3)
    tip = tip_for(game, knows_finesse=False)
    assert (tip.words, tip.topic) == ("You kept your stack low and tidy.", "well")
    assert figure_to_explain(game, tip, EXPLANATIONS) is None


@pytest.mark.parametrize(
    ("known", "player", "topic"),
    [
        (Skill.STRONG, model.middle_dropper, None),
        (Skill.STRONG, model.masher, None),
        (Skill.STEADY, model.middle_dropper, None),
        (Skill.STEADY, model.masher, "holes"),
    ],
)
def test_a_good_player_who_throws_a_game_away_is_not_nagged(known, player, topic):
    game = played_by(player, noting())
    tip = tip_for(game, known)
    assert (tip and tip.topic, needs_a_gentler_game(game, known)) == (topic, False)


def test_nor_is_one_who_throws_away_the_end_of_a_good_first_game():
    game = played_by(model.middle_dropper, by_a_bot(32, pace=2), lines=999)
    assert (game.over, skill_in(game)) == (True, Skill.STRONG)
    assert (tip_for(game).topic, needs_a_gentler_game(game, Skill.BEGINNER)) == ("", False)


def test_a_strong_player_whose_long_game_was_full_of_holes_gets_the_digging_drill():
    game = played_by(model.masher, played_by(model.tidy_stacker, noting(size=(10, 40))), lines=99)
    tip = tip_for(game, Skill.STRONG)
    assert (tip.drill, tip.topic, tip.has_marks) == ("drills.digging", "", True)


def test_a_game_that_hides_finesse_is_coached_without_it(write):
    write("home/mods/places.py", PLACES)
    mode = write("home/modes/places.toml", HIDES_SPEED)
    assert tip_for(played_by(model.masher, noting(mode=mode))).topic == "holes"
    game = played_by(model.wasteful_presser, noting(mode=mode))
    tip = tip_for(game)
    assert (tip.topic, tip.words) == ("well", f"You cleared {game.lines} lines, but no four.")
    assert figure_to_explain(game, tip, EXPLANATIONS) is None


def test_the_figures_are_explained_one_by_one_in_order():
    game, unexplained, order = by_a_bot(12, pace=0.5), set(EXPLANATIONS), []
    assert game.attack > 0
    while figure := figure_to_explain(game, None, unexplained):
        order.append(figure)
        unexplained.remove(figure)
    assert order == ["pps", "finesse", "keys", "pace", "apm"]


@pytest.mark.parametrize(
    ("seconds", "lines", "pieces", "skill"),
    [
        (60, 4, 45, Skill.BEGINNER),
        (1500, 90, 500, Skill.BEGINNER),  # A game that cannot be lost, with the stack swept away.
        (300, 40, 110, Skill.STEADY),
        (70, 40, 104, Skill.STRONG),
        (70, 40, 0, Skill.STRONG),  # The first releases did not count pieces.
    ],
)
def test_a_stored_game_shows_its_players_skill(seconds, lines, pieces, skill):
    assert best_skill_in([Totals(1, 9, 0, 11), Totals(1, seconds, lines, pieces)]) is skill
