import pytest

from tests.support import bottom, changes, play
from tetris_ecs import Game
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.rules.speed import TICK


def ms_a_row(game):
    return round(game.board.row_cost() / TICK * 1000 / 60)


def test_casual_scores_its_lines_and_gains_seventy_milliseconds_every_twenty():
    game = Game("casual", size=(4, 21), queue="I" * 240)
    speeds = [ms_a_row(game)] + [ms_a_row(play(game, "hard_drop " * 20)) for _ in range(11)]
    assert speeds == [800, 730, 660, 590, 520, 450, 380, 310, 240, 170, 100, 100]
    assert game.score == game.lines == 220


@pytest.mark.parametrize(("height", "over"), [(18, False), (19, True)])
def test_casual_is_lost_by_a_block_in_the_top_row(height, over):
    game = Game("casual", queue="OO", board=["X........."] * height)
    assert (game.height, play(game, "left " * 4 + "hard_drop").over) == (21, over)


@pytest.mark.parametrize(("rules", "speed"), [("casual", 100), ("modern", 1000)])
def test_the_cheat_is_typed_in_the_pause_and_only_casual_has_it(user, rules, speed):
    user.stage.change(countdown_seconds=0)
    screen = user.open(PlayScreen(user.stage, recipe_for(rules)))
    user.top.type("]")
    user.tap("p")
    assert screen.game.level == 1
    user.top.type("]")
    user.tap("p")
    assert ms_a_row(screen.game) == speed


@pytest.mark.parametrize(
    ("speed", "ticks"), list(enumerate([27, 24, 21, 18, 15, 12, 9, 6, 3, 1], 1))
)
def test_the_ten_speeds(speed, ticks):
    assert changes(Game("ten-speed", start_level=speed), bottom, 2 * ticks) == [ticks, 2 * ticks]


@pytest.mark.parametrize(("rows", "points"), [(1, 1), (2, 3), (3, 6), (4, 10)])
def test_ten_speed_points(rows, points):
    game = Game("ten-speed", queue="I", board=["XXXXX.XXXX"] * rows)
    assert play(game, "rotate_cw hard_drop").score == points


def test_ten_speed_speeds_up_every_fifty_points():
    game = Game("ten-speed", size=(4, 20), queue="I" * 50)
    assert [play(game, "hard_drop " * count).level for count in (49, 1)] == [1, 2]


def test_ten_speed_deals_any_way_up_and_turns_one_way_about_a_box_of_four():
    assert {Game("ten-speed", seed=seed).piece.rotation for seed in range(30)} == {0, 1, 2, 3}
    game = Game("ten-speed", queue="T")
    assert game.piece.cells == ((3, 18), (4, 18), (4, 19), (5, 18))
    assert play(game, "rotate_ccw rotate_cw").piece.cells == ((4, 18), (4, 19), (4, 20), (5, 19))
