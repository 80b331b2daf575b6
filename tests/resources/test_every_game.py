"""What holds for all five shipped games."""

import json
import pickle

import pytest
from PIL import Image, ImageChops, ImageStat

from tests.engine.systems.test_no_private_door import assert_uses_only_public_names
from tests.net.table import Table
from tests.support import ROOT, autoplayed, replayed
from tetris_ecs import Game, Match
from tetris_ecs.engine.board.events import SoundPlayed
from tetris_ecs.net.bot_seat import BotSeat
from tetris_ecs.play.autoplay import AutoPlayer
from tools import make_pictures

GAMES = ["master", "pairs", "sand", "rogue", "co-op"]
BUNDLES = ROOT / "resources" / "bundles"


@pytest.mark.slow
@pytest.mark.parametrize("name", GAMES)
def test_it_passes_the_check(name, cli, context):
    assert "went the same way" in cli("check", name).out


@pytest.mark.sampled(2)
@pytest.mark.parametrize("name", GAMES)
def test_it_has_a_ranking_a_sound_and_a_line_on_how_to_play_and_it_replays(name, tmp_path):
    game, heard = Game(mode=name, seed=2, start_level=97 if name == "master" else None), []
    game._world.event_listeners.append(heard.append)
    twin = pickle.loads(pickle.dumps(autoplayed(game, 150)))
    assert autoplayed(twin, 60).checksum() == autoplayed(game, 60).checksum()
    assert any(figure.rank for _, figure in game._world.schedule.figures)
    assert any(isinstance(each, SoundPlayed) for each in heard)
    assert game.board.setup.mode.how_to_play
    assert replayed(game, tmp_path / "a.replay").games[0].figures == game.figures


@pytest.mark.sampled(1)
@pytest.mark.parametrize("name", ["pairs", "rogue"])
def test_it_plays_in_versus_with_attacks(name, tmp_path):
    match = autoplayed(Match(2, mode=name, seed=2), 1200)
    assert all(game.attack for game in match.games)
    replayed(match, tmp_path / "a.replay")


@pytest.mark.sampled(1)
@pytest.mark.parametrize("name", GAMES[:4])
def test_it_plays_over_a_network(name):
    table = Table(mode=name, seed=2)
    for client, game in zip(table.clients, table.start(), strict=True):
        client.before_tick = lambda game=game, player=AutoPlayer(2): player.act(game)  # noqa: B008
    table.run(4.2)  # Past a checksum, which is rarest in Sand.
    assert [client.problem for client in table.clients] == ["", ""]
    assert all(game.pieces > 3 for game in table.clients[0].round.mirrors)


@pytest.mark.parametrize("name", GAMES)
def test_it_uses_only_public_names_and_each_file_can_be_read_in_one_sitting(name):
    texts = [path.read_text("utf-8") for path in (BUNDLES / name).rglob("*.py")]
    assert 0 < max(text.count("\n") for text in texts) < 300
    for text in texts:
        assert_uses_only_public_names(text)


@pytest.mark.parametrize("name", ["pairs", "sand"])
def test_a_bot_that_cannot_play_says_so_before_it_starts(name, cli):
    for command in ("simulate", "play"):
        refusal = cli(command, "--mode", name, "--bot", "dellacherie", status=1).err
        assert f"The bot 'dellacherie' cannot play {name.capitalize()}: " in refusal


def test_a_bot_that_joins_such_a_room_leaves_before_it_is_ready():
    table = Table(mode="pairs")
    BotSeat(table.clients[0], "dellacherie").poll()
    assert "cannot play Pairs: it knows only how to fill rows" in table.clients[0].problem


@pytest.mark.parametrize("name", ["master", "rogue"])
def test_a_bot_plays_the_others(name, cli):
    options = "--games", 1, "--pieces", 25, "--pace", 20, "--seed", 1, "--json"
    [game] = json.loads(cli("simulate", "--mode", name, "--bot", "normal", *options).out)["games"]
    assert (game["pieces"], game["lines"] > 4) == (25, True)


def test_each_picture_is_what_the_generator_makes():
    for paint in make_pictures.PICTURES:
        with Image.open(make_pictures.FOLDER / f"{paint.__name__}.png") as shipped:
            difference = ImageChops.difference(shipped, make_pictures.render(paint))
        assert max(ImageStat.Stat(difference).mean) < 1
