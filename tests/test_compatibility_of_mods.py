"""Games with mods, as release 0.1.0 recorded them. The files are never changed."""

import pytest

from tests.support import DATA
from tetris_ecs import Game, Mod
from tetris_ecs.content.files.places import MODS
from tetris_ecs.content.mod_code import load_mod
from tetris_ecs.play.playback import Playback
from tetris_ecs.play.score_records import kind_of_game

STORED = DATA / "stored"
# The score, lines and checksum of each board. `ledger` has components of every type of field.
RECORDED = {
    "all_spin": [(21632, 22, "e8186d3ec38427ef")],
    "cascade": [(8625, 25, "f89c0cd8b588572d")],
    "color_match": [(7573, 8, "c44ea5d578f049f3")],
    "dynamite": [(16355, 19, "903d0b53a864d9f3")],
    "fog": [(25038, 24, "8bf50c991d8df07c")],
    "gift": [(24886, 35, "495abdde7d6a45ba"), (28412, 37, "f7963ccb3eeb5f80")],
    "tide": [(25038, 24, "44d18ad555edf105")],
    "wind": [(25038, 24, "a19b8a04fae9642e")],
    "ledger": [(23750, 38, "41d48344752166da"), (33276, 35, "eee3ccab0a9089f2")],
}
SCORE_TABLES = {
    "casual": "a30b1047dedd6e34",
    "gameboy-1989": "bdad500481d9e7e0",
    "gameboy": "a845c2e76d635f96",
    "minimal": "91409a5b32c2aa19",
    "modern": "b05fd58b7a929132",
    "nes": "c8964959b6f2a864",
    "party": "6006b570c203066a",
    "ten-speed": "1294fa4a6d1952ff",
}


def played(path, *mods):
    playback = Playback(path, [load_mod(STORED / "mods" / "ledger.py"), *mods])
    playback.step(playback.length)
    return playback


@pytest.mark.sampled(3)
@pytest.mark.parametrize("name", [*MODS.built_in, "ledger"])
def test_a_game_with_a_mod_plays_as_it_was_recorded(name):
    playback = played(STORED / "mods" / f"{name}.replay")
    assert playback.desync is None
    assert [(game.score, game.lines, game.checksum()) for game in playback.games] == RECORDED[name]


@pytest.mark.parametrize("name", ["all_spin", "cascade", "color_match", "tide", "wind"])
def test_the_recordings_notice_a_mod_that_has_stopped_working(name):
    assert played(STORED / "mods" / f"{name}.replay", Mod(name=name)).desync is not None


@pytest.mark.parametrize("rules", SCORE_TABLES)
def test_a_new_game_competes_with_the_stored_scores_of_its_rules(rules):
    assert kind_of_game(Game(rules))[0] == SCORE_TABLES[rules]


def test_a_replay_keeps_the_rules_that_it_was_played_by():
    playback = played(STORED / "nes-level-27.replay")
    assert (playback.desync, playback.replay.header.setup.rules.level.first_up[27]) == (None, 220)
