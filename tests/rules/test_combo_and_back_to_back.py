"""`Clear.counted`, which counts combos and back-to-back runs for the systems, bots and solver."""

import pytest

from tetris_ecs import Clear, Game, LastLock, Mod, Phase, Spin, Tally, When
from tetris_ecs.ai.tbp.messages import Location, SuggestedMove
from tetris_ecs.ai.tbp.position import ROWS, TbpPosition
from tetris_ecs.rules.ruleset import ScoreRules

RULES = ScoreRules(big_clear_rows=4)


@pytest.mark.parametrize(
    ("clear", "counted", "difficult_in_a_row", "clears_in_a_row"),
    [
        pytest.param(Clear(0), Clear(0), 2, 0, id="no rows end only the combo"),
        pytest.param(Clear(0, Spin.FULL), Clear(0, Spin.FULL), 2, 0, id="even with a spin"),
        pytest.param(Clear(0, perfect=True), Clear(0), 2, 0, id="no rows are never perfect"),
        pytest.param(Clear(3), Clear(3, combo=5), 0, 6, id="a plain clear ends back-to-back"),
        pytest.param(Clear(4), Clear(4, Spin.NONE, 2, 5), 3, 6, id="a big clear extends both"),
        pytest.param(Clear(1, Spin.MINI), Clear(1, Spin.MINI, 2, 5), 3, 6, id="so does a spin"),
        pytest.param(Clear(2, perfect=True), Clear(2, Spin.NONE, 0, 5, True), 0, 6, id="perfect"),
    ],
)
def test_a_lock_after_five_clears_of_which_the_last_two_were_difficult(
    clear, counted, difficult_in_a_row, clears_in_a_row
):
    assert clear.counted(RULES, 2, 5) == (counted, difficult_in_a_row, clears_in_a_row)


def test_the_first_difficult_clear_starts_a_run_and_earns_no_bonus():
    assert Clear(4).counted(RULES, 0, 0) == (Clear(4), 1, 1)


def test_the_rules_say_how_many_rows_make_a_big_clear():
    assert Clear(2).counted(ScoreRules(big_clear_rows=2), 1, 0) == (Clear(2, back_to_back=1), 2, 1)


def test_attack_goes_by_the_counts_of_a_mod_that_replaces_scoring():
    mod = Mod(replaces="scoring")

    @mod.system(Phase.SCORE, when=When.now(LastLock, "tick"))
    def every_clear_is_back_to_back(board):
        board[Tally].difficult_in_a_row = 2

    options = {"queue": "O", "board": ["X", "XXXX..XXXX", "XXXX..XXXX"]}
    usual, modded = Game(**options), Game(mods=[mod], **options)
    for game in (usual, modded):
        game.tap("hard_drop")
    assert (usual.attack, modded.attack) == (1, 2)


@pytest.mark.parametrize(
    ("name", "spin", "floor", "combo", "back_to_back"),
    [
        ("T", "none", "..........", 0, True),
        ("T", "none", "GGG...GGGG", 3, False),
        ("T", "mini", "GGG...GGGG", 3, True),
        ("L", "full", "GGG...GGGG", 3, False),
    ],
)
def test_an_outside_bot_is_taken_to_count_only_the_spins_of_a_t(
    name, spin, floor, combo, back_to_back
):
    before = TbpPosition((floor, *["." * 10] * (ROWS - 1)), name, None, 2, True)
    location = Location(type=name, orientation="north", x=4, y=0)
    after = before.after(SuggestedMove(location=location, spin=spin))
    assert after.combo == combo
    assert after.back_to_back is back_to_back
