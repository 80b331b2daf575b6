"""A mode's own tune keeps the game's time, as pyglet's player reports it on a virtual clock."""

from types import SimpleNamespace

import pytest

from tests.resources.travellers import NAMES, at, own
from tests.support import silence
from tests.user import playing
from tetris_ecs import Game
from tetris_ecs.app.screens.records.viewer import viewer_for
from tetris_ecs.app.screens.solo.play import PlayScreen, SuspendedGame
from tetris_ecs.app.screens.versus.match import MatchScreen
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.settings import SeatChoice
from tetris_ecs.play.timeline import Timeline
from tetris_ecs.view.audio.follower import ClockFollower, Correction
from tetris_ecs.view.audio.speaker import FADE_SECONDS

BUNDLE = {
    "bundle.toml": 'name = "Sweep"',
    "modes/sweep.toml": 'tune = "pulse"\ntempo = 133',
    "tunes/pulse.toml": 'name = "Pulse"\nsound = "pulse.wav"',
    "tunes/pulse.wav": silence(8000),
}
ASKS = """
@mod.system(Phase.SCORE)
def ask(board):
    if board.ticks == 30:
        board.ask("Which?", [Card("One"), Card("Two")])
"""


@pytest.fixture(autouse=True)
def sweep(folder_of):
    return folder_of(BUNDLE, "home/bundles/sweep")


@pytest.fixture
def user(user, decoder, monkeypatch):
    """A user whose frames alone move the clock of pyglet's players."""
    now, frame = [0.0], user.frame
    monkeypatch.setattr("pyglet.media.player.time", SimpleNamespace(perf_counter=lambda: now[0]))

    def timed_frame(seconds=1 / 60):
        now[0] += seconds
        frame(seconds)

    user.frame, user.forgets = timed_frame, False
    user.resize(64, 48)
    user.stage.speaker._works = user.stage.speaker._has_preloaded = True
    user.stage.change(effects_volume=0, tune="extra-life")
    yield user
    user.stage.speaker.close()


def heard(user):
    """The name of the tune that is playing and its time, or None."""
    speaker = user.stage.speaker
    if speaker._music is None or not speaker._music.playing:
        return None
    return speaker._mix[0].name, speaker._music.time


def assert_in_step(user, board):
    assert board.ticks
    assert heard(user) == ("Pulse", pytest.approx(board.ticks / 60, abs=0.02))


def assert_silent_until_it_ticks(user, board):
    ticks, frames = board.ticks, 0
    while board.ticks == ticks:
        assert heard(user) is None
        user.frame(0.1)
        frames += 1
    assert frames > 2
    assert_in_step(user, board)


def test_it_keeps_time_through_a_countdown_a_stall_a_pause_and_a_restart(user):
    play = playing(user, countdown=0.5, mode="sweep")
    assert_silent_until_it_ticks(user, play.game.board)
    user.frame(3)
    assert_in_step(user, play.game.board)
    user.tap("escape")
    user.frame(5)
    user.tap("escape")
    assert_silent_until_it_ticks(user, play.game.board)
    user.tap("r")
    assert play.game.ticks == 0
    assert_silent_until_it_ticks(user, play.game.board)


@pytest.mark.slow
def test_it_waits_for_a_question(user, mod_file):
    play = playing(user, mode="sweep", mods=[mod_file(ASKS)])
    user.wait(1.2)
    assert (play.game.ticks, heard(user)) == (30, None)
    user.tap("enter")
    user.wait(0.2)
    assert_in_step(user, play.game.board)


@pytest.mark.slow
def test_it_goes_back_with_an_undo(user):
    play = playing(user, mode="sweep")
    play.assistant.begin_practice()
    user.wait(0.2)
    user.tap("space")
    user.wait(0.6)
    before = play.game.ticks
    play.undo()
    user.wait(0.2)
    assert play.game.ticks < before - 15
    assert_in_step(user, play.game.board)


@pytest.mark.slow
def test_a_continued_game_takes_it_up_where_it_was(user, tmp_path):
    game = Game(mode="sweep")
    game.tick(700)
    user.stage.change(countdown_seconds=0.5)
    suspended = SuspendedGame(Timeline(game), tmp_path / "kept")
    user.open(PlayScreen(user.stage, game.recipe, suspended=suspended))
    assert_silent_until_it_ticks(user, game.board)


@pytest.mark.slow
def test_the_viewer_follows_seeks_and_is_silent_at_other_speeds(user, tmp_path, monkeypatch):
    monkeypatch.setattr("tetris_ecs.app.screens.records.viewer.WORK_SECONDS", 60)
    game = Game(mode="sweep")
    game.tick(900)
    game.save_replay(tmp_path / "a.replay")
    viewer = user.open(viewer_for(user.stage, tmp_path / "a.replay"))
    for keys, is_heard in (("right", 1), ("up", 0), ("down", 1), ("space", 0), ("left space", 1)):
        user.tap(keys)
        user.wait(0.3)
        if is_heard:
            assert_in_step(user, viewer.playback.games[0].board)
        else:
            assert heard(user) is None


