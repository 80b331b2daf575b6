import gzip
import json
import pickle
import random

import pytest

from tests.support import DATA, mashed, play
from tetris_ecs import Game, Handling, Match, TetrisError
from tetris_ecs.content.files.places import RULES, SHAPES
from tetris_ecs.play.playback import MOST_SNAPSHOTS, Playback
from tetris_ecs.play.stored import recording as recordings

# Recorded once, in format 1 by engine 1. They must go on playing: never record them again.
KEPT = {
    "casual": (11, 11, "c491680c4eb52c6f"),
    "gameboy-1989": (1145, 13, "e63e62fa5a7f5e31"),
    "gameboy": (1203, 12, "78d1b11b22a0d6a9"),
    "minimal": (1100, 11, "9576f6a2859b4545"),
    "modern": (3141, 13, "f774edcef0a687f0"),
    "nes": (834, 7, "01ac8694f3f8aafe"),
    "party-match": (700, 7, "880bdfdf62bb8e1e"),
    "party": (800, 8, "5251448e1b3c762a"),
    "ten-speed": (19, 13, "834c219099eaa0e5"),
}


def played(path):
    playback = Playback(path)
    playback.step(playback.length)
    return playback


def checksums(played):
    return [game.checksum() for game in getattr(played, "games", [played])]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "game.replay"


def edit(path, change):
    lines = [json.loads(line) for line in gzip.decompress(path.read_bytes()).splitlines()]
    change(*lines)
    path.write_bytes(gzip.compress("".join(json.dumps(line) + "\n" for line in lines).encode()))


@pytest.mark.parametrize("name", [*RULES.built_in, "party-match"])
def test_a_kept_game_still_plays(name):
    playback = played(DATA / "replays" / f"{name}.replay")
    game = playback.games[0]
    assert (playback.desync, (game.score, game.lines, game.checksum())) == (None, KEPT[name])


@pytest.mark.sampled(2)
@pytest.mark.parametrize("shapes", SHAPES.built_in)
@pytest.mark.parametrize("rules", RULES.built_in)
def test_random_games_replay_to_the_same_checksum(path, rules, shapes):
    dice = random.Random(rules + shapes)
    for size in [(4, 9), (11, 20), (60, 45)]:
        feel = Handling(das=dice.randrange(9), arr=dice.randrange(3))
        mode = dice.choice(["zen", "dig", "b-type"])
        game = Game(
            rules, shapes=shapes, size=size, seed=dice.randrange(99), handling=feel, mode=mode
        )
        mashed(game, dice, 100).bomb(1, 1)
        game.cheat()
        mashed(game, dice, 550).press("left")
        game.save_replay(path)
        playback = played(path)
        assert (playback.desync, checksums(playback)) == (None, checksums(game))


@pytest.mark.parametrize("rules", ["modern", "party"])
def test_a_match_is_one_replay(path, rules):
    feels = [Handling(das=n) for n in range(3)]
    match = Match(3, rules, seed=1, size=(4, 30), queue="I" * 20, handling=feels)
    mashed(match, random.Random(1), 2000).save_replay(path)
    playback = played(path)
    assert (playback.desync, checksums(playback)) == (None, checksums(match))
    assert len({game.ticks for game in playback.games}) > 1


def test_a_game_of_no_ticks_a_copy_and_a_pickle_all_save_whole_replays(path):
    game = Game(seed=1)
    twin = play(play(game, "left hard_drop").copy(), "hold")
    for each in (Game(), twin, game, pickle.loads(pickle.dumps(game))):
        each.save_replay(path)
        assert (played(path).desync, checksums(played(path))) == (None, checksums(each))


def test_a_replay_needs_none_of_the_files_that_made_it_and_names_none(path, write):
    pack = write("private/pack.toml", '[[shape]]\nname = "Bar"\ncells = "###"')
    rules = write("private/rules.toml", 'extends = "nes"\nshapes = "pack.toml"')
    game = mashed(Game(rules, seed=1), random.Random(1), 300)
    game.save_replay(path)
    pack.unlink()
    rules.unlink()
    assert checksums(played(path)) == checksums(game)
    assert b"private" not in gzip.decompress(path.read_bytes())


