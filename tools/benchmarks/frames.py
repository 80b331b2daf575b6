"""Python's time for a frame: the tick, the scene, and submitting it."""

import gc
import importlib
import statistics
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import Any
from unittest.mock import patch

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
from tetris_ecs.ai.pilot import Pilot, think_for  # noqa: E402
from tetris_ecs.app.screens.solo import coop  # noqa: E402
from tetris_ecs.app.screens.solo.play import PlayScreen  # noqa: E402
from tetris_ecs.app.screens.versus import bot_seats  # noqa: E402
from tetris_ecs.app.screens.versus.match import MatchScreen  # noqa: E402
from tetris_ecs.app.ui.stage import Stage  # noqa: E402
from tetris_ecs.content.setups import Recipe, recipe_for  # noqa: E402
from tetris_ecs.play.stored.settings import SeatChoice  # noqa: E402
from tools.benchmarks.engine import about_to_clear, lower_the_i  # noqa: E402

STAGE = Stage(WINDOW.ctx)
STAGE.change(countdown_seconds=0)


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


def _worst(bots: int) -> float:
    """The mean of the worst 1% of a minute's frames. The person's keys are pressed by a bot."""
    recipe, player = recipe_for(mode="endless:fixed_level=true", seed=1), None
    times: list[float] = []
    seats = [SeatChoice(), *[SeatChoice(bot="hard")] * bots]
    while len(times) < 3600:
        if player is None or player.game.over or STAGE.screens[1:]:
            screen = show(
                MatchScreen(STAGE, recipe, seats, 1) if bots else PlayScreen(STAGE, recipe)
            )
            player = Pilot(screen.match.games[0] if bots else screen.game, "hard")
        player.play()
        times.append(frame())
    return statistics.fmean(sorted(times)[-36:])


def _beside_a_bot(mode: str) -> tuple[float, float, float]:
    """The worst 1% of a minute's frames of play with `hard`, the same less its thinking, its pace.

    In Co-op it is the partner. The person's keys are pressed by `normal`, between frames.
    """
    recipe, bot, player = recipe_for(mode=mode, seed=1), SeatChoice(bot="hard"), None
    times: list[tuple[float, float]] = []
    thought, drops = 0.0, 0

    def timed(pilots: Sequence[Pilot], seconds: float) -> None:
        nonlocal thought, drops
        drops += pilots[0].is_dropping
        thought = 1000 * seconds_for(lambda: think_for(pilots, seconds))

    with patch.object(bot_seats, "think_for", timed), patch.object(coop, "think_for", timed):
        while len(times) < 3600:
            if player is None or player.game.over or STAGE.screens[1:]:
                if recipe.setup.partners:
                    game = show(PlayScreen(STAGE, recipe, bots=[bot])).game
                else:
                    game = show(MatchScreen(STAGE, recipe, [SeatChoice(), bot], 1)).match.games[0]
                player = Pilot(game, "normal")
            player.play()
            thought = 0.0
            taken = frame()
            if not player.game.over:  # The frame that ends a game also stores it.
                times.append((taken, taken - thought))
    worst = [statistics.fmean(sorted(each)[-36:]) for each in zip(*times, strict=True)]
    return worst[0], worst[1], drops / 60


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
    for name, bots in (("with clears and effects", 0), ("with 7 `hard` bots thinking", 7)):
        taken = _worst(bots)
        yield Row(f"The worst 1% of frames, {name}", f"{taken:.1f} ms")
    for mode in ("pairs", "sand", "co-op"):
        taken, bare, pace = _beside_a_bot(mode)
        yield Row(
            f"The worst 1% of frames, beside `hard` in `{mode}`",
            f"{taken:.1f} ms, {bare:.1f} ms less its thinking, at {pace:.1f} pieces a second",
        )
    waited = _frames_to_a_press()
    yield Row("From a key to the picture, at 240 frames a second", f"{waited} frame at most")
