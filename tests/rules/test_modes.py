import pytest

from tests.support import play, stack
from tetris_ecs import Game, Match, TetrisError
from tetris_ecs.content.files.places import MODES, RULES, SHAPES


@pytest.mark.parametrize(
    ("mode", "lines"), [("marathon", 150), ("sprint", 40), ("sprint:lines=7", 7)]
)
def test_a_goal_of_lines_wins_on_its_last_line(mode, lines):
    game = play(Game(mode=mode, size=(4, 20), queue="I" * 151), "hard_drop " * 151)
    assert (game.over, game.won, game.lines) == (True, True, lines)


@pytest.mark.parametrize(("rules", "ticks"), [("modern", 7200), ("gameboy", 7168)])
def test_ultra_lasts_two_minutes_by_the_rules_own_clock(rules, ticks):
    game = Game(rules, mode="ultra", size=(10, 200))
    game.tick(9999)
    assert (game.won, game.ticks) == (True, ticks)


def test_dig_starts_on_ten_rows_with_a_gap_each():
    rows = stack(Game(mode="dig", seed=1))
    assert [row.count(".") for row in rows] == [1] * 10


def test_dig_counts_only_garbage():
    game = Game(mode="dig:rows=1", seed=1, size=(4, 20), queue="II")
    gap = game.rows()[-1].index(".")
    assert not play(game, "hard_drop").over
    assert play(game, "rotate_cw left left left " + "right " * gap + "hard_drop").won


@pytest.mark.parametrize(
    ("rules", "heights"), [("gameboy", [0, 2, 4, 6, 8, 10]), ("nes", [0, 3, 5, 8, 10, 12])]
)
def test_b_type_starts_on_the_rules_own_heights_of_half_filled_rows(rules, heights):
    stacks = [stack(Game(rules, mode=f"b-type:height={n}", seed=n)) for n in range(6)]
    assert [len(rows) for rows in stacks] == heights
    assert {row.count(".") for rows in stacks for row in rows} == {5}


def test_b_type_keeps_its_level():
    game = Game(mode="b-type:height=0", size=(4, 20), queue="I" * 25, start_level=3)
    assert (play(game, "hard_drop " * 25).won, game.level) == (True, 3)


@pytest.mark.sampled(2)
@pytest.mark.parametrize("rules", RULES.built_in)
def test_zen_cannot_be_lost(rules):
    game = Game(rules, mode="zen", seed=1, size=(6, 6))
    for _ in range(300):
        game.press("soft_drop")
        game.tick(9)
        game.release("soft_drop")
    assert not game.over
    assert game.pieces > 15


@pytest.mark.parametrize("mode", MODES.built_in)
def test_every_mode_starts_under_every_rule_set_and_pack(mode):
    for rules in RULES.built_in:
        for shapes in SHAPES.built_in:
            game = Game(rules, mode=mode, shapes=shapes, size=(7, 12), seed=1)
            game.tick(3)
            assert not game.over


def test_the_first_to_a_goal_wins_a_match():
    match = Match(2, mode="sprint:lines=1", queue="I", board=["XXX....XXX"])
    match.games[1].press("hard_drop")
    match.tick()
    assert (match.over, match.winner) == (True, 1)


def test_a_wrong_mode_or_option_is_named():
    with pytest.raises(TetrisError, match="Did you mean 'sprint'"):
        Game(mode="sprnt")
    with pytest.raises(TetrisError, match="Did you mean 'lines'"):
        Game(mode="sprint:line=3")
