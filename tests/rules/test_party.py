import pytest

from tests.support import bottom, changes, left, play, stack
from tetris_ecs import Action, Game, Handling, Match, TetrisError
from tetris_ecs.rules.speed import TICK

WELL = "XXXXXXXX.XXXXXXX"


def party(**options):
    return Game("party", seed=1, **options)


def test_the_board_is_sixteen_wide_or_any_size():
    assert (party().width, party().height, len(party().next)) == (16, 20, 1)
    assert stack(play(party(size=(100, 100), queue="I"), "hard_drop"))[0].index("I") == 48


@pytest.mark.parametrize(("rows", "points"), [(1, 100), (2, 283), (3, 520), (4, 800), (5, 1119)])
def test_points(rows, points):
    game = party(shapes="pentominoes", queue="I", board=["XXXXXXX.XXXXXXXX"] * rows)
    assert play(game, "rotate_cw hard_drop").score == points


def test_a_turn_kicks_sideways_away_from_the_wall():
    game = play(party(queue="I"), "rotate_cw " + "left " * 9 + "rotate_cw")
    assert (game.piece.rotation, left(game), bottom(game)) == (2, 0, 18)


def test_there_is_no_kick_from_an_obstacle_in_the_pivot_s_column():
    game = party(queue="T", board=[".......X........"] * 19)
    assert play(game, "rotate_cw").piece.rotation == 0


def test_soft_drop_is_five_times_gravity_for_everyone():
    game = party(handling=Handling(soft_drop=40))
    game.press(Action.SOFT_DROP)
    assert changes(game, bottom, 13) == [1, 7, 13]


def test_each_cleared_row_speeds_everyone_up_and_blocks_a_row_of_the_others_at_once():
    match = Match(3, "party", seed=1, queue="II", board=[WELL] * 2)
    for move in ("rotate_cw", "hard_drop"):
        match.games[1].press(move)
    match.tick(2)
    assert [game.rows()[-2:].count("=" * 16) for game in match.games] == [2, 0, 2]
    assert {game.board.row_cost() for game in match.games} == {round(30 * 0.81 * TICK)}


def test_the_speed_stops_at_eighty_milliseconds():
    game = party(size=(4, 20), queue="I" * 25)
    assert play(game, "hard_drop " * 25).board.row_cost() == round(4.8 * TICK)


def test_a_blocked_row_never_clears_even_with_its_hole_filled():
    game = play(party(queue="I", board=["======....======"]), "hard_drop")
    assert (stack(game), game.lines) == (["======IIII======"], 0)


def test_the_one_bomb_takes_a_diamond_and_nothing_falls():
    game = party(size=(7, 20), board=["XXXXXX."] * 5 + ["======="])
    game.bomb(3, 2)
    game.bomb(0, 5)
    game.tick()
    assert stack(game) == ["XXXXXX.", "XXX.XX.", "XX...X.", "X......", "XX...X.", "===.==="]
    assert game.score == 0


def test_the_bomb_spares_the_falling_piece_and_other_rules_have_none():
    game, modern = party(), Game(board=["X........."])
    piece = game.piece
    game.bomb(*piece.cells[0])
    modern.bomb(0, 0)
    assert (play(game, "rotate_180").piece, stack(play(modern, "left"))) == (piece, ["X........."])
    with pytest.raises(TetrisError, match="not a cell"):
        game.bomb(16, 0)


@pytest.mark.parametrize(("height", "over"), [(18, False), (19, True)])
def test_one_block_locked_above_the_board_loses(height, over):
    game = party(queue="OO", board=["X..............."] * height)
    assert play(game, "left " * 8 + "hard_drop").over == over
