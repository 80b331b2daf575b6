"""The fewest pieces that win a puzzle, and the pars that they allow."""

import random
from pathlib import Path

import pytest

from tests.play.test_pruning import a_puzzle
from tetris_ecs.content.campaigns import Level
from tetris_ecs.content.puzzles import puzzle_from
from tetris_ecs.play.game import game_from
from tetris_ecs.play.placing import play_piece
from tetris_ecs.play.proof import Proof
from tetris_ecs.play.solver import Solver, press_words
from tetris_ecs.rules.errors import TetrisError

GAP = {"board": ["XXXXXX...."], "goal": {"lines": 1}}
TWO_SQUARES = ["right ×2, hard_drop", "right ×4, hard_drop"]


def puzzle(**tables):
    return puzzle_from(GAP | tables, Path("p.toml"))


def proved(recipe, intended=()):
    proof, progress = Proof(recipe, intended), [0]
    while not proof.is_done:
        proof.work(20)
        progress.append(proof.progress)
    assert progress == sorted(progress) and proof.progress == 1
    return proof


def can_be_won_in(game, pieces):
    """Tries every placement on the real engine."""
    for placement in game.placements() if pieces else ():
        after = game.copy()
        after.place(placement)
        if after.won or can_be_won_in(after, pieces - 1):
            return True
    return False


def test_the_first_solution_found_is_cut_down_to_the_shortest():
    # No piece but the I fills the gap alone, and the hold cannot bring it sooner than second.
    recipe = puzzle(queue="OTIS")
    first = Solver(recipe)
    first.work(10**5)
    proof = proved(recipe)
    assert len(first.steps) > proof.fewest == 2
    assert proof.is_proven_fewest
    assert can_be_won_in(game_from(recipe), proof.fewest)
    assert not can_be_won_in(game_from(recipe), proof.fewest - 1)


def test_a_short_win_is_found_among_more_pieces_than_the_solver_can_search():
    board = ["XXXX.XXXXX", "XX.XXXXXXX", "XXXXXXX.XX"]
    proof = Proof(puzzle(board=board, queue="SZOTLJISZOT", goal={"garbage": 3}))
    for _ in range(1000):
        proof.work(1)
    assert (proof.is_done, proof.fewest, proof.is_proven_fewest) == (True, 3, True)


@pytest.mark.slow
def test_the_fewest_is_what_trying_everything_finds():
    dice, solved = random.Random(1), 0
    while solved < 10:
        recipe = a_puzzle(dice, 3)
        if (proof := proved(recipe)).is_solved:
            solved += 1
            game = game_from(proof.shortest.recipe)
            for presses in proof.shortest.presses:
                play_piece(game, presses)
            assert game.won and game.pieces == proof.fewest and proof.shortest.recipe == recipe
            assert not can_be_won_in(game_from(recipe), proof.fewest - 1)


@pytest.mark.parametrize(
    ("tables", "fewest", "is_proven"),
    [
        ({"queue": "OO"}, 2, True),
        ({"queue": "OO", "hold": "I"}, 1, True),
        ({"queue": "O", "hold": "O"}, 2, True),
        ({"queue": "[IO],O,O"}, 2, True),
        ({"queue": "IOO", "goal": {"lines": 1, "survive": True}}, 3, True),
        ({"queue": "IOO", "goal": {"survive": True, "seconds": 9}}, 3, False),
        ({"queue": "OO", "then": "random"}, 2, True),
        ({"queue": "OO", "mods": "fog"}, 2, False),
        ({"queue": "OO", "goal": {"score": 150}}, 2, False),
        ({"queue": "O"}, 0, False),
        ({"queue": "[IO]"}, 0, False),
    ],
)
def test_the_fewest_is_proven_only_where_the_solver_sees_everything(tables, fewest, is_proven):
    proof = proved(puzzle(**tables))
    assert (proof.fewest, proof.is_proven_fewest) == (fewest, is_proven)
    assert proof.is_solved == bool(fewest)


def test_a_random_piece_within_reach_of_the_hold_leaves_it_unproven():
    proof = proved(puzzle(queue="O", then="random", seed=1), first_win(1))
    assert proof.is_solved and proof.fewest > 1 and not proof.is_proven_fewest


def first_win(seed):
    """The lines that win with an O and whatever this seed deals next."""
    game = game_from(puzzle(queue="O", then="random", seed=seed))
    play_piece(game, ["right", "right", "hard_drop"])
    for placement in game.placements():
        after = game.copy()
        after.place(placement)
        if after.won:
            return [TWO_SQUARES[0], press_words(placement.presses)]
    raise AssertionError


def test_the_pieces_that_a_mod_locks_count_as_they_do_for_a_medal(mod_file):
    mod_file("""
        @mod.on(PieceSpawned)
        def lock_squares(board, event):
            if event.name == "O":
                board.move_piece(event.piece, 0, -board.room_below(event.piece))
                board.lock_piece(event.piece)
        """)
    recipe = puzzle(board=GAP["board"] * 2, queue="IOI", mods="mine", goal={"lines": 2})
    proof = proved(recipe, ["right ×3, hard_drop"] * 2)
    assert (len(proof.intended.presses), proof.fewest) == (2, 3)


def test_a_shorter_solution_than_the_author_s_is_a_warning():
    proof = proved(puzzle(queue="OO", hold="I"), TWO_SQUARES)
    assert (proof.fewest, len(proof.intended.pieces)) == (1, 2)
    assert "takes 2 pieces, but the solver found one with 1." in proof.warning
    assert not proved(puzzle(queue="OO"), TWO_SQUARES).warning


@pytest.mark.parametrize(
    ("lines", "words"),
    [(["hard_drop"], "no longer wins"), (["lfet"], "cannot be read. Line 1 has 'lfet'")],
)
def test_the_solver_takes_over_from_a_solution_that_is_no_good(lines, words):
    proof = proved(puzzle(queue="OO"), lines)
    assert words in proof.warning
    assert (proof.intended, proof.fewest) == (None, 2)


def test_a_puzzle_with_no_queue_needs_its_author_s_solution():
    recipe = puzzle(seed=1, goal={"score": 1})
    assert proved(recipe, ["hard_drop"]).fewest == 1
    with pytest.raises(TetrisError, match="Give the puzzle a queue"):
        Proof(recipe)


@pytest.mark.parametrize(
    ("marks", "words"),
    [
        ({}, ""),
        ({"par": 2}, ""),
        ({"medals": [4, 3, 2]}, ""),
        ({"par": 1, "by": "presses"}, ""),
        ({"par": 1}, "Nobody can meet the par of 1 piece: the fewest that wins is 2."),
        (
            {"medals": [3, 2, 1.5]},
            "Nobody can meet the gold mark of 1.5 pieces: the fewest that wins is 2.",
        ),
    ],
)
def test_a_mark_below_the_fewest_is_a_problem(marks, words):
    assert proved(puzzle(queue="OO")).par_problem(Level(puzzle="p", **marks)) == words


def test_a_par_that_is_not_ruled_out_is_only_said_not_to_have_been_met():
    problem = proved(puzzle(queue="OO", mods="fog")).par_problem(Level(puzzle="p", par=1))
    assert problem.startswith("No solution was found that meets the par of 1 piece")
