"""`Game.from_replay` is how a program opens a game that it has stored."""

import pickle
import random
import shutil

import pytest

from tests.support import DATA, mashed, play
from tetris_ecs import Game, Match, Mod, Phase, Tally, TetrisError
from tetris_ecs.content.files.bundles import bundles

BONUS = "@mod.on(PieceLocked)\ndef pay(board, event): board[Tally].score += {}"


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.replay"


@pytest.mark.parametrize("ticks", [0, 1, 45])
@pytest.mark.parametrize("options", [{}, {"rules": "nes"}, {"mods": ["tide:seconds=1"]}])
def test_it_goes_on_as_the_stored_game_would_and_records_all_of_it(path, ticks, options):
    game = Game(seed=3, size=(10, 60), **options)
    mashed(game, random.Random(1), ticks)
    game.press("left")  # It is still waiting for its tick.
    game.save_replay(path)
    opened = Game.from_replay(str(path))
    assert (opened.checksum(), opened.finesse_faults) == (game.checksum(), game.finesse_faults)
    for each in (game, opened):
        mashed(each, random.Random(2), 30)
    assert not opened.over and opened.checksum() == game.checksum()
    opened.save_replay(path)
    assert Game.from_replay(path).checksum() == game.checksum()


def test_it_opens_a_game_that_the_first_release_stored():
    game = Game.from_replay(DATA / "stored" / "mods" / "dynamite.replay")
    assert (game.score, game.checksum(), game.notices) == (16355, "903d0b53a864d9f3", ())


def test_a_match_is_refused(path):
    Match(2).save_replay(path)
    with pytest.raises(TetrisError, match=r"game\.replay is the replay of a match"):
        Game.from_replay(path)


@pytest.mark.parametrize(("given", "words"), [("none.replay", "none.replay"), (3, "not the path")])
def test_what_is_no_replay_is_named(given, words):
    with pytest.raises(TetrisError, match=words):
        Game.from_replay(given)


def test_a_missing_mod_is_named_and_can_be_given(path):
    mod = Mod(name="pay")
    mod.system(Phase.SCORE)(lambda board: setattr(board[Tally], "score", board.ticks))
    play(Game(mods=[mod]), "left right").save_replay(path)
    with pytest.raises(TetrisError, match=r"pay.* is missing\. .* give its file with mods=\."):
        Game.from_replay(path)
    assert Game.from_replay(path, mods=[mod]).score == 2


def test_a_mod_that_it_was_not_played_with_is_refused(path):
    Game(mods=["tide"]).save_replay(path)
    with pytest.raises(TetrisError, match=r"was played with no mod fog\. Choose from: tide"):
        Game.from_replay(path, mods=["fog"])


def test_a_bundle_that_has_been_uninstalled_is_named_and_not_run(path, cli):
    cli("new", "bundle", "gold")
    Game(mode="gold").save_replay(path)
    shutil.rmtree(bundles()["gold"].folder)
    with pytest.raises(TetrisError, match=r"replay: the bundle 'gold'.* uninstalled\. Install it"):
        Game.from_replay(path)


def test_an_edited_mod_plays_as_it_was_and_if_that_version_has_gone_the_tick_is_named(
    path, mod_file, home
):
    game = play(Game(mods=[mod_file(BONUS.format(1000))]), "left hard_drop")
    game.save_replay(path)
    mod_file(BONUS.format(5))
    assert Game.from_replay(path).score == game.score > 1000
    shutil.rmtree(home / "code")
    with pytest.raises(TetrisError, match=r"on tick 2\. The mod mine has changed since"):
        Game.from_replay(path)


def test_a_pickle_of_another_release_is_refused_with_the_way_to_store_a_game(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tetris_ecs.play.pickling.PICKLE_FORMAT", 2)
        data = pickle.dumps(Game())
    with pytest.raises(TetrisError, match=r"another release.*save_replay.*Game\.from_replay"):
        pickle.loads(data)
