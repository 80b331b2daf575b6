"""A puzzle's own solution: made from a person's play, and played again from its lines."""

from pathlib import Path

import pytest

from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.puzzles import load_puzzle, puzzle_from
from tetris_ecs.play.assistant import Assistant
from tetris_ecs.play.game import game_from
from tetris_ecs.play.intended_solution import played_solution, solution_lines
from tetris_ecs.play.placing import play_piece
from tetris_ecs.play.solver import Solver, press_words
from tetris_ecs.play.timeline import Timeline
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.rules.scores import Spin

GAP = {"board": ["XXXXXX...."], "goal": {"lines": 1}}


def puzzle(**tables):
    return puzzle_from(GAP | tables, Path("p.toml"))


def trial(recipe):
    game = game_from(recipe)
    game.journal.entries = []
    return game


def keys(game, *actions, ticks=3):
    """Each is held down for a while, and then there is a pause, as in a person's play."""
    for action in actions:
        game.press(action)
        game.tick(ticks)
        game.release(action)
        game.tick(5)
    return game


def test_a_spin_in_real_time_is_a_spin_in_its_lines():
    recipe = puzzle(board=["XXXXXX..XX", "XXXXX...XX", "XXXXXX.XXX"], queue="OT", goal={"spin": 2})
    game = keys(trial(recipe), "hold", "rotate_ccw")
    keys(game, "right", ticks=60)
    keys(game, "left", "left")
    game.press("soft_drop")
    while min(y for _, y in game.piece.cells) > 1:
        game.tick()
    game.release("soft_drop")
    keys(game, "rotate_ccw")
    game.tick(200)  # It locks by itself.
    [line] = solution_lines(game)
    assert line.startswith("hold, ") and line.endswith(", hard_drop")
    [piece] = played_solution(recipe, [line]).pieces
    assert (piece.name, piece.spin) == ("T", Spin.FULL)


@pytest.mark.parametrize("rules", ["modern", "nes"])
def test_held_keys_and_gravity_become_presses(rules):
    recipe = puzzle(queue="I", rules=rules)
    game = keys(trial(recipe), "right", ticks=90)
    game.tick(3000)
    lines = solution_lines(game)
    assert lines[0].startswith("right ×3, ")
    assert played_solution(recipe, lines).locked == 1


def test_what_was_undone_is_left_out():
    assistant = Assistant(Timeline(keys(trial(puzzle(queue="OO")), "hard_drop")))
    assistant.undo()
    game = keys(assistant.game, "right", "right", "hard_drop")
    keys(keys(game, "right", ticks=60), "hard_drop")
    assert solution_lines(game) == ["right ×2, hard_drop", "right ×4, hard_drop"]


@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", PUZZLES.built_in)
def test_a_win_of_each_shipped_puzzle_comes_back_from_its_lines(name):
    solver = Solver(recipe := load_puzzle(name))
    solver.work(10**6)
    [found], game = solver.solutions.values(), trial(recipe)
    for presses in found.presses:
        play_piece(game, presses)
    played = played_solution(recipe, solution_lines(game))
    assert played.picture == found.picture
    assert [each.spin for each in played.pieces] == [each.spin for each in found.pieces]
    assert played_solution(recipe, [*map(press_words, found.presses)]).presses == found.presses


@pytest.mark.parametrize(
    ("tables", "words"),
    [
        ({"queue": "O"}, "Win the puzzle first"),
        ({"queue": "I,[TO]"}, "is a pattern"),
        ({"goal": {"score": 1}}, "random pieces"),
    ],
)
def test_a_game_that_the_next_may_not_repeat_is_refused(tables, words):
    game = keys(trial(puzzle(**tables)), "right", "right", "right", "hard_drop")
    with pytest.raises(TetrisError, match=words):
        solution_lines(game)


def test_a_win_on_a_painted_board_is_refused():
    assistant = Assistant(Timeline(trial(puzzle(queue="O"))))
    assistant.paint([(6, 0), (7, 0)], "X")
    game = keys(keys(assistant.game, "right", ticks=60), "hard_drop")
    with pytest.raises(TetrisError, match="alone cannot repeat this win"):
        solution_lines(game)


def test_random_pieces_may_follow_so_long_as_none_is_placed():
    lines = ["hold, right ×2, hard_drop", "hold, right ×4, hard_drop"]
    assert played_solution(puzzle(queue="OO", then="random"), lines).locked == 2
    with pytest.raises(TetrisError, match="random pieces"):
        played_solution(puzzle(queue="O", then="random", goal={"score": 1}), ["hold, hard_drop"])


@pytest.mark.parametrize(
    "line",
    [
        "Right X3, HARD DROP",
        "rightx3,hard-drop,",
        "  right * 2 , right, harddrop",
        "right right right hard_drop",
        "rotate_180x2, right × 03, hard_drop ×1",
    ],
)
def test_typed_lines_are_read_in_many_spellings(line):
    assert played_solution(puzzle(queue="I"), [line, "hard_drop"]).locked == 1


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("rihgt, hard_drop", "Did you mean 'right'"),
        ("right 3, hard_drop", "has 'right 3'"),
        ("right ×0, hard_drop", "Count from 1"),
        ("right ×" + "9" * 5000, "no more than 1,000"),
        ("left ×600, right ×600", "no more than 1,000"),
        ("right ×3", "one hard_drop, at its end"),
        ("hard_drop ×2", "one hard_drop, at its end"),
        ("hard_drop", "not met after 1 piece"),
    ],
    ids=lambda text: text[:20],
)
def test_a_line_that_is_no_good_is_refused_with_the_reason(line, words):
    with pytest.raises(TetrisError, match=words):
        played_solution(puzzle(queue="III"), [line])
