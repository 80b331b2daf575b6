"""Master's rules."""

import pytest

from tests.support import bottom, changes, inside, landed, left, play, wait_for_piece
from tests.user import at_title, playing
from tetris_ecs import Game, NoGhost, Tally, TetrisError, Timing


def master(level=0, **options):
    return Game(mode="master", start_level=level, **options)


def lock(game):
    """By holding down, which is let go for the next piece."""
    game.press("soft_drop")
    landed(game).release("soft_drop")
    return game


def test_there_is_one_preview_and_no_hold_or_hard_drop():
    game = play(master(), "hold hard_drop")
    assert (len(game.next), game.held, game.pieces) == (1, None, 0)


def test_the_first_piece_is_never_s_z_or_o_and_the_last_four_seldom_come_again():
    assert {master(seed=seed).piece.name for seed in range(60)} == set("IJLT")
    names, game = [], Game(mode="zen", seed=1, mods=["master"], rules="modern")
    while len(names) < 400:
        names.append(game.piece.name)
        game.board[Tally].level = 0
        wait_for_piece(play(game, "hard_drop"))
    repeats = sum(name in names[n - 4 : n] for n, name in enumerate(names[4:], 4)) / 396
    assert 0.04 < repeats < 0.14  # About (4/7) ** 4. With no history it would be 0.46.


@pytest.mark.parametrize(
    ("level", "gravity"),
    [
        (0, 4),
        (29, 4),
        (30, 6),
        (199, 144),
        (200, 4),
        (251, 256),
        (420, 1024),
        (499, 768),
        (500, 5120),
    ],
)
def test_gravity_goes_by_the_level(level, gravity):
    assert master(level)[Timing].gravity * 256 == gravity


def test_the_delays():
    game = master(queue="OO", board=["XXXX..XXXX", "X........."])
    assert wait_for_piece(lock(game)) == 25 + 41
    assert wait_for_piece(lock(game)) == 25
    game = master(size=(30, 20))
    game.press("left")
    assert changes(game, left, 18) == [1, 16, 17, 18]


def test_only_a_fall_restarts_the_lock_delay():
    game = master(500, queue="O")
    game.tick(20)
    assert landed(play(game, "left rotate_cw right")).ticks == 30
    game = master(500, queue="O", board=["....XX...."])
    game.tick(20)
    assert landed(play(game, "left left")).ticks == 22 + 29


def test_a_turn_held_through_the_delay_applies_before_the_piece_falls():
    game = lock(master(500, queue="OT"))
    game.press("rotate_ccw")
    wait_for_piece(game)
    assert game.piece.rotation == 3
    game.tick()
    assert (game.piece.rotation, bottom(game) < 3) == (3, True)


@pytest.mark.parametrize("is_held", [False, True])
def test_a_held_turn_saves_a_piece_that_has_no_room(is_held):
    game = lock(master(queue="OT"))
    with inside(game):
        game.board.add_block(5, 19)
    if is_held:
        game.press("rotate_cw")
    game.tick(30)
    assert game.over != is_held


@pytest.mark.parametrize("name", "TLJSZ")
def test_every_state_rests_on_the_bottom_of_its_box(name):
    game = master(queue=name)
    assert {bottom(play(game, "rotate_cw")) for _ in range(4)} == {18}


def test_a_turn_kicks_right_then_left_and_an_i_never_does():
    at_wall = "rotate_ccw" + " left" * 5
    assert left(play(master(queue="T"), f"{at_wall} rotate_cw")) == 0
    assert play(master(queue="T"), f"{at_wall} rotate_cw").piece.rotation == 0
    assert play(master(queue="T"), "rotate_cw" + " right" * 6 + " rotate_cw").piece.rotation == 2
    assert play(master(queue="I"), f"{at_wall} left rotate_cw").piece.rotation == 3


@pytest.mark.parametrize(("overhang", "rotation"), [("....X.....", 0), ("...X......", 1)])
def test_an_obstacle_that_comes_first_in_the_middle_column_stops_the_kick(overhang, rotation):
    game = master(queue="L", board=[overhang, "..........", ".........."])
    play(game, "right right " + "soft_drop " * 18 + "left left")
    assert (left(game), bottom(game)) == (3, 0)
    assert play(game, "rotate_cw").piece.rotation == rotation


