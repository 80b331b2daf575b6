import numpy as np
import pytest

from tests.support import silence
from tests.user import playing
from tetris_ecs.content.tunes import BUILT_IN_EFFECTS, load_tune
from tetris_ecs.engine.modding.sound_files import check_sound, decode_sound
from tetris_ecs.view.audio import speaker
from tools import make_journey_music, make_sounds

RESOURCES = make_sounds.FOLDER.parent
SHIPPED = {p for kind in ("ogg", "wav") for p in RESOURCES.rglob(f"*.{kind}")}
SHIPPED -= set((RESOURCES / "code").rglob("*"))  # Earlier versions of mods, which never change.
SHIPPED -= set(make_journey_music.BUNDLE.rglob("*"))  # They have their own tests.
LONG = {p for p in make_sounds.FILES if p.stem in (*make_sounds.MUSIC, "fanfare", "tune")}


def assert_is_as_generated(path):
    shipped, made = np.array(decode_sound(path).samples, float), np.array(make_sounds.render(path))
    assert len(shipped) == len(made)
    if path.suffix == ".wav":
        assert abs(shipped - made).max() <= 1
    else:  # What compression adds is 20 dB down, and the loudness is the same within 0.1 dB.
        assert np.std(shipped - made) < np.std(made) / 10
        assert np.std(shipped) == pytest.approx(np.std(made), rel=0.012)


@pytest.mark.sampled(7)
@pytest.mark.parametrize("path", sorted(SHIPPED - LONG), ids=lambda path: path.stem)
def test_each_shipped_sound_is_what_the_generator_makes(path):
    assert_is_as_generated(path)
    assert check_sound(path).seconds < 1.5


def test_the_fanfare_is_what_the_generator_makes_and_is_grander_than_a_win():
    assert_is_as_generated(make_sounds.FOLDER / "fanfare.ogg")
    fanfare, win = (decode_sound(make_sounds.FOLDER / f"{n}.ogg") for n in ("fanfare", "win"))
    assert len(win.samples) / win.rate < 1.8 < len(fanfare.samples) / fanfare.rate < 2.2
    assert max(fanfare.samples) > max(win.samples)


def test_a_tune_may_replace_every_built_in_effect():
    assert sorted(BUILT_IN_EFFECTS) == sorted(path.stem for path in make_sounds.FOLDER.iterdir())


def test_actions_have_their_own_sounds(user):
    heard = []
    user.stage.speaker.play = heard.append
    playing(user, queue="IT", board=["X.........", *["XXXXXXXXX."] * 4])
    user.tap("x right right right right space c")
    assert heard == ["turn", *["shift"] * 4, "drop", "lock", "clear4", "hold"]


def test_m_mutes_sounds_and_music(user, loud):
    playing(user)
    assert (loud.effects_volume, loud._music.playing, loud._music.volume) == (0.7, True, 0.4**2)
    user.tap("m")
    assert (loud.effects_volume, loud._music.playing) == (0, False)


def test_the_voices_are_capped(loud):
    for _ in range(300):
        loud.play("win")
    assert len(loud._voices) == speaker.MOST_VOICES


def test_a_run_of_short_effects_does_not_cut_a_long_one_short(loud):
    loud.play("fanfare")
    [(_, fanfare)] = loud._voices
    for _ in range(2 * speaker.MOST_VOICES):
        loud.play("shift")
    assert fanfare in [voice for _, voice in loud._voices]


def test_no_frame_waits_for_the_decoder(user, loud, decoder, write):
    decoder.is_busy = True
    playing(user)
    loud.play(write("pop.wav", silence()))
    user.frame()
    assert (loud._voices, loud._music) == ([], None)
    decoder.finish()
    user.frame()
    assert (len(loud._voices), loud._music.playing) == (1, True)


def test_an_effect_that_has_gone_or_been_damaged_is_silent(loud, write, tmp_path):
    loud.play(tmp_path / "gone.wav")
    loud.play(write("bad.wav", b"RIFF"))
    assert (loud._voices, loud._waiting) == ([], [])


def test_losing_the_sound_device_is_silence_until_there_is_one_again(loud, monkeypatch):
    def gone(player):
        raise AttributeError("'NoneType' object has no attribute 'CreateSourceVoice'")

    tune = load_tune("extra-life")
    loud.play("win")
    loud.music(0.5, tune)
    with monkeypatch.context() as unplugged:
        for name in ("play", "pause"):
            unplugged.setattr(speaker.pyglet.media.Player, name, gone)
        loud.stop_music()
        loud.play("win")
        assert (loud._voices, loud._music) == ([], None)
    loud._silent_until -= speaker.RETRY_SECONDS
    loud.music(0.5, tune)
    assert loud._music.playing
