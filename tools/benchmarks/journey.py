"""A frame at each of Journey's places: Python's time for it, and the GPU's for its scenery."""

import gc
import statistics
import time
from collections.abc import Iterator
from typing import NamedTuple

from pyglet import gl

from tetris_ecs.ai.pilot import Pilot
from tetris_ecs.content.setups import recipe_for
from tetris_ecs.play.stored.progress import save_progress
from tools.benchmarks.frames import STAGE, WINDOW, show_game
from tools.benchmarks.measuring import Row, seconds_for

PLACES, HIKE = 8, 1
PASSPORT = "journey.journey.Passport"  # The saved state that says which places have been reached.
FULL_HD = 1920, 1080
ARRIVING_FRAMES, FRAMES = 40, 300


class Cost(NamedTuple):
    """Milliseconds for a frame, and the detail that the scenery was painted with."""

    python: float
    python_worst: float  # The mean of the worst 1%.
    whole: float  # By the clock, until the GPU has finished.
    rows: int
    strips: int


def _cost_at(place: int) -> Cost:
    """The cost while a bot plays there, between frames."""
    game = show_game(recipe_for(mode="journey", seed=1))
    for card in (HIKE, place):
        game.choose(card)
        game.tick()
    player, times = Pilot(game, "normal", 1.5), []
    with WINDOW.ctx.framebuffer(color_attachments=[WINDOW.ctx.texture(FULL_HD)]).activate():
        for _ in range(ARRIVING_FRAMES):
            STAGE.frame(0.1, FULL_HD)
        for _ in range(FRAMES):
            player.play()
            start = time.perf_counter()
            python = seconds_for(lambda: STAGE.frame(1 / 60, FULL_HD))
            WINDOW.ctx.finish()
            times.append((1000 * python, 1000 * (time.perf_counter() - start)))
    pythons, wholes = map(sorted, zip(*times, strict=True))
    scenery = STAGE.painter.backdrops.present
    assert scenery is not None
    assert game.pieces
    return Cost(
        statistics.median(pythons),
        statistics.fmean(pythons[-FRAMES // 100 :]),
        statistics.median(wholes),
        scenery.detail.pixels[1],
        scenery.detail.strips,
    )


def rows() -> Iterator[Row]:
    save_progress({PASSPORT: {}}, {PASSPORT: {"furthest": PLACES - 1}})
    gc.collect()
    gc.freeze()  # As the game does.
    STAGE.painter.backdrops.adapts = True  # As in a window.
    costs = [_cost_at(place) for place in range(PLACES)]
    gl.glEnable(gl.GL_RASTERIZER_DISCARD)  # Between frames, software drawing empties the caches.
    bare = [_cost_at(place).python for place in range(PLACES)]
    gl.glDisable(gl.GL_RASTERIZER_DISCARD)
    STAGE.painter.backdrops.adapts = False
    STAGE.back_to(None)
    works = (
        ("Python's time for a frame of Journey", "{:.2f} to {:.2f} ms"),
        ("The worst 1% of those", "{:.1f} to {:.1f} ms"),
        (f"The whole frame, on {WINDOW.ctx.info.RENDERER}", "{:.1f} to {:.1f} ms"),
        ("The rows of its scenery, of 1,080", "{:,} to {:,}"),
        ("The frames over which a picture of it is painted", "{} to {}"),
    )
    for (work, words), values in zip(works, zip(*costs, strict=True), strict=True):
        yield Row(work, words.format(min(values), max(values)))
    yield Row("Python's time, with rasterising off", f"{min(bare):.2f} to {max(bare):.2f} ms")
