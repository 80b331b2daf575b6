import json

import pytest

from tetris_ecs import Game, TetrisError
from tetris_ecs.ai.landing import FEATURES, Landing
from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.ai.roster import BUILT_IN
from tetris_ecs.ai.tournament import wilson
from tetris_ecs.ai.view import view_of
from tetris_ecs.content.files.places import RULES
from tetris_ecs.engine.board.messages import PRESS
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.play.playback import Playback

OWN = """
@mod.bot
class Low(Bot):
    pieces_per_second = 10
    def judge(self, landing):
        return {}
"""


def flown(game, bot, pieces, pace=None):
    pilot = Pilot(game, bot, pace)
    while game.pieces < pieces and not game.over:
        pilot.play()
        assert sum(each[0] == PRESS for each in world_of(game).inbox) <= 1
        game.tick()
    return game


def simulated(cli, *words):
    return json.loads(cli("simulate", "--json", "--seed", 1, *words).out)


def test_the_features_of_a_landing():
    game = Game(size=(5, 8), queue="O", board=["X....", "X.X..", ".XX.X", "XXXX."])
    view = view_of(game)
    rests = view.rests(view.stack, *view.starts[0][:3], tucks=False)
    [rest] = [each for each in rests if view.moves.grid.cells(each.bits)[0] == (3, 2)]
    landing = Landing(view.moves, view.stack, 0, rest)
    assert landing.heights == [4, 2, 3, 4, 4]
    assert [getattr(landing, name) for name in FEATURES[:12]] == [
        2.5,
        0,
        18,
        11,
        3,
        4,
        4,
        7,
        2,
        3,
        4,
        4,
    ]


@pytest.mark.sampled(3)
@pytest.mark.parametrize("rules", RULES.built_in)
@pytest.mark.parametrize("bot", ["survivor", "hard"])
def test_a_bot_plays_every_rule_set_and_its_game_replays(bot, rules, tmp_path):
    game = flown(Game(rules, seed=1, size=(8, 18)), bot, 30, pace=10)
    game.save_replay(tmp_path / "bot.replay")
    playback = Playback(tmp_path / "bot.replay")
    playback.step(playback.length)
    assert (game.over, game.lines >= 6, playback.desync) == (False, True, None)


@pytest.mark.parametrize(
    "options",
    [
        {"shapes": "pentominoes", "size": (13, 24)},
        {"shapes": "small", "size": (5, 8)},
        {"mods": ["wind", "tide"]},
    ],
)
def test_a_bot_uses_the_games_own_shapes_size_and_mods(options):
    game = flown(Game(seed=2, **options), "survivor", 60, pace=8)
    assert (game.over, game.lines >= 12) == (False, True)


@pytest.mark.sampled(1)
@pytest.mark.parametrize("bot", ["survivor", "hard"])
def test_a_bot_plays_on_at_top_speed(bot):
    assert not flown(Game(seed=3, start_level=20), bot, 100).over


@pytest.mark.slow
def test_hard_sends_half_a_row_a_piece_with_spins_and_fours():
    from tetris_ecs.engine.board.state import Stats, Tally

    game = flown(Game(seed=1, mode="endless:fixed_level=true"), "hard", 150, pace=10)
    assert game.board[Tally].attack >= 75
    assert {(4, ""), (2, "full")} <= game.board[Stats].clears.keys()


def test_hard_digs_out_of_garbage():
    assert flown(Game(seed=1, mode="dig"), "hard", 120, pace=10).won


@pytest.mark.parametrize("bot", BUILT_IN)
def test_a_bot_keeps_its_pace(bot):
    game = flown(Game(seed=1), bot, 10)
    assert 600 / game.ticks == pytest.approx(BUILT_IN[bot].pieces_per_second, rel=0.15)


def test_a_bot_of_ones_own_is_one_class(mod_file, cli):
    path = mod_file(OWN.format("-landing.landing_height - 4 * landing.holes"))
    for name in ("low", path):
        [game] = simulated(cli, "--bot", name, "--games", 1, "--pieces", 30)["games"]
        assert (game["pieces"], game["lines"] >= 6, game["over"]) == (30, True, False)


def test_an_error_in_a_bot_names_its_line(mod_file):
    mod_file(OWN.format("landing.hols"))
    with pytest.raises(TetrisError, match=r"mine\.py, line 7.*hols"):
        flown(Game(), "low", 1)


@pytest.mark.slow
def test_results_do_not_depend_on_the_number_of_cores(cli):
    words = "--bot", "normal", "--games", 3, "--pieces", 25, "--mod", "tide"
    assert simulated(cli, *words, "--jobs", 1) == simulated(cli, *words, "--jobs", 2)


@pytest.mark.slow
def test_a_round_robin_gives_win_rates_with_intervals(cli, tmp_path):
    bots = "--bot", "hard", "--bot", "easy", "--bot", "normal"
    words = "--games", 2, "--pace", 10, "--size", "8x12", "--jobs", 1, "--replays", tmp_path
    pairs = simulated(cli, *bots, *words)["pairs"]
    assert [(each["bot"], each["against"]) for each in pairs] == [
        ("hard", "easy"),
        ("hard", "normal"),
        ("easy", "normal"),
    ]
    assert (pairs[0]["win_rate"], pairs[0]["interval"]) == (1, pytest.approx([0.342, 1], abs=0.001))
    assert wilson(0.9, 100) == pytest.approx((0.826, 0.945), abs=0.001)
    assert "play as recorded" in cli("replay", tmp_path / "6.replay", "--verify").out


def test_an_unknown_bot_or_a_malformed_weights_file_is_named(cli, write):
    assert "Did you mean 'hard'" in cli("simulate", "--bot", "herd", status=1).err
    for text, words in (
        ("weights.hole = 1", "Did you mean 'holes'"),
        ("weights.holes = nan", "finite"),
    ):
        assert words in cli("simulate", "--bot", write("w.toml", text), status=1).err


@pytest.mark.parametrize("pace", [2, 3.6])
def test_neither_spins_nor_fractions_of_a_tick_change_a_bots_pace(pace):
    game = flown(Game(seed=1, fixed_level=True), "hard", 90, pace)
    assert game.ticks == pytest.approx(90 * 60 / pace, abs=3)