def test_a_match_plays_it(user):
    user.stage.change(countdown_seconds=0)
    user.open(MatchScreen(user.stage, recipe_for(mode="sweep"), [SeatChoice(), SeatChoice()], 1))
    user.wait(0.3)
    assert_in_step(user, user.top.arena.games[0].board)


@pytest.mark.parametrize("harm", ["missing", "damaged"])
def test_a_lost_tune_is_told_of_once_and_the_players_is_played(user, sweep, harm):
    told, recipe = [], recipe_for(mode="sweep")
    user.stage.notices.add = lambda text, **_: told.append(text)
    if harm == "missing":
        (sweep / "tunes/pulse.toml").unlink()
    else:
        (sweep / "tunes/pulse.wav").write_bytes(b"ID3")
    user.open(PlayScreen(user.stage, recipe))
    user.tap("r")
    user.wait(0.2)
    assert heard(user)[0] == "Extra Life"
    assert len(told) == 1 and ("sweep.pulse" if harm == "missing" else "MP3") in told[0]


def test_an_installed_tune_can_be_the_players_and_a_later_releases_is_the_default(user):
    playing(user)
    for name, title in (("sweep.pulse", "Pulse"), ("of a later release", "Korobeiniki")):
        user.stage.change(tune=name)
        user.frame()
        assert heard(user)[0] == title


def test_it_fades_out_when_the_game_ends_and_is_whole_again_in_the_next(user):
    play = playing(user, mode="sweep")
    while not play.game.over:
        user.tap("space")
    player = user.stage.speaker._music
    whole = user.stage.settings.music_volume**2
    user.wait(FADE_SECONDS * 2 / 3)
    assert (player.playing, player.volume) == (True, pytest.approx(whole / 3, rel=0.1))
    user.wait(FADE_SECONDS / 3)
    assert heard(user) is None
    play.restart()
    user.wait(0.2)
    assert (player.playing, player.volume) == (True, whole)


def test_a_clear_brings_in_the_energy_layer_which_then_dies_away(user, write):
    write("home/bundles/sweep/tunes/pulse.toml", 'sound = "pulse.wav"\nenergy_sound = "pulse.wav"')
    playing(user, mode="sweep", queue="IO", board=["XXX....XXX"])
    layer = user.stage.speaker._music.source.layers["energy"]
    assert layer.wanted == 0
    user.tap("space")
    user.wait(1)
    swell = layer.wanted
    user.wait(2)
    assert 0.3 < layer.wanted < swell


def continued(user, game, path):
    user.stage.change(countdown_seconds=0.5, backdrop=False)
    return user.open(
        PlayScreen(user.stage, game.recipe, suspended=SuspendedGame(Timeline(game), path))
    )


def assert_on_the_beat_of_neon_rain(user, board):
    name, seconds = heard(user)
    assert (name, seconds * 112 / 60) == ("Neon Rain", pytest.approx(board.beat, abs=0.01))


def reach_neon_rain(user, path):
    """Finish the place before it, and stop in the frame in which it is presented."""
    game = at("volcano")
    continued(user, game, path)
    user.wait(0.7)
    own(game, "Trip").lines_to_go = 0
    user.tap("space")
    user.wait(1.8)
    while own(game, "Trip").place != NAMES.index("city"):
        user.frame()
    return game


@pytest.mark.slow
def test_a_place_starts_on_its_first_beat_under_the_last_and_keeps_it(user, tmp_path):
    game, speaker = reach_neon_rain(user, tmp_path / "kept"), user.stage.speaker
    user.frame()
    assert (game.board.beat < 0.04, len(speaker._fading)) == (True, 1)
    assert speaker._next_mix[0].name == "The Ring"
    assert speaker._effects_tune.name == "Neon Rain"
    assert_on_the_beat_of_neon_rain(user, game.board)
    for away, back in (("escape", "escape"), ("m", "m")):
        user.tap(away)
        user.wait(1.3)
        assert heard(user) is None
        user.tap(back)
        user.wait(0.8)
        assert_on_the_beat_of_neon_rain(user, game.board)


@pytest.mark.slow
def test_a_continued_journey_takes_up_the_beat_of_its_place(user, tmp_path):
    game = at("city")
    game.tick(700)
    continued(user, game, tmp_path / "kept")
    assert heard(user) is None
    user.wait(0.8)
    assert_on_the_beat_of_neon_rain(user, game.board)


@pytest.mark.slow
def test_music_that_is_turned_on_in_a_later_place_joins_its_beat(user, tmp_path):
    user.stage.change(music_volume=0)
    game = reach_neon_rain(user, tmp_path / "kept")
    user.wait(0.7)
    assert (heard(user), user.stage.speaker._effects_tune.name) == (None, "Neon Rain")
    user.stage.change(music_volume=0.5)
    user.wait(0.2)
    assert_on_the_beat_of_neon_rain(user, game.board)


def test_uneven_frames_cause_no_seek_and_a_lasting_gap_causes_one():
    def seeks(gap_at):
        follower = ClockFollower()
        made = [follower.correction(n / 60, n / 60 + gap_at(n), 1 / 60) for n in range(1, 40)]
        return made.count(Correction.SEEK)

    assert seeks(lambda frame: 0.1 if frame % 10 else 0) == 0
    assert seeks(lambda frame: 0.1) == 1
