"""Python's time for a frame: the tick, the scene, and submitting it."""

import gc
import importlib
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

from tools.benchmarks.measuring import (
    Row,
    headless_window,
    in_turn,
    nearly_full,
    seconds_for,
)

WINDOW = headless_window()

from pyglet import gl  # noqa: E402

from tetris_ecs import Action, Game  # noqa: E402
from tetris_ecs.ai.pilot import Pilot  # noqa: E402
from tetris_ecs.ai.remote.pilot import RemotePilot  # noqa: E402
from tetris_ecs.ai.remote.pool import BotWorkers, workers_for_a_window  # noqa: E402
from tetris_ecs.app.screens.solo.play import PlayScreen  # noqa: E402
from tetris_ecs.app.screens.versus.match import MatchScreen  # noqa: E402
from tetris_ecs.app.ui.stage import Stage  # noqa: E402
from tetris_ecs.content.setups import Recipe, recipe_for  # noqa: E402
from tetris_ecs.play.stored.settings import SeatChoice  # noqa: E402
from tools.benchmarks.engine import about_to_clear, lower_the_i  # noqa: E402

BOT = "expert"  # The one whose thinking is measured.
ENDLESS, MINUTE_FRAMES = "endless:fixed_level=true", 3600

STAGE = Stage(WINDOW.ctx)
STAGE.change(countdown_seconds=0, figures=True)  # A new profile would draw fewer.
STAGE.save()  # Or a frame that is measured would.


def _timed(draw: Callable[[], object]) -> float:
    """Milliseconds. The picture is finished afterwards, so that no frame pays for another's."""
    taken = seconds_for(draw)
    WINDOW.ctx.finish()
    return 1000 * taken


def frame() -> float:
    return _timed(lambda: STAGE.frame(1 / 60, (1280, 720)))


def show(screen: Any) -> Any:
    STAGE.back_to(None)
    STAGE.push(screen)
    for _ in range(5):
        frame()
    return screen


def show_game(recipe: Recipe) -> Game:
    screen: PlayScreen = show(PlayScreen(STAGE, recipe))
    return screen.game


def _ours(size: tuple[int, int], boards: int = 1) -> float:
    recipe = recipe_for(seed=1, size=size, board=nearly_full(size[0], size[1] - 3))
    if boards == 1:
        show_game(recipe)
    else:
        show(
            MatchScreen(STAGE, recipe, [SeatChoice(), *[SeatChoice(bot="easy")] * (boards - 1)], 1)
        ).source.bots.pilots.clear()
    return statistics.fmean([frame() for _ in range(160)][60:])


def _example() -> float:
    view = importlib.import_module("arcade.examples.tetris").GameView()
    view.setup()
    for y, row in enumerate(reversed(nearly_full(10, 17)), 2):
        view.board[-y] = [".IOTSZJL".index(mark) for mark in row]
    view.update_board()
    view.stone_y = 0

    def draw() -> None:
        view.on_update(1 / 60)
        view.on_draw()

    times = []
    WINDOW.ctx.active_framebuffer.depth_mask = True  # As it is in a window of its own.
    for _ in range(160):
        view.stone_y = 0  # So that it stays in play, as ours does.
        times.append(_timed(draw))
    STAGE.painter._prepared = ()  # So that our blending and depth mask are set again.
    return statistics.fmean(times[60:])


def _large_clear() -> float:
    recipe = recipe_for(seed=1, size=(100, 100), board=about_to_clear((100, 100))[0], queue="OI")
    game = show_game(recipe)
    game.tap(*[Action.LEFT] * 100, Action.HARD_DROP)
    lower_the_i(game)
    frame()
    game.press(Action.HARD_DROP)
    taken = frame()
    assert game.lines == 1
    return taken


class WorstFrames(NamedTuple):
    """The means of the worst 1% of frames, in milliseconds, and the bots' pieces a second."""

    cpu: float
    wall: float
    median: float  # Of the CPU time of all the frames.
    pace: float

    def __str__(self) -> str:
        pace = f", at {self.pace:.2f} pieces a second each" if self.pace else ""
        return f"{self.cpu:.1f} ms ({self.wall:.1f} by the clock, median {self.median:.1f}){pace}"


def _seated(recipe: Recipe, bots: int) -> tuple[Game, Sequence[Pilot]]:
    """Show a game with so many bots, and return the person's board and the bots' pilots."""
    seats = [SeatChoice(bot=BOT)] * bots
    if not bots:
        return show_game(recipe), []
    if recipe.setup.partners:
        screen = show(PlayScreen(STAGE, recipe, bots=seats))
        return screen.game, screen.team.pilots
    screen = show(MatchScreen(STAGE, recipe, [SeatChoice(), *seats], 1))
    return screen.match.games[0], list(screen.source.bots.pilots.values())


