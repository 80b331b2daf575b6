"""The statements that define the smallest complete game."""

import pytest

from tests.support import bottom, changes, landed, left, play, stack
from tests.user import near
from tetris_ecs import Game
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.rules.cells import drawn
from tetris_ecs.rules.rotation import turned
from tetris_ecs.rules.ruleset import Rules


def minimal(**options):
    return Game("minimal", seed=1, **options)


def shown(user, **options):
    user.resize(640, 360)
    user.stage.change(countdown_seconds=0)
    return user.open(PlayScreen(user.stage, recipe_for("minimal", **options)))


def test_its_file_spells_out_the_defaults():
    rules = minimal().board.rules
    assert rules == Rules(name=rules.name, about=rules.about)


@pytest.mark.slow
@pytest.mark.window
def test_the_window_shows_the_game_s_title(desktop):
    desktop.start("play", "--rules", "minimal")
    assert desktop.xdotool("getwindowname", desktop.window).startswith("Tetris ECS")


def test_filled_cells_are_drawn_and_empty_ones_are_not(user):
    viewport = shown(user, board=["X........."]).viewport
    assert near(user.cell_color(viewport, 0, 0), "#62687f")
    assert all(near(user.cell_color(viewport, x, 0), "#090a10", 2) for x in range(1, 10))


def test_a_piece_is_drawn_at_its_position_in_its_colour(user):
    screen = shown(user, queue="S")
    user.tap("down down left")
    assert screen.game.piece.cells == ((2, 16), (3, 16), (3, 17), (4, 17))
    assert all(
        near(user.cell_color(screen.viewport, *c), "#57c867") for c in screen.game.piece.cells
    )


def test_a_new_board_is_empty():
    assert minimal().rows() == ("." * 10,) * 20


def test_a_new_game_has_a_valid_piece_at_the_top_centre_and_no_points():
    game = minimal(queue="O")
    assert (game.piece.cells, game.score) == (((4, 18), (4, 19), (5, 18), (5, 19)), 0)
    assert {Game("minimal", seed=seed).piece.name for seed in range(60)} == set("IOTSZJL")


def test_a_restart_clears_board_piece_and_points_at_the_first_press(user):
    screen = shown(user, size=(4, 8), queue="IO")
    landed(landed(screen.game))
    assert screen.game.score and stack(screen.game)
    user.tap("r")
    assert (stack(screen.game), screen.game.piece.name, screen.game.score) == ([], "I", 0)


def test_a_piece_collides_with_each_wall_and_the_floor():
    assert left(play(minimal(queue="O"), "left " * 9)) == 0
    assert left(play(minimal(queue="O"), "right " * 9)) == 8
    assert bottom(play(minimal(queue="O"), "soft_drop " * 25)) == 0


def test_a_piece_collides_with_settled_blocks_below_and_sideways():
    game = play(minimal(queue="O", board=["..X....X.."] * 20), "left " * 3)
    assert left(game) == 3
    assert left(play(game, "right " * 5)) == 5
    assert bottom(play(minimal(queue="O", board=[".....X...."]), "soft_drop " * 25)) == 1


def test_a_turn_that_would_collide_is_refused():
    assert play(minimal(queue="T", board=["....X....."] * 18), "rotate_cw").piece.rotation == 0
    assert play(minimal(queue="T"), "rotate_cw " + "left " * 5 + "rotate_cw").piece.rotation == 1


def test_a_piece_does_not_collide_with_blocks_that_it_only_touches():
    game = minimal(queue="O", board=["...X..X..."] * 20)
    assert bottom(play(game, "soft_drop " * 18)) == 0


def test_left_right_and_down_move_it_and_other_keys_do_not():
    game = play(minimal(queue="O"), "left left right soft_drop hard_drop hold firm_drop rotate_ccw")
    assert (left(game), bottom(game), game.piece.rotation, game.held) == (3, 17, 0, None)


def test_a_turn_is_a_quarter_clockwise():
    game = minimal(queue="L")
    assert drawn(game.piece.cells) == ["..#", "###"]
    assert drawn(play(game, "rotate_cw").piece.cells) == ["#.", "#.", "##"]


def test_a_piece_falls_every_half_second():
    assert changes(minimal(), bottom, 90) == [30, 60, 90]


def test_a_locked_piece_joins_the_board():
    assert stack(landed(minimal(queue="T"))) == ["....T.....", "...TTT...."]


def test_full_rows_go_rows_above_come_down_and_points_rise():
    game = landed(minimal(queue="O", board=["X.........", "XXXX..XXXX", "XXXX..XXXX"]))
    assert (stack(game), game.score) == (["X........."], 200)


def test_a_row_with_a_gap_stays():
    game = landed(minimal(queue="I", board=["XXX....XX."]))
    assert (stack(game), game.score) == (["XXXIIIIXX."], 0)


def test_views_and_copies_are_unchanged_by_a_later_lock_and_clear():
    game = minimal(queue="I", board=["XXX....XXX"])
    rows, piece, twin = game.rows(), game.piece, game.copy()
    assert landed(game).lines == 1
    assert (rows[-1], min(piece.cells)) == ("XXX....XXX", (3, 19))
    assert (twin.rows(), twin.piece) == (rows, piece)


def test_turning_a_shape_returns_a_new_one():
    cells = [(0, 0), (1, 0)]
    assert turned(cells, (0, 0)) == ((0, 0), (0, -1))
    assert cells == [(0, 0), (1, 0)]


def test_a_piece_that_collides_on_arrival_ends_the_game():
    assert landed(minimal(queue="OO", board=["....X....."] * 17)).over


def test_a_board_that_starts_full_shows_game_over(user):
    assert shown(user, board=["X" * 10] * 20).game.over
    user.wait(2)
    assert "ENDLESS · GAME OVER" in user.texts
