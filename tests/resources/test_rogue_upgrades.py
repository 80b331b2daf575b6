"""Each of Rogue's upgrades, its price, and what two of them do together."""

import itertools
import random
import sys

import pytest

from tests.resources.test_rogue import taking
from tests.support import assert_sight_is_true, autoplayed, inside, play, stack
from tetris_ecs import Game, InPlay, NoGhost, Timing

ONLY_O = '[[shape]]\nname = "O"\ncells = """\n##\n##\n"""'
WELL = "ZZZZ..ZZZZ"  # An O that is dropped where it enters fills two of these.
JUNK = "XXXX..XXXX"


@pytest.fixture
def upgrades():
    """The mod's module of that name."""
    [(mod, _)] = Game(mode="rogue").recipe.mods
    return sys.modules[
        next(read for _, read in mod.results).__module__.replace("build", "upgrades")
    ]


def rogue(*titles, **options):
    """A run that has taken these upgrades."""
    return taking(Game(mode="rogue", seed=1, **options), *titles)


def counted(game, moves):
    """How many lines these moves count for."""
    before = game.figures["Lines to go"]
    return before - play(game, moves).figures["Lines to go"]


def long_stage(*titles, **options):
    """A stage of 13 lines, in which junk is four pieces off."""
    return rogue(*titles, start_level=10, **options)


def test_feather_glue_and_shortcut_change_the_numbers():
    usual, game = Game(mode="rogue"), rogue("Feather", "Glue", "Shortcut")
    assert game[Timing].gravity == pytest.approx(usual[Timing].gravity * 2 / 3)
    assert (game[Timing].lock_ticks - usual[Timing].lock_ticks, game.figures["Lines to go"]) == (
        12,
        2,
    )


def test_the_broom_sweeps_three_rows_that_count():
    game = taking(Game(mode="rogue", board=["X........."] * 4), "Broom")
    assert (stack(game), game.lines, game.figures["Lines to go"]) == (["X........."], 3, 1)


def test_the_ruler_adds_a_long_piece():
    game = taking(Game(mode="rogue", queue="O" * 30, size=(10, 40)), "Ruler")
    assert "I" not in play(game, "hard_drop " * 11).next
    assert "I" in play(game, "hard_drop").next


def test_a_heart_saves_one_life():
    game = taking(Game(mode="rogue", queue="O" * 30), "Heart")
    assert len(stack(play(game, "hard_drop " * 9))) == 10
    assert play(game, "hard_drop " * 6).over


def test_a_piece_that_is_alight_burns_what_it_touches(write):
    shapes = write("o.toml", ONLY_O)
    # The given queue was dealt before the upgrades were taken. Ten of them light every later piece.
    game = taking(Game(mode="rogue", queue="O" * 6, shapes=shapes, seed=1), *["Ember"] * 10)
    assert stack(play(game, "hard_drop " * 6)) == ["....OO...."] * 12
    assert stack(play(game, "hard_drop")) == ["....OO...."] * 11


def test_wildfire_burns_one_block_further(write):
    options = {"queue": "O" * 6, "shapes": write("o.toml", ONLY_O)}
    assert len(stack(play(rogue("Lightning", *["Ember"] * 10, **options), "hard_drop " * 7))) == 10


@pytest.mark.parametrize(
    ("titles", "row", "lines"),
    [
        ([], JUNK, 2),
        (["Anvil"], WELL, 3),
        (["Anvil", "Anvil"], WELL, 4),
        (["Shovel"], WELL, 2),
        (["Shovel"], JUNK, 4),
        (["Shovel", "Plumb"], JUNK, 6),  # Mineshaft.
        (["Shovel", "Plumb", "Anvil"], JUNK, 7),
        (["Crown"], WELL, 2),
        (["Drum"], WELL, 2),
    ],
)
def test_two_rows_count_for(titles, row, lines):
    assert counted(long_stage(*titles, board=[row] * 2, queue="O"), "hard_drop") == lines


@pytest.mark.parametrize(
    ("titles", "lines", "is_dealt"), [([], 4, 0), (["Crown"], 7, 0), (["Crown", "Ruler"], 7, 1)]
)
def test_a_crown_adds_to_four_rows_and_with_a_ruler_brings_a_long_piece(titles, lines, is_dealt):
    game = rogue(*titles, start_level=5, board=["ZZZZZ.ZZZZ"] * 4, queue="I" + "O" * 9)
    assert (counted(game, "rotate_cw hard_drop"), game.next.count("I")) == (lines, is_dealt)


def test_a_drum_adds_to_the_second_clear_in_a_row():
    game = long_stage("Drum", board=[WELL] * 4, queue="OO")
    assert [counted(game, "hard_drop") for _ in range(2)] == [2, 4]


def test_the_rows_that_a_broom_sweeps_set_off_the_others():
    game = long_stage("Shovel", "Anvil", "Broom", board=[JUNK] * 3)
    assert game.figures["Lines to go"] == 13 - (3 + 3 + 1)


