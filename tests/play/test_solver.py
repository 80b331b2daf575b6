import json

import pytest

from tetris_ecs import Game
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.play.solver import Solver, Verdict


@pytest.mark.sampled(7)
@pytest.mark.parametrize(
    "name", [*PUZZLES.built_in, *(n for n in PUZZLES.names() if "toy-box" in n)]
)
def test_each_shipped_puzzle_is_solvable(name, cli):
    solution = json.loads(cli("check", "--solve", "--json", name).out)["solution"]
    game = Game.from_puzzle(name)
    for presses in solution:
        while game.piece is None:
            game.tick()
        game.tap(*presses)
    assert game.won


def test_there_are_fifteen_or_more_and_some_have_their_own_shapes():
    texts = [path.read_text() for path in PUZZLES.built_in.values()]
    assert len(texts) >= 15
    assert sum("[[shape]]" in text for text in texts) >= 2


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ('queue = "SS"\nboard = ["XXXXXXXX..", "XXXXXXXX.."]\ngoal.lines = 2', "is no solution"),
        ('queue = "O"\nthen = "random"\ngoal.lines = 1', "gave up"),
        ('queue = "O"\nmods = "tide"\ngoal.lines = 1', "gave up"),
        ('queue = "[IO]"\nboard = "XXXXXX...."\ngoal.lines = 1', "1 of 2 queues"),
        ("goal.lines = 1", "Give the puzzle a queue"),
        ('queue = "O"', "Give the puzzle a goal"),
    ],
)
def test_the_check_fails_unless_a_solution_is_found(write, cli, text, words):
    assert words in cli("check", "--solve", write("p.toml", text), status=1).err


def test_a_search_that_is_too_large_gives_up(write):
    solver = Solver(
        load_puzzle(write("p.toml", f'queue = "{"SZ" * 10}"\ngoal.clear_board = true')), 200
    )
    assert (solver.work(10), solver.work(999)) == (Verdict.SEARCHING, Verdict.GAVE_UP)


def test_garbage_and_blocked_rows_are_understood(write):
    text = 'queue = "II"\nboard = ["XXXXXX....", "======...."]\ngoal.garbage = {}'
    verdicts = [Solver(load_puzzle(write("p.toml", text.format(n)))).work(999) for n in (1, 2)]
    assert verdicts == [Verdict.SOLVED, Verdict.NONE]


@pytest.mark.parametrize("kind", ["puzzle", "shapes"])
def test_the_starters_work(cli, kind):
    assert "Mine" in cli("check", "--solve", cli("new", kind, "Mine").out.strip()).out
