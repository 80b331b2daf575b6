"""Plays sound effects and music. With no sound card it does nothing, and reports no error."""

import contextlib
import functools
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import cast

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
import pyglet.media
from pyglet.media.codecs.base import AudioFormat, StaticSource
from pyglet.media.exceptions import MediaException

from tetris_ecs.content.files.folders import resources
from tetris_ecs.content.tunes import SOUND_SUFFIX, Tune
from tetris_ecs.engine.modding.sound_files import decode_sound
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.audio.follower import ClockFollower, Correction
from tetris_ecs.view.audio.music import TuneMix

MOST_VOICES = 16  # pyglet raises at the 257th, and the ear gives up long before.
RETRY_SECONDS = 2
# When Windows loses its last device, pyglet sets its engine to None and forgets its voices.
_DEVICE_ERRORS = (MediaException, OSError, AttributeError, KeyError)


# Decoding is done beside the frames. Effects have their own thread, so that none waits for a tune.
_effect_decoder = ThreadPoolExecutor(1, "effect decoder")
_tune_decoder = ThreadPoolExecutor(1, "tune decoder")


class Effect(StaticSource):
    """A sound file that has been decoded, which any number of players can play at once."""

    def __init__(self, path: Path) -> None:
        channels, rate, samples = decode_sound(path)
        self.audio_format = AudioFormat(channels, 16, rate)  # type: ignore[assignment]
        # What `StaticSource` would read out of another source, a copy at a time.
        self._data = samples.tobytes()  # type: ignore[assignment]
        self._duration = len(samples) / channels / rate  # type: ignore[assignment]


def _effect(name: str | Path) -> Future[Effect]:
    """A built-in sound by its name, or a mod's by its path. A mod's is reloaded if it is edited."""
    if isinstance(name, str):
        return _decoded(resources() / "sounds" / f"{name}{SOUND_SUFFIX}", 0)
    return _decoded(name, name.stat().st_mtime_ns)


@functools.lru_cache(maxsize=128)
def _decoded(path: Path, version: int) -> Future[Effect]:
    return _effect_decoder.submit(Effect, path)


class Speaker:
    """The sound output: music, and a few effects at a time. The oldest effect gives way."""

    def __init__(self) -> None:
        self.effects_volume = 0.0
        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
        self._works = driver is not None and "Silent" not in type(driver).__name__
        self._silent_until = 0.0
        self._voices: list[tuple[float, pyglet.media.Player]] = []  # With the time that each ends.
        self._waiting: list[Future[Effect]] = []  # Effects that are due, and are not decoded yet.
        self._music: pyglet.media.Player | None = None
        self._mix: tuple[Tune, Future[TuneMix]] | None = None
        self._follower = ClockFollower()
        self._has_preloaded = False

    @property
    def _is_on(self) -> bool:
        return self._works and time.monotonic() >= self._silent_until

    def play(self, name: str | Path) -> None:
        """Play an effect. The first time that a mod's is played, it may be a frame late."""
        if self._is_on and self.effects_volume:
            with contextlib.suppress(OSError):  # A mod's file has gone since it was checked.
                self._waiting = [*self._waiting[1 - MOST_VOICES :], _effect(name)]
            self.update()

    def update(self) -> None:
        """Start each effect that has been decoded. Called in every frame."""
        if self._works and not self._has_preloaded:  # Only once the first frame is under way.
            self._has_preloaded = True
            for path in (resources() / "sounds").glob(f"*{SOUND_SUFFIX}"):
                _effect(path.stem)
        due, self._waiting = self._waiting, []
        for effect in due:
            if not effect.done():
                self._waiting.append(effect)
            elif self._is_on:
                with contextlib.suppress(TetrisError):  # It has been damaged since it was checked.
                    self._start(effect.result())

    def _start(self, effect: Effect) -> None:
        now = time.monotonic()
        with self._device():
            while self._voices and (self._voices[0][0] < now or len(self._voices) >= MOST_VOICES):
                self._voices.pop(0)[1].delete()
            voice = _player(effect, self.effects_volume)
            self._voices.append((now + (effect.duration or 0) + 0.5, voice))
            voice.play()

    def music(
        self,
        volume: float,
        tune: Tune,
        danger: float = 0.0,
        game_time: float | None = None,
        passed: float = 0.0,
    ) -> None:
        """Play a tune for this frame, which has lasted `passed` seconds.

        It keeps in step with `game_time`, if that is given. Otherwise it goes on from where it was,
        and a new tune from its start. `danger`, from 0 to 1, brings in its danger layer. A tune is
        silent until it has been decoded, and one that cannot be is refused.
        """
        if not self._is_on:
            return
        with self._device():
            if (player := self._music_player(tune)) is None:
                return
            mix = cast(TuneMix, player.source)
            mix.danger = round(danger, 2)  # An alarm that eases away never quite reaches 0.
            if game_time is not None:
                tune_time = player.time if player.playing else None
                correction = self._follower.correction(game_time, tune_time, passed)
                if correction is Correction.WAIT:
                    self.stop_music()
                    return
                if correction is Correction.SEEK:
                    player.seek(game_time)
            elif not player.playing and abs(mix.level - mix.danger) > 0.5:
                player.seek(player.time)  # Or a new game would start with the last one's drums.
            if not player.playing or player.volume != volume**2:
                player.volume = volume**2
                player.play()

    def stop_music(self) -> None:
        """Pause the music. A game's own tune then waits until that game's time moves again."""
        if self._music is not None and self._music.playing:
            self._follower = ClockFollower()
            with self._device():
                self._music.pause()

    def _music_player(self, tune: Tune) -> pyglet.media.Player | None:
        """The player of this tune, or None while it is being decoded. No other tune is kept."""
        if self._mix is None or self._mix[0] != tune:
            if self._mix is not None:
                self._mix[1].cancel()
            self._mix = tune, _tune_decoder.submit(TuneMix, tune)
            self.stop_music()
            if self._music is not None:
                self._music.delete()
                self._music = None
        if self._music is None and self._mix[1].done():
            self._music = _player(self._mix[1].result(), 0, loop=True)
        return self._music

    @contextlib.contextmanager
    def _device(self) -> Iterator[None]:
        """Fall silent if the sound device turns out to have gone, and try again in a while."""
        try:
            yield
        except _DEVICE_ERRORS:
            self.close()
            self._silent_until = time.monotonic() + RETRY_SECONDS

    def close(self) -> None:
        for player in filter(None, [*(voice for _, voice in self._voices), self._music]):
            for step in (player.pause, player.delete):  # Paused, or a new device would restart it.
                with contextlib.suppress(*_DEVICE_ERRORS):
                    step()
        self._voices, self._waiting, self._music = [], [], None


def _player(
    source: pyglet.media.Source, volume: float, *, loop: bool = False
) -> pyglet.media.Player:
    player = pyglet.media.Player()
    player.volume, player.loop = volume**2, loop  # Squared, so that the steps sound even.
    player.queue(source)
    return player