@pytest.mark.parametrize(
    ("titles", "speed"),
    [(["Anvil"], 2), (["Anvil", "Feather"], 2 / 3), (["Blindfold"], 1 / 2), (["Hourglass"], 1)],
)
def test_pieces_fall_so_much_faster(titles, speed):
    assert rogue(*titles)[Timing].gravity == pytest.approx(speed * rogue()[Timing].gravity)


def test_a_blindfold_costs_every_piece_its_ghost():
    assert not play(rogue(), "hard_drop").query(NoGhost)
    game = rogue("Blindfold")
    for moves in ("left", "hold", "hard_drop", "hold"):
        assert play(game, moves).query(InPlay, NoGhost)


def test_an_hourglass_slows_the_fall_for_two_seconds_after_a_clear():
    game = long_stage("Hourglass", board=[WELL] * 2, queue="O")
    usual = game[Timing].gravity
    play(game, "hard_drop").tick(115)
    assert game[Timing].gravity == pytest.approx(1 / 60)
    game.tick(10)
    assert game[Timing].gravity == usual > 0.2


@pytest.mark.parametrize(("titles", "is_lined_up"), [([], False), (["Plumb"], True)])
def test_a_leap_skips_a_stage_for_five_rows_of_junk_which_a_plumb_lines_up(titles, is_lined_up):
    game = rogue(*titles, "Leap")
    assert (game.figures["Stage"], game.question is not None, len(stack(game))) == (2, True, 5)
    assert (len(set(stack(game))) == 1) == is_lined_up


@pytest.mark.parametrize(("rows", "blocks_left"), [(1, 6 + 2), (2, 6 - 4)])
def test_lightning_strikes_the_four_highest_blocks_after_two_rows(rows, blocks_left):
    game = long_stage("Lightning", board=["J........."] * 6 + [WELL] * rows, queue="O")
    assert len(play(game, "hard_drop").board.stack) == blocks_left


def test_mortar_fills_the_lowest_hole_with_every_eighth_piece():
    game = rogue("Mortar", board=["J.........", "..........", "J........J"], queue="O" * 9)
    assert stack(play(game, "hard_drop " * 7))[-2][0] == "."
    assert stack(play(game, "hard_drop"))[-2][0] != "."


def test_a_sieve_takes_out_s_and_z_and_brings_the_junk_sooner():
    game, names, rose = rogue("Sieve", start_level=3, size=(10, 90)), set(), []
    for _ in range(21):
        rose.append("X" in play(game, "hard_drop").rows()[-1])
        names.add(game.piece.name)
    assert (names, rose.index(True) + 1) == (set("IOTJL"), 7)


def test_a_quake_drops_blocks_into_holes_and_the_row_that_it_fills_counts():
    game = rogue("Quake", board=["JJ........", "..........", ".ZZZZZZZZZ"])
    game.tick()
    assert (stack(game), game.figures["Lines to go"]) == ([".J........"], 3)


@pytest.mark.parametrize(("titles", "height"), [(["Quake"], 4), (["Quake", "Drum"], 1)])
def test_with_a_drum_every_clear_is_a_quake(titles, height):
    game = long_stage(*titles, board=[WELL] * 2, queue="O")
    with inside(game):
        game.board.add_block(0, 5)
    assert len(stack(play(game, "hard_drop"))) == height


@pytest.mark.parametrize(("other", "is_lost"), [("Glue", True), ("Ember", False)])
def test_with_an_ember_a_heart_comes_back_at_the_next_stage(other, is_lost):
    game = play(rogue("Heart", other, queue="O" * 30), "hard_drop " * 9)
    assert play(taking(game, "Dam"), "hard_drop " * 6).over == is_lost


def test_there_are_twenty_and_four_cards_name_a_price(upgrades):
    game = rogue()
    with inside(game):
        cards = [upgrades.card_for(game.board, each) for each in upgrades.UPGRADES]
    assert len({card.image.path for card in cards}) == 20
    priced = [card.title for card in cards if "\nPrice: " in card.about]
    assert priced == ["Anvil", "Leap", "Blindfold", "Sieve"]


def test_a_card_hints_at_a_synergy_and_all_its_words_fit(upgrades, user):
    for synergy in upgrades.SYNERGIES:
        for held, offered in itertools.permutations(synergy.parts):
            with inside(game := rogue(held.title)):
                about = upgrades.card_for(game.board, offered).about
            assert f"It goes with {held.title}." in about
            wrap = user.stage.painter.wrap
            assert sum(len(wrap(line, 176)) for line in about.splitlines()) <= 5


@pytest.mark.sampled(1)
@pytest.mark.parametrize("seed", range(4))
def test_all_twenty_play_together(upgrades, seed):
    titles = random.Random(seed).sample([*upgrades.BY_TITLE], 20)
    titles.remove("Leap")  # It asks a question of its own, so it comes last.
    game = taking(Game(mode="rogue", seed=seed, start_level=4), *titles, "Leap")
    assert autoplayed(game, 900).lines > 6
    assert_sight_is_true(game)
