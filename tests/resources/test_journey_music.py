"""Journey's sound, judged by its scores and by the samples of the files that are shipped."""

import functools
import itertools

import numpy as np
import pytest

from tests.resources.travellers import journey
from tetris_ecs.content.scales import read_scale
from tetris_ecs.content.tunes import DEFAULT_TUNE, LAYERS, SCALE_STEPS, load_tune
from tetris_ecs.engine.board.presenting import presentations_of
from tetris_ecs.engine.board.world import world_of
from tetris_ecs.engine.modding.sound_files import check_sound, decode_sound
from tetris_ecs.view.audio.effects import decode_effect_of
from tetris_ecs.view.audio.music import decode_loop
from tools import make_journey_music
from tools.journey_music import studio
from tools.journey_music.effects import MOTIF, TWISTS, effects_of
from tools.journey_music.places import PLACES
from tools.journey_music.studio import RATE
from tools.make_journey_music import ASSETS, BUNDLE, TUNES
from tools.sounds.synth import hertz

PLAYED = [name for name in PLACES if name != "daybreak"]
UNPITCHED = {"shaker", "hat", "cymbal", "clap", "wind", "surf", "riser"}
every_place = pytest.mark.parametrize("name", PLACES)
every_played_place = pytest.mark.parametrize("name", PLAYED)


def semitone(pitch):
    return np.round(12 * np.log2(pitch / hertz("C0"))).astype(int)


def classes_in(names):
    return {semitone(hertz(f"{name}4")) % 12 for name in names.split()}


def classes_played(tracks):
    pitched = [track for track in tracks if track.instrument.__name__ not in UNPITCHED]
    return {semitone(note.pitch) % 12 for track in pitched for note in track.notes}


def as_wave(samples):
    return np.frombuffer(samples, np.int16).reshape(-1, 2).T / 32_767


@functools.lru_cache(3)
def loop(file):
    return as_wave(decode_loop(TUNES / f"{file}.ogg").samples)


def power_by_class(wave):
    """The share of a sound's power that is nearest to each of the twelve notes."""
    count = max(wave.shape[-1], RATE)
    pitches, power = np.fft.rfftfreq(count, 1 / RATE), abs(np.fft.rfft(wave.sum(0), count)) ** 2
    kept = (pitches > 200) & (pitches < 3000)
    return np.bincount(semitone(pitches[kept]) % 12, power[kept]) / power[kept].sum()


def assert_melody_is_heard(piece, wave):
    at, mono = studio.times(0.25), wave.sum(axis=0)
    for start, pitch, length, _ in piece.tracks[0].notes:
        if length >= 4:  # A shorter one is blurred by the note before it.
            heard = mono[round(start * piece.semiquaver * RATE) :][: len(at)] * np.hanning(len(at))
            flat, true, sharp = (
                abs(np.sum(heard * np.exp(2j * np.pi * pitch * 2 ** (off / 12) * at)))
                for off in (-1, 0, 1)
            )
            assert true > max(flat, sharp), start


def assert_is_made_by(cue, wave):
    """Vorbis keeps the loudness of noise and not its samples, so the two are only much alike."""
    made = cue.sound()
    assert np.corrcoef(wave.ravel(), made.ravel())[0, 1] > 0.8
    assert studio.greatest_loudness(wave) == pytest.approx(cue.loudness, abs=0.5)


def test_each_place_has_its_own_key_and_daybreak_comes_home_to_the_first():
    assert len({PLACES[name].key for name in PLAYED}) == len(PLAYED)
    assert PLACES["daybreak"].key == PLACES["meadow"].key


@every_place
def test_a_score_keeps_to_its_key_and_its_layers_and_effects_to_its_scale(name):
    piece = PLACES[name]
    key, scale = classes_in(piece.key), classes_in(piece.scale)
    assert scale < classes_played(piece.tracks) == key
    for layer in piece.layers.values():
        assert classes_played(layer.tracks) <= scale
    for cue in effects_of(piece).values():
        assert classes_played(cue.tracks) <= scale | classes_in(piece.key.split()[0])


@every_place
def test_every_tune_has_the_motif(name):
    def has_motif(track):
        line = [semitone(note.pitch) for note in track.notes]
        return any(
            tuple(np.subtract(line[at : at + 5], line[at])) == MOTIF for at in range(len(line))
        )

    assert any(map(has_motif, PLACES[name].tracks))


def test_only_daybreak_ends_on_its_home_chord_with_the_motifs_last_note():
    def ends_at_home(piece):
        last = max(piece.tracks[1].notes, key=lambda note: note.start)
        ends = {semitone(pitch) % 12 for pitch in (last.pitch, piece.sheet.chords[-1][0])}
        return ends == classes_in(piece.key.split()[0]) and last.length >= piece.sheet.bar

    assert [name for name, piece in PLACES.items() if ends_at_home(piece)] == ["daybreak"]
    ending = [semitone(note.pitch) for note in PLACES["daybreak"].tracks[1].notes[-5:]]
    assert tuple(np.subtract(ending, ending[0])) == MOTIF


