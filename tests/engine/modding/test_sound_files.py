"""Sound files: what is played, and what is refused before the decoder sees it."""

import io
import random

import numpy as np
import pytest
import soundfile

from tests.support import python, silence
from tetris_ecs import Game, TetrisError
from tetris_ecs.content.files.folders import resources
from tetris_ecs.engine.modding import sound_files
from tetris_ecs.engine.modding.sound_files import check_sound, decode_sound

OGG = (resources() / "sounds" / "fanfare.ogg").read_bytes()


def encoded(format, subtype, channels=1, rate=8000, frames=801):
    wave = np.sin(np.arange(frames) / 5).repeat(channels).reshape(-1, channels) / 2
    soundfile.write(data := io.BytesIO(), wave, rate, subtype, format=format)
    return data.getvalue()


@pytest.mark.parametrize("form", [("OGG", "VORBIS"), ("WAV", "PCM_16"), ("WAV", "PCM_U8")])
@pytest.mark.parametrize("channels", [1, 2])
def test_a_sound_decodes_to_its_exact_length_whatever_its_name(write, form, channels):
    path = write("é 音.ogg", encoded(*form, channels, 44_100))
    sound = decode_sound(path)
    assert (
        check_sound(path) == (*sound[:2], len(sound.samples) / channels) == (channels, 44_100, 801)
    )
    assert np.corrcoef(sound.samples[::channels], np.sin(np.arange(801) / 5))[0, 1] > 0.99


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: encoded("MP3", "MPEG_LAYER_III"), "it is an MP3"),
        (lambda: encoded("OGG", "OPUS"), "it is Ogg Opus"),
        (lambda: encoded("FLAC", "PCM_16"), "neither Ogg Vorbis nor WAV"),
        (lambda: encoded("WAV", "PCM_24"), "24 bits"),
        (lambda: encoded("WAV", "FLOAT"), "unusual kind of WAV"),
        (lambda: encoded("OGG", "VORBIS", channels=6), "6 channels"),
        (lambda: encoded("WAV", "PCM_16", rate=1), "limit of 10 minutes"),
        (lambda: OGG[:-1], "cut short"),
        (lambda: OGG[: OGG.rindex(b"OggS")], "cut short"),
        (lambda: silence(0), "it is empty"),
        (lambda: b"", "neither"),
    ],
)
def test_a_file_that_cannot_be_played_is_refused_with_the_cause(write, make, words):
    with pytest.raises(TetrisError, match=f"a.ogg cannot be played: .*{words}"):
        check_sound(write("a.ogg", make()))


def test_a_large_file_is_refused(write, monkeypatch):
    monkeypatch.setattr(sound_files, "MOST_SOUND_BYTES", len(OGG) - 1)
    with pytest.raises(TetrisError, match="larger than the limit"):
        check_sound(write("a.ogg", OGG))


@pytest.mark.slow
def test_any_changed_bit_of_an_ogg_is_found(write):
    dice = random.Random(1)
    for place in [*range(60), *dice.sample(range(len(OGG)), 60)]:
        damaged = bytearray(OGG)
        damaged[place] ^= 1 << dice.randrange(8)
        with pytest.raises(TetrisError, match="cannot be played"):
            check_sound(write("a.ogg", bytes(damaged)))


def test_a_mod_takes_an_ogg_and_refuses_a_damaged_one(mod_file, write):
    write("home/assets/pop.ogg", OGG)
    write("home/assets/bad.ogg", OGG[:5000])
    Game(mods=[mod_file('mod.sound("pop.ogg")')])
    with pytest.raises(TetrisError, match=r"line 3: .*bad.ogg cannot be played"):
        Game(mods=[mod_file('mod.sound("bad.ogg")', "other")])


@pytest.mark.slow
def test_a_game_with_sounds_and_no_window_never_imports_the_decoder():
    code = (
        "import sys, tetris_ecs; tetris_ecs.Game(mode='pairs'); print('miniaudio' in sys.modules)"
    )
    assert python("-c", code).stdout.strip() == "False"
