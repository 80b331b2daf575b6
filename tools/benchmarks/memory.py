"""Whether memory stays flat: Python's own, and the GPU's objects."""

import gc
import sys
import tracemalloc
from collections.abc import Callable, Iterator

from tools.benchmarks.frames import STAGE, WINDOW, frame, show
from tools.benchmarks.measuring import Row

# isort: split
from pyglet import gl

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.app.screens.solo.play import PlayScreen
from tetris_ecs.content.setups import recipe_for


def _in_use() -> tuple[int, int]:
    gc.collect()
    WINDOW.ctx.gc()
    made, freed = WINDOW.ctx.stats.texture
    return tracemalloc.get_traced_memory()[0], made - freed


def _growth(work: str, part: Callable[[], int]) -> Row:
    """Over four parts, after two more that fill the caches. Each gives its replay's bytes."""
    tracemalloc.start()
    replay_before = [part() for _ in range(2)][-1]
    before, textures = _in_use()
    replay = [part() for _ in range(4)][-1]
    after, textures_after = _in_use()
    tracemalloc.stop()
    grown, more = (after - before - replay + replay_before) / 1024, textures_after - textures
    measured = f"{grown:+.0f} KiB, {more:+} textures"
    return Row(work, measured)


def rows() -> Iterator[Row]:
    screen = show(PlayScreen(STAGE, recipe_for(mode="zen", seed=1)))
    pilot = Pilot(screen.game, "normal")

    def quarter_of_an_hour() -> int:
        for tick in range(54_000):
            pilot.play()
            screen.game.tick()
            if not tick % 60:
                frame()
        recording = screen.game.recording
        assert recording is not None
        return sum(
            map(
                sys.getsizeof,
                (
                    recording.inputs,
                    recording.tick_hashes,
                    recording.checksums,
                    *recording.checksums,
                ),
            )
        )

    def fifty_restarts() -> int:
        for _ in range(50):
            old_game = screen.game
            for key in ("r", "left", "space", "space"):
                STAGE.press(key)
                STAGE.release(key)
                frame()
            assert screen.game is not old_game
        return 0

    WINDOW.ctx.enable(gl.GL_RASTERIZER_DISCARD)  # Nobody looks, and it would take minutes.
    yield _growth("Memory over an hour of play, apart from the replay", quarter_of_an_hour)
    screen.restart()  # A tap of the key does not throw away a game as long as that one.
    yield _growth("Memory over 200 restarts", fifty_restarts)
    WINDOW.ctx.disable(gl.GL_RASTERIZER_DISCARD)