def test_each_loop_is_whole_bars_at_the_tempo_of_its_place():
    declared = [each for _, each in presentations_of(world_of(journey()).schedule) if each.tune]
    assert {each.tune for each in declared} == set(PLACES)
    for each in declared:
        piece, tune = PLACES[each.tune], load_tune(f"journey.{each.tune}")
        bar_frames = piece.sheet.bar / 4 * 60 / each.tempo * RATE
        bars = len(piece.sheet.bars)
        assert check_sound(tune.sound).frames == round(bars * bar_frames)
        assert tune.check() > (30 if each.tune == "daybreak" else 55)
        for layer, path in tune.layers.items():
            assert check_sound(path).frames == round(piece.layers[layer].bars * bar_frames)
            assert bars % piece.layers[layer].bars == 0


@every_place
def test_a_tunes_file_is_what_the_generator_writes(name):
    piece, tune = PLACES[name], load_tune(f"journey.{name}")
    assert (TUNES / f"{name}.toml").read_text() == make_journey_music.tune_text(name, piece)
    assert (tune.scale, [*tune.layers]) == (read_scale(piece.scale), [*LAYERS] * (name in PLAYED))


@pytest.mark.sampled(1)
@every_place
def test_a_tune_is_heard_in_its_key_at_the_level_of_the_default_and_never_clips(name):
    piece, tune = PLACES[name], loop(name)
    layers = [loop(f"{name}-{layer}") for layer in piece.layers]
    assert set(power_by_class(tune).argsort()[-7:]) == classes_in(piece.key)
    assert_melody_is_heard(piece, tune)
    assert studio.loudness(tune) == pytest.approx(-18.5, abs=0.2)
    for wave in (tune, *layers):
        steps = abs(np.diff(wave.take(range(-64, 64), axis=1, mode="wrap"))).max(axis=0)
        assert steps[63] <= 1.2 * np.delete(steps, 63).max()
    if layers:
        full = tune + sum(each.take(range(tune.shape[1]), 1, mode="wrap") for each in layers)
        assert studio.loudness(full) == pytest.approx(-15.6, abs=0.5)
        assert abs(full).max() < studio.gain_of(-1)


def test_the_default_tune_is_within_a_decibel_of_that_level():
    like = decode_sound(TUNES / "drop.ogg")
    default = as_wave(decode_sound(load_tune(DEFAULT_TUNE).sound, like).samples)
    assert studio.loudness(default) == pytest.approx(-18.5, abs=1)


def test_the_meter_gives_the_standards_figure_for_its_test_tone():
    tone = studio.gain_of(-23) * np.sin(2 * np.pi * 1000 * studio.times(2))
    assert studio.loudness(np.array([tone, tone])) == pytest.approx(-23, abs=0.1)


def test_neon_rains_beat_stands_out_even_on_a_speaker_with_no_bass():
    power = studio.filtered(loop("city").sum(axis=0), 400, 12_000) ** 2
    eighths = np.arange(len(power)) * 8 * PLACES["city"].tempo // (60 * RATE) % 8
    on_the_beat, *others = np.bincount(eighths, power)
    assert on_the_beat > 1.4 * max(others)


@pytest.mark.sampled(2)
@every_played_place
def test_each_effect_is_heard_in_the_key_and_each_step_is_a_note_of_the_scale(name):
    piece, tune = PLACES[name], load_tune(f"journey.{name}")
    scale = piece.scale.split()
    for effect, cue in effects_of(piece).items():
        steps = {n: as_wave(each._data) for n, each in decode_effect_of(tune, effect).items()}
        assert_is_made_by(cue, steps[0])
        assert [*steps] == [*SCALE_STEPS.get(effect, [0])]
        for step, wave in steps.items():
            notes = scale[step % 5] if effect in SCALE_STEPS else piece.key
            assert power_by_class(wave).argmax() in classes_in(notes), effect
            assert abs(wave[:, -8:]).max() < 0.002  # Or its end would click.


@pytest.mark.parametrize("name", TWISTS)
def test_a_twists_sound_is_in_the_scale_of_its_place_and_is_what_the_generator_makes(name):
    piece, cue = TWISTS[name]
    assert classes_played(cue.tracks) <= (classes_in(piece.scale) if piece else set())
    assert_is_made_by(cue, as_wave(decode_sound(ASSETS / f"{name}.ogg").samples))


def test_the_sound_is_small_and_every_file_is_used():
    used = itertools.chain(*(load_tune(f"journey.{name}").sounds for name in PLACES))
    files = {*used, *(ASSETS / f"{name}.ogg" for name in TWISTS)}
    assert files == set(BUNDLE.glob("*/*.ogg"))
    assert sum(path.stat().st_size for path in files) <= 4_500_000


def test_the_generator_names_an_unknown_place():
    with pytest.raises(SystemExit, match=r"no place 'moor'\. Choose from: meadow, dunes"):
        make_journey_music.main(["moor"])
