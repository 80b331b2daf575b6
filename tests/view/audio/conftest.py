from concurrent.futures import Future

import pytest

from tetris_ecs import TetrisError


class Decoder:
    """Stands in for the speaker's threads. It works at once, unless `is_busy` is set."""

    def __init__(self):
        self.is_busy, self.jobs = False, []

    def submit(self, work, *given):
        self.jobs.append((future := Future(), work, given))
        if not self.is_busy:
            self.finish()
        return future

    def finish(self):
        while self.jobs:
            future, work, given = self.jobs.pop()
            try:
                future.set_result(work(*given))
            except TetrisError as error:
                future.set_exception(error)


@pytest.fixture
def decoder(monkeypatch):
    decoder = Decoder()
    for name in ("_effect_decoder", "_tune_decoder"):
        monkeypatch.setattr(f"tetris_ecs.view.audio.speaker.{name}", decoder)
    yield decoder
    decoder.finish()


@pytest.fixture
def loud(user, decoder):
    """The user's speaker, which plays on pyglet's silent driver as it would on a sound card."""
    loud = user.stage.speaker
    loud._works = loud._has_preloaded = True
    loud.effects_volume = 1
    return loud