def test_the_first_tick_that_differs_is_named(path):
    game = Game(seed=1)
    game.tick(777)
    play(game, "left").tick(99)
    game.save_replay(path)
    edit(path, lambda header, board: board["kinds"].__setitem__(0, ["press", "hold"]))
    assert str(played(path).desync) == "Board 1 differs from the recording on tick 778."


def test_a_difference_that_only_a_checksum_sees_is_placed_between_two(path):
    game = Game(seed=1)
    game.tick(1300)
    game.save_replay(path)
    edit(path, lambda header, board: board["checksums"].__setitem__(1, "0" * 16))
    assert "by tick 1200; it was the same on tick 600" in str(played(path).desync)


@pytest.mark.slow
def test_seeking_gives_the_same_boards_from_a_bounded_set_of_snapshots(path):
    game, dice, seen = Game(seed=1, mode="zen"), random.Random(1), {}
    for _ in range(30):
        mashed(game, dice, 30).tick(970)
        seen[game.ticks] = game.checksum()
    game.save_replay(path)
    playback = Playback(path)
    for tick in [30_000, *dice.sample(list(seen), 9)]:
        playback.seek(tick)
        assert (playback.desync, checksums(playback)) == (None, [seen[tick]])
    assert 10 < len(playback.snapshots) <= MOST_SNAPSHOTS


@pytest.mark.parametrize("limit", ["MAX_REPLAY_TICKS", "MAX_REPLAY_BYTES"])
def test_play_goes_on_unrecorded_past_the_limit(path, monkeypatch, limit):
    monkeypatch.setattr(recordings, limit, 300)
    game = mashed(Game(seed=1, mode="zen"), random.Random(1), 400)
    game.save_replay(path)
    playback = played(path)
    assert (game.ticks, playback.desync) == (400, None)
    assert 0 < playback.length <= 300


def test_a_replay_cut_short_anywhere_is_refused(path):
    play(Game(seed=1), "hard_drop").save_replay(path)
    whole = path.read_bytes()
    for length in [0, 1, 10, 30, len(whole) // 2, *range(len(whole) - 12, len(whole))]:
        path.write_bytes(whole[:length])
        with pytest.raises(TetrisError, match="cut short"):
            Playback(path)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (lambda header, board: header.update(format=2, novelty=1), "format 2 is from a newer"),
        (lambda header, board: header.update(engine=9), "engine 9 is from a newer"),
        (lambda header, board: header["boards"][0].update(ticks=10**7), "limit of 5,000,000"),
        (lambda header, board: header["setup"].update(width=900), "setup.width"),
        (lambda header, board: board.update(waits=[-1, 0]), "damaged"),
        (lambda header, board: board.update(inputs=[0, 7]), "damaged"),
        (lambda header, board: board.update(waiting=[["bomb", "x", 1]]), "not an input"),
        (lambda header, board: board.update(waiting=[["quit"]]), "not an input"),
        (
            lambda header, _: header.update(mods=[{"name": "../x.py", "hash": "", "settings": {}}]),
            "the mod '../x.py' is missing",
        ),
    ],
)
def test_a_bad_replay_is_refused_with_the_reason(path, change, named):
    play(Game(seed=1), "hard_drop").save_replay(path)
    edit(path, change)
    with pytest.raises(TetrisError) as refusal:
        Playback(path)
    assert named in str(refusal.value)


def test_a_replay_that_unpacks_to_too_much_is_refused(path):
    Game().save_replay(path)
    header = gzip.decompress(path.read_bytes()).splitlines(keepends=True)[0]
    path.write_bytes(gzip.compress(header) + gzip.compress(bytes(1 << 20)) * 2000)
    with pytest.raises(TetrisError, match="limit of 64 MiB"):
        Playback(path)


def test_a_save_that_fails_says_why_and_leaves_the_old_file(path, monkeypatch):
    def full(descriptor):
        raise OSError(28, "No space left on device")

    path.write_text("old")
    monkeypatch.setattr("os.fsync", full)
    with pytest.raises(TetrisError, match="No space left"):
        Game().save_replay(path)
    assert [each.read_text() for each in path.parent.iterdir()] == ["old"]
