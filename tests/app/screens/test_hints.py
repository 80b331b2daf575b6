import pytest

from tests.support import play
from tetris_ecs import Game
from tetris_ecs.ai.advice import Adviser
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.content.files.places import PUZZLES
from tetris_ecs.content.puzzles import load_puzzle
from tetris_ecs.play.solver import Verdict

WELL = 'queue = "OO"\nboard = ["XXXXXX....", "XXXXXX...."]\ngoal.lines = 2\n'


def advice_of(adviser):
    while adviser.think():
        pass
    return adviser.advice


@pytest.mark.sampled(4)
@pytest.mark.parametrize("name", PUZZLES.built_in)
def test_following_the_hints_wins_each_puzzle(name):
    game = Game.from_puzzle(name)
    adviser = Adviser(game)
    while not game.over:
        game.tick(20)  # A person looks first.
        if advice_of(adviser).hold:
            game.tap("hold")
        cells, hold, spin, _ = advice_of(adviser)
        wanted = set(cells), hold, spin
        game.place(next(e for e in game.placements() if (set(e.cells), e.hold, e.spin) == wanted))
    assert game.won


def test_a_hint_goes_on_from_the_player_s_own_moves(write):
    game = play(Game.from_puzzle(write("p.toml", WELL)), "right right right right hard_drop")
    assert set(advice_of(Adviser(game)).cells) == {(6, 0), (7, 0), (6, 1), (7, 1)}


def test_a_hint_changes_when_its_place_has_gone_out_of_reach(write):
    text = 'queue = "O"\ngoal.lines = 1\nboard = ["..X.......", "..X.......", "..XXXXXXXX"]'
    game = Game.from_puzzle(write("p.toml", text + '\nrules = "minimal"'))
    adviser = Adviser(game)
    assert (0, 0) in advice_of(adviser).cells
    while min(y for _, y in game.piece.cells) > 1:
        game.tap("soft_drop")
    assert (advice_of(adviser), adviser.verdict) == (None, Verdict.NONE)


def test_the_screen_says_when_no_solution_is_left(user, write):
    user.stage.change(countdown_seconds=0)
    user.open(PlayScreen(user.stage, load_puzzle(write("p.toml", WELL))))
    user.tap("space h")
    while "Thinking…" in user.texts:
        user.frame()
    assert "No solution is left" in user.texts


def test_the_bot_advises_where_the_pieces_are_not_known(write):
    game = Game.from_puzzle(write("p.toml", 'queue = "O"\nthen = "random"\ngoal.lines = 20'))
    assert len(advice_of(Adviser(game)).cells) == 4
