"""Plays sound effects and music. With no sound card it does nothing, and reports no error."""

import bisect
import contextlib
import functools
import time
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import arcade  # noqa: F401  # It sets the options that keep pyglet from opening a window.
import pyglet.media
from pyglet.media.exceptions import MediaException

from tetris_ecs.content.tunes import BUILT_IN_EFFECTS, Tune
from tetris_ecs.rules.errors import TetrisError
from tetris_ecs.view.audio.effects import (
    Effect,
    Pitches,
    built_in_path,
    decode_effect,
    decode_effect_of,
    nearest,
)
from tetris_ecs.view.audio.follower import ClockFollower, Correction
from tetris_ecs.view.audio.music import TuneMix

MOST_VOICES = 16  # pyglet raises at the 257th, and the ear gives up long before.
RETRY_SECONDS = 2
FADE_SECONDS = 1.5  # For which a tune is still heard under the one that has taken its place.
# When Windows loses its last device, pyglet sets its engine to None and forgets its voices.
_DEVICE_ERRORS = (MediaException, OSError, AttributeError, KeyError)


# Decoding is done beside the frames. Effects have their own thread, so that none waits for a tune.
_effect_decoder = ThreadPoolExecutor(1, "effect decoder")
_tune_decoder = ThreadPoolExecutor(1, "tune decoder")


def _effect(name: str | Path) -> Future[Pitches]:
    """A built-in sound by its name, or a mod's by its path. A mod's is reloaded if it is edited."""
    if isinstance(name, str):
        return _decoded(built_in_path(name), 0)
    return _decoded(name, name.stat().st_mtime_ns)


@functools.lru_cache(maxsize=128)
def _decoded(path: Path, version: int) -> Future[Pitches]:
    return _effect_decoder.submit(decode_effect, path)


@dataclass
class FadingTune:
    """The player of a tune that has been replaced, and the time that it has left."""

    player: pyglet.media.Player
    seconds_left: float = FADE_SECONDS