def test_a_piece_is_a_level_but_only_a_clear_passes_a_hundred():
    game, levels = master(97, queue="OOOIO", board=["XXXX..XXX.", "XXX.XXXXXX"]), []
    for _ in range(3):
        wait_for_piece(lock(game))
        levels.append(game.level)
    assert levels == [98, 99, 99]
    game = master(99, queue="OO", board=["XXXX..XXXX", "X........."])
    assert (game.query(NoGhost), lock(game).level) == ([], 100)
    wait_for_piece(game)
    assert (game.level, len(game.query(NoGhost))) == (101, 1)


def test_the_score_counts_level_rows_soft_drop_combo_and_an_empty_board():
    game = lock(master(40, queue="OO", board=["XXXX..XXXX"] * 4))
    first = ((40 + 2) // 4 + 18 + 1) * 2 * 3
    assert game.score == first
    wait_for_piece(game)
    assert landed(game).score - first == ((43 + 2) // 4) * 2 * 5 * 4


@pytest.mark.parametrize(
    ("score", "grade"), [(399, 0), (400, 1), (12_000, 8), (16_000, 9), (999_999, 17)]
)
def test_the_grade_goes_by_the_score(score, grade):
    game = master()
    game.board[Tally].score = score
    assert game.figures["Grade"] == grade


@pytest.mark.parametrize(("late", "grade"), [(None, 18), (299, 17), (499, 17), (998, 17)])
def test_a_grand_master_passes_all_three_trials_in_time(late, grade):
    game = master(queue="OOO", board=["XXXX..XXXX"] * 6)
    for level, score, seconds in ((299, 12_000, 255), (499, 40_000, 450), (998, 126_000, 810)):
        wait_for_piece(game)
        tally, game._world.ticks = game.board[Tally], (seconds - (level != late)) * 60
        tally.level, tally.score = level, score
        lock(game)
    assert (game.won, game.level, game.figures["Grade"]) == (True, 999, grade)


@pytest.mark.parametrize(
    ("setting", "level", "gravity"), [("start_level=300", 300, 2), ("speed=20G", 0, 20)]
)
def test_practice_has_its_level_and_its_speed_from_the_first_piece(setting, level, gravity):
    game = master(mods=[f"master:{setting}"])
    assert (game.level, game[Timing].gravity) == (level, gravity)
    wait_for_piece(lock(game))
    assert (game.level, game[Timing].gravity) == (level + 1, gravity)


def test_a_start_level_is_a_whole_hundred():
    with pytest.raises(TetrisError, match="start_level cannot be '1000'"):
        master(mods=["master:start_level=1000"])


@pytest.mark.parametrize(
    ("options", "rank", "medals"),
    [
        ({}, 1, 3),
        ({"mods": ["master:start_level=900"]}, 0, 0),
        ({"mods": ["master:speed=20G"]}, 0, 0),
        ({"start_level": 900}, 0, 0),
    ],
)
def test_only_a_full_game_earns_a_rank_and_medals(user, options, rank, medals):
    screen = playing(user, mode="master", **options)
    screen.game.board[Tally].score = 120_000
    screen.show_results()
    report = user.top.report
    assert (screen.outcome.record.rank, report.medals) == (rank, medals)
    assert (report.standing == "Practice earns no grade") == (not rank)


def test_practice_is_among_the_options_of_its_tile_which_then_says_so(user):
    user.stage.change(last_played="master.master")
    at_title(user).tap("o")
    user.go_to("Speed")
    user.tap("right")
    assert "Practice" in user.texts
    user.tap("escape")
    tile = user.top.menu.focused
    tile.find()
    assert (tile.label, tile.about) == ("Master", "Speed 20G")


def test_the_results_time_each_section_and_judge_each_trial(user):
    screen = playing(user, mode="master", queue="OO", board=["XXXX..XXXX"] * 3)
    game = screen.game
    tally, game._world.ticks = game.board[Tally], 260 * 60
    tally.level, tally.score = 299, 13_000
    lock(game)
    screen.show_results()
    report = user.top.report
    assert report.figures[1:3] == [
        ("GM at 300", "Missed", "0:06 late"),
        ("GM at 500", "–", "40,000 by 7:30"),
    ]
    assert [(row.label, row.value) for row in report.own.chart] == [
        ("0 to 300", "4:21"),
        ("300 to 301", "0:00"),
    ]
