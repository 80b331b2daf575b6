"""The music, judged by its samples. Making it again would take most of a minute."""

import functools

import numpy as np
import pytest
import soundfile

from tetris_ecs.content.files.places import TUNES
from tetris_ecs.content.tunes import load_tune, tune_in_turn
from tetris_ecs.view.audio import music
from tetris_ecs.view.audio.music import TuneMix
from tools import make_sounds
from tools.sounds.synth import RATE, hertz

every_tune = pytest.mark.parametrize("tune", TUNES.built_in)


@functools.cache
def samples(name):
    return np.array(music.decode_loop(make_sounds.TUNES_FOLDER / f"{name}.ogg").samples, np.int16)


def files_of(tune):
    return [path.stem for path in load_tune(tune).sounds]


def score_of(tune):
    return make_sounds.SCORES[tune]


def read(mix, seconds):
    return np.frombuffer(mix.get_audio_data(2 * round(seconds * RATE)).data, np.int16)


def mixed(tune, start, count, level):
    main, layer = (
        samples(name).take(range(start, start + count), mode="wrap") for name in files_of(tune)
    )
    return main + layer * level


def test_korobeiniki_is_first_and_every_piece_that_is_made_can_be_chosen():
    turns = ["korobeiniki", "lanterns", "night-shift", "extra-life", "korobeiniki"]
    assert [*map(tune_in_turn, range(5))] == turns
    assert {name for tune in TUNES.built_in for name in files_of(tune)} == set(make_sounds.MUSIC)


@every_tune
def test_a_score_keeps_to_its_key_and_fills_its_bars(tune):
    score = score_of(tune)
    notes = [note for _, note, _ in score.notes()] + " ".join(score.chords).split()
    assert {note[:-1] for note in notes} == set(score.key.split())
    assert all(at % score.bar + length <= score.bar for at, _, length in score.notes())
    assert len(score.kicks) == len(score.snares) == 2 * score.bar


@every_tune
def test_a_tune_is_a_whole_number_of_its_danger_layers_and_their_sum_cannot_clip(tune):
    (main, layer), score = map(samples, files_of(tune)), score_of(tune)
    assert len(main) == round(score.length * score.quaver * RATE)
    assert len(main) % len(layer) == 0
    assert tune == "korobeiniki" or 25 <= len(main) / RATE <= 40
    assert abs(main.astype(int) + np.resize(layer, len(main))).max() < 32_767


@pytest.mark.parametrize("name", make_sounds.MUSIC)
def test_a_loop_has_no_click_at_its_seam(name):
    steps = abs(np.diff(samples(name).take(range(-40, 40), mode="wrap").astype(int)))
    assert steps[39] <= max(*steps[:39], 30) * 1.2


@every_tune
def test_each_note_of_the_melody_is_heard_at_its_time_and_pitch(tune):
    score, main = score_of(tune), samples(files_of(tune)[0])
    times, window = np.arange(3000) / RATE, np.hanning(3000)
    for at, note, _ in list(score.notes())[:76]:  # Korobeiniki's third verse is an octave down.
        heard = main[round(score.seconds(at) * RATE) :][:3000] * window
        flat, true, sharp = (
            abs((heard * np.exp(2j * np.pi * hertz(note) * 2 ** (off / 12) * times)).sum())
            for off in (-1, 0, 1)
        )
        assert true > 1.5 * max(flat, sharp), (at, note)


def test_with_no_danger_the_tune_goes_round_untouched():
    mix, main = TuneMix(load_tune("extra-life")), samples("extra-life")
    mix.seek(len(main) / RATE - 0.1)
    assert read(mix, 0.2).tolist() == [*main[-2205:], *main[:2205]]


