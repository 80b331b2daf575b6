"""A tune's own effects, judged by the pitch of what the speaker starts."""

import numpy as np
import pytest
import soundfile

from tests.user import at_title, playing
from tetris_ecs.content.tunes import load_tune

RATE, A4 = 16_000, 440
TUNE = """
sound = "a.wav"
scale = "A C D E G"
[effects]
shift = "a.wav"
turn = "a.wav"
combo = "a.wav"
hold = "b.wav"
count = "b.wav"
menu = "b.wav"
"""


@pytest.fixture
def tune(write):
    path = write("home/tunes/a.toml", TUNE)
    for name, pitch in (("a", A4), ("b", 2 * A4)):
        wave = 0.5 * np.sin(np.arange(RATE // 2) * 2 * np.pi * pitch / RATE)
        soundfile.write(path.with_name(f"{name}.wav"), wave, RATE)
    return load_tune("a")


@pytest.fixture
def heard(loud, tune, monkeypatch):
    """The semitones above A4 of each of the tune's effects as it starts. A built-in one is None."""

    def start(effect):
        if effect.audio_format.sample_rate != RATE:
            return notes.append(None)
        spectrum = abs(np.fft.rfft(np.frombuffer(effect._data, np.int16), 4 * RATE))
        return notes.append(round(12 * np.log2(spectrum.argmax() / 4 / A4), 1))

    notes = []
    monkeypatch.setattr(loud, "_start", start)
    loud.use_effects_of(tune)
    return notes


@pytest.fixture
def play(user, heard):
    """Starts a game with the test's tune as the player's. It is heard from its first key."""

    def start(**options):
        user.stage.change(tune="a")
        playing(user, **options)
        heard.clear()

    return start


def test_a_shift_follows_the_column_up_and_down_the_scale(user, play, heard):
    play(queue="T")
    user.tap("left left left right right right right right right right")
    assert heard == [-2, -5, -7, -5, -2, 0, 3, 5, 7, 10]


def test_a_wide_board_spreads_the_same_notes_over_its_columns(user, play, heard):
    play(queue="T", size=(20, 20))
    user.tap(" ".join(["right"] * 9))
    assert heard == [3, 3, 5, 5, 7, 7, 10, 10, 12]


def test_a_turn_follows_the_rotation(user, play, heard):
    play(queue="T")
    user.tap("x x x x z")
    assert heard == [3, 5, 7, 0, 7]


def test_a_combo_climbs_from_its_second_clear(user, play, heard):
    play(queue="IIIII", board=["XXX....XXX"] * 4 + ["XXXXXXXXX."])
    user.tap("space space space space")
    assert [note for note in heard if note is not None] == [0, 3, 5]


@pytest.mark.parametrize("music_volume", [0, 0.4])
def test_a_games_own_effects_last_from_its_first_count_until_it_is_left(
    user, loud, heard, write, music_volume
):
    write("home/modes/mine.toml", 'tune = "a"')
    at_title(user).stage.change(music_volume=music_volume)
    playing(user, mode="mine", countdown=3)
    assert heard == [12]
    user.tap("escape down")
    assert heard == [12, 12]
    user.stage.back_to(user.stage.screens[0])
    user.frame()
    user.tap("down")
    assert heard == [12, 12, None]


def test_the_players_tune_leaves_the_menus_their_own_effects(user, heard):
    user.stage.change(tune="a")
    at_title(user).tap("down")
    assert heard == [None]


def test_a_combo_stays_on_its_highest_note(loud, heard):
    for step in (7, 8, 50):
        loud.play_note("combo", step)
    assert heard == [17, 17, 17]


def test_the_built_in_effects_fill_the_gaps_and_come_back(loud, heard):
    loud.play("hold"), loud.play("lock")
    loud.use_effects_of(None)
    loud.play("hold"), loud.play_note("shift", 2), loud.play_note("combo", 2)
    assert heard == [12, None, None, None]


def test_without_a_scale_an_effect_keeps_its_pitch(loud, heard, tune):
    loud.use_effects_of(tune._replace(scale=()))
    loud.play_note("shift", 3)
    assert heard == [0]


def test_effects_are_decoded_once_and_before_they_are_played(loud, decoder, tune):
    decoder.is_busy = True
    for _ in range(3):
        loud.use_effects_of(load_tune("a"))
    assert len(decoder.jobs) == len(tune.effects)
    decoder.finish()
    loud.play_note("shift", -3)
    assert (len(loud._voices), decoder.jobs) == (1, [])


def test_the_built_in_effect_stands_in_for_a_damaged_one(loud, heard, tune):
    tune.sound.write_bytes(b"RIFF")
    loud.use_effects_of(tune._replace(versions=()))
    loud.play_note("shift", 1), loud.play_note("combo", 1), loud.play("hold")
    assert heard == [None, 12]


def test_nothing_is_heard_with_the_sounds_turned_off(loud, heard):
    loud.effects_volume = 0
    loud.play("hold"), loud.play_note("shift", 1)
    assert heard == []