def _worst(mode: str, bots: int, person: str = "hard") -> WorstFrames:
    """The worst of a minute's frames of play, which come no faster than 60 a second.

    The person's keys are pressed by a bot, between frames. A new game begins when theirs ends.
    """
    recipe, times = recipe_for(mode=mode, seed=1), list[tuple[float, float]]()
    pieces = bot_ticks = 0
    while len(times) < MINUTE_FRAMES:
        game, pilots = _seated(recipe, bots)
        player = Pilot(game, person)
        for pilot in pilots:
            _wait_for_worker(pilot)  # As a countdown does.
        while len(times) < MINUTE_FRAMES and not (game.over or STAGE.screens[1:]):
            times.append(_paced_frame(player.play))
            if pilots and all(pilot.game.over for pilot in pilots):
                break
        pieces += sum(pilot.locks for pilot in pilots)
        bot_ticks += sum(pilot.game.ticks for pilot in pilots)
    return _worst_of(times, 60 * pieces / max(1, bot_ticks))


def _worst_when_idle() -> WorstFrames:
    """The same for eight boards on which nobody plays, which is the machine's own unevenness."""
    seats = [SeatChoice(), *[SeatChoice(bot=BOT)] * 7]
    bots = show(MatchScreen(STAGE, recipe_for(mode=ENDLESS, seed=1), seats, 1)).source.bots
    bots.close()
    bots.pilots.clear()
    return _worst_of([_paced_frame(lambda: None) for _ in range(MINUTE_FRAMES // 3)], 0)


def _paced_frame(before: Callable[[], object]) -> tuple[float, float]:
    """One frame's milliseconds of CPU and by the clock. It sleeps out its sixtieth of a second."""
    due = time.perf_counter() + 1 / 60
    before()
    start = time.perf_counter()
    cpu = seconds_for(lambda: STAGE.frame(1 / 60, (1280, 720)))
    wall = time.perf_counter() - start
    WINDOW.ctx.finish()
    time.sleep(max(0, due - time.perf_counter()))
    return 1000 * cpu, 1000 * wall


def _worst_of(times: Sequence[tuple[float, float]], pace: float) -> WorstFrames:
    count = len(times) // 100
    cpu, wall = (statistics.fmean(sorted(each)[-count:]) for each in zip(*times, strict=True))
    return WorstFrames(cpu, wall, statistics.median(each for each, _ in times), pace)


def _wait_for_worker(pilot: Pilot) -> None:
    assert isinstance(pilot, RemotePilot)
    deadline = time.perf_counter() + 30
    while not pilot.has_worker:
        assert time.perf_counter() < deadline, "no worker has started"
        pilot.think()
        time.sleep(0.01)


def _frames_to_a_press() -> int:
    game = show_game(recipe_for(seed=1, size=(40, 20)))
    most = 0
    for _ in range(12):
        before, waited = WINDOW.ctx.screen.read(), 0
        STAGE.press("left")
        STAGE.release("left")
        piece = game.piece
        while game.piece == piece or WINDOW.ctx.screen.read() == before:
            STAGE.frame(1 / 240, (1280, 720))  # A fast monitor, on which most frames have no tick.
            waited += 1
        most = max(most, waited)
        for _ in range(9):
            STAGE.frame(1 / 240, (1280, 720))
    return most


def rows() -> Iterator[Row]:
    gc.collect()
    gc.freeze()  # As the game does.
    trials: dict[str, Callable[[], float]] = {"one": partial(_ours, (10, 20)), "example": _example}
    one, example, large, eight = in_turn(
        trials | {"large": partial(_ours, (100, 100)), "eight": partial(_ours, (10, 20), 8)}
    ).values()
    yield Row(
        "A frame, one full board, against arcade's example", f"{one:.2f} ms against {example:.2f}"
    )
    gl.glEnable(gl.GL_RASTERIZER_DISCARD)  # Between frames, software drawing empties the caches.
    bare, bare_example = in_turn(trials).values()
    gl.glDisable(gl.GL_RASTERIZER_DISCARD)
    yield Row(
        "The same, with rasterising off for both", f"{bare:.2f} ms against {bare_example:.2f}"
    )
    for name, taken in (("a full 100×100 board", large), ("eight boards", eight)):
        yield Row(f"A frame, {name}", f"{taken:.2f} ms: {taken / one:.1f}× one board")
    [taken] = in_turn({"clear": _large_clear}, 5).values()
    yield Row("The frame of a line clear on a full 100×100", f"{taken:.1f} ms")
    STAGE.bot_workers = BotWorkers(workers_for_a_window())
    for name, bots in (("with clears and effects", 0), (f"with 7 `{BOT}` bots thinking", 7)):
        yield Row(f"The worst 1% of frames, {name}", str(_worst(ENDLESS, bots)))
    gl.glEnable(gl.GL_RASTERIZER_DISCARD)
    yield Row("The same, with rasterising off", str(_worst(ENDLESS, 7)))
    yield Row("The same, with nobody playing", str(_worst_when_idle()))
    gl.glDisable(gl.GL_RASTERIZER_DISCARD)
    for mode in ("pairs", "sand", "co-op"):
        worst = _worst(mode, 1, "normal")
        yield Row(f"The worst 1% of frames, beside `{BOT}` in `{mode}`", str(worst))
    STAGE.back_to(None)
    STAGE.bot_workers.close()
    waited = _frames_to_a_press()
    yield Row("From a key to the picture, at 240 frames a second", f"{waited} frame at most")