def test_danger_fades_the_layer_in_on_the_beat_and_fades_it_out_again():
    mix, start = (
        TuneMix(load_tune("night-shift")),
        len(samples("night-shift-danger")) - round(0.7 * RATE),
    )
    mix.seek(start / RATE)
    mix.drive(danger=1)
    rising = np.concatenate([read(mix, 0.2) for _ in range(3)])
    ramp = np.arange(len(rising)) / len(rising)
    assert abs(rising - mixed("night-shift", start, len(rising), ramp)).max() <= 1
    over_the_seam = read(mix, 0.2)
    assert abs(over_the_seam - mixed("night-shift", start + len(rising), 4410, 1)).max() <= 1
    mix.drive(danger=0)
    read(mix, 1)
    assert 0.5 < mix.layers["danger"].level < 0.7
    read(mix, 2)
    assert mix.layers["danger"].level == 0


def test_a_computer_that_wakes_is_not_given_all_the_music_that_it_missed():
    assert len(read(TuneMix(load_tune("lanterns")), 8 * 3600)) == music.MOST_SECONDS * RATE


def test_a_tune_is_decoded_once_and_another_takes_its_place(loud, monkeypatch):
    loaded, load = [], music.decode_sound
    monkeypatch.setattr(
        music, "decode_sound", lambda p, like: loaded.append(p.stem) or load(p, like)
    )
    for danger in (0, 1):
        loud.music(0.5, load_tune("lanterns"), danger)
    first = loud._music
    assert loaded == ["lanterns", "lanterns-danger"]
    assert first.source.layers["danger"].wanted == 1
    loud.music(0.5, load_tune("extra-life"))
    assert loaded[2:] == ["extra-life", "extra-life-danger"]
    assert (loud._music is first, loud._music.playing, loud._music.volume) == (False, True, 0.25)


def test_a_tune_that_is_replaced_fades_out_under_the_new_one(loud):
    loud.music(0.5, load_tune("extra-life"))
    old, new, volumes = loud._music, load_tune("lanterns"), []
    for frame in range(17):  # The new tune's clock starts from 0, so it waits at first.
        loud.music(0.5, new, game_time=frame / 8, passed=1 / 8)
        volumes.append(old.volume if old.playing else 0)
    assert volumes == pytest.approx([0.25 * max(0, 1 - frame / 12) for frame in range(17)])
    assert (loud._music.playing, loud._fading) == (True, [])


@pytest.mark.parametrize("ending", ["stop", "close", "pause"])
def test_nothing_plays_on_if_the_music_ends_during_a_fade(loud, ending):
    loud.music(0.5, load_tune("extra-life"))
    old, tune = loud._music, load_tune("lanterns")
    for frame in range(3):
        loud.music(0.5, tune, game_time=frame / 60, passed=1 / 60)
    new = loud._music
    assert (old.playing, new.playing) == (True, True)
    if ending == "pause":
        loud.music(0.5, tune, game_time=2 / 60, passed=0.2)
    else:
        loud.stop_music() if ending == "stop" else loud.close()
    assert (old.playing, new.playing, loud._fading) == (False, False, [])


def test_a_tune_that_was_paused_is_not_heard_again_when_it_is_replaced(loud):
    loud.music(0.5, load_tune("extra-life"))
    old = loud._music
    loud.stop_music()
    loud.music(0.5, load_tune("lanterns"))
    assert (old.playing, loud._fading) == (False, [])


@pytest.fixture
def layered(write):
    """A tune of 1,000 frames, and layers of 300 and 1,700, which do not fit it."""
    text = 'sound = "a.wav"\ndanger_sound = "b.wav"\nenergy_sound = "c.wav"'
    path, dice = write("home/tunes/a.toml", text), np.random.default_rng(1)
    sounds = [dice.integers(-9000, 9000, (frames, 2), np.int16) for frames in (1000, 300, 1700)]
    for name, sound in zip("abc", sounds, strict=True):
        sound[0] = sound[-1]  # So that the seam is left as it is.
        soundfile.write(path.with_name(f"{name}.wav"), sound, 8000)
    return sounds