class Speaker:
    """The sound output: music, and a few effects at a time. The one nearest its end gives way."""

    def __init__(self) -> None:
        self.effects_volume = 0.0
        driver = pyglet.media.get_audio_driver()  # type: ignore[no-untyped-call]
        self._works = driver is not None and "Silent" not in type(driver).__name__
        self._silent_until = 0.0
        self._voices: list[tuple[float, pyglet.media.Player]] = []  # With the time that each ends.
        # Effects that are due and are not decoded yet, each with its step of the scale.
        self._waiting: list[tuple[Future[Pitches], int]] = []
        self._effects_tune: Tune | None = None
        self._tune_effects: dict[str, Future[Pitches]] = {}
        self._fading: list[FadingTune] = []
        self._music: pyglet.media.Player | None = None
        self._mix: tuple[Tune, Future[TuneMix]] | None = None
        self._next_mix: tuple[Tune, Future[TuneMix]] | None = None
        self._follower = ClockFollower()
        self._has_preloaded = False

    @property
    def _is_on(self) -> bool:
        return self._works and time.monotonic() >= self._silent_until

    def use_effects_of(self, tune: Tune | None) -> None:
        """Play this tune's effects in place of the built-in ones. It may be called in every frame.

        They are all decoded now, so that none is late when it is first played.
        """
        if self._works and tune != self._effects_tune:
            self._effects_tune = tune
            self._tune_effects = {}
            if tune is not None:
                for name in tune.effects:
                    self._tune_effects[name] = _effect_decoder.submit(decode_effect_of, tune, name)

    def play(self, name: str | Path) -> None:
        """Play an effect. The first time that a mod's is played, it may be a frame late."""
        if isinstance(name, str) and name in self._tune_effects:
            self.play_note(name, 0)
        elif self._is_on and self.effects_volume:
            with contextlib.suppress(OSError):  # A mod's file has gone since it was checked.
                self._queue(_effect(name), 0)

    def play_note(self, name: str, step: int) -> None:
        """Play an effect so many steps up the tune's scale. With no scale, it has its own pitch."""
        if name not in self._tune_effects:
            if name in BUILT_IN_EFFECTS:
                self.play(name)
        elif self._is_on and self.effects_volume:
            self._queue(self._tune_effects[name], step)

    def _queue(self, effect: Future[Pitches], step: int) -> None:
        self._waiting = [*self._waiting[1 - MOST_VOICES :], (effect, step)]
        self.update()

    def update(self) -> None:
        """Start each effect that has been decoded. Called in every frame."""
        if self._works and not self._has_preloaded:  # Only once the first frame is under way.
            self._has_preloaded = True
            for name in BUILT_IN_EFFECTS:
                _effect(name)
        due, self._waiting = self._waiting, []
        for effect, step in due:
            if not effect.done():
                self._waiting.append((effect, step))
            elif self._is_on:
                with contextlib.suppress(TetrisError):  # It has been damaged since it was checked.
                    self._start(nearest(effect.result(), step))

    def _start(self, effect: Effect) -> None:
        now = time.monotonic()
        with self._device():
            while self._voices and (self._voices[0][0] < now or len(self._voices) >= MOST_VOICES):
                self._voices.pop(0)[1].delete()
            voice = _player(effect, self.effects_volume)
            # In order of their ends, so that a run of shifts cannot cut a long chord short.
            end = now + (effect.duration or 0) + 0.5
            bisect.insort(self._voices, (end, voice), key=lambda each: each[0])
            voice.play()

    def music(
        self,
        volume: float,
        tune: Tune,
        danger: float = 0.0,
        game_time: float | None = None,
        passed: float = 0.0,
        energy: float = 0.0,
    ) -> None:
        """Play a tune for this frame, which has lasted `passed` seconds.

        It keeps in step with `game_time`, if that is given. Otherwise it goes on from where it was,
        and a new tune from its start, while the last one fades out. `danger` and `energy`, from 0
        to 1, bring in its layers. A tune is silent until it has been decoded, and one that cannot
        be is refused.
        """
        if not self._is_on:
            return
        with self._device():
            self._fade(volume, passed)
            if (player := self._music_player(tune)) is None:
                return
            mix = cast(TuneMix, player.source)
            if self._fading and not player.playing:
                danger = energy = 0  # A player's first second is mixed in the frame.
            mix.drive(danger=danger, energy=energy)
            if game_time is not None:
                tune_time = player.time if player.playing else None
                correction = self._follower.correction(game_time, tune_time, passed)
                if correction is Correction.WAIT:
                    if player.playing:  # A tune that has yet to start lets the last one fade.
                        self.stop_music()
                    return
                if correction is Correction.SEEK:
                    mix.enters_softly = True
                    player.seek(game_time)
            elif not player.playing and mix.is_stale:
                player.seek(player.time)  # Or a new game would start with the last one's drums.
            if not player.playing or player.volume != volume**2:
                player.volume = volume**2
                player.play()

    def prepare(self, tune: Tune) -> None:
        """Decode the tune that is likely to be next, so that it can start on its first note."""
        if self._works and all(tune != each[0] for each in (self._mix, self._next_mix) if each):
            self._next_mix = tune, _tune_decoder.submit(TuneMix, tune)

    def _fade(self, volume: float, passed: float) -> None:
        """Turn down each tune that has been replaced, and let go of those that are silent."""
        for fading in self._fading[:]:
            fading.seconds_left -= passed
            if fading.seconds_left > 0:
                fading.player.volume = volume**2 * fading.seconds_left / FADE_SECONDS
            else:
                self._fading.remove(fading)
                _discard(fading.player)

    def fade_out(self, volume: float, passed: float) -> None:
        """Turn the music down from this volume, and then pause it. Called in each frame."""
        step = volume**2 * passed / FADE_SECONDS
        if self._music is None or not self._music.playing or self._music.volume <= step:
            self.stop_music()
            return
        with self._device():
            self._music.volume -= step
            self._fade(volume, passed)

    def stop_music(self) -> None:
        """Pause the music. A game's own tune then waits until that game's time moves again."""
        while self._fading:
            _discard(self._fading.pop().player)
        if self._music is not None and self._music.playing:
            self._follower = ClockFollower()
            with self._device():
                self._music.pause()

    def _music_player(self, tune: Tune) -> pyglet.media.Player | None:
        """The player of this tune, or None while it is being decoded. Any other fades out."""
        if self._mix is None or self._mix[0] != tune:
            if self._mix is not None:
                self._mix[1].cancel()
            if self._next_mix is not None and self._next_mix[0] == tune:
                self._mix, self._next_mix = self._next_mix, None
            else:
                self._mix = tune, _tune_decoder.submit(TuneMix, tune)
            self._follower = ClockFollower()
            if self._music is not None and self._music.playing:
                self._fading.append(FadingTune(self._music))
            elif self._music is not None:
                _discard(self._music)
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
        fading = [each.player for each in self._fading]
        for player in filter(None, [*(voice for _, voice in self._voices), *fading, self._music]):
            _discard(player)
        self._voices, self._waiting, self._fading, self._music = [], [], [], None


def _discard(player: pyglet.media.Player) -> None:
    for step in (player.pause, player.delete):  # Paused, or a new device would restart it.
        with contextlib.suppress(*_DEVICE_ERRORS):
            step()


def _player(
    source: pyglet.media.Source, volume: float, *, loop: bool = False
) -> pyglet.media.Player:
    player = pyglet.media.Player()
    player.volume, player.loop = volume**2, loop  # Squared, so that the steps sound even.
    player.queue(source)
    return player
