import struct
import wave

import pytest

from tests.user import playing
from tetris_ecs.view.audio import speaker
from tools import make_sounds

LONG = {make_sounds.FOLDER / f"{name}.wav" for name in (*make_sounds.MUSIC, "fanfare")}
EFFECTS = set(make_sounds.FOLDER.parent.rglob("*.wav")) - LONG


@pytest.mark.sampled(7)
@pytest.mark.parametrize("path", sorted(EFFECTS), ids=lambda path: path.stem)
def test_each_shipped_sound_is_what_the_generator_makes(path):
    with wave.open(str(path)) as file:
        shipped = struct.unpack(f"<{file.getnframes()}h", file.readframes(file.getnframes()))
    assert max(abs(a - b) for a, b in zip(shipped, make_sounds.render(path), strict=True)) <= 1
    assert speaker._source(path).duration < 1.5


def test_actions_have_their_own_sounds(user):
    heard = []
    user.stage.speaker.play = heard.append
    playing(user, queue="IT", board=["X.........", *["XXXXXXXXX."] * 4])
    user.tap("x right right right right space c")
    assert heard == ["turn", *["shift"] * 4, "drop", "lock", "clear4", "hold"]


def test_m_mutes_sounds_and_music(user):
    volumes = []
    user.stage.speaker.music = lambda volume, *_, **__: volumes.append(volume)
    playing(user)
    assert (user.stage.speaker.effects_volume, volumes[-1]) == (0.7, 0.4)
    user.tap("m")
    assert (user.stage.speaker.effects_volume, volumes[-1]) == (0, 0)


def test_the_voices_are_capped(user):
    loud = user.stage.speaker
    loud._works, loud.effects_volume = True, 1
    for _ in range(300):
        loud.play("win")
    assert len(loud._voices) == speaker.MOST_VOICES


def test_losing_the_sound_device_is_silence_until_there_is_one_again(user, monkeypatch):
    def gone(player):
        raise AttributeError("'NoneType' object has no attribute 'CreateSourceVoice'")

    loud = user.stage.speaker
    loud._works, loud.effects_volume = True, 1
    loud.play("win")
    loud.music(0.5)
    with monkeypatch.context() as unplugged:
        for name in ("play", "pause"):
            unplugged.setattr(speaker.pyglet.media.Player, name, gone)
        loud.music(0)
        loud.play("win")
        assert (loud._voices, loud._music) == ([], None)
    loud._silent_until -= speaker.RETRY_SECONDS
    loud.music(0.5)
    assert loud._music.playing
