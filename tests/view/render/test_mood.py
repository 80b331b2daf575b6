"""The numbers through which scenery and music answer to play."""

import pytest

from tetris_ecs import Game
from tetris_ecs.view.render.mood import Mood, progress_of


def after_clearing(rows):
    game = Game(board=["XXXXXXXXX."] * rows + ["XXXXXXXX.X"], queue="IO")
    mood = Mood(game.board)
    game.tap("rotate_cw", *["right"] * 5, "hard_drop")
    assert game.lines == rows
    return mood


def energies(mood, seconds):
    return [(mood.advance(1 / 60), mood.energy)[1] for _ in range(60 * seconds)]


def test_energy_swells_with_the_size_of_a_clear_and_dies_away():
    single, four = (energies(after_clearing(rows), 30) for rows in (1, 4))
    assert 0.2 < max(single) < 0.35
    assert 0.65 < max(four) < 0.85
    assert four[0] < 0.1  # It does not jump.
    assert four[-1] < 0.02


def test_clears_in_quick_succession_start_one_wave():
    game = Game(board=["XXXX..XXXX"] * 6, queue="OOOO")
    mood, ages = Mood(game.board), []
    for wait in (0.3, 0.5, 0):
        game.tap("hard_drop")
        ages.append(mood.since_clear)
        mood.advance(wait)
    assert (game.lines, ages) == (6, [0, 0.3, 0])


@pytest.mark.parametrize(
    ("mode", "wanted"), [("sprint", 2 / 40), ("ultra", 1 / 7200), ("endless", 2 / 150)]
)
def test_progress_follows_the_goal(mode, wanted):
    game = Game(mode=mode, board=["XXXX..XXXX"] * 2, queue="OOOO")
    game.tap("hard_drop")
    assert progress_of(game.board) == pytest.approx(wanted)


def test_it_stops_listening_when_it_is_closed():
    game = Game(board=["XXXX..XXXX"] * 2, queue="OO")
    (mood := Mood(game.board)).close()
    game.tap("hard_drop")
    assert max(energies(mood, 1)) == 0
