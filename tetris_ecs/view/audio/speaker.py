"""Plays sound effects and music. With no sound card it does nothing, and reports no error."""

import contextlib
import functools
import time
from collections.abc import Iterator
from pathlib import Path
from typing import cast

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
import pyglet.media
from pyglet.media.codecs.wave import WaveDecoder
from pyglet.media.exceptions import MediaException
from pyglet.util import DecodeException

from tetris_ecs.content.files.folders import resources
from tetris_ecs.view.audio.music import DEFAULT_TUNE, TUNES, TuneMix

MOST_VOICES = 16  # pyglet raises at the 257th, and the ear gives up long before.
RETRY_SECONDS = 2
# When Windows loses its last device, pyglet sets its engine to None and forgets its voices.
_DEVICE_ERRORS = (MediaException, OSError, AttributeError, KeyError)


def _source(name: str | Path) -> pyglet.media.Source:
    """A built-in sound by its name, or a mod's by its path. A mod's is reloaded if it is edited."""
    if isinstance(name, str):
        return _loaded(resources() / "sounds" / f"{name}.wav", 0)
    return _loaded(name, name.stat().st_mtime_ns)


@functools.lru_cache(maxsize=128)
def _loaded(path: Path, version: int) -> pyglet.media.Source:
    return pyglet.media.load(str(path), streaming=False, decoder=WaveDecoder())


class Speaker:
    """The sound output: music, and a few effects at a time. The oldest effect gives way."""

    def __init__(self) -> None:
        self.effects_volume = 0.0
        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
        self._works = driver is not None and "Silent" not in type(driver).__name__
        self._silent_until = 0.0
        self._voices: list[tuple[float, pyglet.media.Player]] = []  # With the time that each ends.
        self._music: pyglet.media.Player | None = None
        self._tune = DEFAULT_TUNE

    def play(self, name: str | Path) -> None:
        now = time.monotonic()
        if not self._works or now < self._silent_until or not self.effects_volume:
            return
        try:
            source = _source(name)
        except (OSError, EOFError, DecodeException):  # A mod's file has gone since it was checked.
            return
        with self._device():
            while self._voices and (self._voices[0][0] < now or len(self._voices) >= MOST_VOICES):
                self._voices.pop(0)[1].delete()
            voice = _player(source, self.effects_volume)
            self._voices.append((now + (source.duration or 0) + 0.5, voice))
            voice.play()

    def music(self, volume: float, tune: str = DEFAULT_TUNE, danger: float = 0.0) -> None:
        """Play a tune, or pause it at volume 0. `danger`, from 0 to 1, brings in drums and bass.

        A change of tune starts from the beginning. A tune that is not in `TUNES` is the default
        one.
        """
        if not self._works or time.monotonic() < self._silent_until:
            return
        with self._device():
            if not volume:
                if self._music is not None and self._music.playing:
                    self._music.pause()
                return
            player = self._music_player(tune if tune in TUNES else DEFAULT_TUNE)
            mix = cast(TuneMix, player.source)
            mix.danger = round(danger, 2)  # An alarm that eases away never quite reaches 0.
            if not player.playing and abs(mix.level - mix.danger) > 0.5:
                player.seek(player.time)  # Or a new game would start with the last one's drums.
            if not player.playing or player.volume != volume**2:
                player.volume = volume**2
                player.play()

    def _music_player(self, tune: str) -> pyglet.media.Player:
        if self._music is not None and self._tune != tune:
            self._music.pause()
            self._music.delete()
            self._music = None
        if self._music is None:
            self._tune, self._music = tune, _player(TuneMix(tune), 0, loop=True)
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
        self._voices, self._music = [], None


def _player(
    source: pyglet.media.Source, volume: float, *, loop: bool = False
) -> pyglet.media.Player:
    player = pyglet.media.Player()
    player.volume, player.loop = volume**2, loop  # Squared, so that the steps sound even.
    player.queue(source)
    return player