@pytest.mark.parametrize(("danger", "energy"), [(0, 1), (1, 0), (0.5, 0.25), (1, 1), (-1, 7)])
def test_each_layer_follows_its_own_number_and_restarts_with_the_tune(layered, danger, energy):
    mix = TuneMix(load_tune("a"))
    mix.drive(danger=danger, energy=energy)
    mix.seek(0.1)
    data = b"".join(mix.get_audio_data(4 * frames).data for frames in (150, 0, 100, 9000))
    gains = 1, np.clip(danger, 0, 1), np.clip(energy, 0, 1) ** 0.5
    at = np.arange(800, 800 + 9250) % 1000
    wanted = sum(gain * each[at % len(each)] for gain, each in zip(gains, layered, strict=True))
    assert abs(np.frombuffer(data, np.int16).reshape(-1, 2) - wanted).max() < 1.01


def test_the_speaker_gives_the_energy_to_its_layer(loud, layered):
    loud.music(0.5, load_tune("a"), energy=0.64)
    wanted = {name: layer.wanted for name, layer in loud._music.source.layers.items()}
    assert wanted == {"danger": 0, "energy": 0.8}


def test_a_tune_that_was_prepared_starts_without_waiting_for_the_decoder(loud, decoder):
    loud.music(0.5, load_tune("extra-life"))
    loud.prepare(tune := load_tune("lanterns"))
    decoder.is_busy = True
    loud.prepare(tune)
    loud.music(0.5, tune)
    loud.prepare(tune)
    assert (loud._mix[0], loud._music.playing, decoder.jobs) == (tune, True, [])


def test_a_tune_that_takes_over_enters_without_its_layers(loud, layered):
    loud.music(0.5, load_tune("extra-life"))
    loud.music(0.5, tune := load_tune("a"), energy=1)
    layer = loud._music.source.layers["energy"]
    assert (layer.level, layer.wanted) == (0, 0)
    loud.music(0.5, tune, energy=1)
    assert layer.wanted == 1


def test_a_tune_that_joins_a_game_in_mid_note_rises_from_silence(loud, monkeypatch):
    reads, get = [], TuneMix.get_audio_data
    monkeypatch.setattr(TuneMix, "get_audio_data", lambda *a: reads.append(get(*a)) or reads[-1])
    for game_time in (1.99, 2):
        loud.music(0.5, load_tune("lanterns"), game_time=game_time)
    heard = np.frombuffer(reads[0].data, np.int16)[:1000]
    wanted = samples("lanterns")[2 * RATE :][:1000] * np.minimum(np.arange(1000) / 256, 1)
    assert abs(heard - wanted).max() <= 1


def test_a_loud_stereo_tune_takes_a_layer_of_any_form_and_is_clipped(write):
    path = write("home/tunes/a.toml", 'sound = "a.wav"\ndanger_sound = "b.wav"')
    soundfile.write(path.with_name("a.wav"), np.int16([[30_000, -9000]] * 500), 44_100)
    soundfile.write(path.with_name("b.wav"), np.int16([8000] * 2000), 11_025)
    mix = TuneMix(load_tune("a"))
    mix.drive(danger=1)
    mix.seek(100.0001)
    frames = np.frombuffer(mix.get_audio_data(8000).data, np.int16).reshape(-1, 2)
    assert len(frames) == 2000
    assert np.median(frames, axis=0) == pytest.approx([32_767, -1000], abs=10)


def test_a_pause_keeps_the_danger_and_a_new_game_starts_without_it(loud):
    loud.music(0.5, tune := load_tune("extra-life"), 1)
    mix = loud._music.source
    layer = mix.layers["danger"]
    for danger in (1, 0):
        assert layer.level == 1
        loud.stop_music()
        assert not loud._music.playing
        loud.music(0.5, tune, danger)
    assert (loud._music.source, loud._music.playing, layer.level) == (mix, True, 0)
