import json

import pytest

from tests.support import DATA, bottom, changes, left, play
from tetris_ecs import Action, Game


def cases(name):
    return json.loads((DATA / name).read_text())


@pytest.mark.parametrize("case", cases("rotations.json"))
def test_turns_and_kicks_end_where_other_engines_end(case):
    game = play(Game(board=case["board"], queue=[case["piece"]]), case["moves"])
    assert [list(cell) for cell in game.piece.cells] == case["cells"]


@pytest.mark.parametrize("case", cases("scores.json"), ids=lambda case: case["about"])
def test_points(case):
    game = Game(seed=1, board=case["board"], queue=case["queue"], start_level=case["start_level"])
    play(game, case["moves"])
    assert (game.score, game.lines) == (case["score"], case["lines"])


@pytest.mark.parametrize(("name", "columns"), [("T", (3, 5)), ("I", (3, 6)), ("O", (4, 5))])
def test_a_piece_spawns_centred_and_steps_down_at_once(name, columns):
    game = Game(queue=name)
    assert (left(game), game.piece.cells[-1][0], bottom(game)) == (*columns, 19)


def test_a_piece_stays_over_the_board_when_the_row_under_it_is_taken():
    assert bottom(Game(queue="T", board=["....X....."] * 20)) == 20


def test_every_seven_pieces_are_the_seven_shapes_and_five_are_previewed():
    game, dealt = Game(seed=4, size=(10, 200)), []
    previewed = game.next
    for _ in range(28):
        dealt.append(game.piece.name)
        game.tap(Action.HARD_DROP)
    assert previewed == tuple(dealt[1:6])
    assert all(sorted(dealt[n : n + 7]) == sorted("IOTSZJL") for n in range(0, 28, 7))
    assert dealt[:7] != dealt[7:14]


def test_hold_works_once_a_piece_and_gives_it_back_unturned():
    game = play(Game(queue="TIO"), "rotate_cw hold hold")
    assert (game.held, game.piece.name) == ("T", "I")
    play(game, "hard_drop hold")
    assert (game.held, game.piece.name, game.piece.rotation) == ("O", "T", 0)


@pytest.mark.parametrize("level", [1, 2, 5, 9, 13, 16, 20, 25])
def test_gravity_follows_the_curve_and_carries_its_remainder(level):
    step = min(level, 20) - 1
    ticks_a_row = 60 * (0.8 - 0.007 * step) ** step
    game = Game(queue="O", size=(10, 200), start_level=level)
    ticks = int(150 * ticks_a_row)
    game.tick(ticks)
    assert 199 - bottom(game) == int(ticks / ticks_a_row + 1e-6)


def test_the_level_rises_every_ten_lines_from_the_start_level():
    game = Game(size=(4, 20), queue="I" * 20, start_level=3)
    assert [play(game, "hard_drop").level for _ in range(20)] == [3] * 9 + [4] * 10 + [5]


def landed():
    return play(Game(queue="T"), "firm_drop")


def test_a_piece_locks_after_thirty_ticks_on_the_ground_counting_the_landing():
    assert changes(landed(), lambda game: game.pieces, 40) == [29]


def test_fifteen_moves_restart_the_lock_timer_and_no_more():
    game = landed()
    for move in ["left", "right"] * 7 + ["left"]:
        game.tick(20)
        play(game, move)
    game.tick(20)
    play(game, "right")
    assert changes(game, lambda game: game.pieces, 20) == [8]


def test_a_new_lowest_row_gives_the_restarts_back():
    game = play(Game(queue="O", board=["...XXXX..."]), "firm_drop " + "left right " * 8)
    play(game, "left left left firm_drop")
    for move in ["left", "right"] * 7:
        play(game, move).tick(20)
    assert game.pieces == 0


def test_the_lock_timer_pauses_in_the_air():
    game = play(Game(queue="O", board=["....X....."] * 6), "firm_drop " + "left right " * 8)
    game.tick(10)
    play(game, "right").tick(100)
    assert game.pieces == 0
    assert changes(play(game, "firm_drop"), lambda game: game.pieces, 40) == [30 - 13]


def test_five_rows_score_two_hundred_each_and_count_as_a_four(write):
    pack = write("long.toml", '[[shape]]\nname = "I"\ncells = ["#", "#", "#", "#", "#"]')
    game = Game(shapes=pack, size=(5, 40), board=["X....", *["XX.XX"] * 10])
    play(game, "firm_drop")
    before = game.score
    assert play(game, "hard_drop").score - before == 1000
    before = play(game, "firm_drop").score
    assert play(game, "hard_drop").score - before == 1500 + 50


def test_a_piece_that_overlaps_on_arrival_loses():
    assert Game(board=["....X....."] * 21, queue="T").over


@pytest.mark.parametrize(("height", "over"), [(19, False), (20, True)])
def test_a_piece_that_locks_wholly_above_the_board_loses(height, over):
    game = Game(queue="OO", board=["XXXXXX...."] * height)
    assert play(game, "left left left left hard_drop").over == over
