"""Plays effects and music. With no sound card it does nothing, and says nothing."""

import functools
import time

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
import pyglet.media
from pyglet.media.exceptions import MediaException

from tetris_ecs.files.places import resources

MOST_VOICES = 16  # pyglet raises at the 257th, and the ear gives up long before.


@functools.cache
def _source(name: str) -> pyglet.media.Source:
    return pyglet.media.load(str(resources() / "sounds" / f"{name}.wav"), streaming=False)


class Speaker:
    def __init__(self) -> None:
        self.effects_volume = 0.0
        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
        self._works = driver is not None and "Silent" not in type(driver).__name__
        self._voices: list[tuple[float, pyglet.media.Player]] = []  # With the time that each ends.
        self._music: pyglet.media.Player | None = None

    def play(self, name: str) -> None:
        if not self._works or not self.effects_volume:
            return
        now = time.monotonic()
        while self._voices and (self._voices[0][0] < now or len(self._voices) >= MOST_VOICES):
            self._voices.pop(0)[1].delete()
        voice = self._start(name, self.effects_volume)
        self._voices.append((now + (_source(name).duration or 0) + 0.5, voice))

    def music(self, volume: float) -> None:
        """At 0 it waits where it is."""
        if self._music is None:
            if volume and self._works:
                self._music = self._start("music", volume, loop=True)
        elif not volume:
            if self._music.playing:
                self._music.pause()
        elif not self._music.playing or self._music.volume != volume**2:
            self._music.volume = volume**2
            self._music.play()

    def _start(self, name: str, volume: float, *, loop: bool = False) -> pyglet.media.Player:
        player = pyglet.media.Player()
        player.volume, player.loop = volume**2, loop  # Squared, so that the steps sound even.
        try:
            player.queue(_source(name))
            player.play()
        except (MediaException, OSError):  # The device has gone.
            self._works = False
        return player

    def close(self) -> None:
        for player in [voice for _, voice in self._voices] + [self._music]:
            if player is not None:
                player.delete()
        self._voices, self._music = [], None
