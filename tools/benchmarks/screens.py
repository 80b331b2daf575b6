"""How long each screen takes to open for someone who has played a great many games."""

import datetime
import gc
import os
import shutil
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path

from tools.benchmarks.measuring import Row, headless_window, in_turn, seconds_for

WINDOW = headless_window()

from tetris_ecs import Game  # noqa: E402
from tetris_ecs.app.screens.home.profiles import ProfilesScreen  # noqa: E402
from tetris_ecs.app.screens.home.title import TitleScreen  # noqa: E402
from tetris_ecs.app.screens.housekeeping import tidy_up  # noqa: E402
from tetris_ecs.app.screens.navigator import (  # noqa: E402
    open_lobby,
    open_progress,
    open_replays,
    open_scores,
)
from tetris_ecs.app.screens.solo.play import PlayScreen  # noqa: E402
from tetris_ecs.app.ui.stage import Stage  # noqa: E402
from tetris_ecs.content.setups import recipe_for  # noqa: E402
from tetris_ecs.play.score_records import record_of  # noqa: E402
from tetris_ecs.play.stored import high_scores  # noqa: E402
from tetris_ecs.play.stored.records import (  # noqa: E402
    IN_TRENDS,
    replays_folder,
)

FEW, MANY = 100, 10_000
FRAMES = 3  # Enough for the screen to be drawn, and for its tiles to find their bests.
_MODES = "marathon", "sprint", "ultra", "dig", "zen", "endless"


def _store_games(count: int) -> None:
    """None is pruned. One in five has a table of its own, as a daily deal has, and one a rival."""
    game, folder = Game(seed=1), replays_folder()
    game.tap(*["hard_drop"] * 20)
    folder.mkdir(parents=True)
    game.save_replay(sample := folder / "0.replay")
    usual = [record_of(Game(mode=mode), "Player", sample) for mode in _MODES]
    for number in range(count):
        day = str(datetime.date.today() - datetime.timedelta(days=(count - number) // 5))
        record = usual[number % len(usual)]._replace(
            replay=f"{number}.replay",
            played=f"{day} 12:00",
            score=number * 7919 % 100_000,
            ticks=3600 + number * 7919 % 3600,
            pinned=True,
            counts=IN_TRENDS,
            pieces=100,
            presses=300,
        )
        if number % 5 == 0:
            record = record._replace(kind=day, title=f"Ultra · daily {day}", daily=day)
        elif number % 5 == 1:
            record = record._replace(kind="versus", rivals=f"Rival {number % 7}", winner="Player")
        if number:
            shutil.copyfile(sample, record.replay_path)
        high_scores.add(record, [])


def _start(stage: Stage) -> None:
    tidy_up(stage)
    stage.open(TitleScreen).uncover()


def _results(stage: Stage) -> Callable[[], object]:
    """Storing the game is part of it."""
    stage.push(screen := PlayScreen(stage, recipe_for(mode="marathon", seed=1)))
    screen.game.tap(*["hard_drop"] * 20)
    return screen.show_results


def _opener(open_screen: Callable[[Stage], object]) -> Callable[[Stage], Callable[[], object]]:
    return lambda stage: partial(open_screen, stage)


# Each prepares the stage, and gives the step that opens its screen.
SCREENS: dict[str, Callable[[Stage], Callable[[], object]]] = {
    "Home": lambda stage: partial(_start, stage),
    "A game": lambda stage: partial(stage.open, PlayScreen, recipe_for(mode="marathon", seed=1)),
    "Results": _results,
    "Progress": _opener(open_progress),
    "High scores": _opener(open_scores),
    "Replays": _opener(open_replays),
    "Profiles": lambda stage: partial(stage.open, ProfilesScreen),
    "Together": _opener(open_lobby),
}


def _opening(stage: Stage, home: Path, name: str) -> float:
    os.environ["TETRIS_ECS_HOME"] = str(home)
    taken = seconds_for(SCREENS[name](stage))
    for _ in range(FRAMES):
        taken += seconds_for(partial(stage.frame, 1 / 60, (1280, 720)))
        WINDOW.ctx.finish()
    stage.back_to(None)
    return 1000 * taken


def rows() -> Iterator[Row]:
    usual_home, stage = os.environ["TETRIS_ECS_HOME"], Stage(WINDOW.ctx)
    with tempfile.TemporaryDirectory() as folder:
        homes = {count: Path(folder, str(count)) for count in (FEW, MANY)}
        for count, home in homes.items():
            os.environ["TETRIS_ECS_HOME"] = str(home)
            _store_games(count)
        gc.collect()
        gc.freeze()  # As the game does.
        for name in SCREENS:
            trials = {str(home): partial(_opening, stage, home, name) for home in homes.values()}
            few, many = in_turn(trials).values()
            measured = f"{many:.0f} ms against {few:.0f}: {many / few:.2f}×"
            yield Row(f"{name}, with {MANY:,} games stored, against {FEW}", measured)
    os.environ["TETRIS_ECS_HOME"] = usual_home
